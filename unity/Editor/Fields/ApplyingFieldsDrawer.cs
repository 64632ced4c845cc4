using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// Draws a style or an entry without the fields that have no effect, in the user's own components too.
    /// </summary>
    [CustomPropertyDrawer(typeof(NetworkStyle))]
    [CustomPropertyDrawer(typeof(PathStyle))]
    [CustomPropertyDrawer(typeof(PathPoint))]
    [CustomPropertyDrawer(typeof(PathOpening))]
    [CustomPropertyDrawer(typeof(Ground))]
    [CustomPropertyDrawer(typeof(RegionLayer))]
    [CustomPropertyDrawer(typeof(RegionStyle))]
    [CustomPropertyDrawer(typeof(MapStyle))]
    [CustomPropertyDrawer(typeof(RadarAxis))]
    [CustomPropertyDrawer(typeof(RadarSeries))]
    [CustomPropertyDrawer(typeof(RadarLabels))]
    [CustomPropertyDrawer(typeof(RadarStyle))]
    [CustomPropertyDrawer(typeof(StrokeStyle))]
    [CustomPropertyDrawer(typeof(GraphAxis))]
    [CustomPropertyDrawer(typeof(GraphStyle))]
    [CustomPropertyDrawer(typeof(TraceStyle))]
    [CustomPropertyDrawer(typeof(LineStyle))]
    [CustomPropertyDrawer(typeof(FilterVolume))]
    internal sealed class ApplyingFieldsDrawer : PropertyDrawer
    {
        /// <summary>
        /// The fields directly inside a property that have an effect on any of the inspected objects.
        /// </summary>
        public static List<SerializedProperty> ApplyingChildren(SerializedProperty parent)
        {
            var owners = parent.serializedObject.targetObjects
                .Select(component => (Component: component, Value: SavedFields.Read(component, parent.propertyPath)))
                .ToList();
            var children = new List<SerializedProperty>();
            SerializedProperty child = parent.Copy();
            for (bool isFirst = true; child.NextVisible(isFirst) && child.depth > parent.depth; isFirst = false)
            {
                if (owners.Exists(owner => FieldRules.Applies(owner.Value, child.name, owner.Component)))
                {
                    children.Add(child.Copy());
                }
            }

            return children;
        }

        /// <summary>The height that a field takes, with any preview below it.</summary>
        public static float HeightOf(SerializedProperty field) =>
            EditorGUI.GetPropertyHeight(field, true)
            + (StyleToPreview(field) != null ? Spacing + ProfilePreview.Height : 0);

        public static void DrawField(Rect area, SerializedProperty field)
        {
            float height = EditorGUI.GetPropertyHeight(field, true);
            PathStyle style = StyleToPreview(field);
            EditorGUI.PropertyField(new Rect(area.min, new Vector2(area.width, height)), field, true);
            if (style != null)
            {
                var below = new Rect(area.min.x, area.min.y + height + Spacing, area.width, ProfilePreview.Height);
                ProfilePreview.Draw(EditorGUI.IndentedRect(below), style);
            }
        }

        public override float GetPropertyHeight(SerializedProperty property, GUIContent label) =>
            EditorGUIUtility.singleLineHeight
            + (property.isExpanded ? ApplyingChildren(property).Sum(child => Spacing + HeightOf(child)) : 0);

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            // The height was measured before any click on the foldout.
            bool wasExpanded = property.isExpanded;
            var row = new Rect(position.min, new Vector2(position.width, EditorGUIUtility.singleLineHeight));
            label = EditorGUI.BeginProperty(row, label, property);
            property.isExpanded = EditorGUI.Foldout(row, wasExpanded, label, true);
            EditorGUI.EndProperty();
            if (!wasExpanded)
            {
                return;
            }

            EditorGUI.indentLevel++;
            foreach (SerializedProperty child in ApplyingChildren(property))
            {
                row = new Rect(row.min.x, row.max.y + Spacing, row.width, HeightOf(child));
                DrawField(row, child);
            }

            EditorGUI.indentLevel--;
        }

        private static float Spacing => EditorGUIUtility.standardVerticalSpacing;

        // The preview follows the last of a custom profile's fields.
        private static PathStyle StyleToPreview(SerializedProperty field)
        {
            if (field.name != nameof(PathStyle.closedProfile) || field.serializedObject.isEditingMultipleObjects)
            {
                return null;
            }

            string ownerPath = field.propertyPath.Substring(0, field.propertyPath.Length - field.name.Length);
            return SavedFields.Read(field.serializedObject.targetObject, ownerPath) as PathStyle;
        }
    }
}
