using UnityEngine;

namespace Meshwright
{
    /// <summary>A copy of lines that come as spans, in arrays that only grow.</summary>
    internal sealed class LineStore
    {
        private GrowingArray<Vector3> points;
        private GrowingArray<int> offsets;
        private GrowingArray<Color32> colors;
        private GrowingArray<float> scalars;
        private GrowingArray<float> times;
        private GrowingArray<bool> mask;
        private GrowingArray<FilterVolume> filters;
        private GrowingArray<float> pointWidths;
        private GrowingArray<float> lineWidths;
        private GrowingArray<Color32> palette;
        private bool wasZUp;
        private bool prefersScalars;
        private Vector2 scalarRange;

        public LineData Data => new LineData
        {
            Points = points.Span,
            Offsets = offsets.Span,
            Colors = colors.Span,
            Scalars = scalars.Span,
            Times = times.Span,
            Mask = mask.Span,
            Filters = filters.Span,
            PointWidths = pointWidths.Span,
            LineWidths = lineWidths.Span,
            Palette = palette.Span,
            WasZUp = wasZUp,
            PrefersScalars = prefersScalars,
            ScalarRange = scalarRange,
        };

        /// <summary>A twisted bundle, for a component that has been given nothing.</summary>
        public static LineStore CreateSample()
        {
            const int Lines = 12, Points = 48;
            var positions = new Vector3[Lines * Points];
            var starts = new int[Lines + 1];
            for (int i = 0; i < positions.Length; i++)
            {
                float along = i % Points / (Points - 1f), angle = (i / Points * 2 * Mathf.PI / Lines) + (5 * along),
                    radius = 0.25f + (2 * (along - 0.5f) * (along - 0.5f));
                positions[i] = new Vector3(radius * Mathf.Cos(angle), 2 * along, radius * Mathf.Sin(angle));
                starts[(i / Points) + 1] = i + 1;
            }

            var store = new LineStore();
            store.Set(new LineData { Points = positions, Offsets = starts });
            return store;
        }

        public void Set(in LineData lines)
        {
            points.Set(lines.Points);
            offsets.Set(lines.Offsets);
            colors.Set(lines.Colors);
            scalars.Set(lines.Scalars);
            times.Set(lines.Times);
            mask.Set(lines.Mask);
            filters.Set(lines.Filters);
            pointWidths.Set(lines.PointWidths);
            lineWidths.Set(lines.LineWidths);
            palette.Set(lines.Palette);
            wasZUp = lines.WasZUp;
            prefersScalars = lines.PrefersScalars;
            scalarRange = lines.ScalarRange;
        }
    }
}
