using System;
using UnityEditor;

namespace Meshwright.Editor
{
    /// <summary>The parts that the inspectors share.</summary>
    internal static class Inspectors
    {
        /// <summary>
        /// Draws the last error, and the fields that the package declares. A chart is followed by its sliders.
        /// </summary>
        public static void Draw(SerializedObject component, string error)
        {
            if (error != null)
            {
                EditorGUILayout.HelpBox(RichText.Escape(error), MessageType.Error);
            }

            SerializedProperty property = component.GetIterator();
            for (bool isFirst = true; property.NextVisible(isFirst); isFirst = false)
            {
                if (!property.name.StartsWith("m_", StringComparison.Ordinal))
                {
                    EditorGUILayout.PropertyField(property, true);
                }

                // A control's id is its place in the order, so sliders above Axis Count would take over a drag of it.
                if (property.name == "chart" && !component.isEditingMultipleObjects
                    && ChartOf(component.targetObject) is RadarChart chart)
                {
                    DrawSliders(component.FindProperty("chart.series"), chart);
                }
            }
        }

        private static RadarChart ChartOf(UnityEngine.Object component) =>
            (component as RadarGraphic)?.Chart ?? (component as RadarMesh)?.Chart;

        // Serialized properties bring Undo, prefab overrides and the OnValidate that previews the change.
        private static void DrawSliders(SerializedProperty allSeries, RadarChart chart)
        {
            // The chart does not yet know of a series that was removed in this pass.
            int seriesCount = Math.Min(chart.SeriesCount, allSeries.arraySize);
            for (int series = 0; series < seriesCount; series++)
            {
                SerializedProperty values = allSeries.GetArrayElementAtIndex(series).FindPropertyRelative("values");
                EditorGUILayout.LabelField($"Series {series}", EditorStyles.boldLabel);
                for (int axis = 0; axis < chart.AxisCount; axis++)
                {
                    UnityEngine.Vector2 range = chart.GetRange(axis);
                    EditorGUI.BeginChangeCheck();
                    float value =
                        EditorGUILayout.Slider($"Axis {axis}", chart.GetValue(axis, series), range.x, range.y);
                    if (EditorGUI.EndChangeCheck())
                    {
                        while (values.arraySize <= axis)
                        {
                            int added = values.arraySize++;
                            values.GetArrayElementAtIndex(added).floatValue = chart.GetRange(added).x;
                        }

                        values.GetArrayElementAtIndex(axis).floatValue = value;
                    }
                }
            }

            EditorGUILayout.Space();
        }
    }
}
