using System;
using Meshwright;
using Meshwright.Benchmark;
using UnityEngine;

namespace Headless
{
    /// <summary>The whole frame of a scrolling, half transparent graph, against its build alone.</summary>
    internal static class GraphFrames
    {
        private const double Seconds = 0.8;

        [Case("graph-frame")]
        public static void Thousands() => Run("graph-frame", 5000);

        [Case("graph-frame-million")]
        public static void Million() => Run("graph-frame-million", 1000000);

        private static void Run(string name, int samples)
        {
            Canvas canvas = new GameObject("Canvas", typeof(Canvas)).GetComponent<Canvas>();
            canvas.renderMode = RenderMode.ScreenSpaceOverlay;
            LineGraphic graphic = new GameObject("Line", typeof(LineGraphic)).GetComponent<LineGraphic>();
            graphic.transform.SetParent(canvas.transform, false);
            graphic.rectTransform.sizeDelta = new Vector2(400, 200);
            graphic.color = new Color(1, 1, 1, 0.5f);
            graphic.Graph.Style.x = GraphAxis.Fit();
            graphic.Series.Clear();
            graphic.Series.Limit = samples;

            var random = new System.Random(1);
            void Append() => graphic.Series.Append((float)random.NextDouble());
            for (int sample = 0; sample < samples; sample++)
            {
                Append();
            }

            using var buffer = new MeshBuffer(MeshChannels.Canvas);
            var layout = new GraphLayout(graphic.rectTransform.rect) { Tint = graphic.color };
            void Build()
            {
                buffer.Clear();
                graphic.Graph.Build(buffer, layout);
            }

            Action<int> Scrolling(Action draw) => repeats =>
            {
                for (int repeat = 0; repeat < repeats; repeat++)
                {
                    Append();
                    draw();
                }
            };

            double[] times = Race.Run(Seconds, Scrolling(() => Engine.Frame()), Scrolling(Build));
            Program.Report(name, "build", times[0], times[1], 0);
        }
    }
}
