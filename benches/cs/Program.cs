using System;
using System.Linq;
using Meshwright.Benchmark;

namespace Headless
{
    /// <summary>
    /// Prints a JSON line for each race against C#, or with "features", a table of every feature's time.
    /// </summary>
    internal static class Program
    {
        private static void Main(string[] args)
        {
            Engine.Checks = false;
            bool IsWanted(string name) => args.Length == 1 || args.Skip(1).Any(name.Contains);
            if (args[0] == "features")
            {
                Features.Print(IsWanted);
                return;
            }

            foreach (Job job in Job.All().Where(job => IsWanted(job.Name)))
            {
                double[] times = job.RunPlain == null
                    ? Race.Run(2, job.RunPlugin, job.RunTuned)
                    : Race.Run(2, job.RunPlugin, job.RunTuned, job.RunPlain);
                for (int i = 1; i < times.Length; i++)
                {
                    string peer = (i == 1 ? "tuned-" : "plain-") + args[0];
                    Console.WriteLine(FormattableString.Invariant($"{{\"case\":\"{job.Name}\",\"peer\":\"{peer}\",\"ours_ns\":{times[0]:F1},\"peer_ns\":{times[i]:F1} }}"));
                }
            }
        }
    }
}
