using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright.Benchmark
{
    /// <summary>
    /// One job done three ways. Each way takes the number of times to repeat, and cycles through the inputs.
    /// </summary>
    public sealed unsafe class Job : IDisposable
    {
        private const int Axes = 6, Charts = 1000, LineCount = 1000, LinePoints = 512;

        private static readonly RadarStyle Chart = new RadarStyle { outlineWidth = 4 };

        private Job(string name, MeshChannels channels, int vertices) =>
            (Name, Buffer, Tuned) = (name, new MeshBuffer(channels), new Tuned(vertices));

        public string Name { get; }

        public MeshBuffer Buffer { get; }

        public Tuned Tuned { get; }

        /// <summary>What the plain way built last.</summary>
        public Arrays PlainResult { get; private set; }

        public Action<int> RunPlugin { get; private set; }

        public Action<int> RunTuned { get; private set; }

        /// <summary>Null where there is no plain way.</summary>
        public Action<int> RunPlain { get; private set; }

        /// <summary>Each job in turn. It is disposed when the next is asked for.</summary>
        public static IEnumerable<Job> All()
        {
            foreach (Func<Job> create in new Func<Job>[] { Radar, RadarBatch, Path, Lines, LinesText })
            {
                using Job job = create();
                yield return job;
            }
        }

        public void Dispose()
        {
            Buffer.Dispose();
            Tuned.Dispose();
        }

        private static Job Radar()
        {
            const int Mask = 4095;
            var job = new Job("radar", MeshChannels.Canvas, 64);
            float[] values = Inputs.Values((Mask + 1) * Axes, 0.3f);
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
            job.RunPlain = Repeat(
                i => job.PlainResult = Plain.Radar(new ReadOnlySpan<float>(values, (i & Mask) * Axes, Axes), Chart));
            return job;
        }

        private static Job RadarBatch()
        {
            const int Size = Charts * Axes;
            var job = new Job("radar-batch", MeshChannels.Canvas, 19 * Charts);
            float[] values = Inputs.Values(8 * Size, 0.3f);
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

        private static Job Path()
        {
            var job = new Job("path", MeshChannels.Scene & ~MeshChannels.Colors, 16000);
            Vector3[][] walks = Array.ConvertAll(Inputs.Offsets(7, 1), seed => Inputs.Walk(1000, seed, 0.9f, 0));
            var style = new PathStyle();
            job.RunPlugin = job.Rebuild(i => job.Buffer.AddPath(walks[i % 8], style));
            job.RunPlain = Repeat(i => job.PlainResult = Plain.Wall(walks[i % 8], style.width, style.height));
            job.RunTuned = Repeat(i =>
            {
                fixed (Vector3* points = walks[i % 8])
                {
                    job.Tuned.Wall(points, 1000, style.width, style.height);
                }
            });
            return job;
        }

        private static Job Lines()
        {
            var (job, points, colors) = CreateLines("lines");
            var (offsets, style) = (Inputs.Offsets(LineCount, LinePoints), new LineStyle());
            job.RunPlugin = job.Rebuild(
                _ => job.Buffer.AddLines(new LineData { Points = points, Colors = colors, Offsets = offsets }, style));
            job.RunPlain = Repeat(_ => job.PlainResult = Plain.Lines(points, colors, offsets));
            job.RunTuned = Repeat(_ =>
            {
                fixed (void* pointData = points, colorData = colors, offsetData = offsets)
                {
                    job.Tuned.Lines((Vector3*)pointData, (Color32*)colorData, (int*)offsetData, LineCount);
                }
            });
            return job;
        }

        private static Job LinesText()
        {
            var (job, points, colors) = CreateLines("lines-text");
            var (text, style) = (Inputs.LineText(points, colors, LinePoints), new LineStyle());
            job.RunPlugin = job.Rebuild(_ =>
            {
                using var file = new LineFile(text);
                job.Buffer.AddLines(file, style);
            });
            job.RunPlain = Repeat(_ => job.PlainResult = Plain.LineText(text));
            job.RunTuned = Repeat(_ =>
            {
                fixed (byte* data = text)
                {
                    job.Tuned.LineText(data, text.Length);
                }
            });
            return job;
        }

        private static (Job Job, Vector3[] Points, Color32[] Colors) CreateLines(string name)
        {
            const int Count = LineCount * LinePoints;
            return (new Job(name, MeshChannels.Canvas & ~MeshChannels.UVs, Count),
                Inputs.Walk(Count, 1, 0.3f, 0.2f, LinePoints), Inputs.Colors(Count));
        }

        /// <summary>Makes a way of work that is given the number of each repeat.</summary>
        public static Action<int> Repeat(Action<int> work) => repeats =>
        {
            for (int i = 0; i < repeats; i++)
            {
                work(i);
            }
        };

        private Action<int> Rebuild(Action<int> add) => Repeat(i =>
        {
            Buffer.Clear();
            add(i);
        });
    }
}
