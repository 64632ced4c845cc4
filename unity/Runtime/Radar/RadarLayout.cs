using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Shares a rectangle among a chart, its labels and its legend, with y up. Its owner calls <see cref="Write"/>,
    /// measures the captions that ask for it, and calls <see cref="Arrange"/>.
    /// </summary>
    internal sealed class RadarLayout
    {
        // A label lies wholly to one side of its axis's tip once the axis leans that way by a third.
        private const float SideSharpness = 3;

        // Text that does not fit shrinks in steps, down to half its size. Any smaller, it could not be read.
        private const int ShrinkSteps = 10;
        private const float ShrinkPerStep = 0.05f;

        // Text shrinks sooner than leave the chart less of its radius, or give the legend more of the height.
        private const float WantedRadiusShare = 0.4f;
        private const float GreatestLegendShare = 0.3f;

        // Labels that are still too long spill out of the rectangle, and leave the chart this share of its radius.
        private const float LeastRadiusShare = 0.2f;

        // In font sizes: the room for a legend entry's swatch, the swatch's radius, and the space between entries.
        private const float SwatchRoom = 1.4f;
        private const float SwatchRadius = 0.5f;
        private const float EntrySpace = 1;

        private readonly RadarStyle unitStyle = new RadarStyle { radius = 1 };
        private Vector2[] directions = Array.Empty<Vector2>();
        private int axisCount;
        private float legendFontSize;

        /// <summary>A caption for each axis, or none if no axis has text.</summary>
        public List<RadarCaption> Axes { get; } = new List<RadarCaption>();

        /// <summary>A caption for each series, or none if there is no legend.</summary>
        public List<RadarCaption> Legend { get; } = new List<RadarCaption>();

        public Vector2 Center { get; private set; }

        public float Radius { get; private set; }

        /// <summary>Brings the captions' words up to date. Values are those that an animation will end at.</summary>
        public void Write(RadarChart chart, RadarLabels labels, float blend)
        {
            bool hasValues = labels.showValues && (uint)labels.valueSeries < chart.SeriesCount;
            bool hasText = hasValues || (labels.showNames && chart.HasAxisNames);
            Resize(Axes, hasText && TryFindDirections(chart) ? chart.AxisCount : 0);
            for (int axis = 0; axis < Axes.Count; axis++)
            {
                RadarAxis options = axis < chart.Axes.Count ? chart.Axes[axis] : null;
                bool isUsers = options != null && options.label != null;
                string name = labels.showNames && !isUsers ? options?.name : null;
                string format = string.IsNullOrEmpty(options?.valueFormat) ? labels.valueFormat : options.valueFormat;
                float value = hasValues
                    ? chart.GetSeries(labels.valueSeries).Blended(axis, chart.GetValue(axis, labels.valueSeries), blend)
                    : 0;
                Axes[axis].Set(name, value, hasValues && !isUsers ? format ?? "" : null, labels.missingText);
                Vector2 side = directions[axis] * SideSharpness;
                Axes[axis].Side = new Vector2(Math.Clamp(side.x, -1, 1), Math.Clamp(side.y, -1, 1));
            }

            Resize(Legend, labels.legend == RadarLegend.None ? 0 : chart.SeriesCount);
            for (int series = 0; series < Legend.Count; series++)
            {
                Legend[series].Set(chart.GetSeries(series).name, 0, null, null);
                Legend[series].Side = new Vector2(1, 0);
                Legend[series].IsDimmed = chart.GetSeries(series).hidden;
            }
        }

        /// <summary>
        /// Places everything. The chart's ink reaches <paramref name="overhang"/> past its radius. With a fixed radius
        /// it lies round the origin, and otherwise it is as large as its labels allow.
        /// </summary>
        public void Arrange(Rect area, RadarLabels labels, float overhang, float? fixedRadius)
        {
            if (Legend.Count > 0)
            {
                area = ArrangeLegend(area, labels);
            }

            float clearance = overhang + labels.gap;
            Center = fixedRadius.HasValue ? Vector2.zero : area.center;
            Vector2 room = area.size * 0.5f;
            float fullRadius = Math.Max(Math.Min(room.x, room.y) - overhang, 0);
            for (int step = 0; step <= ShrinkSteps; step++)
            {
                Shrink(Axes, step);
                float fitted = FitRadius(room, fullRadius, clearance);
                Radius = fixedRadius ?? Math.Max(fitted, LeastRadiusShare * fullRadius);
                PlaceLabels(Radius + clearance);
                if (fixedRadius.HasValue || (fitted >= WantedRadiusShare * fullRadius && !DoLabelsOverlap()))
                {
                    break;
                }
            }
        }

        /// <summary>The centre and the radius of the small chart beside a series' name.</summary>
        public (Vector2 Center, float Radius) GetSwatch(int series)
        {
            Rect box = Legend[series].Box;
            var center = new Vector2(box.min.x - ((SwatchRoom - SwatchRadius) * legendFontSize), box.center.y);
            return (center, SwatchRadius * legendFontSize);
        }

        /// <summary>The axis whose label holds a point, or the series whose legend entry does.</summary>
        public RadarHit Pick(Vector2 point)
        {
            for (int axis = 0; axis < Axes.Count; axis++)
            {
                if (Holds(Axes[axis], point, 0))
                {
                    return new RadarHit(axis, -1);
                }
            }

            for (int series = 0; series < Legend.Count; series++)
            {
                if (Holds(Legend[series], point, SwatchRoom * legendFontSize))
                {
                    return new RadarHit(-1, series);
                }
            }

            return RadarHit.None;
        }

        private static bool Holds(RadarCaption caption, Vector2 point, float leftMargin) =>
            caption.Length > 0 && point.x >= caption.Box.min.x - leftMargin && point.x <= caption.Box.max.x
            && point.y >= caption.Box.min.y && point.y <= caption.Box.max.y;

        private static void Resize(List<RadarCaption> captions, int count)
        {
            while (captions.Count > count)
            {
                captions.RemoveAt(captions.Count - 1);
            }

            while (captions.Count < count)
            {
                captions.Add(new RadarCaption());
            }
        }

        /// <summary>How far out along one coordinate a label's anchor may be, in lengths of its axis.</summary>
        private static float Reach(float room, float direction, float side, float size) =>
            direction == 0 ? float.PositiveInfinity : (room - ((Math.Abs(side) + 1) * size / 2)) / Math.Abs(direction);

        /// <summary>Gives captions the scale of a step, and returns it.</summary>
        private static float Shrink(List<RadarCaption> captions, int step)
        {
            float scale = 1 - (step * ShrinkPerStep);
            foreach (RadarCaption caption in captions)
            {
                caption.Scale = scale;
            }

            return scale;
        }

        private void PlaceLabels(float distance)
        {
            for (int axis = 0; axis < Axes.Count; axis++)
            {
                RadarCaption caption = Axes[axis];
                Vector2 anchor = Center + (directions[axis] * distance);
                Vector2 middle = anchor + (Vector2.Scale(caption.Side, caption.ScaledSize) * 0.5f);
                caption.Box = new Rect(middle - (caption.ScaledSize * 0.5f), caption.ScaledSize);
            }
        }

        /// <summary>Whether any label overlaps the one before it round the rim.</summary>
        private bool DoLabelsOverlap()
        {
            RadarCaption previous = Axes.FindLast(caption => caption.Length > 0);
            foreach (RadarCaption caption in Axes)
            {
                if (caption.Length > 0 && caption != previous)
                {
                    if (caption.Box.Overlaps(previous.Box, false))
                    {
                        return true;
                    }

                    previous = caption;
                }
            }

            return false;
        }

        /// <summary>The greatest radius that keeps every label in the room. It is negative if none does.</summary>
        private float FitRadius(Vector2 room, float fullRadius, float clearance)
        {
            float radius = fullRadius;
            for (int axis = 0; axis < Axes.Count; axis++)
            {
                RadarCaption caption = Axes[axis];
                if (caption.Length > 0)
                {
                    float across = Reach(room.x, directions[axis].x, caption.Side.x, caption.ScaledSize.x);
                    float up = Reach(room.y, directions[axis].y, caption.Side.y, caption.ScaledSize.y);
                    radius = Math.Min(radius, Math.Min(across, up) - clearance);
                }
            }

            return radius;
        }

        /// <summary>Sets the entries in centred rows, and returns what is left of the area.</summary>
        private Rect ArrangeLegend(Rect area, RadarLabels labels)
        {
            // 1. Fill rows downwards from y = 0, with smaller text until they fit.
            float height = 0;
            for (int step = 0; step <= ShrinkSteps; step++)
            {
                legendFontSize = labels.fontSize * Shrink(Legend, step);
                height = 0;
                for (int first = 0; first < Legend.Count;)
                {
                    first = ArrangeRow(first, area, ref height);
                }

                if (height <= GreatestLegendShare * area.height && WidestEntry() <= area.width)
                {
                    break;
                }
            }

            // 2. Move them to their edge.
            bool isAbove = labels.legend == RadarLegend.Above;
            float top = isAbove ? area.max.y : area.min.y + height;
            foreach (RadarCaption entry in Legend)
            {
                entry.Box = new Rect(entry.Box.min + new Vector2(0, top), entry.ScaledSize);
            }

            float taken = height > 0 ? Math.Min(height + labels.gap, area.height) : 0;
            return new Rect(area.min.x, area.min.y + (isAbove ? 0 : taken), area.width, area.height - taken);
        }

        /// <summary>Places as many entries as fit in one row, and returns the first that is left.</summary>
        private int ArrangeRow(int first, Rect area, ref float height)
        {
            float space = EntrySpace * legendFontSize;
            float width = 0;
            float rowHeight = 0;
            int end = first;
            while (end < Legend.Count && (width == 0 || width + Pitch(Legend[end]) - space <= area.width))
            {
                width += Pitch(Legend[end]);
                rowHeight = Math.Max(rowHeight, Legend[end].ScaledSize.y);
                end++;
            }

            height += rowHeight;
            float x = area.center.x - ((width - space) / 2);
            for (int series = first; series < end; series++)
            {
                Vector2 size = Legend[series].ScaledSize;
                Legend[series].Box = new Rect(new Vector2(x + (SwatchRoom * legendFontSize), -height), size);
                x += Pitch(Legend[series]);
            }

            return end;
        }

        private float WidestEntry()
        {
            float widest = 0;
            foreach (RadarCaption entry in Legend)
            {
                widest = Math.Max(widest, Pitch(entry) - (EntrySpace * legendFontSize));
            }

            return widest;
        }

        /// <summary>The width of an entry with its swatch and the space after it. A nameless series has none.</summary>
        private float Pitch(RadarCaption entry) =>
            entry.Length > 0 ? ((SwatchRoom + EntrySpace) * legendFontSize) + entry.ScaledSize.x : 0;

        // A chart that has no directions cannot be built either, and the build reports why.
        private bool TryFindDirections(RadarChart chart)
        {
            if (Setter.Change(ref axisCount, chart.AxisCount) | Setter.Change(ref unitStyle.startAngle, chart.StartAngle))
            {
                try
                {
                    directions = new Vector2[Math.Max(axisCount, 0)];
                    Radars.GetPoints(new RadarData { AxisCount = directions.Length }, unitStyle, directions);
                }
                catch (Exception error) when (error is MeshwrightException || error is ArgumentException)
                {
                    directions = Array.Empty<Vector2>();
                }
            }

            return directions.Length > 0;
        }
    }
}
