using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Headless;
using UnityEditor.EditorTools;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor.EditorTools
{
    public sealed partial class EditorToolAttribute : Attribute
    {
        public EditorToolAttribute(string displayName, Type componentToolTarget) => targetType = componentToolTarget;

        public Type targetType { get; }
    }

    public abstract partial class EditorTool : ScriptableObject
    {
        public Object target { get; internal set; }
        public virtual GUIContent toolbarIcon => null;
        public virtual bool gridSnapEnabled => false;

        public virtual void OnActivated() { }
        public virtual void OnWillBeDeactivated() { }
        public virtual void OnToolGUI(EditorWindow window) { }
        public virtual bool IsAvailable() => true;
    }

    public static partial class ToolManager
    {
        internal static EditorTool Active;

        public static Type activeToolType => Active?.target != null ? Active.GetType() : null;

        public static void SetActiveTool<T>() where T : EditorTool
        {
            Type edited = typeof(T).GetCustomAttribute<EditorToolAttribute>().targetType;
            Component target = Selection.activeGameObject?.Components.Find(edited.IsInstanceOfType);
            Engine.Require(target != null, "the selection holds nothing that the tool edits");
            RestorePreviousPersistentTool();
            Active = ScriptableObject.CreateInstance<T>();
            Active.target = target;
            Active.OnActivated();
        }

        public static void RestorePreviousPersistentTool()
        {
            Active?.OnWillBeDeactivated();
            Active = null;
        }
    }
}

namespace UnityEditor
{
    public partial class EditorWindow : ScriptableObject
    {
        public Rect position => new Rect(0, 0, 1600, 1200);

        public void Repaint() { }
    }

    /// <summary>It has no perspective, and 100 points to a unit. The world's origin is at its top left corner.</summary>
    public partial class SceneView : EditorWindow
    {
        /// <summary>The directions of the screen's x and y. It starts by looking straight down.</summary>
        internal static (Vector3 X, Vector3 Y) Axes = (Vector3.right, Vector3.forward);

        internal static Vector3 Forward => Vector3.Cross(Axes.X, Axes.Y);

        public static void RepaintAll() { }

        /// <summary>Gives the active tool an event, after a layout pass as Unity does. Returns whether it was used.</summary>
        internal static bool Send(Event input)
        {
            var layout = new Event { type = EventType.Layout, mousePosition = input.mousePosition, alt = input.alt };
            HandleUtility.ForgetControls();
            foreach (Event pass in new[] { layout, input })
            {
                Event.current = pass;
                GUIUtility.LastControl = 0;
                ToolManager.Active.OnToolGUI(new SceneView());
            }

            return input.type == EventType.Used;
        }
    }

    public sealed partial class Tools { public static Quaternion handleRotation => Quaternion.identity; }

    public static partial class EditorSnapSettings
    {
        public static bool gridSnapEnabled { get; set; }
        public static Vector3 move { get; set; } = Vector3.one;
        public static float rotate => 15;
#if UNITY_2022_2_OR_NEWER
        public static Vector3 gridSize => move;
#endif
#if UNITY_6000_0_OR_NEWER
        public static bool snapEnabled => gridSnapEnabled != EditorGUI.actionKey;
#endif
    }

    public sealed partial class HandleUtility
    {
        private const float PickDistance = 5;
        private const float EyeDistance = 64;

        private static float nearestDistance;

        public static int nearestControl { get; private set; }

        public static void AddDefaultControl(int controlId) => AddControl(controlId, PickDistance);
        public static float GetHandleSize(Vector3 position) => 0.8f;
        public static Vector2 WorldToGUIPoint(Vector3 world) => WorldToGUIPointWithDepth(world);

        // Of two that are as near, the later wins.
        public static void AddControl(int controlId, float distance)
        {
            Engine.Require(Event.current.type == EventType.Layout, "a control is added outside the layout pass");
            if (distance <= nearestDistance)
            {
                (nearestControl, nearestDistance) = (controlId, distance);
            }
        }

        public static Vector3 WorldToGUIPointWithDepth(Vector3 world)
        {
            Projections++;
            return new Vector3(100 * Vector3.Dot(world, SceneView.Axes.X), 100 * Vector3.Dot(world, SceneView.Axes.Y),
                Vector3.Dot(world, SceneView.Forward) + EyeDistance);
        }

        public static Ray GUIPointToWorldRay(Vector2 position) => new Ray(
            SceneView.Axes.X * (position.x / 100) + SceneView.Axes.Y * (position.y / 100) - SceneView.Forward * EyeDistance,
            SceneView.Forward);

        public static float DistancePointToLineSegment(Vector2 p, Vector2 a, Vector2 b) =>
            Vector2.Distance(p, a + (b - a) * ShareAlong(p, a, b));

        public static Vector3 ClosestPointToPolyLine(params Vector3[] vertices)
        {
            Engine.Require(vertices.Length == 2, "the stand-in takes one segment");
            float share = ShareAlong(Event.current.mousePosition, WorldToGUIPoint(vertices[0]), WorldToGUIPoint(vertices[1]));
            return vertices[0] + (vertices[1] - vertices[0]) * share;
        }

