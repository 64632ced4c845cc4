using System;
using UnityEngine;
using UnityEngine.Events;

namespace Meshwright
{
    /// <summary>A radar chart in the scene, in its object's XY plane and facing -Z.</summary>
    [AddComponentMenu("Mesh/Meshwright/Radar Mesh")]
    [Icon(PackagePaths.Icons + "Radar.png")]
    [ManualPage("radar")]
    public sealed class RadarMesh : MeshwrightMesh, IRadar
    {
        // The soft edge is rebuilt only when a pixel's size has changed by this factor, so a moving camera rarely does.
        private const float PixelTolerance = 1.25f;

        // As fractions of the radius: a pixel before any camera has seen the chart, and the widest soft edge, which
        // keeps a distant chart from fading away.
        private const float AssumedPixel = 0.005f;
        private const float WidestFeather = 0.1f;

        [SerializeField]
        private RadarChart chart = new RadarChart
        {
            Style =
            {
                radius = 1,
                outlineWidth = 0.02f,
                dashLength = 0.06f,
                missingMarkSize = 0.08f,
                gridWidth = 0.01f,
                spokeWidth = 0.01f,
                stripLength = 0.64f,
            },
        };

        [SerializeField]
        [Range(0, 1)]
        [Tooltip("Moves each series towards its blend values. Timeline and Animator can key it.")]
        private float blend;

        [SerializeField]
        [Tooltip("Soften each edge by about one screen pixel, so that it is smooth without MSAA.")]
        private bool smoothEdges = true;

        [SerializeField]
        [Tooltip("The camera in whose pixels the edges are softened. With none, it is the main camera.")]
        private Camera viewer;

        [SerializeField]
        [Tooltip("Sizes are in hundredths of the chart's radius.")]
        private RadarLabels labels = new RadarLabels();

        [SerializeField]
        private UnityEvent<int> onAnimationEnd = new UnityEvent<int>();

        private readonly RadarView view = new RadarView();
        private SceneCaptions captions;

        // One screen pixel in local units, or 0 until a camera has seen the chart.
        [NonSerialized]
        private float pixelSize;

        public RadarChart Chart
        {
            get
            {
                chart.Changed ??= SetDirty;
                chart.ColorsChanged ??= SetColorsDirty;
                return chart;
            }
        }

        /// <summary>The labels of the axes, and the legend. Their sizes are in hundredths of the radius.</summary>
        public RadarLabels Labels => labels;

        public float Blend
        {
            get => blend;
            set => SetDirtyIf(Setter.Change(ref blend, value));
        }

        /// <summary>
        /// Whether each edge is softened by about one screen pixel, or by the style's feather if wider.
        /// </summary>
        public bool SmoothEdges
        {
            get => smoothEdges;
            set => SetDirtyIf(Setter.Change(ref smoothEdges, value));
        }

        /// <summary>The camera in whose pixels the edges are softened, or null for the main camera.</summary>
        public Camera Viewer
        {
            get => viewer;
            set => viewer = value;
        }

        public bool IsAnimating => view.Animator.IsAnimating;

        /// <inheritdoc/>
        public UnityEvent<int> OnAnimationEnd => onAnimationEnd;

        // Its layers lie in one plane, so they must be drawn in order and not write depth.
        private protected override StockMaterial DefaultMaterial => StockMaterial.Overlay;

        private SceneCaptions Captions => captions ??= new SceneCaptions(this);

        // A UnityEvent or a script bridge can call only a component's own methods. Each is one of the chart's.
        public void SetValue(int axis, float value) => Chart.SetValue(axis, value);

        public void SetValues(float[] values) => Chart.SetValues(values);

        public void SetAxisCount(int count) => Chart.AxisCount = count;

        public void SetRange(float min, float max) => Chart.SetRange(min, max);

        public void SetMaxValue(float max) => Chart.SetRange(chart.Style.minValue, max);

        public void SetFillColor(Color fill) => Chart.FillColor = fill;

        public void SetOutlineColor(Color outline) => Chart.OutlineColor = outline;

        public void SetStartAngle(float degrees) => Chart.StartAngle = degrees;

        public void SetRadius(float radius) => Chart.Radius = radius;

        public void AnimateTo(float[] values, float seconds) => AnimateTo(values.AsSpan(), seconds);

        public void AnimateTo(ReadOnlySpan<float> values, float seconds, int series = 0) =>
            view.Animator.Start(Chart, values, seconds, series);

        public Vector2 GetAxisTip(int axis) => Capture().GetPoint(axis, -1);

        public Vector2 GetValuePoint(int axis, int series = 0) => Capture().GetPoint(axis, series);

        /// <summary>The axis and the series at a point of the chart's plane, such as a collider's hit.</summary>
        public RadarHit Pick(Vector3 worldPoint)
        {
            Vector2 point = transform.InverseTransformPoint(worldPoint);
            RadarHit hit = Captions.Layout.Pick(point);
            return hit.IsAnything ? hit : Radars.Pick(Capture().Data, view.Style, point);
        }

        protected override void Build(MeshBuffer buffer)
        {
            Captions.Arrange(Capture(), labels);
            view.Draw(buffer, chart, Captions.Layout);
        }

        private protected override bool TryRepaint(MeshBuffer buffer) => Capture().TryRepaint(buffer, Captions.Layout);

        protected override void Watch(ChangeWatch watch)
        {
            chart.Watch(watch);
            labels.Watch(watch);
            watch.Shape(blend);
            watch.Shape(smoothEdges);
        }

        protected override void Poll()
        {
            if (!smoothEdges)
            {
                return;
            }

            float size = ScreenPixel.Measure(transform, viewer != null ? viewer : Camera.main, pixelSize);
            if (size > pixelSize * PixelTolerance || size < pixelSize / PixelTolerance)
            {
                pixelSize = size;
                SetDirty();
            }
        }

        protected override void LateUpdate()
        {
            SetDirtyIf(view.Animator.Advance(Time.unscaledDeltaTime));
            view.Animator.ReportEnds(onAnimationEnd);

            // A listener may have hidden the chart.
            SetDirtyIf(isActiveAndEnabled && Captions.Update(chart, labels, blend));
            base.LateUpdate();
            if (Error == null)
            {
                view.MoveLabels(chart, this);
            }
        }

        protected override void OnDisable()
        {
            view.Animator.Finish();
            captions?.Hide();
            base.OnDisable();
        }

        protected override void OnDestroy()
        {
            captions?.DestroyLater();
            base.OnDestroy();
        }

        protected override void OnValidate()
        {
            view.FillNewEntries(chart);
            base.OnValidate();
        }

        private RadarView Capture()
        {
            view.Capture(chart, blend);
            RadarStyle style = view.Style;
            if (smoothEdges)
            {
                float pixel = pixelSize > 0 ? pixelSize : AssumedPixel * style.radius;
                style.feather = Math.Max(style.feather, Math.Min(pixel, WidestFeather * style.radius));
            }

            return view;
        }
    }
}
