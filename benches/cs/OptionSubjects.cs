using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Meshwright;
using Meshwright.Benchmark;
using UnityEngine;
using static Headless.Frames;

namespace Headless
{
    /// <summary>Every component and element, with a small and a large input. The files are in MESHWRIGHT_CORPUS.</summary>
    internal static class OptionSubjects
    {
        // A few pixels, and a hand's breadth in metres.
        private const float CanvasStep = 4;
        private const float MeterStep = 0.1f;

        // A chart's or a graph's data changes in every frame, and comes round again after so many.
        private const int Variants = 16;

        public static IEnumerable<OptionSubject> All() => Radars().Concat(Graphs()).Concat(Maps()).Concat(Paths()).Concat(Lines());

        private static IEnumerable<OptionSubject> Radars()
        {
            foreach (int axes in new[] { 5, 60 })
            {
                float[] values = Inputs.Values(axes * Variants, 0);
                Action<int> Change(IRadar radar) => turn => radar.SetValues(values.AsSpan(turn % Variants * axes, axes));
                yield return Subject<RadarGraphic>($"{axes} random values", CanvasStep, radar => Change(radar));
                yield return Subject<RadarMesh>($"{axes} random values", 0.04f, radar => Change(radar));
                yield return Element<RadarElement>($"{axes} random values",
                    radar => new OptionScene(radar, Change(radar), radar.Chart, radar.Labels));
            }
        }

        private static IEnumerable<OptionSubject> Graphs()
        {
            Vector3[] run = ReadRun();
            float[] noise = Inputs.Values(5000, 0);
            (string, Vector2[])[] inputs =
            {
                ("a run's heights", run.Select((point, i) => new Vector2(i, point.y)).ToArray()),
                ("a run's track", Array.ConvertAll(run, point => new Vector2(point.x, point.z))),
                ("5,000 noisy samples", noise.Select((y, i) => new Vector2(i, y + (3 * Mathf.Sin(i / 200f)))).ToArray()),
            };
            foreach ((string name, Vector2[] data) in inputs)
            {
                // The default ranges are from 0 to 1.
                Vector2 least = data.Aggregate(Vector2.Min);
                Vector2 size = data.Aggregate(Vector2.Max) - least;
                Vector2[] points = Array.ConvertAll(data, point => new Vector2((point.x - least.x) / size.x, (point.y - least.y) / size.y));
                Action<int> Change(GraphSeries series) => turn => series.SetPoints(points.AsSpan(turn % Variants));
                yield return Subject<LineGraphic>(name, CanvasStep, line => Change(line.Series));
                yield return Element<LineElement>(name, line => new OptionScene(line, Change(line.Series), line.Graph, line.Series));
            }
        }

        private static IEnumerable<OptionSubject> Maps()
        {
            foreach ((string file, string layer, float step) in new[] { ("world-110m", "countries", 0.2f), ("us-counties", "counties", 0.5f) })
            {
                RegionAsset asset = ScriptableObject.CreateInstance<RegionAsset>();
                asset.Map = RegionMap.Read(Read($"maps/{file}.topo.json"), new MapOptions { objectName = layer });
                asset.KeepTopology(RegionAsset.FindTopology(asset.Map));
                yield return Still<RegionGraphic>(file, CanvasStep, map => map.Layer.Asset = asset);
                yield return Still<RegionMesh>(file, step, map => map.Layer.Asset = asset);
                yield return Element<RegionElement>(file, map =>
                {
                    map.Asset = asset;
                    return new OptionScene(map, _ => map.SetDirty(), map.Layer);
                });
                if (layer == "countries")
                {
                    yield return Still<RegionMesh>($"{file} on hills", step, map =>
                    {
                        map.Layer.Asset = asset;
                        RaiseHills(map.Ground, asset.Map.Data.Points);
                    });
                }
            }
        }

