using System;
using System.Linq;
using Meshwright.Benchmark;

namespace Headless
{
    /// <summary>
    /// Takes the runtime's name and a job's, and prints a JSON line for each peer. With "features" and parts of their
    /// names, it prints a table of their times.
    /// </summary>
    internal static class Program
    {
        private static void Main(string[] args)
        {
            Engine.Checks = false;
            if (args[0] == "features")
            {
                Features.Print(name => args.Length == 1 || args.Skip(1).Any(name.Contains));
                return;
            }

            foreach (Job job in Job.All().Where(job => job.Name == args[1]).Take(1))
            {
                Action<int>[] peers = new[] { job.RunTuned, job.RunPlain }.Where(peer => peer != null).ToArray();

                // What native code leaves in the vector registers can make Mono's floats three times as slow. So the
                // peers also run before the plugin has built anything, and keep their better time.
                double[] alone = Race.Run(1, peers), times = Race.Run(2, peers.Prepend(job.RunPlugin).ToArray());
                for (int i = 0; i < peers.Length; i++)
                {
                    string names = $"\"case\":\"{job.Name}\",\"peer\":\"{(i == 0 ? "tuned" : "plain")}-{args[0]}\"";
                    Console.WriteLine(FormattableString.Invariant(
                        $"{{{names},\"ours_ns\":{times[0]:F1},\"peer_ns\":{Math.Min(alone[i], times[i + 1]):F1} }}"));
                }
            }
        }
    }
}
