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
                    RadarChartGUI.Draw(component, chart);
                }
            }
        }

        private static RadarChart ChartOf(UnityEngine.Object component) =>
            (component as RadarGraphic)?.Chart ?? (component as RadarMesh)?.Chart;
    }
}
