using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Turns the Scene view's clicks, drags and keys into <see cref="PointEdits"/>.</summary>
    internal sealed class PointGestures
    {
        // A press becomes a drag once the pointer has gone this many screen points, so that a click moves nothing.
        private const float DragThreshold = 4;

        private readonly PointEdits edits;
        private Vector2 pressedAt;

        // Whether the press is on a point, which is then the active one.
        private bool holdsPoint;
        private bool isDrag;
        private bool isDoubleClick;

        public PointGestures(PointEdits edits) => this.edits = edits;

        /// <summary>The box that is being dragged, if any.</summary>
        public Rect? Box { get; private set; }

        /// <summary>
        /// Whether the last click added a point at an end. Handles there would be in the way of the next.
        /// </summary>
        public bool IsExtending { get; private set; }

        public ScreenPoints Screen => new ScreenPoints(edits.Chains, edits.Source.Space);

        /// <summary>
        /// Handles an event. Call it after any other handles, so that a point wins over their middles.
        /// </summary>
        public void Handle(Event input, int control)
        {
            bool isHeld = GUIUtility.hotControl == control;
            switch (input.GetTypeForControl(control))
            {
                case EventType.Layout when PointUnder(input.mousePosition) != null && !input.alt:
                    HandleUtility.AddControl(control, 0);
                    return;
                case EventType.Layout:
                    HandleUtility.AddDefaultControl(control);
                    return;
                case EventType.MouseDown when input.button == 0 && !input.alt
                    && HandleUtility.nearestControl == control:
                    GUIUtility.hotControl = control;
                    Press(input);
                    break;
                case EventType.MouseDrag when isHeld:
                    Drag(input.mousePosition, input.shift);
                    break;
                case EventType.MouseUp when isHeld && input.button == 0:
                    GUIUtility.hotControl = 0;
                    Release(input);
                    break;
                case EventType.KeyDown when Finishes(input.keyCode):
                    edits.FinishRing();
                    break;
                case EventType.ValidateCommand when IsOurs(input.commandName):
                    break;
                case EventType.ExecuteCommand when IsOurs(input.commandName):
                    Execute(input.commandName);
                    break;
                default:
                    return;
            }

            input.Use();
        }

        // Delete is taken even with nothing selected, since Unity would delete the whole object.
        private static bool IsOurs(string command) =>
            command is "SoftDelete" or "Delete" or "SelectAll" or "DeselectAll";

        private bool Finishes(KeyCode key) => (edits.OpenRing != null || edits.Active != null)
            && key is KeyCode.Return or KeyCode.KeypadEnter or KeyCode.Escape;

        private bool IsInPlay(PointId point) => edits.OpenRing == null || point.Chain == edits.OpenRing;

        // Of several points in one place, one that is selected comes first.
        private PointId? PointUnder(Vector2 pointer)
        {
            if (Screen.NearestPoint(pointer, IsInPlay) is not PointId nearest)
            {
                return null;
            }

            bool IsSelectedCopy(PointId other) => edits.IsSelected(other) && edits.Chains[other] == edits.Chains[nearest];
            return Screen.NearestPoint(pointer, IsSelectedCopy) ?? nearest;
        }

        private void Press(Event input)
        {
            pressedAt = input.mousePosition;
            Box = null;
            isDrag = false;
            isDoubleClick = input.clickCount == 2;
            holdsPoint = true;
            IsExtending = false;
            if (PointUnder(pressedAt) is PointId point)
            {
                PressPoint(point, input);
            }
            else if (edits.OpenRing == null && !input.shift && !EditorGUI.actionKey
                && Screen.NearestEdge(pressedAt, IsInPlay) is PointId edge)
            {
                edits.InsertOnEdge(edge, Screen.PlaceOn(edge));
            }
            else
            {
                holdsPoint = false;
            }
        }

        private void PressPoint(PointId point, Event input)
        {
            if (input.shift)
            {
                edits.Toggle(point);
                holdsPoint = edits.IsSelected(point);
            }
            else if (isDoubleClick && !EditorGUI.actionKey)
            {
                edits.SelectOnly(edits.Chains.PointsOf(point.Chain).Append(point).ToArray());
            }
            else if (edits.IsSelected(point))
            {
                edits.Select(new[] { point });
            }
            else
            {
                edits.SelectOnly(point);
            }
        }

        private void Drag(Vector2 pointer, bool parts)
        {
            isDrag |= Vector2.Distance(pointer, pressedAt) > DragThreshold;
            if (!isDrag)
            {
                return;
            }

            if (!holdsPoint)
            {
                Box = ScreenPoints.Between(pressedAt, pointer);
            }
            else if (edits.Active is PointId held)
            {
                Vector3 from = edits.Chains[held];

                // What moves along must be known first, or the point would land on it.
                edits.BeginMove(from, parts);
                if ((NeighborsPoint(pointer) ?? Landing.Find(edits.Source, pointer, from)?.Position) is Vector3 to)
                {
                    edits.MoveTo(to);
                }
            }
        }

        private void Release(Event input)
        {
            if (Box is Rect box)
            {
                Box = null;
                IEnumerable<PointId> kept = input.shift ? edits.Selected : Enumerable.Empty<PointId>();
                edits.SelectOnly(kept.Concat(Screen.Within(box).Where(IsInPlay)).ToArray());
            }
            else if (!isDrag && !input.shift && holdsPoint && edits.Active is PointId point)
            {
                ClickPoint(point);
            }
            else if (!isDrag && !input.shift && !EditorGUI.actionKey)
            {
                ClickNothing(input.mousePosition);
            }
        }

        private void ClickPoint(PointId point)
        {
            if (EditorGUI.actionKey)
            {
                edits.SelectOnly(point);
                edits.Delete();
            }
            else if (edits.ClosesRing(point))
            {
                edits.FinishRing();
            }
            else if (!isDoubleClick)
            {
                edits.SelectOnly(point);
            }
        }

        private void ClickNothing(Vector2 pointer)
        {
            Vector3 level = edits.Active is PointId last ? edits.Chains[last] : Vector3.zero;
            Landing? landing = Landing.Find(edits.Source, pointer, level);
            if ((NeighborsPoint(pointer) ?? NeighborsEdge(pointer) ?? landing?.Position) is Vector3 position)
            {
                edits.Extend(position);
                TerrainTools.TakeIfNew(edits.Source.Owner, landing?.Surface);
                IsExtending = true;
            }
        }

        // A neighbour's point is taken exactly, so that no crack opens between the two.
        private Vector3? NeighborsPoint(Vector2 pointer)
        {
            if (!edits.Source.IsMap)
            {
                return edits.Source.FindJoint(pointer);
            }

            HashSet<PointId> carried = holdsPoint ? edits.FindCarried() : new HashSet<PointId>();
            var ownRings = new HashSet<int>(carried.Select(point => point.Chain));
            PointId? found = Screen.NearestPoint(
                pointer, point => point.Chain != edits.OpenRing && !ownRings.Contains(point.Chain));
            return found is PointId neighbor ? edits.Chains[neighbor] : null;
        }

        private Vector3? NeighborsEdge(Vector2 pointer) =>
            edits.OpenRing != null
                && Screen.NearestEdge(pointer, point => point.Chain != edits.OpenRing) is PointId edge
                ? Screen.PlaceOn(edge)
                : null;

        private void Execute(string command)
        {
            IsExtending = false;
            switch (command)
            {
                case "SelectAll":
                    edits.SelectOnly(
                        Enumerable.Range(0, edits.Chains.Count).SelectMany(edits.Chains.PointsOf).Where(IsInPlay)
                            .ToArray());
                    break;
                case "DeselectAll":
                    edits.SelectOnly();
                    break;
                default:
                    edits.Delete();
                    break;
            }
        }
    }
}
