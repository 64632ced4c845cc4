using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Ranges for a colour map that tell most points of traced lines apart. Speeds soar near a source, and times
    /// where the flow is all but still, so their extremes would leave every other point in one colour.
    /// </summary>
    internal static class FlowRanges
    {
        private const int Samples = 201;

        // Speeds that differ by less than this share differ only by rounding.
        private const float RoundingShare = 1e-4f;

        // A map is wasted if half of the points take this share of its colours. It then ends at the percentile.
        private const float CrowdedShare = 0.15f;
        private const int HighPercentile = 90;

        // Tukey's outer fences lie this many interquartile ranges beyond the quartiles.
        private const float FenceReach = 3;

        /// <summary>The tracer's range, narrowed if it leaves most points dark. A uniform flow's starts at 0.</summary>
        public static Vector2 OfSpeeds(ReadOnlySpan<float> speeds, Vector2 traced)
        {
            if (speeds.IsEmpty || IsUniform(traced.x, traced.y))
            {
                return new Vector2(0, traced.y);
            }

            Span<float> sample = stackalloc float[Samples];
            TakeSortedSample(speeds, sample);
            float high = Percentile(sample, HighPercentile);
            bool isCrowded = Percentile(sample, 50) - traced.x < CrowdedShare * (traced.y - traced.x);

            // Where most of the flow has one speed, as round a jet, the rest is what there is to see.
            bool isVaried = Percentile(sample, 75) > 2 * Percentile(sample, 25);
            return isCrowded && isVaried ? new Vector2(traced.x, Mathf.Min(high, traced.y)) : traced;
        }

        /// <summary>The least and the greatest time, kept within Tukey's outer fences.</summary>
        public static Vector2 OfTimes(ReadOnlySpan<float> times)
        {
            if (times.IsEmpty)
            {
                return default;
            }

            Span<float> sample = stackalloc float[Samples];
            TakeSortedSample(times, sample);
            float lower = Percentile(sample, 25);
            float upper = Percentile(sample, 75);
            float reach = FenceReach * (upper - lower);
            float least = lower;
            float greatest = upper;
            foreach (float time in times)
            {
                least = time < least ? time : least;
                greatest = time > greatest ? time : greatest;
            }

            return new Vector2(Mathf.Max(least, lower - reach), Mathf.Min(greatest, upper + reach));
        }

        private static bool IsUniform(float least, float greatest) => greatest - least <= RoundingShare * greatest;

        private static float Percentile(ReadOnlySpan<float> sorted, int percent) => sorted[(sorted.Length - 1) * percent / 100];

        // Steps of the golden ratio never fall into step with lines of one length. Insertion makes no garbage.
        private static void TakeSortedSample(ReadOnlySpan<float> values, Span<float> sample)
        {
            const uint GoldenStep = 0x9e3779b9;
            for (int taken = 0; taken < sample.Length; taken++)
            {
                ulong fraction = unchecked((uint)taken * GoldenStep);
                float value = values[(int)((fraction * (ulong)values.Length) >> 32)];
                int slot = taken;
                while (slot > 0 && sample[slot - 1] > value)
                {
                    sample[slot] = sample[slot - 1];
                    slot--;
                }

                sample[slot] = value;
            }
        }
    }
}
