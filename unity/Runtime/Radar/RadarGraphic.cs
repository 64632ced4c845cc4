using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A radar chart on a canvas. Its style's feather is in screen pixels.</summary>
    [AddComponentMenu("UI/Meshwright/Radar Graphic")]
    public sealed class RadarGraphic : MeshwrightGraphic, IRadar
    {
        [SerializeField]
        private RadarChart chart = new RadarChart { Style = { feather = 1 } };

        [SerializeField]
        [Range(0, 1)]
        [Tooltip("Moves each series towards its blend values. Timeline and Animator can key it.")]
        private float blend;

        [SerializeField]
        [Tooltip("Fill the rectangle. Otherwise the chart has the style's radius, round the pivot.")]
        private bool fitToRect = true;

        private readonly RadarView view = new RadarView();

        public RadarChart Chart
        {
            get
            {
                chart.Changed ??= SetDirty;
                return chart;
            }
        }

        public float Blend
        {
            get => blend;
            set => SetDirtyIf(Setter.Change(ref blend, value));
        }

        public bool FitToRect
        {
            get => fitToRect;
            set => SetDirtyIf(Setter.Change(ref fitToRect, value));
        }

        public bool IsAnimating => view.IsAnimating;

        protected override Vector2 PreferredSize => Vector2.one * (2 * chart.Radius);

        public void SetValue(int axis, float value) => Chart.SetValue(axis, value);

        public void SetValues(float[] values) => Chart.SetValues(values);

        public void SetValues(List<float> values) => Chart.SetValues(values);

        public void SetAxisCount(int count) => Chart.AxisCount = count;

        public void SetRange(float min, float max) => Chart.SetRange(min, max);

        public void SetMaxValue(float max) => Chart.SetRange(chart.Style.minValue, max);

        public void SetStartAngle(float degrees) => Chart.StartAngle = degrees;

        public void SetFillColor(Color fill) => Chart.FillColor = fill;

        public void SetOutlineColor(Color outline) => Chart.OutlineColor = outline;

        /// <summary>Gives the chart this radius, and stops it fitting the rectangle.</summary>
        public void SetRadius(float radius)
        {
            Chart.Radius = radius;
            FitToRect = false;
        }

        public void AnimateTo(float[] values, float seconds) => AnimateTo(values.AsSpan(), seconds);

        public void AnimateTo(List<float> values, float seconds, int series = 0) =>
            AnimateTo(values.ToSpan(), seconds, series);

        public void AnimateTo(ReadOnlySpan<float> values, float seconds, int series = 0) =>
            view.AnimateTo(Chart, values, seconds, series);

        public Vector2 GetAxisTip(int axis) => Capture().GetPoint(axis, -1);

        public Vector2 GetValuePoint(int axis, int series = 0) => Capture().GetPoint(axis, series);

        /// <summary>The axis and the series under a screen point. The camera is null for an overlay canvas.</summary>
        public RadarHit Pick(Vector2 screenPoint, Camera eventCamera)
        {
            return Error == null && ToLocal(screenPoint, eventCamera, out Vector2 point)
                ? Radars.Pick(Capture().Data, view.Style, point)
                : new RadarHit(-1, -1);
        }

        /// <summary>Clicks land only on the backplate or a series.</summary>
        // A raycast filter would do this too, but Unity also asks it for every child, which would block the labels.
        public override bool Raycast(Vector2 sp, Camera eventCamera)
        {
            RadarHit hit = Pick(sp, eventCamera);
            return (hit.Series >= 0 || (hit.Axis >= 0 && chart.Style.grid != RadarGrid.None))
                && base.Raycast(sp, eventCamera);
        }

        protected override void Build(MeshBuffer buffer)
        {
            buffer.AddRadar(Capture().Data, view.Style);
            view.MoveLabels(chart, transform);
        }

        protected override void Watch(ChangeWatch watch)
        {
            chart.Watch(watch);
            watch.Shape(blend);
            watch.Shape(fitToRect);
        }

        protected override void LateUpdate()
        {
            base.LateUpdate();
            SetDirtyIf(view.Advance(Time.unscaledDeltaTime));
            if (Error == null)
            {
                view.MoveLabels(chart, transform);
            }
        }

        protected override void OnDisable()
        {
            view.FinishAnimations();
            base.OnDisable();
        }

#if UNITY_EDITOR
        protected override void OnValidate()
        {
            view.FillNewEntries(chart);
            base.OnValidate();
        }
#endif

        private RadarView Capture()
        {
            view.Capture(chart, blend);
            RadarStyle style = view.Style;
            Rect rect = rectTransform.rect;
            style.feather *= PixelSize;
            style.tint = style.tint * color;
            style.uvRect = SpriteUVs;
            view.Center = fitToRect ? rect.center : Vector2.zero;
            if (fitToRect)
            {
                float overhang = Math.Max(style.markerSize / 2, style.outlineWidth * (int)style.outlineAlign / 2);
                style.radius = Math.Max((Math.Min(rect.width, rect.height) / 2) - overhang, 0);
            }

            return view;
        }
    }
}
