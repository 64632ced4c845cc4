using UnityEditor;

namespace Meshwright.Editor
{
    /// <summary>Lets an edit of colours skip the rebuild, since OnValidate alone cannot tell what has changed.</summary>
    internal static class ColorEdits
    {
        /// <summary>Applies the inspector's edits to a component, and tells it if they are only of colours.</summary>
        public static void Apply(SerializedObject edited)
        {
            var component = (IColorEditable)edited.targetObject;

            // Of several objects, only the first one's values could be compared.
            component.IsEditingColors =
                edited.hasModifiedProperties && !edited.isEditingMultipleObjects && DiffersOnlyInColors(edited);
            try
            {
                edited.ApplyModifiedProperties();
            }
            finally
            {
                component.IsEditingColors = false;
            }
        }

        // Walks the edited and the present values in step, and enters only what differs. An array's first child is
        // its size, so the walk ends before the two could fall out of step.
        private static bool DiffersOnlyInColors(SerializedObject edited)
        {
            using var present = new SerializedObject(edited.targetObject);
            SerializedProperty after = edited.GetIterator();
            SerializedProperty before = present.GetIterator();
            bool hasNewColor = false;
            bool enters = true;
            while (after.NextVisible(enters) && before.NextVisible(enters))
            {
                enters = false;
                if (SerializedProperty.DataEquals(after, before))
                {
                    continue;
                }

                switch (after.propertyType)
                {
                    case SerializedPropertyType.Color:
                    case SerializedPropertyType.Gradient:
                        hasNewColor = true;
                        break;
                    case SerializedPropertyType.Generic:
                        enters = true;
                        break;
                    default:
                        return false;
                }
            }

            return hasNewColor;
        }
    }
}
