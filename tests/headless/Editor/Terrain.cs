using Headless;
using UnityEngine;

namespace UnityEditor
{
    public sealed partial class MenuItem
    {
        public MenuItem(string itemName) { }
    }

    public sealed partial class Selection
    {
        public static GameObject[] gameObjects => activeGameObject != null ? new[] { activeGameObject } : System.Array.Empty<GameObject>();
    }

    public partial class SceneVisibilityManager
    {
        internal GameObject Hidden;

        public static SceneVisibilityManager instance { get; } = new SceneVisibilityManager();

        public bool IsHidden(GameObject gameObject) => gameObject == Hidden;
    }

    public partial class Undo
    {
        public delegate void UndoRedoCallback();

#pragma warning disable CA2211 // It is a field in Unity.
        public static UndoRedoCallback undoRedoPerformed;
#pragma warning restore CA2211

        // Putting a heightmap back raises none of the Terrain's own callbacks.
        public static void RegisterCompleteObjectUndo(Object objectToUndo, string name)
        {
            var fields = Serializer.Save(objectToUndo);
            Steps.Push(() =>
            {
                Serializer.Restore(objectToUndo, fields);
                undoRedoPerformed?.Invoke();
            });
        }
    }
}
