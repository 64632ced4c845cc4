using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using Meshwright.Benchmark;
using UnityEngine;
using UnityEngine.UIElements;

namespace Headless
{
    /// <summary>
    /// A whole frame of each component at its defaults, small and large, as its data changes. The peer builds the same
    /// shapes into a buffer and copies them to a mesh. The case's own result is the worst of these.
    /// </summary>
    internal static class Frames
    {
        private const double Seconds = 0.2;
        private const float Side = 400;

        // The inputs take turns, so that every frame has a change.
        private const int Variants = 2;

        [Case("frames")]
        public static void Run()
        {
            var results = new List<double[]>();
            foreach ((string name, Func<Subject> create) in Subjects())
            {
                Subject subject = create();
                using var buffer = new MeshBuffer(subject.Channels);
                var mesh = new Mesh();
                void Build(int variant)
                {
                    buffer.Clear();
                    subject.Build(buffer, variant);
                    buffer.ApplyTo(mesh, keepIndices: true);
                }

                double[] times = Race.Run(Seconds, InTurn(subject.Frame), InTurn(Build));
                Program.Report("frames", $"native, {name}", times[0], times[1], 24L * buffer.VertexCount);
                results.Add(times);
                UnityEngine.Object.DestroyImmediate(mesh);
                Engine.Reset();
            }

            double[] worst = results.OrderBy(times => times[1] / times[0]).First();
            Program.Report("frames", "native", worst[0], worst[1], 0);
        }

        private static IEnumerable<(string, Func<Subject>)> Subjects()
        {
            foreach (int axes in new[] { 5, 360 })
            {
                yield return ($"RadarGraphic of {axes}", () => Radar(Add<RadarGraphic>(), axes, Frame));
                yield return ($"RadarMesh of {axes}", () => Radar(Add<RadarMesh>(), axes, Frame));
                yield return ($"RadarElement of {axes}", () => Radar(Add<RadarElement>(out Panel panel), axes, panel.Frame));
            }

            foreach (int points in new[] { 20, 65_000 })
            {
                yield return ($"LineGraphic of {points}", () => Line(Add<LineGraphic>().Graph, points, Frame));
                yield return ($"LineElement of {points}", () => Line(Add<LineElement>(out Panel panel).Graph, points, panel.Frame));
            }

            foreach (int points in new[] { 10, 10_000 })
            {
                yield return ($"PathMesh of {points}", () => Path(points));
                yield return ($"StreamlineMesh of {100 * points}", () => Streamlines(100 * points));
            }

            foreach (int regions in new[] { 4, 1000 })
            {
                yield return ($"RegionMesh of {regions}", () => Slabs(regions));
                yield return ($"RegionGraphic of {regions}", () => Map(regions));
            }
        }

        private static Subject Radar(IRadar radar, int axes, Action frame)
        {
            float[][] values = Vary(variant =>
                Enumerable.Range(0, axes).Select(i => 0.7f + (0.2f * Mathf.Sin(variant + (4 * Mathf.PI * i / axes)))).ToArray());
            var style = new RadarStyle();
            style.CopyFrom(radar.Chart.OwnStyle);
            bool isInScene = radar is RadarMesh;
            style.feather = isInScene ? 0.005f : 1;
            style.radius = isInScene ? 1 : Side / 2;
            return new Subject(
                isInScene ? MeshChannels.Scene : MeshChannels.Canvas,
                variant => radar.SetValues(values[variant]),
                frame,
                (buffer, variant) => buffer.AddRadar(values[variant], style));
        }

        // A spiral, which no graph's shortcuts suit. A long one is larger than the rectangle, so that no point is dropped.
        private static Subject Line(LineGraph graph, int count, Action frame)
        {
            Vector2[][] points = Vary(variant => Enumerable.Range(0, count)
                .Select(i => MathF.Sqrt(i + 20 + variant) * 2)
                .Select(angle => new Vector2(Mathf.Cos(angle), Mathf.Sin(angle)) * (angle / 40)).ToArray());
            graph.OwnStyle.x.range = graph.OwnStyle.y.range = AxisRange.Unclipped;
            var layout = new GraphLayout(new Rect(0, 0, Side, Side));
            void Change(int variant) => graph.GetSeries(0).SetPoints(points[variant]);
            return new Subject(MeshChannels.Canvas, Change, frame, (buffer, variant) =>
            {
                Change(variant);
                graph.Build(buffer, layout);
            });
        }

