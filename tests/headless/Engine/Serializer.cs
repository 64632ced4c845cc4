using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>Copies objects by Unity's rules of serialization, for duplicates, Undo and domain reloads.</summary>
    public static partial class Serializer
    {
        internal const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic
            | BindingFlags.DeclaredOnly;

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
            old.enabled = false;
            var fresh = (T)Activator.CreateInstance(old.GetType());
            Restore(fresh, Save(old, true));
            (fresh.gameObject, old.IsDestroyed) = (old.gameObject, true);
            old.gameObject.Components[old.gameObject.Components.IndexOf(old)] = fresh;
            fresh.Wake();
            return fresh;
        }

        internal static Dictionary<FieldInfo, object> Save(object source, bool isReload = false)
        {
            return Fields(source.GetType(), isReload)
                .ToDictionary(field => field, field => Copy(field.GetValue(source), field.FieldType, isReload));
        }

        internal static object Restore(object target, Dictionary<FieldInfo, object> saved)
        {
            saved.ToList().ForEach(entry => entry.Key.SetValue(target, entry.Value));
            return target;
        }

        internal static GameObject Duplicate(GameObject original)
        {
            var copy = new GameObject(original.name, original.transform.GetType());
            copy.SetActive(false);
            original.Components.ToList()
                .ForEach(component => Restore(copy.Ensure(component.GetType()), Save(component)));
            original.transform.Children.ForEach(
                child => Duplicate(child.gameObject).transform.SetParent(copy.transform, false));
            copy.SetActive(original.activeSelf);
            return copy;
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
        private static object Copy(object value, Type type, bool isReload)
        {
            if (IsPlain(type))
            {
                return type == typeof(string) ? value ?? "" : value;
            }

            if (ElementOf(type) is Type element)
            {
                object[] items = ((IEnumerable)value ?? new object[0]).Cast<object>()
                    .Select(item => Copy(item, element, isReload)).ToArray();
                var array = Array.CreateInstance(element, items.Length);
                items.CopyTo(array, 0);
                return type.IsArray ? array : Activator.CreateInstance(type, array);
            }

            return Restore(
                Activator.CreateInstance(type, true), Save(value ?? Activator.CreateInstance(type, true), isReload));
        }
    }
}
