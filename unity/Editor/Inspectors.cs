using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine.UI;

namespace Meshwright.Editor
{
    /// <summary>The parts that the inspectors share.</summary>
    internal static class Inspectors
    {
        /// <summary>Draws the last error, and then every field that has an effect, in its group.</summary>
        public static void Draw(SerializedObject component, string error)
        {
            if (error != null)
            {
                EditorGUILayout.HelpBox(RichText.Escape(error), MessageType.Error);
            }

            Type type = component.targetObject.GetType();
            List<SerializedProperty> undrawn = FieldsIn(component.GetIterator(), type)
                .Where(field => !IsUnitysOwn(field, type)).ToList();
            foreach ((string title, string[] paths) in FieldGroups.Of(type))
            {
                List<SerializedProperty> fields = paths.SelectMany(path => undrawn.Where(field => IsAt(field, path)))
                    .ToList();
                undrawn.RemoveAll(fields.Contains);
                if (fields.Count > 0 && DrawTitle(type, title))
                {
                    fields.ForEach(DrawField);

                    // A control's id is its place in the order, so sliders above Axis Count would take over a drag of it.
                    if (title == FieldGroups.RadarData && !component.isEditingMultipleObjects
                        && component.targetObject is IRadar radar)
                    {
                        RadarChartGUI.Draw(component, radar.Chart);
                    }
                }
            }

            EditorGUILayout.Space();
            undrawn.ForEach(DrawField);
        }

        private static IEnumerable<SerializedProperty> FieldsIn(SerializedProperty parent, Type component) =>
            ApplyingFieldsDrawer.ApplyingChildren(parent).SelectMany(child =>
                FieldGroups.Opens(component, child.propertyPath) ? FieldsIn(child, component) : new[] { child });

        // A graphic's editor draws the fields that uGUI declares.
        private static bool IsUnitysOwn(SerializedProperty field, Type component) => field.propertyPath == "m_Script"
            || (typeof(MaskableGraphic).IsAssignableFrom(component)
                && SavedFields.Find(typeof(MaskableGraphic), field.propertyPath) != null);

        private static bool IsAt(SerializedProperty field, string path) =>
            field.propertyPath == (path.EndsWith(FieldGroups.Inline, StringComparison.Ordinal)
                ? path.TrimEnd('*') + field.name
                : path);

        /// <summary>
        /// Draws a group's foldout, and returns whether it is open. That lasts until the editor is closed.
        /// </summary>
        private static bool DrawTitle(Type component, string title)
        {
            string key = $"{component.FullName}.{title}";
            bool wasOpen = SessionState.GetBool(key, title != FieldGroups.Events);

            // A header group cannot hold a list, whose own header is one.
            bool isOpen = EditorGUILayout.BeginFoldoutHeaderGroup(wasOpen, title);
            EditorGUILayout.EndFoldoutHeaderGroup();
            SessionState.SetBool(key, isOpen);
            return isOpen;
        }

        private static void DrawField(SerializedProperty field) =>
            ApplyingFieldsDrawer.DrawField(
                EditorGUILayout.GetControlRect(true, ApplyingFieldsDrawer.HeightOf(field)), field);
    }
}
