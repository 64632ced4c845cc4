using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Headless;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum GizmoType { Selected = 4 }

    public sealed partial class DrawGizmo : Attribute { public DrawGizmo(GizmoType gizmo) { } }
    public sealed partial class MenuItem : Attribute
    {
        public MenuItem(
        string itemName, bool isValidateFunction, int priority)
        { }
    }
    public sealed partial class Selection { public static GameObject activeGameObject { get; set; } }
    public sealed partial class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(
        Object targetObject)
        { }
    }

    public sealed partial class MenuCommand
    {
        public Object context;

        public MenuCommand(Object inContext) => context = inContext;
    }

    public sealed partial class EditorApplication
    {
        public static CallbackFunction delayCall;

        static EditorApplication() => Engine.AfterFrame = () =>
        {
            CallbackFunction due = delayCall;
            delayCall = null;
            due?.Invoke();
        };

        public delegate void CallbackFunction();

        public static void QueuePlayerLoopUpdate() => Engine.RequireMainThread();
    }

    public sealed partial class GameObjectUtility
    {
        public static void SetParentAndAlign(GameObject child, GameObject parent)
        {
            if (parent != null)
            {
                child.transform.SetParent(parent.transform, false);
                child.layer = parent.layer;
            }
        }
    }

    public partial class Undo
    {
        // A step with no fields is the making of an object.
        internal static readonly Stack<(Object Target, Dictionary<FieldInfo, object> Fields)> Steps =
            new Stack<(Object, Dictionary<FieldInfo, object>)>();

        public static void RecordObject(Object objectToUndo, string name) =>
            Steps.Push((objectToUndo, Serializer.Save(objectToUndo)));
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) =>
            Steps.Push((objectToUndo, null));

        public static void PerformUndo()
        {
            var (target, fields) = Steps.Pop();
            if (fields == null)
            {
                Object.DestroyImmediate(target);
            }
            else
            {
                Engine.Validate((Object)Serializer.Restore(target, fields));
            }
        }
    }

    // The Scene view looks straight down, at 100 points to a unit.
    public sealed partial class HandleUtility
    {
        public static int nearestControl { get; set; }

        public static void AddDefaultControl(int controlId) => nearestControl = controlId;
        public static float GetHandleSize(Vector3 position) => 1;
        public static Vector2 WorldToGUIPoint(Vector3 world) => new Vector2(world.x, world.z) * 100;
        public static Ray GUIPointToWorldRay(Vector2 position) =>
            new Ray(new Vector3(position.x / 100, 64, position.y / 100), -Vector3.up);

        public static float DistancePointToLineSegment(Vector2 p, Vector2 a, Vector2 b)
        {
            return Vector2.Distance(
                p, a + (b - a) * Mathf.Clamp01(Vector2.Dot(p - a, b - a) / Vector2.Dot(b - a, b - a)));
        }
    }

    public sealed partial class Handles
    {
        /// <summary>How far the user drags the position handle.</summary>
        internal static Vector3 Dragged;

        public static Color color { get; set; }

        public static void DrawLine(Vector3 p1, Vector3 p2) => Gizmos.DrawLine(p1, p2);
        public static void DotHandleCap(
            int controlID, Vector3 position, Quaternion rotation, float size, EventType eventType)
        { }

        public static Vector3 PositionHandle(Vector3 position, Quaternion rotation)
        {
            EditorGUI.HasChanged |= Dragged != Vector3.zero;
            return position + Dragged;
        }
    }
}

namespace UnityEditor.SceneManagement
{
    public partial struct StageHandle
    {
        public T FindComponentOfType<T>() where T : Component => Engine.Objects.OfType<T>()
        .FirstOrDefault(found => found != null);
    }

    public static partial class StageUtility
    {
        public static StageHandle GetCurrentStageHandle() => default;
        public static void PlaceGameObjectInCurrentStage(GameObject gameObject) =>
            Engine.Require(gameObject.transform.parent == null, "only a root can be moved to a scene");
    }
}
