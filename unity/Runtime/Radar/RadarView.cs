using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>What a radar component shows at this moment: its chart, blended, animated and placed.</summary>
    internal sealed class RadarView
    {
        // A frame that loads a scene can last seconds, and would otherwise use up a whole animation unseen.
        private const float LongestStepSeconds = 0.05f;

        private readonly List<Tween> tweens = new List<Tween>();
        private float[] values = Array.Empty<float>();
        private Vector2[] ranges = Array.Empty<Vector2>();
        private Color32[] axisColors = Array.Empty<Color32>();
        private SeriesColors[] seriesColors = Array.Empty<SeriesColors>();
        private Vector2[] points = Array.Empty<Vector2>();
        private int axisCount;
        private int seriesCount;

        // How long the chart's lists were when they were last seen. Before that, no entry counts as new.
        private int knownAxes = int.MaxValue;
        private int knownSeries = int.MaxValue;
        private bool hasRanges;
        private bool hasAxisColors;
        private bool hasSeriesColors;
        private bool hasPoints;

        /// <summary>
        /// The style that is drawn. <see cref="Capture"/> resets it, and the component may then adjust it.
        /// </summary>
        public RadarStyle Style { get; } = new RadarStyle();

        public Vector2 Center { get; set; }

        public bool IsAnimating => tweens.Exists(tween => tween.IsRunning);

        public RadarData Data => new RadarData
        {
            Values = values.AsSpan(0, axisCount * seriesCount),
            AxisCount = axisCount,
            Center = Center,
            AxisRanges = ranges.AsSpan(0, hasRanges ? axisCount : 0),
            AxisColors = axisColors.AsSpan(0, hasAxisColors ? axisCount : 0),
            SeriesColors = seriesColors.AsSpan(0, hasSeriesColors ? seriesCount : 0),
        };

        /// <summary>Sets a series at once, and shows it easing there from where it is now.</summary>
        public void AnimateTo(RadarChart chart, ReadOnlySpan<float> target, float seconds, int series)
        {
            chart.SeriesCount = Math.Max(chart.SeriesCount, series + 1);
            while (tweens.Count <= series)
            {
                tweens.Add(new Tween());
            }

            Tween tween = tweens[series];
            Capacity.Reserve(ref tween.From, Math.Max(chart.AxisCount, target.Length));
            for (int axis = 0; axis < tween.From.Length; axis++)
            {
                tween.From[axis] = axis < chart.AxisCount ? Animated(chart, axis, series) : chart.GetRange(axis).x;
            }

            chart.SetValues(target, series);
            tween.Elapsed = 0;
            tween.Seconds = seconds;
            chart.Changed?.Invoke();
        }

        /// <summary>Moves the animations on, and returns whether any was running.</summary>
        public bool Advance(float seconds)
        {
            bool wasRunning = IsAnimating;
            foreach (Tween tween in tweens)
            {
                tween.Elapsed += Math.Min(seconds, LongestStepSeconds);
            }

            return wasRunning;
        }

        /// <summary>Takes each animation to its end.</summary>
        public void FinishAnimations()
        {
            foreach (Tween tween in tweens)
            {
                tween.Elapsed = tween.Seconds;
            }
        }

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
                    axis.color = chart.Style.fillColor;
                }
            }

            for (int i = knownSeries; i < chart.SeriesCount; i++)
            {
                ref SeriesColors colors = ref chart.GetSeries(i).colors;
                if (IsZero(colors.fill) && IsZero(colors.outline))
                {
                    colors = RadarChart.DefaultColors(i);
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
            hasRanges = false;
            hasAxisColors = chart.ColorByAxis;
            hasSeriesColors = false;
            hasPoints = false;
            Style.CopyFrom(chart.Style);
            Capacity.Reserve(ref values, axisCount * seriesCount);
            Capacity.Reserve(ref ranges, axisCount);
            Capacity.Reserve(ref axisColors, axisCount);
            Capacity.Reserve(ref seriesColors, seriesCount);
            for (int axis = 0; axis < axisCount; axis++)
            {
                RadarAxis options = axis < chart.Axes.Count ? chart.Axes[axis] : null;
                ranges[axis] = chart.GetRange(axis);
                axisColors[axis] = options?.color ?? Style.fillColor;
                hasRanges |= options != null && options.ownRange;
            }

            for (int number = 0; number < seriesCount; number++)
            {
                RadarSeries series = chart.GetSeries(number);
                seriesColors[number] = series.ownColors ? series.colors : new SeriesColors
                {
                    fill = Style.fillColor,
                    outline = Style.outlineColor,
                };
                hasSeriesColors |= series.ownColors;
                for (int axis = 0; axis < axisCount; axis++)
                {
                    float value = Animated(chart, axis, number);
                    values[(number * axisCount) + axis] = axis < series.blendValues.Count
                        ? Mathf.Lerp(value, series.blendValues[axis], blend)
                        : value;
                }
            }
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

        public void MoveLabels(RadarChart chart, Transform owner)
        {
            for (int axis = 0; axis < Math.Min(axisCount, chart.Axes.Count); axis++)
            {
                Transform label = chart.Axes[axis].label;
                if (label != null)
                {
                    Vector3 position =
                        owner.TransformPoint(Center + ((GetPoint(axis, -1) - Center) * (1 + chart.LabelOffset)));

                    // Assigning even the same position makes a canvas batch again.
                    if (label.position != position)
                    {
                        label.position = position;
                    }
                }
            }
        }

        private static bool IsZero(Color32 color) => (color.r | color.g | color.b | color.a) == 0;

        private float Animated(RadarChart chart, int axis, int series)
        {
            Tween tween = series < tweens.Count ? tweens[series] : null;
            float value = chart.GetValue(axis, series);
            return tween != null && tween.IsRunning && axis < tween.From.Length
                ? Mathf.SmoothStep(tween.From[axis], value, tween.Elapsed / tween.Seconds)
                : value;
        }

        private sealed class Tween
        {
            public float[] From = Array.Empty<float>();
            public float Elapsed;
            public float Seconds;

            public bool IsRunning => Elapsed < Seconds;
        }
    }
}
