using System;
using System.Collections.Generic;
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
        public Object[] targets { get; internal set; }
        public SerializedObject serializedObject => serialized ??= new SerializedObject(targets ?? new[] { target });
        private SerializedObject serialized;

        public virtual void OnInspectorGUI() { }
        public virtual bool HasPreviewGUI() => false;
        public virtual string GetInfoString() => "";
        public virtual void OnPreviewGUI(Rect r, GUIStyle background) { }
        public virtual Texture2D RenderStaticPreview(string assetPath, Object[] subAssets, int width, int height) => null;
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
            SerializedProperty property, bool includeChildren, params GUILayoutOption[] options) =>
            EditorGUI.PropertyField(GetControlRect(true, EditorGUI.GetPropertyHeight(property, true)), property, includeChildren);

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
