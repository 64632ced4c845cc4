using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Meshwright;
using Meshwright.Benchmark;
using Unity.Jobs;
using UnityEngine;

namespace Headless
{
    /// <summary>Times every feature through the public C# API, on a small and a large input.</summary>
    internal static class Features
    {
        // What a feature needs for one size. It is disposed before the next is made.
        private static readonly List<IDisposable> Owned = new List<IDisposable>();

        public static void Print(Func<string, bool> isWanted)
        {
            var groups = new[]
            {
                ("radar", "axes", 6, 360, RadarFeatures()),
                ("regions", "points", 100, 1_000_000, RegionFeatures()),
                ("path", "points", 10, 100_000, PathFeatures()),
                ("lines", "points", 1000, 10_000_000, LineFeatures()),
            };
            foreach (var (group, unit, small, large, features) in groups)
            {
                Console.WriteLine(
                    $"\n| {group} | {small:N0} {unit} | {large / 10:N0} | {large:N0} |\n|---|---:|---:|---:|");
                foreach (var (name, create) in features.Where(feature => isWanted($"{group} {feature.Name}")))
                {
                    var times = new[] { small, large / 10, large }.Select(size => Time(create(size)));
                    Console.WriteLine($"| {name} | {string.Join(" | ", times)} |");
                }
            }
        }

        private static string Time(Action work)
        {
            double time = Race.Run(0.15, Job.Repeat(_ => work()))[0];
            Owned.ForEach(owned => owned.Dispose());
            Owned.Clear();
            Engine.Reset();
            GC.Collect();
            return Program.Describe(time);
        }

        private static Action Rebuild(MeshChannels channels, Action<MeshBuffer> add)
        {
            var buffer = new MeshBuffer(channels);
            Owned.Add(buffer);
            return () =>
            {
                buffer.Clear();
                add(buffer);
            };
        }

        private static Action Frame<T>(Action<T> setUp, Action<T> dirty)
            where T : Component
        {
            T component = new GameObject("", typeof(T)).GetComponent<T>();
            setUp(component);
            return () =>
            {
                dirty(component);
                Engine.Frame();
            };
        }

        private static IEnumerable<(string Name, Func<int, Action> Create)> RadarFeatures()
        {
            // Values that wander, so that an outline of 2 fits between 360 of them as it does between 6.
            float[] Smooth(int axes) =>
                Enumerable.Range(0, axes).Select(i => 0.7f + (0.2f * Mathf.Sin(4 * Mathf.PI * i / axes))).ToArray();
            (string, Func<int, Action>) Option(string name, Action<RadarStyle> set, Func<int, float[]> create = null,
                bool byAxis = false) => (name, axes =>
            {
                var style = new RadarStyle { outlineWidth = 2 };
                set(style);
                (float[] values, Color32[] colors) = ((create ?? Smooth)(axes), byAxis ? Inputs.Colors(axes) : null);
                return Rebuild(MeshChannels.Canvas,
                    buffer => buffer.AddRadar(new RadarData { Values = values, AxisColors = colors }, style));
            }
            );
            yield return Option("fill and outline", style => { });
            yield return Option("feather", style => style.feather = 1);
            yield return Option("outside, round joins",
                style => (style.outlineAlign, style.join) = (OutlineAlign.Outside, Join.Round));
            yield return Option(
                "centred, bevel joins", style => (style.outlineAlign, style.join) = (OutlineAlign.Center, Join.Bevel));
            yield return Option("frame UVs", style => style.uvMode = RadarUV.Frame);
            yield return Option("strip UVs", style => style.uvMode = RadarUV.Strip);
            yield return Option("radial fill", style => style.fillMode = RadarFill.Radial);
            yield return Option("colour by axis", style => { }, byAxis: true);
            yield return Option("markers", style => style.markerSize = 5);
            yield return Option("polygon backplate", style => style.grid = RadarGrid.Polygon);
            yield return Option("circle backplate", style => style.grid = RadarGrid.Circle);
            yield return Option("random values with zeros", style => { }, axes => Inputs.Values(axes, -0.5f));
            yield return ("`RadarGraphic` frame",
                axes => Frame<RadarGraphic>(graphic => graphic.SetValues(Smooth(axes)), graphic => graphic.SetDirty()));
        }

        // Islands of 100 points, on a grid.
        internal static RegionMap Islands(int count)
        {
            float[] noise = Inputs.Values(count, 0.9f);
            Vector3 Point(int i) => new Vector3(i / 100 % 100, 0, i / 10_000) * 3
                + new Vector3(Mathf.Sin(i % 100 * Mathf.PI / 50), 0, Mathf.Cos(i % 100 * Mathf.PI / 50))
                    * (noise[i] + (0.3f * Mathf.Sin(i * 0.31416f)));
            return new RegionMap(new RegionData
            {
                Points = Enumerable.Range(0, count).Select(Point).ToArray(),
                RingOffsets = Inputs.Offsets(count / 100, 100)
            });
        }

