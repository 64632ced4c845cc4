using System;
using System.Collections.Generic;
using System.Linq;
using Headless;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed partial class InitializeOnLoadMethodAttribute : Attribute { }
    public abstract partial class ShaderGUI { public virtual void ValidateMaterial(Material material) { } }

    public static partial class TypeCache
    {
        /// <summary>The types of the user's own project and of other packages.</summary>
        internal static readonly List<Type> Project = new List<Type>();

        public static IList<Type> GetTypesWithAttribute<T>() where T : Attribute =>
            Project.Where(type => type.IsDefined(typeof(T), false)).ToList();
    }

    public sealed partial class AssetDatabase
    {
        internal static readonly Dictionary<string, string> Dependencies = new Dictionary<string, string>();
        private static readonly Material Standard = new Material { name = "Default-Material" };

        public static bool IsAssetImportWorkerProcess() => false;
        public static void RegisterCustomDependency(string dependency, Hash128 hashOfValue) =>
            Dependencies[dependency] = hashOfValue.Text;
        public static T GetBuiltinExtraResource<T>(string path) where T : Object =>
            path == "Default-Material.mat" ? Standard as T : null;
    }

    public partial class EditorUtility
    {
        public static void CopySerialized(Object source, Object dest) => Serializer.Restore(dest, Serializer.Save(source));
    }

    public sealed partial class EditorApplication
    {
        /// <summary>The stand-in's menu holds only uGUI's Event System.</summary>
        public static bool ExecuteMenuItem(string menuItemPath)
        {
#if UNITY_6000_3_OR_NEWER
            Engine.Require(menuItemPath == "GameObject/UI (Canvas)/Event System", "there is no such item");
#else
            Engine.Require(menuItemPath == "GameObject/UI/Event System", "there is no such item");
#endif
            Type type = typeof(UnityEngine.EventSystems.EventSystem);
            var found = (Component)Engine.Objects.Find(candidate => candidate != null && candidate.GetType() == type);
            Selection.activeGameObject = found != null ? found.gameObject : new GameObject("EventSystem", type);
            return true;
        }
    }

    public sealed partial class GameObjectUtility
    {
        public static void EnsureUniqueNameForSibling(GameObject self)
        {
            string stem = self.name;
            bool IsTaken() => Engine.Objects.OfType<GameObject>().Any(other =>
                other != null && other != self && other.transform.parent == self.transform.parent && other.name == self.name);
            for (int number = 1; IsTaken(); number++)
            {
                self.name = $"{stem} ({number})";
            }
        }
    }

    public partial class Undo
    {
        public static T AddComponent<T>(GameObject gameObject) where T : Component
        {
            T added = gameObject.AddComponent<T>();
            RegisterCreatedObjectUndo(added, "");
            return added;
        }

        // The stand-in cannot bring an object back.
        public static void DestroyObjectImmediate(Object objectToUndo)
        {
            Object.DestroyImmediate(objectToUndo);
            Steps.Push(() => throw new NotSupportedException("The stand-in cannot undo a destruction."));
        }
    }
}

namespace UnityEditor.AssetImporters
{
    public partial class AssetImportContext
    {
        private readonly Dictionary<string, string> dependencies = new Dictionary<string, string>();

        /// <summary>Whether Unity would import the file again, though it has not changed.</summary>
        internal bool IsStale =>
            dependencies.Any(entry => AssetDatabase.Dependencies.GetValueOrDefault(entry.Key) != entry.Value);

        public void DependsOnCustomDependency(string dependency) =>
            dependencies[dependency] = AssetDatabase.Dependencies.GetValueOrDefault(dependency);
    }
}
