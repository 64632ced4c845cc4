using UnityEditor;

namespace Meshwright.Editor
{
    /// <summary>Says what an imported file holds, and so what its import settings can name.</summary>
    [CustomEditor(typeof(DataAsset), true)]
    internal sealed class DataAssetEditor : UnityEditor.Editor
    {
        // Listing a map's keys takes a pass over all its properties, so it is done once for each import.
        private object listedContents;
        private string[] propertyKeys;

        public override void OnInspectorGUI()
        {
            if (target is RegionAsset { Map: RegionMap map })
            {
                propertyKeys = listedContents == map ? propertyKeys : map.GetPropertyKeys();
                listedContents = map;
                EditorGUILayout.LabelField(
                    "Regions", $"{map.RegionCount}, and {map.SkippedCount} geometries of other kinds");
                DrawOrigin(map.Placement);
                DrawNames("Objects", map.ObjectNames.ToArray());
                DrawNames("Properties", propertyKeys);
            }
            else if (target is LineAsset { Lines: LineSet lines })
            {
                propertyKeys = listedContents == lines ? propertyKeys : lines.GetPropertyKeys();
                listedContents = lines;
                EditorGUILayout.LabelField("Lines", $"{lines.LineCount}, with {lines.PointCount} points");
                DrawOrigin(lines.Placement);
                DrawNames("Scalars", lines.ScalarNames.ToArray());
                DrawNames("Properties", propertyKeys);
            }
            else if (target is FieldAsset { Field: VectorField field })
            {
                EditorGUILayout.LabelField("Vector Field", $"{field.Size.x} by {field.Size.y} by {field.Size.z} points");
                DrawOrigin(field.Placement);
                DrawNames("Scalars", field.ScalarNames.ToArray());
            }
        }

        private static void DrawOrigin(Placement placement)
        {
            (double x, double y, double z) = placement.Origin;
            EditorGUILayout.LabelField("Origin", $"{x:R}  {y:R}  {z:R}");
        }

        private static void DrawNames(string heading, string[] names)
        {
            if (names.Length > 0)
            {
                EditorGUILayout.HelpBox($"{heading}: {RichText.Escape(string.Join(", ", names))}", MessageType.None);
            }
        }
    }
}
