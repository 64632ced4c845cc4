using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>What a radar component shows at this moment: its chart, blended, animated and placed.</summary>
    internal sealed partial class RadarView
    {
        // A legend's swatch is too small for the chart's own outline and dashes. These are in its radii.
        private const float SwatchOutline = 0.22f;
        private const float SwatchDash = 0.55f;
        private const float SwatchGap = 0.4f;

        // A value is the tip of a corner, which a pointer seldom hits exactly. This near, in local units, will do.
        private const float ValueReach = 4;

        private readonly RadarStyle swatchStyle = new RadarStyle();
        private float[] values = Array.Empty<float>();
        private float[] ones = Array.Empty<float>();
        private Vector2[] ranges = Array.Empty<Vector2>();
        private Color32[] axisColors = Array.Empty<Color32>();
        private SeriesColors[] seriesColors = Array.Empty<SeriesColors>();
        private SeriesLook[] seriesLooks = Array.Empty<SeriesLook>();
        private bool[] hadOwnLook = Array.Empty<bool>();
        private Vector2[] points = Array.Empty<Vector2>();
        private int axisCount;
        private int seriesCount;

        // How long the chart's lists were when they were last seen. Before that, no entry counts as new.
        private int knownAxes = int.MaxValue;
        private int knownSeries = int.MaxValue;
        private bool hasRanges;
        private bool hasAxisColors;
        private bool hasSeriesColors;
        private bool hasSeriesLooks;
        private bool hasPoints;

        public RadarAnimator Animator { get; } = new RadarAnimator();

        /// <summary>
        /// The style that is drawn. <see cref="Capture"/> resets it, and the component may then adjust it.
        /// </summary>
        public RadarStyle Style { get; } = new RadarStyle();

        public Vector2 Center { get; set; }

        /// <summary>How far an outline or a marker can reach past the rim. Hidden series count.</summary>
        public float Overhang { get; private set; }

        public RadarData Data => new RadarData
        {
            Values = new ReadOnlySpan<float>(values, 0, axisCount * seriesCount),
            AxisCount = axisCount,
            Center = Center,
            AxisRanges = hasRanges ? new ReadOnlySpan<Vector2>(ranges, 0, axisCount) : default,
            AxisColors = hasAxisColors ? new ReadOnlySpan<Color32>(axisColors, 0, axisCount) : default,
            SeriesColors = hasSeriesColors ? new ReadOnlySpan<SeriesColors>(seriesColors, 0, seriesCount) : default,
            SeriesLooks = hasSeriesLooks ? new ReadOnlySpan<SeriesLook>(seriesLooks, 0, seriesCount) : default,
        };

        /// <summary>
        /// The inspector's "+" adds an entry of zeros to an empty list, and runs no initialiser. This gives such an
        /// entry the defaults. Entries that were loaded or seen before are left as they are.
        /// </summary>
        public void FillNewEntries(RadarChart chart)
        {
            for (int i = knownAxes; i < chart.Axes.Count; i++)
            {
                RadarAxis axis = chart.Axes[i];
                if (!axis.ownRange && axis.minValue == 0 && axis.maxValue == 0 && IsZero(axis.color))
                {
                    axis.maxValue = 1;
                    axis.color = chart.OwnStyle.fillColor;
                }
            }

            for (int i = knownSeries; i < chart.SeriesCount; i++)
            {
                ref SeriesColors colors = ref chart.Series[i].colors;
                if (IsZero(colors.fill) && IsZero(colors.outline))
                {
                    colors = RadarChart.DefaultColors(i);
                }
            }

            // A look that has just been switched on starts from the style's.
            for (int i = 0; i < Math.Min(seriesCount, chart.SeriesCount); i++)
            {
                RadarSeries series = chart.Series[i];
                if (series.ownLook && !hadOwnLook[i] && series.look.Equals(default(SeriesLook)))
                {
                    series.look = new SeriesLook(chart.OwnStyle);
                }
            }

            knownAxes = chart.Axes.Count;
            knownSeries = chart.SeriesCount;
        }

        public void Capture(RadarChart chart, float blend)
        {
            knownAxes = chart.Axes.Count;
            knownSeries = chart.SeriesCount;
            axisCount = Math.Max(chart.AxisCount, 0);
            seriesCount = chart.SeriesCount;
            hasPoints = false;
            Style.CopyFrom(chart.OwnStyle);
            Vector2 range = Animator.GetSharedRange(chart);
            Style.minValue = range.x;
            Style.maxValue = range.y;
            CaptureAxes(chart, range);
            CaptureSeries(chart, blend);
        }

        /// <summary>After a capture, shares a user interface's rectangle between the chart and its labels.</summary>
        public void Place(RadarLayout layout, RadarLabels labels, Rect area, bool fitsArea, float pixelSize, Color tint)
        {
            layout.Arrange(area, labels, Overhang, fitsArea ? (float?)null : Style.radius);
            Center = layout.Center;
            Style.radius = layout.Radius;
            Style.feather *= pixelSize;
            Style.tint = Style.tint.Times(tint);
        }

        /// <summary>What is at a point of the placed chart, and whether anything is drawn there.</summary>
        public RadarHit Pick(RadarLayout layout, Vector2 point, out bool isDrawn)
        {
            RadarHit hit = layout.Pick(point);
            if (hit.IsAnything)
            {
                isDrawn = true;
                return hit;
            }

            hit = Radars.Pick(Data, Style, point);
            if (hit.Series < 0)
            {
                hit = PickValueNear(point) ?? hit;
            }

            isDrawn = hit.Series >= 0 || (hit.Axis >= 0 && Style.grid != RadarGrid.None);
            return hit;
        }

        /// <summary>The point of a value, or with a series of -1, the tip of the axis.</summary>
        public Vector2 GetPoint(int axis, int series)
        {
            if ((uint)axis >= axisCount || series < -1 || series >= seriesCount)
            {
                throw new ArgumentOutOfRangeException(
                    nameof(axis), $"the chart has {axisCount} axes and {seriesCount} series");
            }

            if (!hasPoints)
            {
                Capacity.Reserve(ref points, axisCount * (seriesCount + 1));
                Radars.GetPoints(Data, Style, points);
                hasPoints = true;
            }

            return points[((series + 1) * axisCount) + axis];
        }

        /// <summary>Moves the labels that the user has given to axes.</summary>
        public void MoveLabels(RadarChart chart, Component owner)
        {
            for (int axis = 0; axis < Math.Min(axisCount, chart.Axes.Count); axis++)
            {
                Transform label = chart.Axes[axis].label;
                if (label != null)
                {
                    Vector3 position = owner.transform.TransformPoint(
                        Center + ((GetPoint(axis, -1) - Center) * (1 + chart.LabelOffset)));

                    // Assigning even the same position makes a canvas batch again.
                    if (label.position != position)
                    {
                        label.position = position;
                    }
                }
            }
        }

        /// <summary>Adds a small chart in each series' look, beside its name in the legend.</summary>
        public void AddSwatches(MeshBuffer buffer, RadarChart chart, RadarLayout layout)
        {
            for (int series = 0; series < Math.Min(layout.Legend.Count, seriesCount); series++)
            {
                if (layout.Legend[series].Length == 0)
                {
                    continue;
                }

                if (ones.Length != axisCount)
                {
                    ones = new float[axisCount];
                    Array.Fill(ones, 1);
                }

                (Vector2 center, float radius) = layout.GetSwatch(series);
                SeriesLook look = chart.GetSeriesLook(series);
                bool isFilled = look.display == SeriesDisplay.Filled;
                swatchStyle.radius = radius;
                swatchStyle.startAngle = Style.startAngle;
                swatchStyle.feather = Style.feather;
                swatchStyle.uvRect = Style.uvRect;
                swatchStyle.tint = Style.tint;
                swatchStyle.tint.a /= (byte)(layout.Legend[series].IsDimmed ? 3 : 1);
                swatchStyle.outlineWidth = look.outlineWidth > 0 || !isFilled ? SwatchOutline * radius : 0;
                swatchStyle.dashLength = SwatchDash * radius;
                swatchStyle.gapLength = look.gapLength > 0 ? SwatchGap * radius : 0;
                swatchStyle.outlineColor = seriesColors[series].outline;
                swatchStyle.fillColor = seriesColors[series].fill;
                swatchStyle.fillColor.a = isFilled ? swatchStyle.fillColor.a : (byte)0;
                buffer.AddRadar(ones, center.x, center.y, swatchStyle);
            }
        }

        private static bool IsZero(Color32 color) => (color.r | color.g | color.b | color.a) == 0;

        /// <summary>The nearest value within reach that is drawn. Of two as near, it is the topmost.</summary>
        private RadarHit? PickValueNear(Vector2 point)
        {
            RadarHit? hit = null;
            float nearest = ValueReach;
            for (int series = 0; series < seriesCount; series++)
            {
                for (int axis = 0; axis < axisCount && seriesLooks[series].display != SeriesDisplay.Hidden; axis++)
                {
                    float distance = Vector2.Distance(point, GetPoint(axis, series));
                    if (distance <= nearest && !float.IsNaN(values[(series * axisCount) + axis]))
                    {
                        nearest = distance;
                        hit = new RadarHit(axis, series);
                    }
                }
            }

            return hit;
        }

        private void CaptureAxes(RadarChart chart, Vector2 sharedRange)
        {
            hasRanges = false;
            hasAxisColors = chart.ColorByAxis;
            if (chart.Axes.Count == 0 && !hasAxisColors)
            {
                return;
            }

            Capacity.Reserve(ref ranges, axisCount);
            Capacity.Reserve(ref axisColors, axisCount);
            for (int axis = 0; axis < axisCount; axis++)
            {
                bool hasOwnRange = chart.HasOwnRange(axis);
                ranges[axis] = hasOwnRange ? chart.GetRange(axis) : sharedRange;
                axisColors[axis] = axis < chart.Axes.Count ? chart.Axes[axis].color : Style.fillColor;
                hasRanges |= hasOwnRange;
            }
        }

        private void CaptureSeries(RadarChart chart, float blend)
        {
            hasSeriesColors = false;
            hasSeriesLooks = false;
            Overhang = 0;
            Capacity.Reserve(ref values, axisCount * seriesCount);
            Capacity.Reserve(ref seriesColors, seriesCount);
            Capacity.Reserve(ref seriesLooks, seriesCount);
            Capacity.Reserve(ref hadOwnLook, seriesCount);
            for (int number = 0; number < seriesCount; number++)
            {
                RadarSeries series = chart.Series[number];
                ref SeriesColors colors = ref seriesColors[number];
                colors.fill = series.ownColors ? series.colors.fill : Style.fillColor;
                colors.outline = series.ownColors ? series.colors.outline : Style.outlineColor;
                hasSeriesColors |= series.ownColors;

                ref SeriesLook look = ref seriesLooks[number];
                look = series.ownLook ? series.look : new SeriesLook(Style);
                look.display = series.hidden ? SeriesDisplay.Hidden : look.display;
                hadOwnLook[number] = series.ownLook;
                hasSeriesLooks |= series.ownLook || series.hidden;

                // Inside, centred and outside outlines have none, one and two halves of their width outside.
                int halvesOutside = (int)(look.gapLength > 0 ? OutlineAlign.Center : Style.outlineAlign);
                Overhang = Mathf.Max(Overhang, Mathf.Max(look.markerSize, look.outlineWidth * halvesOutside) / 2);
                CaptureValues(chart, series, number, blend);
            }
        }

        private void CaptureValues(RadarChart chart, RadarSeries series, int number, float blend)
        {
            int first = number * axisCount;
            float[] given = series.values.Items();
            int givenCount = series.values.Count;
            for (int axis = 0; axis < axisCount; axis++)
            {
                values[first + axis] = axis < givenCount ? given[axis] : chart.GetRange(axis).x;
            }

            Animator.MoveBack(number, values, first, axisCount);
            int blendedCount = Math.Min(series.blendValues.Count, axisCount);
            for (int axis = 0; axis < blendedCount; axis++)
            {
                values[first + axis] = series.Blended(axis, values[first + axis], blend);
            }
        }
    }
}
