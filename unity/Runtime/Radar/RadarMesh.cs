using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A radar chart in the scene, in its object's XY plane and facing -Z.</summary>
    [AddComponentMenu("Mesh/Meshwright/Radar Mesh")]
    public sealed class RadarMesh : MeshwrightMesh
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

        /// <summary>The values, axes, series and style, with a setter for each.</summary>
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
            set => SetDirtyIf(MeshOwner.Change(ref blend, value));
        }

        public bool IsAnimating => view.IsAnimating;

        // Its layers lie in one plane, so they must be drawn in order and not write depth.
        private protected override StockMaterial DefaultMaterial => StockMaterial.Overlay;

        // These have plain parameters, so that UnityEvents and script bridges can call them.
        public void SetValue(int axis, float value) => Chart.SetValue(axis, value);

        public void SetValues(float[] values) => Chart.SetValues(values);

        public void SetStartAngle(float degrees) => Chart.StartAngle = degrees;

        public void SetRadius(float radius) => Chart.Radius = radius;

        public void AnimateTo(float[] values, float seconds) => AnimateTo(values.AsSpan(), seconds);

        /// <summary>Eases a series to new values, in unscaled time so that it runs while the game is paused.</summary>
        public void AnimateTo(ReadOnlySpan<float> values, float seconds, int series = 0) =>
            view.AnimateTo(Chart, values, seconds, series);

        /// <summary>The tip of an axis, in local units.</summary>
        public Vector2 GetAxisTip(int axis) => Capture().GetPoint(axis, -1);

        /// <summary>Where a value is drawn, in local units.</summary>
        public Vector2 GetValuePoint(int axis, int series = 0) => Capture().GetPoint(axis, series);

        /// <summary>The axis and the series at a point of the chart's plane, such as a collider's hit.</summary>
        public RadarHit Pick(Vector3 worldPoint) =>
            Radars.Pick(Capture().Data, view.Style, transform.InverseTransformPoint(worldPoint));

        private protected override void Build()
        {
            MeshBuffer buffer = Output.Begin(MeshChannels.Scene);
            buffer.AddRadar(Capture().Data, view.Style);
            buffer.ApplyTo(Output.GetMesh(0), keepIndices: true);
            Show(1);
        }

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
