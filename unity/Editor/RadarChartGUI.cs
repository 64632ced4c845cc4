using System;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>A control for each value of a radar chart, and a warning of values that are out of range.</summary>
    internal static class RadarChartGUI
    {
        // Serialized properties bring Undo, prefab overrides and the OnValidate that previews the change.
        public static void Draw(SerializedObject component, RadarChart chart)
        {
            // The chart does not yet know of a series that was removed in this pass.
            SerializedProperty allSeries = component.FindProperty("chart.series");
            for (int series = 0; series < Math.Min(chart.SeriesCount, allSeries.arraySize); series++)
            {
                string name = chart.GetSeries(series).name;
                EditorGUILayout.LabelField(string.IsNullOrEmpty(name) ? $"Series {series}" : name, EditorStyles.boldLabel);
                SerializedProperty values = allSeries.GetArrayElementAtIndex(series).FindPropertyRelative("values");
                for (int axis = 0; axis < chart.AxisCount; axis++)
                {
                    DrawValue(values, chart, axis, series);
                }
            }

            if (RadarRanges.DescribeClamping(chart) is string warning)
            {
                EditorGUILayout.HelpBox(RichText.Escape(warning), MessageType.Warning);
            }

            EditorGUILayout.Space();
        }

        private static void DrawValue(SerializedProperty values, RadarChart chart, int axis, int series)
        {
            string label = chart.DescribeAxis(axis);
            float value = chart.GetValue(axis, series);
            Vector2 range = chart.GetRange(axis);
            EditorGUI.BeginChangeCheck();

            // A fitted range would run away from a slider's handle.
            value = chart.FitRange && !chart.HasOwnRange(axis)
                ? EditorGUILayout.FloatField(label, value)
                : EditorGUILayout.Slider(label, value, range.x, range.y);
            if (!EditorGUI.EndChangeCheck())
            {
                return;
            }

            while (values.arraySize <= axis)
            {
                int added = values.arraySize++;
                values.GetArrayElementAtIndex(added).floatValue = chart.GetRange(added).x;
            }

            values.GetArrayElementAtIndex(axis).floatValue = value;
        }
    }
}
