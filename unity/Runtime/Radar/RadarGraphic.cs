using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>A radar chart on a canvas. Its style's feather is in screen pixels.</summary>
    [AddComponentMenu("UI/Meshwright/Radar Graphic")]
    [Icon(PackagePaths.Icons + "Radar.png")]
    [ManualPage("radar")]
    public sealed class RadarGraphic : MeshwrightGraphic, IRadar, IPointerMoveHandler, IPointerExitHandler,
        IPointerClickHandler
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

        [SerializeField]
        private RadarLabels labels = new RadarLabels();

        [SerializeField]
        private UnityEvent<int, int> onHover = new UnityEvent<int, int>();

        [SerializeField]
        private UnityEvent<int, int> onClick = new UnityEvent<int, int>();

        [SerializeField]
        private UnityEvent<int> onAnimationEnd = new UnityEvent<int>();

        private readonly RadarView view = new RadarView();
        private readonly RadarLayout layout = new RadarLayout();
        private CanvasCaptions captions;

        // The last move of a pointer that is over the chart, and whether the chart has changed under it since.
        private PointerEventData pointer;

        [NonSerialized]
        private bool isHoverStale;

        public RadarChart Chart
        {
            get
            {
                chart.Changed ??= () => SetDirtyIf(true);
                chart.ColorsChanged ??= SetColorsDirty;
                return chart;
            }
        }

        /// <summary>The labels of the axes, and the legend.</summary>
        public RadarLabels Labels => labels;

        /// <summary>
        /// Raised with the axis and the series under the pointer when either changes. Each is -1 where there is none.
        /// </summary>
        public UnityEvent<int, int> OnHover => onHover;

        /// <summary>Raised with the axis and the series that the left button, or a touch, has clicked.</summary>
        public UnityEvent<int, int> OnClick => onClick;

        /// <summary>What is under the pointer.</summary>
        [field: NonSerialized]
        public RadarHit Hovered { get; private set; } = RadarHit.None;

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

        public bool IsAnimating => view.Animator.IsAnimating;

        /// <inheritdoc/>
        public UnityEvent<int> OnAnimationEnd => onAnimationEnd;

        public override float preferredWidth => 2 * chart.Radius;

        public override float preferredHeight => preferredWidth;

        protected override Vector2 PreferredSize => new Vector2(preferredWidth, preferredHeight);

        // A UnityEvent or a script bridge can call only a component's own methods. Each is one of the chart's.
        public void SetValue(int axis, float value) => Chart.SetValue(axis, value);

        public void SetValues(float[] values) => Chart.SetValues(values);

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

        public void AnimateTo(ReadOnlySpan<float> values, float seconds, int series = 0) =>
            view.Animator.Start(Chart, values, seconds, series);

        public Vector2 GetAxisTip(int axis) => CaptureWithLabels().GetPoint(axis, -1);

        public Vector2 GetValuePoint(int axis, int series = 0) => CaptureWithLabels().GetPoint(axis, series);

        /// <summary>
        /// The axis and the series under a screen point. A label gives only its axis, and a legend entry only its
        /// series. The camera is null for an overlay canvas.
        /// </summary>
        public RadarHit Pick(Vector2 screenPoint, Camera eventCamera) => Pick(screenPoint, eventCamera, out _);

        /// <summary>Clicks land only on the backplate, a series, a label or the legend.</summary>
        // A raycast filter would do this too, but Unity also asks it for every child, which would block the labels.
        public override bool Raycast(Vector2 sp, Camera eventCamera)
        {
            Pick(sp, eventCamera, out bool isDrawn);
            return isDrawn && base.Raycast(sp, eventCamera);
        }

        public void OnPointerMove(PointerEventData eventData)
        {
            pointer = eventData;
            Hover(Pick(eventData.position, eventData.enterEventCamera));
        }

        public void OnPointerExit(PointerEventData eventData)
        {
            pointer = null;
            Hover(RadarHit.None);
        }

        public void OnPointerClick(PointerEventData eventData)
        {
            // A chart on a button is part of the button, but uGUI gives a click only to its nearest handler.
            Transform parent = transform.parent;
            RadarHit hit = Pick(eventData.position, eventData.pressEventCamera);
            if (hit.IsAnything && eventData.button == PointerEventData.InputButton.Left)
            {
                onClick.Invoke(hit.Axis, hit.Series);
            }

            if (parent != null && !HasOtherClickHandler())
            {
                ExecuteEvents.ExecuteHierarchy(parent.gameObject, eventData, ExecuteEvents.pointerClickHandler);
            }
        }

        protected override void Build(MeshBuffer buffer)
        {
            Capture().Draw(buffer, chart, layout);
            view.MoveLabels(chart, this);
            captions?.Place();
            isHoverStale = true;
        }

        protected override bool TryRecolor()
        {
            if (Capture().TryRepaint(Output.Buffer, layout))
            {
                return true;
            }

            MeshFingerprint before = Output.Buffer.Fingerprint;
            MeshBuffer buffer = Output.Begin(MeshChannels.Canvas);
            Build(buffer);

            // A clear part has no triangles, and translucent markers are cut out of their series.
            return buffer.Fingerprint.Matches(before);
        }

        protected override void Watch(ChangeWatch watch)
        {
            chart.Watch(watch);
            labels.Watch(watch);
            watch.Shape(blend);
            watch.Shape(fitToRect);
        }

        protected override void LateUpdate()
        {
            // Listeners run first, so that what they change shows in this frame.
            SetDirtyIf(view.Animator.Advance(Time.unscaledDeltaTime));
            view.Animator.ReportEnds(onAnimationEnd);
            if (isHoverStale && pointer != null)
            {
                isHoverStale = false;
                OnPointerMove(pointer);
            }

            // A listener may have closed the screen.
            if (!IsActive())
            {
                return;
            }

            UpdateCaptions();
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
            OnPointerExit(null);
        }

        protected override void OnDestroy()
        {
            captions?.DestroyLater();
            base.OnDestroy();
        }

