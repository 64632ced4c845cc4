using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Headless;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum SerializedPropertyType { Generic = -1, Integer = 0, Color = 4, Gradient = 16 }

    /// <summary>
    /// Edits fields in place, and records Undo and validates when the edits are applied. Until then, a new
    /// SerializedObject still reads the old values.
    /// </summary>
    public partial class SerializedObject : IDisposable
    {
        private static SerializedObject editing;

        private readonly Dictionary<FieldInfo, object> unedited;
        private Dictionary<FieldInfo, object> before;

        public SerializedObject(Object obj) : this(new[] { obj }) { }

        /// <summary>Only the first is edited.</summary>
        public SerializedObject(Object[] objs)
        {
            targetObjects = objs;
            unedited = ReferenceEquals(editing?.targetObject, targetObject) ? editing.before : null;
        }

        public Object targetObject => targetObjects[0];
        public Object[] targetObjects { get; }
        public bool isEditingMultipleObjects => targetObjects.Length > 1;
        public bool hasModifiedProperties => before != null;

        public void Update() { }
        public void Dispose() { }
        public SerializedProperty GetIterator() => new SerializedProperty(this, "", () => (object)unedited ?? targetObject, null);
        public SerializedProperty FindProperty(string propertyPath) => GetIterator().FindPropertyRelative(propertyPath);

        public bool ApplyModifiedProperties()
        {
            if (before == null)
            {
                return false;
            }

            Undo.Record(targetObject, before);
            PrefabUtility.RecordPrefabInstancePropertyModifications(targetObject);
            before = null;
            editing = null;
            Engine.Validate(targetObject);
            return true;
        }

        internal void Edit(Action edit)
        {
            before ??= Serializer.Save(targetObject);
            editing = this;
            edit();
        }
    }

    public partial class SerializedProperty
    {
        private readonly SerializedObject owner;

        // What NextVisible has still to visit, with the next on top.
        private Stack<SerializedProperty> ahead = new Stack<SerializedProperty>();
        private Func<object> get;
        private Action<object> set;

        internal SerializedProperty(SerializedObject owner, string name, Func<object> get, Action<object> set)
        {
            this.owner = owner;
            this.name = name;
            this.get = get;
            this.set = set;
        }

        /// <summary>The paths of the foldouts that the user has closed.</summary>
        internal static readonly HashSet<string> Collapsed = new HashSet<string>();

        public string name { get; private set; }
        public string propertyPath { get; private set; } = "";
        public int depth { get; private set; } = -1;
        public SerializedObject serializedObject => owner;
        internal object Value => get();

        public bool isExpanded
        {
            get => !Collapsed.Contains(propertyPath);
            set => _ = value ? Collapsed.Remove(propertyPath) : Collapsed.Add(propertyPath);
        }

        public float floatValue { get => (float)get(); set => owner.Edit(() => set(value)); }

        public Color colorValue
        {
            get => get() is Color32 bytes ? (Color)bytes : (Color)get();
            set => owner.Edit(() => set(get() is Color32 ? (object)(Color32)value : value));
        }

        public int arraySize
        {
            get => ((IList)get()).Count;
            set => owner.Edit(() => { while (arraySize < value) { ((IList)get()).Add(0f); } });
        }

        /// <summary>Integer stands for every other kind of plain value.</summary>
        public SerializedPropertyType propertyType => get() switch
        {
            Color or Color32 => SerializedPropertyType.Color,
            Gradient => SerializedPropertyType.Gradient,
            object value when !IsPlain(value) => SerializedPropertyType.Generic,
            _ => SerializedPropertyType.Integer,
        };

        public static bool DataEquals(SerializedProperty x, SerializedProperty y) =>
            x.PlainValues().SequenceEqual(y.PlainValues());

        public SerializedProperty GetArrayElementAtIndex(int index)
        {
            var list = (IList)get();
            return new SerializedProperty(owner, "data", () => list[index], value => list[index] = value)
            {
                propertyPath = $"{propertyPath}.Array.data[{index}]",
                depth = depth + 1,
            };
        }

        public SerializedProperty Copy()
        {
            var copy = (SerializedProperty)MemberwiseClone();
            copy.ahead = new Stack<SerializedProperty>(ahead.Reverse());
            return copy;
        }

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) => relativePropertyPath.Split('.')
            .Aggregate(this, (parent, part) => parent.Children(true).Single(child => child.name == part));

        public bool NextVisible(bool enterChildren)
        {
            if (enterChildren)
            {
                Children(false).Reverse().ToList().ForEach(ahead.Push);
            }

            if (!ahead.TryPop(out SerializedProperty next))
            {
                return false;
            }

            name = next.name;
            propertyPath = next.propertyPath;
            depth = next.depth;
            get = next.get;
            set = next.set;
            return true;
        }

        private static bool IsPlain(object value) =>
            value == null || value is Object || value is string || value is Enum || value.GetType().IsPrimitive
            || (value is ValueType && value.GetType().Namespace == nameof(UnityEngine));

        // Unity saves a null string as an empty one.
        private IEnumerable<object> PlainValues() => IsPlain(get())
            ? new[] { get() ?? "" }.Where(value => !value.Equals(""))
            : Children(true).SelectMany(child => child.PlainValues());

        internal IEnumerable<SerializedProperty> Children(bool includesHidden)
        {
            object value = get();
            if (value is IList list)
            {
                return Enumerable.Range(0, list.Count).Select(GetArrayElementAtIndex)
                    .Prepend(new SerializedProperty(owner, "size", () => list.Count, null)
                    {
                        propertyPath = propertyPath + ".Array.size",
                        depth = depth + 1,
                    });
            }

            var saved = value as Dictionary<FieldInfo, object>;
            IEnumerable<FieldInfo> fields = saved?.Keys.Where(field => field.DeclaringType != typeof(Behaviour))
                ?? Serializer.Fields(value.GetType());
            Action<object> setWhole = set;
            void Set(FieldInfo field, object newValue)
            {
                field.SetValue(value, newValue);
                setWhole?.Invoke(value);
            }

            return fields.Where(field => includesHidden || !field.IsDefined(typeof(HideInInspector))).Select(field =>
                new SerializedProperty(
                    owner, field.Name, () => saved != null ? saved[field] : field.GetValue(value), newValue => Set(field, newValue))
                {
                    propertyPath = depth < 0 ? field.Name : $"{propertyPath}.{field.Name}",
                    depth = depth + 1,
                });
        }
    }
}
