using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Headless;
using UnityEngine;

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public sealed partial class CustomPropertyDrawer : Attribute
    {
        internal readonly Type Drawn;

        public CustomPropertyDrawer(Type type) => Drawn = type;
    }

    public abstract partial class PropertyDrawer
    {
        private static Dictionary<Type, Type> drawers;

        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
        public virtual float GetPropertyHeight(SerializedProperty property, GUIContent label) => EditorGUIUtility.singleLineHeight;

        internal static PropertyDrawer For(SerializedProperty property)
        {
            drawers ??= Assembly.Load("Meshwright.Editor").GetTypes()
                .SelectMany(type => type.GetCustomAttributes<CustomPropertyDrawer>().Select(custom => (custom.Drawn, type)))
                .ToDictionary(pair => pair.Drawn, pair => pair.type);
            return property.Value != null && drawers.TryGetValue(property.Value.GetType(), out Type drawer)
                ? (PropertyDrawer)Activator.CreateInstance(drawer)
                : null;
        }
    }

    public partial class SessionState
    {
        internal static readonly Dictionary<string, bool> Bools = new Dictionary<string, bool>();

        public static bool GetBool(string key, bool defaultValue) => Bools.GetValueOrDefault(key, defaultValue);
        public static void SetBool(string key, bool value) => Bools[key] = value;
    }

    public sealed partial class EditorGUIUtility
    {
        public static float singleLineHeight => 18;
        public static float standardVerticalSpacing => 2;
    }

    public sealed partial class EditorGUI
    {
        /// <summary>The path of every field that was drawn, however deep.</summary>
        internal static readonly List<string> Fields = new List<string>();

        // The room of each field that is being drawn, with the innermost on top.
        private static readonly Stack<Rect> Rooms = new Stack<Rect>();

        public static int indentLevel { get; set; }
        public static bool actionKey => Event.current.control || Event.current.command;

        public static GUIContent BeginProperty(Rect totalPosition, GUIContent label, SerializedProperty property) => label;
        public static void EndProperty() { }
        public static bool Foldout(Rect position, bool foldout, GUIContent content, bool toggleOnLabelClick) => foldout;
        public static Rect IndentedRect(Rect source) => source;
        public static void DrawRect(Rect rect, Color color) => RequireRoom(rect);

        public static float GetPropertyHeight(SerializedProperty property, bool includeChildren) =>
            PropertyDrawer.For(property)?.GetPropertyHeight(property, null)
            ?? EditorGUIUtility.singleLineHeight + Inside(property, includeChildren).Sum(child => GetPropertyHeight(child, true));

        public static bool PropertyField(Rect position, SerializedProperty property, bool includeChildren)
        {
            RequireRoom(position);
            Engine.Require(position.height >= GetPropertyHeight(property, includeChildren), "a field overflows its rectangle");
            Fields.Add(property.propertyPath);
            if (Rooms.Count == 0)
            {
                EditorGUILayout.Drawn.Add(property.name);
                GUILayout.TakeControl(property.name, EditorGUILayout.Drawn.Count);
            }

            Rooms.Push(position);
            try
            {
                int indent = indentLevel;
                PropertyDrawer drawer = PropertyDrawer.For(property);
                drawer?.OnGUI(position, property, null);
                Inside(property, includeChildren && drawer == null).ToList().ForEach(child =>
                    PropertyField(new Rect(position.min, new Vector2(position.width, GetPropertyHeight(child, true))), child, true));
                Engine.Require(indentLevel == indent, "a drawer leaves the indent changed");
            }
            finally
            {
                Rooms.Pop();
            }

            return false;
        }

        private static IEnumerable<SerializedProperty> Inside(SerializedProperty property, bool includeChildren) =>
            includeChildren && property.isExpanded && property.propertyType == SerializedPropertyType.Generic
                ? property.Children(false)
                : Enumerable.Empty<SerializedProperty>();

        private static void RequireRoom(Rect rect) => Engine.Require(
            !Rooms.TryPeek(out Rect room) || (rect.min.y >= room.min.y && rect.max.y <= room.max.y), "a drawer overlaps the next field");
    }

    public sealed partial class EditorGUILayout
    {
        private static bool isInHeaderGroup;

        public static Rect GetControlRect(bool hasLabel, float height, params GUILayoutOption[] options)
        {
            Engine.Require(!isInHeaderGroup, "a list's header would be nested in a header group");
            return new Rect(0, 0, 300, height);
        }

        public static bool BeginFoldoutHeaderGroup(bool foldout, string content)
        {
            isInHeaderGroup = true;
            Drawn.Add(content);
            return foldout != (content == GUILayout.Pressed);
        }

        public static void EndFoldoutHeaderGroup() => isInHeaderGroup = false;
    }
}