        private static Subject Path(int count)
        {
            Vector3[][] points = Vary(variant => Array.ConvertAll(Inputs.Walk(count, 3, 0.9f, 0), point => point * (1 + variant)));
            PathMesh path = Add<PathMesh>();
            return new Subject(
                MeshChannels.Scene | MeshChannels.Tangents,
                variant => path.SetPoints(points[variant]),
                Frame,
                (buffer, variant) => buffer.AddPath(points[variant], path.Style));
        }

        private static Subject Streamlines(int count)
        {
            Vector3[][] points = Vary(variant => Inputs.Walk(count, 4 + variant, 0.3f, 0.2f, 100));
            int[] offsets = Inputs.Offsets(count / 100, 100);
            StreamlineMesh lines = Add<StreamlineMesh>();

            // The component colours by direction any lines that have no colours, so the peer does too.
            return new Subject(
                lines.Style.Channels,
                variant => lines.SetLines(new LineData { Points = points[variant], Offsets = offsets }),
                Frame,
                (buffer, variant) => buffer.AddLines(
                    new LineData { Points = points[variant], Offsets = offsets, PrefersDirection = true }, lines.Style));
        }

        private static Subject Slabs(int count)
        {
            RegionMesh regions = Add<RegionMesh>();
            RegionMap map = regions.Layer.Map = Features.Islands(100 * count);
            return new Subject(
                MeshChannels.Scene,
                variant => regions.Layer.Style.height = 1 + variant,
                Frame,
                (buffer, _) => buffer.AddRegions(map.Data, regions.Layer.Style));
        }

        private static Subject Map(int count)
        {
            RegionGraphic graphic = Add<RegionGraphic>();
            graphic.Layer.Map = Features.Islands(100 * count);
            var view = new RegionView(graphic.Layer) { PixelSize = 1, Tint = Color.white };
            return new Subject(
                MeshChannels.Canvas,
                variant => graphic.rectTransform.sizeDelta = Vector2.one * (Side + variant),
                Frame,
                (buffer, variant) =>
                {
                    view.Rect = new Rect(0, 0, Side + variant, Side + variant);
                    view.Build(buffer);
                });
        }

        private static void Frame() => Engine.Frame();

        private static T[] Vary<T>(Func<int, T> create) => Enumerable.Range(0, Variants).Select(create).ToArray();

        private static Action<int> InTurn(Action<int> work)
        {
            int turn = 0;
            return Job.Repeat(_ => work(turn++ % Variants));
        }

        internal static T Add<T>()
            where T : Component
        {
            T component = new GameObject(typeof(T).Name, typeof(T)).GetComponent<T>();
            if (component is MeshwrightGraphic graphic)
            {
                Canvas canvas = new GameObject("Canvas", typeof(Canvas)).GetComponent<Canvas>();
                canvas.renderMode = RenderMode.ScreenSpaceOverlay;
                graphic.transform.SetParent(canvas.transform, false);
                graphic.rectTransform.sizeDelta = Vector2.one * Side;
            }

            return component;
        }

        internal static T Add<T>(out Panel panel)
            where T : MeshwrightElement, new()
        {
            var element = new T();
            element.style.width = Side;
            element.style.height = Side;
            panel = new Panel();
            panel.Root.Add(element);
            return element;
        }

        private sealed class Subject
        {
            public Subject(MeshChannels channels, Action<int> change, Action frame, Action<MeshBuffer, int> build)
            {
                Channels = channels;
                Build = build;
                Frame = variant =>
                {
                    change(variant);
                    frame();
                };
            }

            public MeshChannels Channels { get; }

            public Action<int> Frame { get; }

            public Action<MeshBuffer, int> Build { get; }
        }
    }
}
