using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Meshwright.Benchmark;

namespace Headless
{
    /// <summary>
    /// Takes the runtime's name, then a case's or "--list", and prints a JSON line for each peer. With "features" or
    /// "options", and parts of their names, it prints a table of their times.
    /// </summary>
    internal static class Program
    {
        private const double AloneSeconds = 0.3;
        private const double RaceSeconds = 0.8;

        /// <summary>Prints one peer's time against ours, and the bytes that we write.</summary>
        public static void Report(string name, string peer, double oursNanoseconds, double peerNanoseconds, long bytes)
        {
            Console.WriteLine(FormattableString.Invariant(
                $"{{\"case\":\"{name}\",\"peer\":\"{peer}\",\"ours_ns\":{oursNanoseconds:F1},\"peer_ns\":{peerNanoseconds:F1},\"bytes\":{bytes} }}"));
        }

        /// <summary>A time in the unit that suits it.</summary>
        public static string Describe(double nanoseconds)
        {
            (double value, string unit) = nanoseconds switch
            {
                < 1e3 => (nanoseconds, "ns"),
                < 1e6 => (nanoseconds / 1e3, "µs"),
                _ => (nanoseconds / 1e6, "ms"),
            };
            return $"{value.ToString(value < 10 ? "F1" : "F0", CultureInfo.InvariantCulture)} {unit}";
        }

        private static void Main(string[] args)
        {
            Engine.Checks = false;
            if (args[0] is "features" or "options")
            {
                Action<Func<string, bool>> print = args[0] == "features" ? Features.Print : OptionCosts.Print;
                print(name => args.Length == 1 || args.Skip(1).Any(name.Contains));
                return;
            }

            string runtime = args[0];
            var cases = typeof(Program).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods())
                .Where(method => runtime == "mono" && method.IsDefined(typeof(CaseAttribute)))
                .ToDictionary(method => method.GetCustomAttribute<CaseAttribute>().Name);
            if (args[1] == "--list")
            {
                Console.WriteLine(string.Join("\n", Job.Names.Concat(cases.Keys)));
            }
            else if (cases.TryGetValue(args[1], out MethodInfo run))
            {
                run.Invoke(null, null);
            }
            else
            {
                using Job job = Job.Create(args[1]);
                RaceBaselines(job, runtime);
            }
        }

        private static void RaceBaselines(Job job, string runtime)
        {
            Action<int>[] peers = new[] { job.RunTuned, job.RunPlain }.Where(peer => peer != null).ToArray();

            // What native code leaves in the vector registers can make Mono's floats three times as slow. So the
            // peers also run before the plugin has built anything, and keep their better time.
            double[] alone = Race.Run(AloneSeconds, peers);
            double[] times = Race.Run(RaceSeconds, peers.Prepend(job.RunPlugin).ToArray());
            for (int i = 0; i < peers.Length; i++)
            {
                string peer = $"{(i == 0 ? "tuned" : "plain")}-{runtime}";
                Report(job.Name, peer, times[0], Math.Min(alone[i], times[i + 1]), job.BytesWritten);
            }
        }
    }
}