#if UNITY_EDITOR
        protected override void OnValidate()
        {
            view.FillNewEntries(chart);
            base.OnValidate();
        }
#endif

        private RadarHit Pick(Vector2 screenPoint, Camera eventCamera, out bool isDrawn)
        {
            isDrawn = false;
            if (Error != null || !ToLocal(screenPoint, eventCamera, out Vector2 point))
            {
                return RadarHit.None;
            }

            return Capture().Pick(layout, point, out isDrawn);
        }

        private void Hover(RadarHit hit)
        {
            if (hit.Axis != Hovered.Axis || hit.Series != Hovered.Series)
            {
                Hovered = hit;
                onHover.Invoke(hit.Axis, hit.Series);
            }
        }

        /// <summary>Whether this object would take a click even without the chart, as it does with a Button.</summary>
        private bool HasOtherClickHandler()
        {
            var handlers = new List<IPointerClickHandler>();
            GetComponents(handlers);
            return handlers.Count > 1;
        }

        private void UpdateCaptions()
        {
            if (captions != null && !layout.HasWorkFor(chart, labels))
            {
                return;
            }

            layout.Write(chart, labels, blend, fitToRect ? rectTransform.rect.size : (Vector2?)null);
            captions ??= new CanvasCaptions(transform);
            SetDirtyIf(captions.Update(layout, labels, color));
        }

        // A script that names the axes and then asks where they are gets the chart as those names will leave it.
        private RadarView CaptureWithLabels()
        {
            if (IsActive() && !CanvasUpdateRegistry.IsRebuildingGraphics() && !CanvasUpdateRegistry.IsRebuildingLayout())
            {
                UpdateCaptions();
            }

            return Capture();
        }

        private RadarView Capture()
        {
            view.Capture(chart, blend);
            view.Place(layout, labels, rectTransform.rect, fitToRect, PixelSize, color);
            view.Style.uvRect = SpriteUVs;
            return view;
        }
    }
}
