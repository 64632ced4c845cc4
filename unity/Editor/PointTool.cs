using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Chains of points in a component's local space, which a <see cref="PointTool"/> edits.</summary>
    internal interface IChains
    {
        /// <summary>Whether a click on nothing starts a new closed chain. Otherwise it extends the only one.</summary>
        bool HasManyChains { get; }

        bool IsClosed { get; }

        List<List<Vector3>> Read();

        void Move(int chain, int index, Vector3 point);

        /// <summary>A chain one past the last is a new one.</summary>
        void Insert(int chain, int index, Vector3 point);

        void Remove(int chain, int index);
    }

    /// <summary>
    /// Adds, drags, inserts and deletes points in the Scene view, on colliders or on the object's ground plane.
    /// </summary>
    internal sealed class PointTool
    {
        public const string Help =
            "Click to add a point, or on an edge to insert one. Drag to move it. Ctrl-click or Cmd-click deletes it.";

        // In screen points.
        private const float Reach = 9;

        private readonly Component owner;
        private readonly IChains chains;

        // The chain that clicks are adding to, or -1.
        private int drawing = -1;

        // The object that the last point was located on, if any.
        private GameObject surface;

        public PointTool(Component owner, IChains chains) => (this.owner, this.chains) = (owner, chains);

        /// <summary>The chain and the point that were last clicked, or -1.</summary>
        public (int Chain, int Index) Selected { get; private set; } = (-1, -1);

        public void OnSceneGUI()
        {
            Event input = Event.current;
            int control = GUIUtility.GetControlID(FocusType.Passive);
            switch (input.type)
            {
                case EventType.Layout:
                    HandleUtility.AddDefaultControl(control);
                    break;
                case EventType.Repaint:
                    Draw(Read());
                    break;
                case EventType.MouseDown when input.button == 0 && !input.alt
                    && HandleUtility.nearestControl == control:
                    GUIUtility.hotControl = control;
                    Click(Read(), input.mousePosition, input.control || input.command);
                    input.Use();
                    break;
                case EventType.MouseDrag when GUIUtility.hotControl == control:
                    if (Selected.Index >= 0 && Locate(Read(), input.mousePosition, Selected.Chain) is Vector3 point)
                    {
                        Edit("Move Point", () => chains.Move(Selected.Chain, Selected.Index, point));
                    }

                    input.Use();
                    break;
                case EventType.MouseUp when GUIUtility.hotControl == control:
                    GUIUtility.hotControl = 0;
                    input.Use();
                    break;
                case EventType.KeyDown when drawing >= 0
                    && (input.keyCode == KeyCode.Return || input.keyCode == KeyCode.Escape):
                    drawing = -1;
                    input.Use();
                    break;
            }
        }

        /// <summary>Makes a change that can be undone, and that a prefab instance keeps.</summary>
        public void Edit(string name, Action change)
        {
            Undo.RecordObject(owner, name);
            change();
            PrefabUtility.RecordPrefabInstancePropertyModifications(owner);
        }

        // Undo can take away the chain that was being drawn.
        private List<List<Vector3>> Read()
        {
            List<List<Vector3>> all = chains.Read();
            drawing = Math.Min(drawing, all.Count);
            return all;
        }

        private void Click(List<List<Vector3>> all, Vector2 mouse, bool deletes)
        {
            (int chain, int index) = Selected = Nearest(all, mouse, false, number => drawing < 0 || number == drawing);
            if (deletes)
            {
                Selected = (-1, -1);
                if (index >= 0)
                {
                    Edit("Delete Point", () => chains.Remove(chain, index));
                }
            }
            else if (index >= 0)
            {
                drawing = index == 0 && all[chain].Count >= 3 ? -1 : drawing;
            }
            else if (Locate(all, mouse, drawing) is Vector3 point)
            {
                (chain, index) = Nearest(all, mouse, true, _ => drawing < 0);
                if (index < 0)
                {
                    chain = !chains.HasManyChains ? 0 : drawing >= 0 ? drawing : drawing = all.Count;
                    index = chain < all.Count ? all[chain].Count - 1 : -1;
                }

                Selected = (chain, index + 1);
                Edit("Add Point", () => chains.Insert(chain, index + 1, point));
                TerrainTools.TakeIfNew(owner, surface);
            }
        }

        /// <summary>
        /// Makes the next click start a new chain even on a point or an edge, so that it can begin on a neighbour.
        /// </summary>
        public void StartChain()
        {
            drawing = chains.Read().Count;
        }

        private Vector2 ToScreen(Vector3 point) => HandleUtility.WorldToGUIPoint(owner.transform.TransformPoint(point));

        private int EdgeCount(List<Vector3> points, int chain) =>
            points.Count - (chains.IsClosed && chain != drawing && points.Count > 2 ? 0 : 1);

        // The point, or the start of the edge, that is nearest to the mouse and within reach.
        private (int Chain, int Index) Nearest(
            List<List<Vector3>> all, Vector2 mouse, bool findsEdges, Predicate<int> isCandidate)
        {
            ((int, int) nearest, float least) = ((-1, -1), Reach);
            for (int chain = 0; chain < all.Count; chain++)
            {
                List<Vector3> points = all[chain];
                for (int i = 0; isCandidate(chain) && i < (findsEdges ? EdgeCount(points, chain) : points.Count); i++)
                {
                    float distance = findsEdges
                        ? HandleUtility.DistancePointToLineSegment(
                            mouse, ToScreen(points[i]), ToScreen(points[(i + 1) % points.Count]))
                        : Vector2.Distance(mouse, ToScreen(points[i]));
                    (nearest, least) = distance < least ? ((chain, i), distance) : (nearest, least);
                }
            }

            return nearest;
        }

        // A neighbour's point is taken exactly, so that no crack opens between the two.
        private Vector3? Locate(List<List<Vector3>> all, Vector2 mouse, int ownChain)
        {
            surface = null;
            (int chain, int index) = Nearest(all, mouse, false, number => chains.HasManyChains && number != ownChain);
            if (index >= 0)
            {
                return all[chain][index];
            }

            Transform space = owner.transform;
            Ray ray = HandleUtility.GUIPointToWorldRay(mouse);
            float distance = float.PositiveInfinity;
#if MESHWRIGHT_PHYSICS
            foreach (RaycastHit hit in Physics.RaycastAll(
                ray, float.PositiveInfinity, Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore))
            {
                if (hit.distance < distance && !hit.collider.transform.IsChildOf(space))
                {
                    distance = hit.distance;
                    surface = hit.collider.gameObject;
                }
            }
#endif
            bool lands = !float.IsInfinity(distance) || new Plane(space.up, space.position).Raycast(ray, out distance);
            return lands ? space.InverseTransformPoint(ray.GetPoint(distance)) : (Vector3?)null;
        }

        private void Draw(List<List<Vector3>> all)
        {
            for (int chain = 0; chain < all.Count; chain++)
            {
                List<Vector3> points = all[chain].ConvertAll(owner.transform.TransformPoint);
                Handles.color = chain == drawing ? Color.yellow : Color.white;
                for (int i = 0; i < points.Count; i++)
                {
                    Handles.DotHandleCap(0, points[i], Quaternion.identity,
                        0.04f * HandleUtility.GetHandleSize(points[i]), EventType.Repaint);
                    if (i < EdgeCount(points, chain))
                    {
                        Handles.DrawLine(points[i], points[(i + 1) % points.Count]);
                    }
                }
            }
        }
    }
}
