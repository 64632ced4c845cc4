using System;
using Meshwright;
using Meshwright.Benchmark;
using UnityEngine;

namespace Headless
{
    /// <summary>Whole frames of a radar graphic whose values change, against its native build and upload alone.</summary>
    internal static class RadarFrames
    {
        private const int Axes = 5;
        private const int Charts = 256;
        private const double Seconds = 0.4;

        [Case("radar-frames")]
        public static void Run()
        {
            Time("default", radar => { });
            Time("labelled", radar => radar.Chart.SetAxisNames("Strength", "Agility", "Vitality", "Wits", "Luck"));
            Time("markers", radar => radar.Chart.Style.markerSize = 6);
            Time("dashed", radar => radar.Chart.Style.gapLength = 4);
            Time("translucent markers", radar =>
            {
                radar.Chart.Style.markerSize = 6;
                radar.Chart.Style.outlineColor.a = 128;
            });
        }

        private static void Time(string name, Action<RadarGraphic> prepare)
        {
            var random = new System.Random(1);
            float[] values = new float[Axes * Charts];
            for (int i = 0; i < values.Length; i++)
            {
                values[i] = (float)random.NextDouble();
            }

            var canvas = new GameObject("Canvas", typeof(Canvas));
            RadarGraphic radar = new GameObject("Radar", typeof(RadarGraphic)).GetComponent<RadarGraphic>();
            radar.transform.SetParent(canvas.transform, false);
            radar.rectTransform.sizeDelta = name == "labelled" ? new Vector2(400, 240) : new Vector2(200, 200);
            prepare(radar);

            using var buffer = new MeshBuffer(MeshChannels.Canvas);
            var mesh = new Mesh();
            void Frames(int count)
            {
                for (int i = 0; i < count; i++)
                {
                    radar.Chart.SetValues(values.AsSpan(i % Charts * Axes, Axes));
                    Engine.Frame();
                }
            }

            void Builds(int count)
            {
                for (int i = 0; i < count; i++)
                {
                    buffer.Clear();
                    buffer.AddRadar(values.AsSpan(i % Charts * Axes, Axes), radar.Chart.Style);
                    buffer.ApplyTo(mesh, keepIndices: true);
                }
            }

            void IdleFrames(int count)
            {
                for (int i = 0; i < count; i++)
                {
                    Engine.Frame();
                }
            }

            double[] times = Race.Run(Seconds, Frames, Builds, IdleFrames);
            Program.Report("radar-frames", $"native, {name}", times[0], times[1], 24L * buffer.VertexCount);
            Program.Report("radar-frames", $"idle, {name}", times[0], times[2], 0);
            UnityEngine.Object.DestroyImmediate(canvas);
        }
    }
}
