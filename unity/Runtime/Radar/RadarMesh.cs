using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A radar chart in the scene, in its object's XY plane and facing -Z.</summary>
    [AddComponentMenu("Mesh/Meshwright/Radar Mesh")]
    public sealed class RadarMesh : MeshwrightMesh, IRadar
    {
        [SerializeField]
        private RadarChart chart = new RadarChart
        {
            Style = { radius = 1, outlineWidth = 0.02f, gridWidth = 0.01f, spokeWidth = 0.01f, stripLength = 0.64f },
        };

        [SerializeField]
        [Range(0, 1)]
        [Tooltip("Moves each series towards its blend values. Timeline and Animator can key it.")]
        private float blend;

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

        public bool IsAnimating => view.IsAnimating;

        // Its layers lie in one plane, so they must be drawn in order and not write depth.
        private protected override StockMaterial DefaultMaterial => StockMaterial.Overlay;

        public void SetValue(int axis, float value) => Chart.SetValue(axis, value);

        public void SetValues(float[] values) => Chart.SetValues(values);

        public void SetValues(List<float> values) => Chart.SetValues(values);

        public void SetAxisCount(int count) => Chart.AxisCount = count;

        public void SetRange(float min, float max) => Chart.SetRange(min, max);

        public void SetMaxValue(float max) => Chart.SetRange(chart.Style.minValue, max);

        public void SetFillColor(Color fill) => Chart.FillColor = fill;

        public void SetOutlineColor(Color outline) => Chart.OutlineColor = outline;

        public void SetStartAngle(float degrees) => Chart.StartAngle = degrees;

        public void SetRadius(float radius) => Chart.Radius = radius;

        public void AnimateTo(float[] values, float seconds) => AnimateTo(values.AsSpan(), seconds);

        public void AnimateTo(List<float> values, float seconds, int series = 0) =>
            AnimateTo(values.ToSpan(), seconds, series);

        public void AnimateTo(ReadOnlySpan<float> values, float seconds, int series = 0) =>
            view.AnimateTo(Chart, values, seconds, series);

        public Vector2 GetAxisTip(int axis) => Capture().GetPoint(axis, -1);

        public Vector2 GetValuePoint(int axis, int series = 0) => Capture().GetPoint(axis, series);

        /// <summary>The axis and the series at a point of the chart's plane, such as a collider's hit.</summary>
        public RadarHit Pick(Vector3 worldPoint) =>
            Radars.Pick(Capture().Data, view.Style, transform.InverseTransformPoint(worldPoint));

        protected override void Build(MeshBuffer buffer) => buffer.AddRadar(Capture().Data, view.Style);

        protected override void LateUpdate()
        {
            SetDirtyIf(view.Advance(Time.unscaledDeltaTime));
            base.LateUpdate();
            if (Error == null)
            {
                view.MoveLabels(chart, transform);
            }
        }

        protected override void OnDisable()
        {
            view.Advance(float.PositiveInfinity);
            base.OnDisable();
        }

        private RadarView Capture()
        {
            view.Capture(chart, blend);
            return view;
        }
    }
}