        private static IEnumerable<(string Name, Func<int, Action> Create)> RegionFeatures()
        {
            (string, Func<int, Action>) Option(
                string name, RegionStyle style) => (name, count => With(Islands(count), map =>
                Rebuild(MeshChannels.Scene, buffer => buffer.AddRegions(With(map, style.feather > 0), style))));
            yield return Option("fill", new RegionStyle());
            yield return ("fill, as two jobs", count => With(Islands(Math.Max(count, 200)), InJobs));
            yield return Option("borders", new RegionStyle { borderWidth = 0.02f });
            yield return Option("borders with feather", new RegionStyle { borderWidth = 0.02f, feather = 0.01f });
            yield return Option("slabs", new RegionStyle { height = 1 });
            yield return Option("Delaunay", new RegionStyle { delaunay = true });
            yield return ("on a ground", count => With(Islands(count), OnHills));
            yield return ("areas and labels",
                count => With((Islands(count), new RegionMeasure[count / 100]),
                pair => () => Regions.Measure(pair.Item1.Data, new RegionStyle(), pair.Item2)));
            yield return ("making the index",
                count => With(Islands(count), map => () => new RegionIndex(map.Data, new RegionStyle()).Dispose()));
            yield return ("one pick", count =>
            {
                var (map, next) = (Islands(count), 0);
                var index = new RegionIndex(map.Data, new RegionStyle());
                Vector2[] places =
                    map.Data.Points.ToArray().Select(point => new Vector2(point.x + 0.1f, point.z)).ToArray();
                Owned.Add(index);
                return () => index.Pick(places[next = (next + 7919) % count]);
            }
            );
            yield return ("reading region text",
                count => With(
                Encoding.UTF8.GetBytes(Islands(count).ToRegionText()), bytes => () => RegionMap.Read(bytes)));
            yield return ("reading GeoJSON",
                count => With(GeoJson(Islands(count)), bytes => () => RegionMap.Read(bytes)));
            yield return ("`RegionMesh` frame",
                count => Frame<RegionMesh>(mesh => mesh.Layer.Map = Islands(count), mesh => mesh.SetDirty()));
            yield return ("`RegionMesh` recolour",
                count => Frame<RegionMesh>(mesh => mesh.Layer.Map = Islands(count),
                mesh => mesh.Layer.SetColor(0, Next(mesh.Layer.GetColor(0)))));
            yield return ("`RegionGraphic` frame", count => Frame<RegionGraphic>(
                graphic => (graphic.Layer.Map, graphic.rectTransform.sizeDelta) = (Islands(count),
                    Vector2.one * (count > 100 ? 30_000 : 300)), graphic => graphic.SetVerticesDirty()));
        }

        /// <summary>Lays a map on rough hills that have about as many heights as it has points.</summary>
        private static Action OnHills(RegionMap map)
        {
            Vector3[] points = map.Data.Points.ToArray();
            int side = (int)Math.Sqrt(points.Length);
            float[] heights = Enumerable.Range(0, side * side).Select(at => Mathf.Sin(at % side) * Mathf.Sin(at / side)).ToArray();
            var origin = new Vector3(points.Min(point => point.x), 0, points.Min(point => point.z));
            Vector3 size = new Vector3(points.Max(point => point.x), 1, points.Max(point => point.z)) - origin;
            var style = new RegionStyle();
            return Rebuild(MeshChannels.Scene, buffer =>
            {
                RegionData data = map.Data;
                data.Ground = new GroundData { Heights = heights, Columns = side, Origin = origin, Size = size };
                buffer.AddRegions(data, style);
            });
        }

        private static Color32 Next(Color32 color) => new Color32((byte)(color.r + 1), 0, 0, 255);

        private static Action With<T>(T input, Func<T, Action> create) => create(input);

        private static RegionData With(RegionMap map, bool onCanvas)
        {
            RegionData data = map.Data;
            data.OnCanvas = onCanvas;
            return data;
        }

