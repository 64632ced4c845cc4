using System;
using Meshwright;
using Meshwright.Benchmark;
using UnityEngine;

namespace Headless
{
    /// <summary>Whole frames of a <see cref="StreamlineMesh"/>, and picking with and without its index.</summary>
    internal static class FlowFrames
    {
        private const double Seconds = 0.8;
        private const int Side = 64;

        /// <summary>A sphere of seeds is dragged.</summary>
        [Case("flow-frame")]
        public static void Dragged() => Frame("flow-frame", Seeding.Sphere);

        /// <summary>The field changes under evenly spaced lines.</summary>
        [Case("flow-frame-even")]
        public static void Even() => Frame("flow-frame-even", Seeding.Even);

        /// <summary>About ten million points.</summary>
        [Case("lines-pick")]
        public static void Pick()
        {
            var lines = new TracedLines();
            lines.Trace(CreateField(), new TraceStyle { seeding = Seeding.Box, seedCount = 36_000, step = 0.02f });
            using var index = new LineIndex(lines.GetData());
            var style = new LineStyle();
            var random = new System.Random(1);
            Ray NextRay() => new Ray(new Vector3(0, 0, -9), new Vector3(random.Next(-99, 99), random.Next(-99, 99), 300));
            double[] times = Race.Run(
                Seconds,
                Repeated(() => index.Pick(lines.GetData(), style, NextRay(), 0.005f)),
                Repeated(() => Streamlines.Pick(lines.GetData(), style, NextRay(), 0.005f)));
            Program.Report("lines-pick", "scan", times[0], times[1], 12 * lines.PointCount);
        }

        private static void Frame(string name, Seeding seeding)
        {
            VectorField field = CreateField();
            StreamlineMesh flow = new GameObject("Flow", typeof(StreamlineMesh)).GetComponent<StreamlineMesh>();
            flow.SetField(field);
            flow.SeedShape = new GameObject("Seeds").transform;
            flow.TraceStyle.seeding = seeding;
            var lines = new TracedLines();
            using var buffer = new MeshBuffer(flow.Style.Channels);
            int frame = 0;

            void Draw()
            {
                flow.SeedShape.position = new Vector3(frame++ % 8 * 0.1f, 0, 0);
                field.MarkChanged();
                Engine.Frame();
            }

            void Build()
            {
                flow.SeedShape.position = new Vector3(frame++ % 8 * 0.1f, 0, 0);
                SeedFrame seeds = SeedFrame.Of(flow.SeedShape, flow.transform);
                lines.Trace(new TraceData { Field = field.GetData(), Frame = seeds }, flow.TraceStyle);
                buffer.Clear();
                buffer.AddLines(lines.GetData(), flow.Style);
            }

            double[] times = Race.Run(Seconds, Repeated(Draw), Repeated(Build));
            Program.Report(name, "build", times[0], times[1], 24 * buffer.VertexCount);
        }

        private static Action<int> Repeated(Action work) => repeats =>
        {
            for (int repeat = 0; repeat < repeats; repeat++)
            {
                work();
            }
        };

        // The Arnold-Beltrami-Childress flow.
        private static VectorField CreateField()
        {
            var vectors = new Vector3[Side * Side * Side];
            for (int i = 0; i < vectors.Length; i++)
            {
                Vector3 at = new Vector3(i % Side, i / Side % Side, i / (Side * Side)) * (2 * Mathf.PI / Side);
                vectors[i] = new Vector3(
                    Mathf.Sin(at.z) + (0.6f * Mathf.Cos(at.y)),
                    (0.8f * Mathf.Sin(at.x)) + Mathf.Cos(at.z),
                    (0.6f * Mathf.Sin(at.y)) + (0.8f * Mathf.Cos(at.x)));
            }

            return new VectorField(vectors, new Vector3Int(Side, Side, Side), new Bounds(Vector3.zero, Vector3.one * 6));
        }
    }
}
