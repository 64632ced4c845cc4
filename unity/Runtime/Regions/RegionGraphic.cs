using System;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace Meshwright
{
    /// <summary>
    /// A map on a canvas, fitted to its rectangle. Its border is in local units and its feather in screen pixels.
    /// </summary>
    [AddComponentMenu("UI/Meshwright/Region Graphic")]
    public sealed class RegionGraphic : MeshwrightGraphic, IPointerMoveHandler, IPointerExitHandler,
        IPointerClickHandler
    {
        [SerializeField]
        private RegionLayer layer = new RegionLayer { Style = { borderWidth = 1, feather = 1, uvSize = 0 } };

        [SerializeField]
        [Tooltip("The part of the map to show, in its own x and z. With no size it is the whole map.")]
        private Rect window;

        [SerializeField]
        private UnityEvent<int> onHover = new UnityEvent<int>();

        [SerializeField]
        private UnityEvent<int> onClick = new UnityEvent<int>();

        private readonly RegionStyle drawnStyle = new RegionStyle();
        private readonly ChangeWatch drawnWatch = new ChangeWatch();
        private RegionRange[] ranges = Array.Empty<RegionRange>();
        private Rect? mapBounds;

        /// <summary>The map, its colours and its style.</summary>
        public RegionLayer Layer
        {
            get
            {
                layer.Changed ??= SetDirty;
                layer.ColorChanged ??= SetColorsDirty;
                return layer;
            }
        }

        /// <summary>The part of the map to show, in its own x and z. Graphics with the same window line up.</summary>
        public Rect Window
        {
            get => window;
            set
            {
                if (Setter.Change(ref window, value))
                {
                    SetVerticesDirty();
                }
            }
        }

        /// <summary>
        /// Raised with the region under the pointer when that changes, and with -1 when there is none.
        /// </summary>
        public UnityEvent<int> OnHover => onHover;

        /// <summary>Raised with the region that the left button, or a touch, has clicked.</summary>
        public UnityEvent<int> OnClick => onClick;

        /// <summary>The region under the pointer, or -1.</summary>
        [field: NonSerialized]
        public int Hovered { get; private set; } = -1;

        protected override Vector2 PreferredSize => new Vector2(200, 200);

        protected override bool CanOverflow => window.width > 0 && window.height > 0;

        public override void SetDirty()
        {
            layer.Invalidate();
            mapBounds = null;
            SetVerticesDirty();
        }

        /// <summary>Where a point of the map is drawn, in local units.</summary>
        public Vector2 MapToLocal(Vector3 point)
        {
            RegionData data = Fit();
            return (new Vector2(point.x, point.z) * data.Scale.Value) + data.Offset;
        }

        /// <summary>The area of a region and a point for its label, in local units.</summary>
        public RegionMeasure Measure(int region)
        {
            RegionData data = Fit();
            (data.First, data.Count) = (region, 1);
            Span<RegionMeasure> measure = stackalloc RegionMeasure[1];
            Regions.Measure(data, layer.Style, measure);
            return measure[0];
        }

        /// <summary>The region under a screen point, or -1. The camera is null for an overlay canvas.</summary>
        public int Pick(Vector2 screenPoint, Camera eventCamera)
        {
            RegionData data = Fit();
            return Error == null && ToLocal(screenPoint, eventCamera, out Vector2 point)
                ? layer.Pick((point - data.Offset) / data.Scale.Value)
                : -1;
        }

        /// <summary>Clicks land only on a region.</summary>
        public override bool Raycast(Vector2 sp, Camera eventCamera) =>
            Pick(sp, eventCamera) >= 0 && base.Raycast(sp, eventCamera);

        public void OnPointerMove(PointerEventData eventData) =>
            Hover(Pick(eventData.position, eventData.enterEventCamera));

        public void OnPointerExit(PointerEventData eventData) => Hover(-1);

        public void OnPointerClick(PointerEventData eventData)
        {
            int region = Pick(eventData.position, eventData.pressEventCamera);
            if (region >= 0 && eventData.button == PointerEventData.InputButton.Left)
            {
                onClick.Invoke(region);
            }
        }

        protected override void Build(MeshBuffer buffer)
        {
            int count = layer.Map.RegionCount;
            layer.Recolored.Clear();
            CaptureStyle();
            Capacity.Reserve(ref ranges, count);
            buffer.AddRegions(Fit(), drawnStyle, ranges.AsSpan(0, count));
            FitUVsToSprite(buffer);
        }

        protected override void Watch(ChangeWatch watch)
        {
            layer.Style.Watch(watch);
            watch.Shape(window);
        }

        // The map is the same, so its index and bounds are kept.
        protected override void OnChanged(MeshChange change)
        {
            if (change == MeshChange.Colors)
            {
                SetColorsDirty();
            }
            else
            {
                SetVerticesDirty();
            }
        }

        protected override bool TryRecolor()
        {
            RegionData data = Fit();
            bool recolorsAll = CaptureStyle();
            int count = recolorsAll ? layer.Map.RegionCount : layer.Recolored.Count;
            for (int i = 0; i < count; i++)
            {
                int region = recolorsAll ? i : layer.Recolored[i];
                Output.Buffer.RecolorRegion(data, drawnStyle, ranges[region], layer.GetColor(region));
                MarkRecolored(ranges[region].Range);
            }

            layer.Recolored.Clear();
            return true;
        }

        protected override void OnEnable()
        {
            layer.PollAsset();
            base.OnEnable();
        }

        protected override void LateUpdate()
        {
            base.LateUpdate();
            SetDirtyIf(layer.PollAsset());
        }

        protected override void OnDisable()
        {
            SetDirty();
            Hovered = -1;
            base.OnDisable();
        }

#if UNITY_EDITOR
        protected override void OnValidate()
        {
            base.OnValidate();
            SetDirty();
        }
#endif

        /// <summary>Sets the style that is drawn, and returns whether that changed it.</summary>
        private bool CaptureStyle()
        {
            drawnStyle.CopyFrom(layer.Style);
            drawnStyle.feather *= PixelSize;
            drawnStyle.tint = drawnStyle.tint * color;
            drawnStyle.Watch(drawnWatch);
            return drawnWatch.Finish() != MeshChange.None;
        }

        private void Hover(int region)
        {
            if (region != Hovered)
            {
                Hovered = region;
                onHover.Invoke(region);
            }
        }

        private RegionData Fit()
        {
            RegionData data = layer.Data;
            Rect rect = rectTransform.rect;
            Rect shown = window.width > 0 && window.height > 0 ? window : mapBounds ??= Bounds(data.Points);
            float scale = Math.Min(rect.width / shown.width, rect.height / shown.height);
            scale = scale > 0 && !float.IsInfinity(scale) ? scale : 0;
            (data.OnCanvas, data.Scale, data.Offset) = (true, scale, rect.center - (shown.center * scale));
            return data;
        }

        private static Rect Bounds(ReadOnlySpan<Vector3> points)
        {
            Vector2 min = Vector2.one * float.MaxValue, max = Vector2.one * float.MinValue;
            foreach (Vector3 point in points)
            {
                if (float.IsFinite(point.x + point.z))
                {
                    (min, max) = (Vector2.Min(min, new Vector2(point.x, point.z)),
                        Vector2.Max(max, new Vector2(point.x, point.z)));
                }
            }

            return min.x <= max.x ? new Rect(min, max - min) : default;
        }
    }
}
