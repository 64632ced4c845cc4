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

        public static event Action hierarchyChanged;

        internal static void AnnounceHierarchyChange() => hierarchyChanged?.Invoke();

        public static void QueuePlayerLoopUpdate() => Engine.RequireMainThread();
    }

    internal static class HierarchyWindow
    {
        public static void AnnounceChange() => EditorApplication.AnnounceHierarchyChange();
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
}
