using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Headless
{
    /// <summary>
    /// Times a whole frame of every component and element at its defaults, and then with each option changed alone. It
    /// lists the options that make the frame slower, and cost several times the default for each vertex.
    /// </summary>
    internal static class OptionCosts
    {
        private const double MostCost = 3;

        // Every option gets a glance. The defaults, and any option that looks costly, then get a longer look.
        private const double GlanceSeconds = 0.003;
        private const double LookSeconds = 0.05;

        // Frames are timed in rounds of about this long, so that the clock's own cost does not count.
        private const double RoundSeconds = 0.0005;

        public static void Print(Func<string, bool> isWanted)
        {
            var costly = new List<(double Cost, string Row)>();
            Console.WriteLine("| subject | default frame | vertices | options timed | drew nothing |\n|---|---:|---:|---:|---:|");
            foreach (OptionSubject subject in OptionSubjects.All().Where(subject => isWanted(subject.Name)))
            {
                Timing usual = Time(subject, null, LookSeconds) ?? throw new InvalidOperationException($"{subject.Name} draws nothing");
                List<(int Root, Option Option)> options = FindOptions(subject);
                int blank = 0;
                foreach ((int root, Option option) in options)
                {
                    void Change(OptionScene scene) => option.ApplyTo(scene.Roots[root]);
                    Timing timing = Time(subject, Change, GlanceSeconds);
                    blank += timing == null ? 1 : 0;
                    if (IsCostly(timing, usual) && timing.Seconds < LookSeconds)
                    {
                        timing = Time(subject, Change, LookSeconds);
                    }

                    if (IsCostly(timing, usual))
                    {
                        double cost = timing.PerVertex / usual.PerVertex;
                        costly.Add((cost, FormattableString.Invariant(
                            $"| {subject.Name} | {option} | {timing} | {timing.Seconds / usual.Seconds:F1} | {cost:F1} |")));
                    }
                }

                Console.WriteLine($"| {subject.Name} | {usual} | {options.Count - blank} | {blank} |");
            }

            Console.WriteLine("\n| subject | option | frame | vertices | times the default | for each vertex |\n|---|---|---:|---:|---:|---:|");
            foreach ((_, string row) in costly.OrderByDescending(each => each.Cost))
            {
                Console.WriteLine(row);
            }
        }

        private static bool IsCostly(Timing timing, Timing usual) =>
            timing != null && timing.Seconds > usual.Seconds && timing.PerVertex > MostCost * usual.PerVertex;

        private static List<(int, Option)> FindOptions(OptionSubject subject)
        {
            using OptionScene scene = subject.Open();
            return scene.Roots.SelectMany((root, number) => Option.Of(root, subject.Step).Select(option => (number, option))).ToList();
        }

        /// <summary>The least time of a frame in a fresh scene, or null if it draws nothing or has an error.</summary>
        private static Timing Time(OptionSubject subject, Action<OptionScene> change, double seconds)
        {
            using OptionScene scene = subject.Open();
            change?.Invoke(scene);

            // The first frame finds what later ones keep, and makes room.
            scene.Run(1);
            if (scene.VertexCount == 0)
            {
                return null;
            }

            double least = double.MaxValue;
            int frames = 1;
            for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < seconds;)
            {
                long start = Stopwatch.GetTimestamp();
                scene.Run(frames);
                double taken = (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
                least = Math.Min(least, taken / frames);
                frames *= taken < RoundSeconds ? 2 : 1;
            }

            return new Timing { Seconds = least, VertexCount = scene.VertexCount };
        }

        private sealed class Timing
        {
            public double Seconds;
            public int VertexCount;

            public double PerVertex => Seconds / VertexCount;

            public override string ToString() =>
                FormattableString.Invariant($"{Program.Describe(1e9 * Seconds)} | {VertexCount:N0}");
        }
    }
}