        private static byte[] GeoJson(RegionMap map)
        {
            IEnumerable<string> features = map.Data.Points.ToArray().Select((point, i) => FormattableString.Invariant(
                $"{(i % 100 == 0 ? "{\"type\":\"Feature\",\"properties\":{\"name\":\"Isle\"},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[" : "")}[{point.x},{point.z}]{(i % 100 == 99 ? "]]}}" : "")}"));
            return Encoding.UTF8.GetBytes(
                "{\"type\":\"FeatureCollection\",\"features\":[" + string.Join(",", features) + "]}");
        }

        private static Action InJobs(RegionMap map)
        {
            MeshBuffer[] buffers = { new MeshBuffer(), new MeshBuffer() };
            Owned.AddRange(buffers);
            HalfJob.Work = half =>
            {
                RegionData data = map.Data;
                (data.First, data.Count) = (half * map.RegionCount / 2, map.RegionCount / 2);
                buffers[half].Clear();
                buffers[half].AddRegions(data, new RegionStyle());
            };
            return () => default(HalfJob).Schedule(2, 1).Complete();
        }

        private static IEnumerable<(string Name, Func<int, Action> Create)> PathFeatures()
        {
            (string, Func<int, Action>) Option(string name, PathStyle style, float turn = 0.9f, float climb = 0,
                bool varies = false) => (name, count =>
            {
                Vector3[] points = Inputs.Walk(count, 3, turn, climb);
                float[] rolls = varies ? Array.ConvertAll(Inputs.Values(count, 0), value => 10 * value) : null;
                (Vector2[] sizes, Color32[] colors) = varies
                    ? (Array.ConvertAll(Inputs.Values(count, 0.3f), value => Vector2.one * value / 3),
                    Inputs.Colors(count))
                    : default;
                return Rebuild(MeshChannels.Scene,
                    buffer => buffer.AddPaths(
                    new PathData { Points = points, Rolls = rolls, Sizes = sizes, Colors = colors }, style));
            }
            );
            yield return Option("box", new PathStyle());
            yield return Option("ribbon", new PathStyle { profile = PathProfile.Ribbon });
            yield return Option("circle, 12 sides", new PathStyle { profile = PathProfile.Circle });
            yield return Option("custom triangle", new PathStyle { profile = PathProfile.Custom });
            yield return Option("box with landings", new PathStyle(), climb: 0.2f);
            yield return Option("box that follows",
                new PathStyle { frame = PathFrame.Follow, height = 0.3f, width = 0.5f }, climb: 0.2f);
            yield return Option("closed, trimmed", new PathStyle { closed = true, start = 1 });
            yield return Option("size, roll and colour", new PathStyle(), varies: true);
            yield return Option("smoothed to 0.02", new PathStyle { smoothing = 0.02f, width = 0.5f });
            yield return Option("bevel joins", new PathStyle { join = Join.Bevel });
            yield return Option("round joins", new PathStyle { join = Join.Round });
            yield return Option("hairpins", new PathStyle(), turn: 3.1f);
            yield return ("one sample",
                count => With(Inputs.Walk(count, 3, 0.9f, 0),
                points => () => Paths.Sample(
                new PathData { Points = points }, new PathStyle(), new[] { 5f }, new PathSample[1])));
            yield return ("`PathMesh` frame",
                count => Frame<PathMesh>(mesh => mesh.SetPoints(Inputs.Walk(count, 3, 0.9f, 0)),
                mesh => mesh.SetDirty()));
        }

        private static IEnumerable<(string Name, Func<int, Action> Create)> LineFeatures()
        {
            const int Size = 100;
            Vector3[] all = null;
            Vector3[] Points(int count) =>
                (all ??= Inputs.Walk(10_000_000, 4, 0.3f, 0.2f, Size)).AsSpan(0, count).ToArray();
            (string, Func<int, Action>) Option(string name, LineStyle style) => (name, count =>
            {
                (Vector3[] points, int[] offsets, float[] scalars) =
                    (Points(count), Inputs.Offsets(count / Size, Size), Inputs.Values(count, 0));
                return Rebuild(style.Channels,
                    buffer => buffer.AddLines(
                    new LineData { Points = points, Offsets = offsets, Scalars = scalars }, style));
            }
            );
            (string, Func<int, Action>) Reader(string name, Func<Vector3[], byte[]> write) =>
                ("reading " + name, count => With(write(Points(count)), bytes => () => LineSet.Read(bytes)));
            yield return Option("hairlines", new LineStyle());
            yield return Option("ribbons", new LineStyle { shape = LineShape.Ribbons });
            yield return Option("tubes, 6 sides", new LineStyle { shape = LineShape.Tubes });
            yield return Option("by direction", new LineStyle { coloring = LineColoring.Direction });
            yield return Option("by scalar", new LineStyle { coloring = LineColoring.Scalar });
            yield return Option("by hue", new LineStyle { coloring = LineColoring.Hue });
            yield return Option("simplified", new LineStyle { simplify = 0.5f });
            yield return Option("filtered by length", new LineStyle { minLength = 150 });
            yield return Option("filtered by sphere",
                new LineStyle
                {
                    filter = LineFilter.Sphere,
                    filterCenter = Vector3.one * 9,
                    filterSize = Vector3.one * 20
                });
            yield return ("one pick", count => With((Points(count), Inputs.Offsets(count / Size, Size)), pair => () =>
                Streamlines.Pick(new LineData { Points = pair.Item1, Offsets = pair.Item2 }, new LineStyle(),
                    new Ray(Vector3.one * 30, -Vector3.up), 0.1f)));
            yield return Reader("line text", points => Inputs.LineText(points, Inputs.Colors(points.Length), Size));
            yield return Reader(".tck", points => LineFiles.Tck(points, Size));
            yield return Reader(".trk", points => LineFiles.Trk(points, Size));
            yield return Reader("binary VTK", points => LineFiles.Vtk(points, Size));
            yield return ("`StreamlineMesh` frame", count => Frame<StreamlineMesh>(
                mesh => mesh.SetLines(new LineData { Points = Points(count), Offsets = Inputs.Offsets(count / Size, Size) }), mesh => mesh.SetDirty()));
        }

        private struct HalfJob : IJobParallelFor
        {
            public static Action<int> Work;

            public void Execute(int index) => Work(index);
        }
    }
}