        private static IEnumerable<OptionSubject> Paths()
        {
            Vector3[] run = ReadRun();
            Vector3[] bend = run.AsSpan(0, 12).ToArray();
            LineAsset roads = ReadLines("maps/town_roads.geojson", new LineOptions { localMeters = true, center = true });
            yield return Still<PathMesh>("a run's start", MeterStep, path => path.SetPoints(bend));
            yield return Still<PathMesh>("a run's track", MeterStep, path => path.SetPoints(run));
            yield return Still<PathMesh>("a town's roads", MeterStep, path => path.File = roads);
            yield return Still<PathMesh>("a run's track on hills", MeterStep, path =>
            {
                path.SetPoints(run);
                RaiseHills(path.Ground, run);
            });
            yield return Subject<PathNetwork>("a crossroads", MeterStep, network =>
            {
                network.AddPath(new[] { new Vector3(-30, 0, 0), new Vector3(30, 0, 4) });
                network.AddPath(new[] { new Vector3(2, 0, -30), new Vector3(-3, 0, 30) });
                return turn => network.SetPoint(0, 0, new Vector3(-30, 0, turn % Variants));
            });
            yield return Still<PathNetwork>("a town's roads", MeterStep, network => network.File = roads);
            foreach ((string name, Vector3[] points) in new[] { ("a run's start", bend), ("a run's track", run) })
            {
                yield return Still<PathBentMesh>(name, MeterStep, bent =>
                {
                    PathMesh block = Add<PathMesh>();
                    block.SetPoints(new[] { Vector3.zero, Vector3.forward * 4 });
                    block.Refresh();
                    bent.Mesh = block.Meshes[0];
                    bent.Path = Add<PathMesh>();
                    bent.Path.SetPoints(points);
                });
            }
        }

        private static IEnumerable<OptionSubject> Lines()
        {
            foreach (string file in new[] { "surfice_helix.vtk", "dipy_tracks300.trk" })
            {
                LineAsset asset = ReadLines("lines/" + file, null);
                yield return Still<StreamlineMesh>(file, 0.5f, lines => lines.Asset = asset);
            }

            VectorField field = VectorField.Read(Read("fields/office.vtk"));
            yield return Subject<StreamlineMesh>("office.vtk", 0.05f, flow =>
            {
                flow.SetField(field);
                return _ => field.MarkChanged();
            });
            yield return Still<LegendGraphic>("a scale", CanvasStep, legend =>
            {
                legend.Source = Add<StreamlineMesh>();
                legend.Source.SetField(field);
                legend.Source.Coloring = LineColoring.Scalar;
            });
        }

        /// <param name="prepare">Gives the component its input, and returns what changes that for each frame.</param>
        private static OptionSubject Subject<T>(string input, float step, Func<T, Action<int>> prepare)
            where T : Component => new OptionSubject($"{typeof(T).Name}, {input}", step, () =>
            {
                T component = Add<T>();
                return new OptionScene(component, prepare(component));
            });

        /// <summary>A component whose input stays the same, and is built again.</summary>
        private static OptionSubject Still<T>(string input, float step, Action<T> prepare)
            where T : Component => Subject<T>(input, step, component =>
            {
                prepare(component);
                return null;
            });

        private static OptionSubject Element<T>(string input, Func<T, OptionScene> prepare)
            where T : MeshwrightElement, new() =>
            new OptionSubject($"{typeof(T).Name}, {input}", CanvasStep, () => prepare(Add<T>(out _)));

        // Gentle hills, a few to a side, under all the points.
        private static void RaiseHills(Ground ground, ReadOnlySpan<Vector3> points)
        {
            const int Side = 129;
            Rect area = GroundGrid.Grow(GroundGrid.Around(points), 10);
            float[] heights = Enumerable.Range(0, Side * Side)
                .Select(i => 0.5f + (0.25f * (Mathf.Sin(i % Side / 7f) + Mathf.Cos(i / Side / 9f)))).ToArray();
            ground.SetHeights(heights, Side, new Vector3(area.min.x, 0, area.min.y), new Vector3(area.width, area.width / 50, area.height));
        }

        private static Vector3[] ReadRun() => LineSet
            .Read(Read("lines/togeojson_run.gpx"), new LineOptions { localMeters = true, center = true }).GetData().Points.ToArray();

        private static LineAsset ReadLines(string file, LineOptions options)
        {
            LineAsset asset = ScriptableObject.CreateInstance<LineAsset>();
            asset.Lines = LineSet.Read(Read(file), options);
            return asset;
        }

        private static byte[] Read(string file) => File.ReadAllBytes(Path.Combine(
            Environment.GetEnvironmentVariable("MESHWRIGHT_CORPUS") ?? throw new InvalidOperationException("set MESHWRIGHT_CORPUS"),
            file));
    }
}
