using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>Copies objects by Unity's rules of serialization, for duplicates, scenes, Undo and reloads.</summary>
    public static partial class Serializer
    {
        internal const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
            | BindingFlags.DeclaredOnly;

        private static readonly FieldInfo Enabled = typeof(Behaviour).GetField("isEnabled", Declared);

        /// <summary>
        /// The fields that Unity saves. Over a domain reload it also keeps the private ones that it can.
        /// </summary>
        public static IEnumerable<FieldInfo> Fields(Type type, bool isReload = false)
        {
            if (type == null || type == typeof(MonoBehaviour) || type == typeof(ScriptableObject)
                || type == typeof(Component))
            {
                return Enumerable.Empty<FieldInfo>();
            }

            bool IsKept(FieldInfo field) =>
                (field.IsPublic || isReload || field.IsDefined(typeof(SerializeField))) && !field.IsNotSerialized
                && !field.IsInitOnly;
            return Fields(type.BaseType, isReload)
                .Concat(type.GetFields(Declared).Where(field => IsKept(field) && CanHold(field.FieldType)));
        }

        /// <summary>
        /// Gives an object a new instance of its script, as the editor does when scripts are compiled.
        /// </summary>
        public static T Reload<T>(T old) where T : MonoBehaviour
        {
            bool wasEnabled = old.enabled;
            old.enabled = false;
            var fresh = (T)Activator.CreateInstance(old.GetType());
            Restore(fresh, Save(old, true));
            (fresh.gameObject, old.IsDestroyed) = (old.gameObject, true);
            old.gameObject.Components[old.gameObject.Components.IndexOf(old)] = fresh;
            fresh.enabled = wasEnabled;
            return fresh;
        }

        /// <summary>
        /// Saves a root object with its scene, closes the scene and opens it again. Scripts wake in the order of the
        /// hierarchy, each with its Awake and OnEnable, and no frame has run.
        /// </summary>
        public static GameObject Reopen(GameObject root)
        {
            bool wasActive = root.activeSelf;
            GameObject copy = Copy(root, true);
            Object.DestroyImmediate(root);
            copy.SetActive(wasActive);
            return copy;
        }

        internal static Dictionary<FieldInfo, object> Save(object source, bool isReload = false) =>
            Save(source, isReload, reference => reference);

        /// <summary>The same, but a driven mesh has the value from before it was driven.</summary>
        internal static Dictionary<FieldInfo, object> SaveToFile(Component source) =>
            Save(source).ToDictionary(field => field.Key, field =>
                field.Key.FieldType == typeof(Mesh) && source.Undriven != null ? source.Undriven[field.Key] : field.Value);

        internal static IEnumerable<Transform> Hierarchy(Transform root) =>
            root.Children.SelectMany(Hierarchy).Prepend(root);

        internal static object Restore(object target, Dictionary<FieldInfo, object> saved)
        {
            saved.ToList().ForEach(entry => entry.Key.SetValue(target, entry.Value));
            return target;
        }

        internal static GameObject Duplicate(GameObject original)
        {
            GameObject copy = Copy(original, false);
            copy.SetActive(original.activeSelf);
            return copy;
        }

        /// <summary>
        /// An inactive copy, whose references to its own parts follow it. A file holds nothing marked DontSave.
        /// </summary>
        internal static GameObject Copy(GameObject original, bool isFile)
        {
            var copies = new Dictionary<Object, Object>();
            bool IsLost(Object target) => isFile && (target.hideFlags & HideFlags.DontSave) != 0;
            Object Follow(Object target) =>
                target == null || IsLost(target) ? null : copies.TryGetValue(target, out Object found) ? found : target;

            GameObject CopyParts(GameObject source, Transform parent)
            {
                var copy = new GameObject(source.name, source.transform.GetType()) { layer = source.layer };
                copy.SetActive(parent != null && source.activeSelf);
                copy.transform.SetParent(parent, false);
                copies[source] = copy;
                copies[source.transform] = copy.transform;
                source.Components.Skip(1).ToList().ForEach(component => copies[component] = copy.Add(component.GetType()));
                source.transform.Children.Where(child => !IsLost(child.gameObject)).ToList()
                    .ForEach(child => CopyParts(child.gameObject, copy.transform));
                return copy;
            }

            GameObject root = CopyParts(original, null);
            foreach (Component source in copies.Keys.OfType<Component>())
            {
                Dictionary<FieldInfo, object> fields = isFile ? source.Recorded ?? SaveToFile(source) : Save(source);
                Restore(copies[source], fields.ToDictionary(
                    field => field.Key, field => Copy(field.Value, field.Key.FieldType, false, Follow)));
            }

            return root;
        }

        private static Dictionary<FieldInfo, object> Save(object source, bool isReload, Func<Object, Object> follow)
        {
            IEnumerable<FieldInfo> fields = Fields(source.GetType(), isReload);
            return (source is MonoBehaviour ? fields.Append(Enabled) : fields)
                .ToDictionary(field => field, field => Copy(field.GetValue(source), field.FieldType, isReload, follow));
        }

        private static Type ElementOf(Type type)
        {
            return type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>)
                ? type.GetGenericArguments()[0]
                : type.GetElementType();
        }

        private static bool IsPlain(Type type)
        {
            return type.IsPrimitive || type.IsEnum || type == typeof(string) || typeof(Object).IsAssignableFrom(type)
                || (type.IsValueType && type.Namespace == "UnityEngine");
        }

        private static bool CanHold(Type type)
        {
            type = type.IsPointer ? typeof(void) : ElementOf(type) ?? type;
            return IsPlain(type)
                || (type.IsDefined(typeof(SerializableAttribute), false) && !type.Namespace.StartsWith("System"));
        }

        // Unity has no null for a serializable class, an array or a string.
        private static object Copy(object value, Type type, bool isReload, Func<Object, Object> follow)
        {
            if (IsPlain(type))
            {
                return type == typeof(string) ? value ?? "" : value is Object target ? follow(target) : value;
            }

            if (ElementOf(type) is Type element)
            {
                object[] items = ((IEnumerable)value ?? new object[0]).Cast<object>()
                    .Select(item => Copy(item, element, isReload, follow)).ToArray();
                var array = Array.CreateInstance(element, items.Length);
                items.CopyTo(array, 0);
                return type.IsArray ? array : Activator.CreateInstance(type, array);
            }

            value ??= Activator.CreateInstance(type, true);
            return Restore(Activator.CreateInstance(type, true), Save(value, isReload, follow));
        }
    }
}
