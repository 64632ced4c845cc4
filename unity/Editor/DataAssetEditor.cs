using UnityEditor;

namespace Meshwright.Editor
{
    /// <summary>Says what an imported file holds.</summary>
    [CustomEditor(typeof(DataAsset), true)]
    internal sealed class DataAssetEditor : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            if (target is RegionAsset { Map: RegionMap map })
            {
                EditorGUILayout.LabelField(
                    "Regions", $"{map.RegionCount}, and {map.SkippedCount} other geometries skipped");
                EditorGUILayout.LabelField("Origin", $"{map.AlignedOptions.originX:R}  {map.AlignedOptions.originZ:R}");
            }
            else if (target is LineAsset { Lines: LineSet lines })
            {
                EditorGUILayout.LabelField("Lines", $"{lines.LineCount}, with {lines.PointCount} points");
                EditorGUILayout.LabelField("Scalars", string.Join(", ", lines.ScalarNames.ToArray()));
            }
        }
    }
}
