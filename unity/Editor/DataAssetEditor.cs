using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Pictures an imported file and says what it holds, and so what its import settings can name.</summary>
    [CustomEditor(typeof(DataAsset), true)]
    internal sealed class DataAssetEditor : UnityEditor.Editor
    {
        private const int PreviewSize = 512;

        // Listing a map's keys takes a pass over all its properties, so it is done once for each import.
        private object listedContents;
        private string[] propertyKeys;

        private Texture2D preview;
        private object previewedRevision;

        public override bool HasPreviewGUI() => true;

        public override string GetInfoString() => AssetPictures.Describe((DataAsset)target);

        public override void OnPreviewGUI(Rect r, GUIStyle background)
        {
            if (Event.current.type != EventType.Repaint)
            {
                return;
            }

            var asset = (DataAsset)target;
            if (previewedRevision != asset.Revision)
            {
                previewedRevision = asset.Revision;
                DestroyImmediate(preview);
                preview = AssetPictures.Draw(asset, PreviewSize, PreviewSize).ToTexture(HideFlags.HideAndDontSave);
            }

            GUI.DrawTexture(r, preview, ScaleMode.ScaleToFit);
        }

        // The Project window's thumbnail, which Unity takes over.
        public override Texture2D RenderStaticPreview(string assetPath, Object[] subAssets, int width, int height) =>
            AssetPictures.Draw((DataAsset)target, width, height).ToTexture(HideFlags.None);

        public override void OnInspectorGUI()
        {
            if (target is RegionAsset { Map: RegionMap map })
            {
                propertyKeys = listedContents == map ? propertyKeys : map.GetPropertyKeys();
                listedContents = map;
                string skipped = map.SkippedCount > 0 ? $", and {map.SkippedCount} geometries of other kinds" : "";
                EditorGUILayout.LabelField("Regions", $"{map.RegionCount}{skipped}");
                EditorGUILayout.LabelField(
                    "Rings", $"{map.Data.RingOffsets.Length - 1}, with {map.Data.Points.Length} points");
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
                EditorGUILayout.LabelField(
                    "Vector Field", $"{field.Size.x} by {field.Size.y} by {field.Size.z} points");
                DrawOrigin(field.Placement);
                DrawNames("Scalars", field.ScalarNames.ToArray());
            }
        }

        private void OnDisable()
        {
            DestroyImmediate(preview);
            previewedRevision = null;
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
