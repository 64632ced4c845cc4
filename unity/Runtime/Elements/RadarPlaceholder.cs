using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>
    /// What a radar's first series holds while it has no data: the sample that a new chart has, or missing values. Either
    /// repeats round any number of axes.
    /// </summary>
    internal sealed class RadarPlaceholder
    {
        private static readonly float[] Sample = new RadarChart().GetSeries(0).values.ToArray();
        private static readonly float[] Missing = { float.NaN };

        private readonly RadarChart chart;

        public RadarPlaceholder(RadarChart chart) => this.chart = chart;

        /// <summary>Makes every value a missing one.</summary>
        public void ShowMissing()
        {
            if (!Holds(Missing))
            {
                Show(Missing, chart.AxisCount);
            }
        }

        /// <summary>Sets the number of axes, unless the chart has data.</summary>
        public void Resize(int axisCount)
        {
            if (axisCount == chart.AxisCount)
            {
                return;
            }

            if (Holds(Sample))
            {
                Show(Sample, axisCount);
            }
            else if (Holds(Missing))
            {
                Show(Missing, axisCount);
            }
        }

        private bool Holds(float[] pattern)
        {
            if (chart.SeriesCount == 0)
            {
                return false;
            }

            List<float> values = chart.Series[0].values;
            for (int axis = 0; axis < values.Count; axis++)
            {
                if (!values[axis].Equals(pattern[axis % pattern.Length]))
                {
                    return false;
                }
            }

            return values.Count == chart.AxisCount;
        }

        private void Show(float[] pattern, int axisCount)
        {
            float[] values = new float[axisCount];
            for (int axis = 0; axis < axisCount; axis++)
            {
                values[axis] = pattern[axis % pattern.Length];
            }

            chart.SetValues(values);
        }
    }
}
