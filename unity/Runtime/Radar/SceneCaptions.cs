using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Shows the captions of a chart in a scene, on a world-space canvas that is made when it has any. They are laid out
    /// as for a graphic of one fixed radius, and the canvas is scaled to the chart, so text grows with it.
    /// </summary>
    internal sealed class SceneCaptions
    {
        /// <summary>The chart's radius in the units of the font size and the gap.</summary>
        private const float LayoutRadius = 100;

        // uGUI's Text is a bitmap. Drawn this many times larger and scaled down, it stays sharp from nearer.
        private const float Oversampling = 4;

        private readonly Component owner;
        private CanvasCaptions captions;
        private Transform canvas;
        private bool hasSearched;

        public SceneCaptions(Component owner) => this.owner = owner;

        public RadarLayout Layout { get; } = new RadarLayout();

        /// <summary>Makes, words and measures the labels. Returns whether they must be arranged again.</summary>
        public bool Update(RadarChart chart, RadarLabels labels, float blend)
        {
            if (hasSearched && !Layout.HasWorkFor(chart, labels))
            {
                return false;
            }

            Layout.Write(chart, labels, blend, null);
            if (canvas == null)
            {
                canvas = FindCanvas() ?? (Layout.Axes.Count + Layout.Legend.Count > 0 ? CreateCanvas() : null);
                captions = canvas != null ? new CanvasCaptions(canvas, Oversampling) : null;
            }

            if (captions == null)
            {
                return false;
            }

            if (canvas.gameObject.layer != owner.gameObject.layer)
            {
                canvas.gameObject.layer = owner.gameObject.layer;
            }

            return captions.Update(Layout, labels, Color.white);
        }

        /// <summary>Places the labels round a chart that has been captured.</summary>
        public void Arrange(RadarView view, RadarLabels labels)
        {
            if (canvas == null)
            {
                return;
            }

            float unit = view.Style.radius / LayoutRadius;
            Layout.Unit = unit;
            Layout.ArrangeInTheOpen(LayoutRadius, labels, unit > 0 ? view.Overhang / unit : 0);
            Vector3 scale = Vector3.one * unit;
            if (canvas.localScale != scale)
            {
                canvas.localScale = scale;
            }

            captions.Place();
        }

        public void Hide() => captions?.Hide();

        public void DestroyLater() => CanvasCaptions.Later(() =>
        {
            if (canvas != null)
            {
                MeshOwner.Destroy(canvas.gameObject);
            }
        });

        // A duplicate or a domain reload leaves a canvas that nothing else remembers.
        private Transform FindCanvas()
        {
            bool isFirst = Setter.Change(ref hasSearched, true);
            for (int i = 0; isFirst && i < owner.transform.childCount; i++)
            {
                Transform child = owner.transform.GetChild(i);
                if (child.TryGetComponent(out RadarLabelPart _))
                {
                    child.gameObject.hideFlags = RadarLabelPart.Flags;
                    return child;
                }
            }

            return null;
        }

        private Transform CreateCanvas()
        {
            var made = new GameObject("Labels", typeof(RectTransform)) { hideFlags = HideFlags.DontSave };
            made.transform.SetParent(owner.transform, false);
            made.AddComponent<Canvas>().renderMode = RenderMode.WorldSpace;
            made.AddComponent<RadarLabelPart>();
            made.hideFlags = RadarLabelPart.Flags;

            // A new canvas starts as an overlay, which moves its transform to the screen.
            made.transform.localPosition = Vector3.zero;
            made.transform.localRotation = Quaternion.identity;
            return made.transform;
        }
    }
}
