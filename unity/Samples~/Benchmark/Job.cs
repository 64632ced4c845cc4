using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshwright.Benchmark
{
    /// <summary>
    /// One job done three ways. Each way takes the number of times to repeat, and cycles through the inputs.
    /// Where the topology stays the same, all three keep their indices.
    /// </summary>
    public sealed unsafe class Job : IDisposable
    {
        private const int Axes = 6, Charts = 1000, LineCount = 1000, LinePoints = 512;

        // Below this an outline can run into itself, which only the plugin draws properly.
        private const float LeastValue = 0.3f;

        private static readonly RadarStyle Chart = new RadarStyle { outlineWidth = 4 };

        private static readonly (string Name, Func<string, Job> Create)[] Jobs =
        {
            ("radar", Radar), ("radar-batch", RadarBatch), ("path", Path), ("lines", Lines), ("lines-text", LinesText),
        };

        private Job(string name, MeshChannels channels, int vertices)
        {
            Name = name;
            Buffer = new MeshBuffer(channels);
            Tuned = new Tuned(vertices) { KeepsIndices = true };
        }

        public static IEnumerable<string> Names => Jobs.Select(job => job.Name);

        public string Name { get; }

        public MeshBuffer Buffer { get; }

        public Tuned Tuned { get; }

        /// <summary>What the plain way built last.</summary>
        public Arrays PlainResult { get; private set; }

        public Action<int> RunPlugin { get; private set; }

        public Action<int> RunTuned { get; private set; }

        /// <summary>Null where there is no plain way.</summary>
        public Action<int> RunPlain { get; private set; }

        /// <summary>What the plugin wrote in its last rebuild.</summary>
        public long BytesWritten =>
            (12L * (Buffer.Positions.Length + Buffer.Normals.Length)) + (4L * Buffer.Colors.Length)
            + (8L * Buffer.UVs.Length) + (Tuned.KeepsIndices ? 0 : Buffer.IndexCount * (Buffer.HasWideIndices ? 4L : 2L));

        /// <summary>The job with one of the <see cref="Names"/>.</summary>
        public static Job Create(string name) => Jobs.Single(job => job.Name == name).Create(name);

        /// <summary>Each job in turn. It is disposed when the next is asked for.</summary>
        public static IEnumerable<Job> All()
        {
            foreach (string name in Names)
            {
                using Job job = Create(name);
                yield return job;
            }
        }

        public void Dispose()
        {
            Buffer.Dispose();
            Tuned.Dispose();
        }

        private static Job Radar(string name)
        {
            const int Mask = 4095;
            var job = new Job(name, MeshChannels.Canvas, 64);
            float[] values = Inputs.Values((Mask + 1) * Axes, LeastValue);
            job.RunPlugin = repeats =>
            {
                (MeshBuffer buffer, RadarStyle style) = (job.Buffer, Chart);
                for (int i = 0; i < repeats; i++)
                {
                    buffer.Clear();
                    buffer.AddRadar(new ReadOnlySpan<float>(values, (i & Mask) * Axes, Axes), style);
                }
            };
            job.RunTuned = repeats =>
            {
                (Tuned tuned, RadarStyle style, Vector2 center) = (job.Tuned, Chart, default);
                fixed (float* data = values)
                {
                    for (int i = 0; i < repeats; i++)
                    {
                        tuned.Radars(data + ((i & Mask) * Axes), Axes, &center, 1, style);
                    }
                }
            };
            job.RunPlain = Repeat(i => job.PlainResult =
                Plain.Radar(new ReadOnlySpan<float>(values, (i & Mask) * Axes, Axes), Chart, job.PlainResult?.Indices));
            return job;
        }

        private static Job RadarBatch(string name)
        {
            const int Size = Charts * Axes;
            var job = new Job(name, MeshChannels.Canvas, 19 * Charts);
            float[] values = Inputs.Values(8 * Size, LeastValue);
            Vector2[] centers = Array.ConvertAll(Inputs.Offsets(Charts - 1, 1), i => new Vector2(i % 32, i / 32) * 200);
            job.RunPlugin = job.Rebuild(i => job.Buffer.AddRadars(values.AsSpan(i % 8 * Size, Size), centers, Chart));
            job.RunTuned = Repeat(i =>
            {
                fixed (void* data = values, places = centers)
                {
                    job.Tuned.Radars((float*)data + (i % 8 * Size), Axes, (Vector2*)places, Charts, Chart);
                }
            });
            return job;
        }

        private static Job Path(string name)
        {
            var job = new Job(name, MeshChannels.Scene & ~MeshChannels.Colors, 16000);
            Vector3[][] walks = Array.ConvertAll(Inputs.Offsets(7, 1), seed => Inputs.Walk(1000, seed, 0.9f, 0));

            // The baselines shade every corner hard, and wrap one texture round the wall.
            var style = new PathStyle { smoothAngle = 0, turnSideUvs = true };
            job.RunPlugin = job.Rebuild(i => job.Buffer.AddPath(walks[i % 8], style));
            job.RunPlain = Repeat(
                i => job.PlainResult = Plain.Wall(walks[i % 8], style.width, style.height, job.PlainResult?.Indices));
            job.RunTuned = Repeat(i =>
            {
                fixed (Vector3* points = walks[i % 8])
                {
                    job.Tuned.Wall(points, 1000, style.width, style.height);
                }
            });
            return job;
        }

        private static Job Lines(string name)
        {
            var job = new Job(name, MeshChannels.Canvas & ~MeshChannels.UVs, LineCount * LinePoints);
            Vector3[][] walks = { LineWalks(1), LineWalks(2) };
            Color32[][] colors = { Inputs.Colors(LineCount * LinePoints), Inputs.Colors(LineCount * LinePoints) };
            int[] offsets = Inputs.Offsets(LineCount, LinePoints);
            var style = new LineStyle();
            job.RunPlugin = job.Rebuild(i => job.Buffer.AddLines(
                new LineData { Points = walks[i % 2], Colors = colors[i % 2], Offsets = offsets }, style));
            job.RunPlain = Repeat(
                i => job.PlainResult = Plain.Lines(walks[i % 2], colors[i % 2], offsets, job.PlainResult?.Indices));
            job.RunTuned = Repeat(i =>
            {
                fixed (void* pointData = walks[i % 2], colorData = colors[i % 2], offsetData = offsets)
                {
                    job.Tuned.Lines((Vector3*)pointData, (Color32*)colorData, (int*)offsetData, LineCount);
                }
            });
            return job;
        }

        private static Job LinesText(string name)
        {
            var job = new Job(name, MeshChannels.Canvas & ~MeshChannels.UVs, LineCount * LinePoints);
            byte[] text = Inputs.LineText(LineWalks(1), Inputs.Colors(LineCount * LinePoints), LinePoints);

            // The two files differ in topology, so every way writes its indices.
            byte[][] texts = { text, Inputs.WithFirstLineSplit(text) };
            job.Tuned.KeepsIndices = false;
            var style = new LineStyle();
            job.RunPlugin = job.Rebuild(i =>
            {
                using var file = new LineFile(texts[i % 2]);
                job.Buffer.AddLines(file, style);
            });
            job.RunPlain = Repeat(i => job.PlainResult = Plain.LineText(texts[i % 2]));
            job.RunTuned = Repeat(i =>
            {
                fixed (byte* data = texts[i % 2])
                {
                    job.Tuned.LineText(data, texts[i % 2].Length);
                }
            });
            return job;
        }

        private static Vector3[] LineWalks(int seed) => Inputs.Walk(LineCount * LinePoints, seed, 0.3f, 0.2f, LinePoints);

        /// <summary>Makes a way of work that is given the number of each repeat, counting on from run to run.</summary>
        public static Action<int> Repeat(Action<int> work)
        {
            int next = 0;
            return repeats =>
            {
                for (int i = 0; i < repeats; i++)
                {
                    work(next++);
                }
            };
        }

        private Action<int> Rebuild(Action<int> add) => Repeat(i =>
        {
            Buffer.Clear();
            add(i);
        });
    }
}
