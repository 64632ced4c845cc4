using System;
using System.Diagnostics;

namespace Meshwright.Benchmark
{
    /// <summary>Times contenders in turn, round after round, so that they all meet the same noise.</summary>
    public static class Race
    {
        private const double RoundNanoseconds = 4e6;

        /// <summary>
        /// The least nanoseconds for one repeat of each. A contender takes the number of times to repeat.
        /// </summary>
        public static double[] Run(double seconds, params Action<int>[] contenders)
        {
            var repeats = new int[contenders.Length];
            var least = new double[contenders.Length];
            for (int i = 0; i < contenders.Length; i++)
            {
                contenders[i](1);
                for (repeats[i] = 1; (least[i] = Time(contenders[i], repeats[i])) * repeats[i] < RoundNanoseconds;)
                {
                    repeats[i] *= 2;
                }
            }

            var clock = Stopwatch.StartNew();
            for (int round = 0; round < 3 || clock.Elapsed.TotalSeconds < seconds; round++)
            {
                for (int i = 0; i < contenders.Length; i++)
                {
                    least[i] = Math.Min(least[i], Time(contenders[i], repeats[i]));
                }
            }

            return least;
        }

        private static double Time(Action<int> contender, int repeats)
        {
            long start = Stopwatch.GetTimestamp();
            contender(repeats);
            return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency / repeats;
        }
    }
}
