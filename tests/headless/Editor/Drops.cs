using System;
using Headless;
using UnityEngine;
using Object = UnityEngine.Object;
#if UNITY_6000_3_OR_NEWER
using RowId = UnityEngine.EntityId;
#else
using RowId = System.Int32;
#endif

namespace UnityEditor
{
    public enum DragAndDropVisualMode { None = 0, Copy = 1 }
    [Flags] public enum HierarchyDropFlags { None = 0, DropUpon = 1, DropBetween = 2, DropAbove = 16 }

    public partial class DragAndDrop
    {
        internal static SceneDropHandler InScene;
        internal static Func<GameObject, HierarchyDropFlags, bool, DragAndDropVisualMode> InHierarchy;

        public delegate DragAndDropVisualMode SceneDropHandler(
            Object dropUpon, Vector3 worldPosition, Vector2 viewportPosition, Transform parentForDraggedObjects, bool perform);

        public static Object[] objectReferences { get; set; } = { };

#if UNITY_6000_3_OR_NEWER
        public delegate DragAndDropVisualMode HierarchyDropHandlerV2(
            RowId dropTargetEntityId, HierarchyDropFlags dropMode, Transform parentForDraggedObjects, bool perform);

        public static void AddDropHandlerV2(SceneDropHandler handler) => InScene = handler;
        public static void AddDropHandlerV2(HierarchyDropHandlerV2 handler) =>
            InHierarchy = (row, flags, perform) => handler(new RowId { Number = Engine.Objects.IndexOf(row) }, flags, null, perform);
#else
        public delegate DragAndDropVisualMode HierarchyDropHandler(
            RowId dropTargetInstanceID, HierarchyDropFlags dropMode, Transform parentForDraggedObjects, bool perform);

        public static void AddDropHandler(SceneDropHandler handler) => InScene = handler;
        public static void AddDropHandler(HierarchyDropHandler handler) =>
            InHierarchy = (row, flags, perform) => handler(Engine.Objects.IndexOf(row), flags, null, perform);
#endif
    }

    public partial class EditorUtility
    {
#if UNITY_6000_3_OR_NEWER
        public static Object EntityIdToObject(RowId entityId) => entityId.Number < 0 ? null : Engine.Objects[entityId.Number];
#else
        public static Object InstanceIDToObject(RowId instanceID) => instanceID < 0 ? null : Engine.Objects[instanceID];
#endif
    }
}
