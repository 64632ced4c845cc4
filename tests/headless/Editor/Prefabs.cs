using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Headless;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>A saved scene keeps only those changes to a prefab's instance that were recorded.</summary>
    public sealed partial class PrefabUtility
    {
        /// <summary>Any object serves as the prefab.</summary>
        public static Object InstantiatePrefab(Object assetComponentOrGameObject)
        {
            GameObject instance = Serializer.Copy((GameObject)assetComponentOrGameObject, true);
            foreach (Transform part in Serializer.Hierarchy(instance.transform))
            {
                part.gameObject.IsInsidePrefab = part != instance.transform;
                part.gameObject.Components.ForEach(found => found.InPrefab = found.Recorded = Serializer.Save(found));
            }

            instance.SetActive(true);
            return instance;
        }

        public static bool IsPartOfPrefabInstance(Object componentOrGameObject) =>
            (componentOrGameObject as Component ?? ((GameObject)componentOrGameObject).transform).InPrefab != null;

        public static void RecordPrefabInstancePropertyModifications(Object targetObject)
        {
            if (targetObject is Component { InPrefab: { } } component)
            {
                component.Recorded = Serializer.Save(component);
            }
        }

        /// <summary>The references that the inspector would show in bold, as differing from the prefab's.</summary>
        internal static IEnumerable<FieldInfo> OverriddenReferences(Component component) =>
            Serializer.SaveToFile(component).Where(field => typeof(Object).IsAssignableFrom(field.Key.FieldType))
            .Where(field => !ReferenceEquals(field.Value, component.InPrefab[field.Key])).Select(field => field.Key);
    }
}

namespace UnityEditor.SceneManagement
{
    public sealed partial class PrefabStage
    {
        public GameObject prefabContentsRoot { get; internal set; }

        public bool IsPartOfPrefabContents(GameObject gameObject) =>
            gameObject.transform.IsChildOf(prefabContentsRoot.transform);
    }

    public static partial class PrefabStageUtility
    {
        private static PrefabStage open;

        public static PrefabStage GetCurrentPrefabStage() => open?.prefabContentsRoot != null ? open : null;

        /// <summary>Opens an object as a prefab. Its parent, if any, is the stage's environment.</summary>
        internal static void Open(GameObject root) => open = new PrefabStage { prefabContentsRoot = root };
    }

    public partial struct StageHandle
    {
        public T FindComponentOfType<T>() where T : Component => FindComponentsOfType<T>().FirstOrDefault();

        // Inactive objects are found too.
        public T[] FindComponentsOfType<T>() where T : Component
        {
            Transform top = PrefabStageUtility.GetCurrentPrefabStage()?.prefabContentsRoot.transform;
            top = top?.parent ?? top;
            return Engine.Objects.OfType<T>()
                .Where(found => found != null && (top == null || found.transform.IsChildOf(top))).ToArray();
        }
    }

    public static partial class StageUtility
    {
        public static StageHandle GetCurrentStageHandle() => default;
        public static void PlaceGameObjectInCurrentStage(GameObject gameObject) =>
            Engine.Require(gameObject.transform.parent == null, "only a root can be moved to a scene");
    }
}
