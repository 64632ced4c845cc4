using System.Collections.Generic;
using UnityEngine;

namespace Meshwright.Benchmark
{
    /// <summary>Add it to any object and build a player. It times one job a frame, and logs each result.</summary>
    public sealed class BenchmarkSample : MonoBehaviour
    {
        [Tooltip("How long to time each job for.")]
        public float seconds = 2;

        private IEnumerator<Job> jobs;

        private void OnEnable() => jobs = Job.All().GetEnumerator();

        private void OnDisable() => jobs.Dispose();

        private void Update()
        {
            if (!jobs.MoveNext())
            {
                enabled = false;
                return;
            }

            Job job = jobs.Current;
            double[] times = job.RunPlain == null
                ? Race.Run(seconds, job.RunPlugin, job.RunTuned)
                : Race.Run(seconds, job.RunPlugin, job.RunTuned, job.RunPlain);
            string plain = times.Length > 2 ? $", plain C# {times[2] / times[0]:F1} times" : "";
            Debug.Log($"{job.Name}: {times[0]:N0} ns. Tuned C# takes {times[1] / times[0]:F1} times as long{plain}.");
        }
    }
}
