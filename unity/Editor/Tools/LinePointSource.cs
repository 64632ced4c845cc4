using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// The samples of a graph where they are drawn, with a chain for each series. A hidden one is empty.
    /// </summary>
    internal sealed class LinePointSource : PointSource
    {
        private readonly LineGraphic line;
        private readonly List<Vector3> positions = new List<Vector3>();
        private readonly Dictionary<int, List<Vector2>> changedSeries = new Dictionary<int, List<Vector2>>();

        // The data that fills the rectangle.
        private Rect ranges;

        public LinePointSource(LineGraphic line) => this.line = line;

        public override Component Owner => line;

        public override bool IsOnCanvas => true;

        public override void Read(Chains chains, bool isDragging)
        {
            // A fitted range that followed the drag would run away from the pointer.
            if (!isDragging && line.Relative)
            {
                line.Graph.GetScales(out GraphScale x, out GraphScale y);
                ranges = new Rect(x.Min, y.Min, x.Max - x.Min, y.Max - y.Min);
            }

            Rect rect = line.rectTransform.rect;
            bool isRelative = line.Relative;
            for (int index = 0; index < line.Graph.SeriesCount; index++)
            {
                GraphSeries series = line.Graph.GetSeries(index);
                ReadOnlySpan<Vector2> samples = series.Visible ? series.Points : default;
                positions.Clear();
                foreach (Vector2 sample in samples)
                {
                    positions.Add(isRelative ? Remap(sample, ranges, rect) : sample);
                }

                chains.Add(positions.ToSpan(), series.Style.closed);
            }
        }

        public override void Move(PointId point, Vector3 position) =>
            Change(point.Chain)[point.Index] = ToData(position);

        public override void Insert(PointId point, Vector3 position) =>
            Change(point.Chain).Insert(point.Index, ToData(position));

        public override void Remove(PointId point) => Change(point.Chain).RemoveAt(point.Index);

        public override void Commit()
        {
            foreach (KeyValuePair<int, List<Vector2>> changed in changedSeries)
            {
                line.Graph.GetSeries(changed.Key).SetPoints(changed.Value);
            }

            changedSeries.Clear();
            line.SetVerticesDirty();
        }

        private static Vector2 Remap(Vector2 point, Rect from, Rect to)
        {
            Vector2 offset = point - from.min;
            return to.min + Vector2.Scale(new Vector2(offset.x / from.width, offset.y / from.height), to.size);
        }

        private Vector2 ToData(Vector2 position) =>
            line.Relative ? Remap(position, line.rectTransform.rect, ranges) : position;

        private List<Vector2> Change(int series)
        {
            if (!changedSeries.TryGetValue(series, out List<Vector2> samples))
            {
                samples = new List<Vector2>(line.Graph.GetSeries(series).Points.ToArray());
                changedSeries[series] = samples;
            }

            return samples;
        }
    }
}
