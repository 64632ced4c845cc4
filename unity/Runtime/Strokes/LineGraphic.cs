using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A polyline on a canvas. Its style's feather is in screen pixels.</summary>
    [AddComponentMenu("UI/Meshwright/Line Graphic")]
    public sealed class LineGraphic : MeshwrightGraphic
    {
        [SerializeField]
        private StrokeStyle style = new StrokeStyle { width = 4, feather = 1, join = Join.Round };

        [SerializeField]
        [Tooltip("Points run from (0, 0) at the rectangle's lower left to (1, 1) at its upper right. Otherwise they are local units from the pivot.")]
        private bool relative = true;

        [SerializeField]
        private List<Vector2> points = new List<Vector2>
        {
            new Vector2(0.05f, 0.2f), new Vector2(0.35f, 0.7f), new Vector2(0.6f, 0.4f), new Vector2(0.95f, 0.9f),
        };

        private readonly StrokeStyle drawnStyle = new StrokeStyle();
        private Vector2[] placed = Array.Empty<Vector2>();

        public StrokeStyle Style => style;

        /// <summary>Whether points are fractions of the rectangle, as opposed to local units from the pivot.</summary>
        public bool Relative
        {
            get => relative;
            set => SetDirtyIf(Setter.Change(ref relative, value));
        }

        public float Width
        {
            get => style.width;
            set => SetDirtyIf(Setter.Change(ref style.width, value));
        }

        public int PointCount => points.Count;

        protected override Vector2 PreferredSize => new Vector2(100, 100);

        public Vector2 GetPoint(int index) => points[index];

        public void SetPoint(int index, Vector2 point)
        {
            SetDirtyIf(!points[index].Equals(point));
            points[index] = point;
        }

        public void SetPoints(ReadOnlySpan<Vector2> newPoints) => SetDirtyIf(Setter.Change(points, newPoints));

        public void SetPoints(List<Vector2> newPoints) => SetPoints(newPoints.ToSpan());

        protected override void Watch(ChangeWatch watch)
        {
            style.Watch(watch);
            watch.Shape(relative);
        }

        protected override void Build(MeshBuffer buffer)
        {
            Rect rect = rectTransform.rect;
            Capacity.Reserve(ref placed, points.Count);
            for (int i = 0; i < points.Count; i++)
            {
                placed[i] = relative ? rect.min + Vector2.Scale(points[i], rect.size) : points[i];
            }

            drawnStyle.CopyFrom(style);
            drawnStyle.feather *= PixelSize;
            drawnStyle.color = style.color * color;
            drawnStyle.uvRect = SpriteUVs;
            buffer.AddStroke(placed.AsSpan(0, points.Count), drawnStyle);
        }
    }
}
