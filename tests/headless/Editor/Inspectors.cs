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
    public enum MessageType { None = 0, Warning = 2, Error = 3 }

    public sealed partial class CanEditMultipleObjects : Attribute { }
    public sealed partial class EditorStyles { public static GUIStyle boldLabel => null; }

    public partial class CustomEditor : Attribute
    {
        internal readonly Type Inspected;

        public CustomEditor(Type inspectedType) => Inspected = inspectedType;
        public CustomEditor(Type inspectedType, bool editorForChildClasses) => Inspected = inspectedType;
    }

    public partial class Editor : ScriptableObject
    {
        public Object target { get; set; }
        public SerializedObject serializedObject => serialized ??= new SerializedObject(target);
        private SerializedObject serialized;

        public virtual void OnInspectorGUI() { }
    }

    /// <summary>Edits fields in place, and records Undo and validates when the edits are applied.</summary>
    public partial class SerializedObject
    {
        internal Dictionary<FieldInfo, object> Before;

        public SerializedObject(Object obj) => targetObject = obj;

        public Object targetObject { get; }
        public bool isEditingMultipleObjects => false;

        public void Update() { }
        public SerializedProperty GetIterator() => new SerializedProperty(this, "", () => targetObject, null);
        public SerializedProperty FindProperty(string propertyPath) => GetIterator().FindPropertyRelative(propertyPath);

        public bool ApplyModifiedProperties()
        {
            if (Before == null)
            {
                return false;
            }

            Undo.Record(targetObject, Before);
            PrefabUtility.RecordPrefabInstancePropertyModifications(targetObject);
            Before = null;
            Engine.Validate(targetObject);
            return true;
        }
    }

    public partial class SerializedProperty
    {
        private readonly SerializedObject owner;
        private readonly Func<object> get;
        private readonly Action<object> set;
        private int visited;

        internal SerializedProperty(SerializedObject owner, string name, Func<object> get, Action<object> set) =>
            (this.owner, this.name, this.get, this.set) = (owner, name, get, set);

        public string name { get; private set; }
        public float floatValue { get => (float)get(); set => Edit(() => set(value)); }
        public int arraySize
        {
            get => ((IList)get())
            .Count; set => Edit(() => { while (arraySize < value) { ((IList)get()).Add(0f); } });
        }

        public SerializedProperty GetArrayElementAtIndex(int index) =>
            new SerializedProperty(owner, "data", () => ((IList)get())[index], value => ((IList)get())[index] = value);

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) => relativePropertyPath.Split('.')
            .Aggregate(this, (parent, part) =>
        {
            FieldInfo field = Serializer.Fields(parent.get().GetType()).Single(candidate => candidate.Name == part);
            return new SerializedProperty(
                owner, part, () => field.GetValue(parent.get()), value => field.SetValue(parent.get(), value));
        });

        public bool NextVisible(bool enterChildren)
        {
            name = Serializer.Fields(get().GetType()).Where(field => !field.IsDefined(typeof(HideInInspector)))
                .ElementAtOrDefault(visited++)?.Name;
            return name != null;
        }

        private void Edit(Action edit)
        {
            owner.Before ??= Serializer.Save(owner.targetObject);
            edit();
        }
    }

    public sealed partial class EditorGUI
    {
        internal static bool HasChanged;

        public static void BeginChangeCheck() => HasChanged = false;
        public static bool EndChangeCheck() => HasChanged;
    }

    public sealed partial class EditorGUILayout
    {
        /// <summary>The text of everything that was drawn.</summary>
        internal static readonly List<string> Drawn = new List<string>();

        /// <summary>Where the user drags the pressed slider, from 0 to 1.</summary>
        internal static float Dragged;

        public static void Space() { }
        public static void HelpBox(string message, MessageType type) => Drawn.Add(message);
        public static void LabelField(string label, string label2, params GUILayoutOption[] options) =>
            Drawn.Add(label2);
        public static void LabelField(string label, GUIStyle style, params GUILayoutOption[] options) =>
            Drawn.Add(label);

        public static bool PropertyField(
            SerializedProperty property, bool includeChildren, params GUILayoutOption[] options)
        {
            Drawn.Add(property.name);
            GUILayout.TakeControl(property.name, Drawn.Count);
            return false;
        }

        public static float FloatField(string label, float value, params GUILayoutOption[] options) =>
            Slider(label, value, 0, 1);

        public static float Slider(
            string label, float value, float leftValue, float rightValue, params GUILayoutOption[] options)
        {
            Drawn.Add(label);
            bool isDragged = GUILayout.TakeControl(label, Drawn.Count);
            EditorGUI.HasChanged |= isDragged;
            return isDragged ? Mathf.Lerp(leftValue, rightValue, Dragged) : value;
        }
    }
}

namespace UnityEditor.UI
{
    public partial class GraphicEditor : Editor
    {
        protected void AppearanceControlsGUI() { }
        protected void RaycastControlsGUI() { }
        protected void MaskableControlsGUI() { }
    }
}
