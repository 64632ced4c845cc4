using System;
using System.Collections.Generic;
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
        /// <summary>What takes back each change. They are not grouped, so PerformUndo takes back one.</summary>
        internal static readonly Stack<Action> Steps = new Stack<Action>();

        public static void PerformUndo() => Steps.Pop()();
        public static void RecordObject(Object objectToUndo, string name) =>
            Record(objectToUndo, Serializer.Save(objectToUndo));
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) =>
            Steps.Push(() => Object.DestroyImmediate(objectToUndo));

        internal static void Record(Object target, Dictionary<FieldInfo, object> fields) => Steps.Push(() =>
        {
            Serializer.Restore(target, fields);
            (target as MonoBehaviour)?.Wake();
            Engine.Validate(target);
        });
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