        // Only colliders are met.
        public static bool PlaceObject(Vector2 guiPosition, out Vector3 position, out Vector3 normal)
        {
            Ray ray = GUIPointToWorldRay(guiPosition);
            RaycastHit[] hits = Physics.RaycastAll(ray, float.PositiveInfinity, -1, QueryTriggerInteraction.Ignore);
            position = hits.Length > 0 ? ray.GetPoint(hits.Min(hit => hit.distance)) : default;
            normal = Vector3.up;
            return hits.Length > 0;
        }

        internal static int Projections { get; set; }

        internal static void ForgetControls() => (nearestControl, nearestDistance) = (0, PickDistance);

        private static float ShareAlong(Vector2 p, Vector2 a, Vector2 b) =>
            a.Equals(b) ? 0 : Mathf.Clamp01(Vector2.Dot(p - a, b - a) / Vector2.Dot(b - a, b - a));
    }

    /// <summary>A handle is picked in the layout pass, holds the mouse, and works from where the drag began.</summary>
    public sealed partial class Handles
    {
        internal static readonly List<(Vector3 Position, Color Color)> Dots = new List<(Vector3, Color)>();

        private static Vector2 startMouse;
        private static Vector3 startPosition;
        private static Quaternion startRotation;

        public delegate void CapFunction(int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType);

        public static Color color { get; set; }

        public static void BeginGUI() { }
        public static void EndGUI() { }
        public static void DrawLine(Vector3 p1, Vector3 p2) => Gizmos.DrawLine(p1, p2);
        public static void DrawAAPolyLine(float width, params Vector3[] points) => Gizmos.DrawLine(points[0], points[1]);
        public static void DotHandleCap(int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType) =>
            Dots.Add((position, color));

        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation)
        {
            foreach (Vector3 axis in new[] { Vector3.right, Vector3.up, Vector3.forward })
            {
                position = Slide(position, rotation * axis, HandleUtility.GetHandleSize(position));
            }

            return position;
        }

        public static Vector3 Slider(Vector3 position, Vector3 direction, float size, CapFunction capFunction, float snap) =>
            Slide(position, direction, 0);

        public static Quaternion Disc(Quaternion rotation, Vector3 position, Vector3 axis, float size, bool cutoffPlane, float snap)
        {
            Vector3 Spoke(Vector2 mouse)
            {
                Ray ray = HandleUtility.GUIPointToWorldRay(mouse);
                return new Plane(axis, position).Raycast(ray, out float at) ? ray.GetPoint(at) - position : Vector3.zero;
            }

            Vector2 now = Event.current.mousePosition;
            return IsDragged(100 * Math.Abs(Spoke(now).magnitude - size), position, rotation)
                ? Quaternion.AngleAxis(Vector3.SignedAngle(Spoke(startMouse), Spoke(now), axis), axis) * startRotation
                : rotation;
        }

        // One that points at the viewer cannot be picked.
        private static Vector3 Slide(Vector3 position, Vector3 direction, float length)
        {
            Vector2 mouse = Event.current.mousePosition;
            Vector2 at = HandleUtility.WorldToGUIPoint(position);
            Vector2 unit = HandleUtility.WorldToGUIPoint(direction);
            float distance = unit.magnitude < 1 ? float.PositiveInfinity : HandleUtility.DistancePointToLineSegment(mouse, at, at + unit * length);
            return IsDragged(distance, position, Quaternion.identity)
                ? startPosition + direction * (Vector2.Dot(mouse - startMouse, unit) / Vector2.Dot(unit, unit))
                : position;
        }

        private static bool IsDragged(float distance, Vector3 position, Quaternion rotation)
        {
            int id = GUIUtility.GetControlID(FocusType.Passive);
            Event input = Event.current;
            switch (input.GetTypeForControl(id))
            {
                case EventType.Layout:
                    HandleUtility.AddControl(id, distance);
                    return false;
                case EventType.MouseDown when HandleUtility.nearestControl == id && input.button == 0 && !input.alt:
                    (GUIUtility.hotControl, startMouse, startPosition, startRotation) = (id, input.mousePosition, position, rotation);
                    input.Use();
                    return false;
                case EventType.MouseUp when GUIUtility.hotControl == id:
                    GUIUtility.hotControl = 0;
                    input.Use();
                    return false;
                case EventType.MouseDrag when GUIUtility.hotControl == id:
                    input.Use();
                    return EditorGUI.HasChanged = true;
                default:
                    return false;
            }
        }
    }

    public sealed partial class AssetDatabase
    {
        /// <summary>Finds a texture of the package.</summary>
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => System.IO.File.Exists(
            assetPath.Replace("Packages/com.meshwright.unity", Environment.GetEnvironmentVariable("MESHWRIGHT_PACKAGE")))
            ? new Texture2D(1, 1) as T
            : null;
    }
}
