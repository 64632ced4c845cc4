using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using Meshwright.Samples;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    /// <summary>Saves what components draw, for <c>cargo xtask pictures</c>.</summary>
    public class Pictures
    {
        private const int Cell = 220;
        private const string Reason = "It writes files.";

        private static readonly float[] Stats = { 0.95f, 0.6f, 0.85f, 0.4f, 0.75f };

        private readonly List<Component> shown = new List<Component>();

        [Test, Explicit(Reason)]
        public void StatScreen()
        {
            const float Scale = 2;
            RadarGraphic radar = Add<RadarGraphic>();
            radar.canvas.scaleFactor = Scale;
            radar.gameObject.AddComponent<CharacterSheet>();

            // The first character takes less than a second to appear.
            Enumerable.Range(0, 20).ToList().ForEach(_ => Engine.Frame(0.05f));
            PictureDump.Save("stat-screen", new[] { radar }, new Rect(-225 * Scale, -280 * Scale, 450 * Scale, 465 * Scale));
        }

        [Test, Explicit(Reason)]
        public void SceneSamples()
        {
            PictureDump.Save("hill-nations", new[] { Add<HillNations>() });
            PictureDump.Save("walled-town", new[] { Add<WalledTown>() });
            PictureDump.Save("flow-field", new[] { Add<FlowField>() });
        }

        [Test, Explicit(Reason)]
        public void RadarOptions()
        {
            Chart(Stats, style => { });
            RadarGraphic compared = Chart(Stats, style => (style.grid, style.markerSize) = (RadarGrid.Circle, 7));
            compared.Chart.SetValues(new[] { 0.5f, 0.9f, 0.3f, 0.8f, 0.55f }, 1);
            Chart(Stats, style => (style.fillMode, style.fillColor) = (RadarFill.Radial,
                new Color32(61, 155, 255, 255)));
            RadarGraphic rainbow = Chart(Stats, style => style.outlineColor = Color.white);
            rainbow.Chart.ColorByAxis = true;
            Enumerable.Range(0, 5).ToList()
                .ForEach(axis => rainbow.Chart.GetAxis(axis).color = Regions.PaletteColor(axis));
            Textured("checks", RadarUV.Planar, Stats);
            Textured("frame", RadarUV.Frame, Stats);
            Textured("rope", RadarUV.Strip, Stats);
            LineGraphic line = Place<LineGraphic>();
            (line.Width, line.Style.cap, line.color) = (14, LineCap.Round, new Color(1, 0.56f, 0.3f, 0.7f));
            Save("radar-options", true);
        }

        [Test, Explicit(Reason)]
        public void RadarDegenerate()
        {
            void Bare(RadarStyle style) =>
                (style.grid, style.leastRadius, style.outlineWidth, style.outlineColor) =
                (RadarGrid.None, 0, 10, new Color32(255, 143, 77, 150));
            Chart(new[] { 1, 0.9f, 0, 0.8f, 1, 0 }, Bare);
            Chart(new[] { 1, 0.1f, 0.1f, 0.1f, 0.1f }, Bare);
            Chart(new[] { 1, 0, 0, 1, 0.9f, 0.15f, 0.8f },
                style => { Bare(style); (style.outlineAlign, style.join) = (OutlineAlign.Outside, Join.Round); });
            Textured("rope", RadarUV.Strip, new[] { 1, 0.15f, 0.9f, 0.9f, 0, 0.8f, 0.7f });
            Save("radar-degenerate", true);
        }

        [Test, Explicit(Reason)]
        public void LineGraphs()
        {
            var random = new System.Random(1);
            var blue = new Color32(61, 155, 255, 255);
            var orange = new Color32(255, 143, 77, 255);

            LineGraphic compared = Place<LineGraphic>();
            compared.Series.SetValues(new[] { 12f, 31, 28, 47, 20, 22, 38 });
            compared.Width = 3;
            compared.Style.color = blue;
            compared.Style.smooth = true;
            compared.Series.Area.SetFading(new Color32(61, 155, 255, 150));
            compared.Graph.Style.x = GraphAxis.Fit(gridCells: 6);
            compared.Graph.Style.y = GraphAxis.FitRounded(gridCells: 5);
            GraphSeries dashed = compared.Graph.AddSeries(orange);
            dashed.SetValues(new[] { 4, 14, 9, float.NaN, 33, 42, 25 });
            dashed.Style.width = 2;
            dashed.Style.dashes = new Vector4(6, 4, 0, 0);

            LineGraphic dense = Place<LineGraphic>();
            float Noise(int at) => Mathf.Sin(at / 8000f) + (float)random.NextDouble() - 0.5f + (at % 21001 == 9000 ? -2 : 0);
            dense.Series.SetValues(Enumerable.Range(0, 100000).Select(Noise).ToArray());
            dense.Width = 2;
            dense.Style.color = new Color32(255, 143, 77, 170);
            dense.Series.Area.color = dense.Series.Area.baselineColor = new Color32(255, 143, 77, 60);
            dense.Graph.Style.x = dense.Graph.Style.y = GraphAxis.Fit();

            Vector2 Loop(int at) => new Vector2(0.1f + (at / 150f) + (0.2f * Mathf.Sin(at / 6f)), 0.5f + (0.35f * Mathf.Cos(at / 6f)));
            LineGraphic crossing = Place<LineGraphic>();
            crossing.SetPoints(Enumerable.Range(0, 102).Select(Loop).ToArray());
            crossing.Width = 8;
            crossing.Style.color = new Color32(61, 155, 255, 150);
            crossing.Style.cap = LineCap.Round;
            crossing.Style.arrows = LineArrows.End;

            LineGraphic dotted = Place<LineGraphic>();
            dotted.Style.smooth = true;
            dotted.Style.cap = LineCap.Round;
            dotted.Style.dashes = new Vector4(0, 9, 12, 9);
            dotted.Style.arrows = LineArrows.Both;
            Save("line-graphs", true);
        }

        [Test, Explicit(Reason)]
        public void RegionMaps()
        {
            Place<RegionGraphic>().gameObject.AddComponent<ProvinceMap>();
            RegionGraphic wide = Place<RegionGraphic>();
            wide.Layer.Style.borderAlign = OutlineAlign.Inside;
            wide.Layer.Style.borderWidth = 9;
            wide.Layer.Style.borderColor = new Color32(255, 255, 255, 200);
            foreach (FillRule rule in new[] { FillRule.EvenOdd, FillRule.NonZero })
            {
                RegionLayer star = Place<RegionGraphic>().Layer;
                star.Map = new RegionMap(new RegionData
                {
                    Points = Enumerable.Range(0, 5)
                    .Select(i => Quaternion.Euler(0, 144 * i, 0) * Vector3.forward).ToArray()
                });
                (star.Style.fillRule, star.Style.borderWidth, star.Style.borderColor) = (rule, 4, Color.white);
            }

            Save("regions-canvas", true);
        }

        [Test, Explicit(Reason)]
        public void PathCorners()
        {
            PathStyle Path(Vector3[] points)
            {
                PathMesh path = Add<PathMesh>();
                path.transform.position = new Vector3(shown.Count % 4 * 8, 0, shown.Count / 4 * -10);
                path.SetPoints(points);
                (path.Style.width, path.Style.height, path.Style.color) =
                    (1.6f, 1.4f, Regions.PaletteColor(shown.Count));
                shown.Add(path);
                return path.Style;
            }

            Array.ForEach(
                new[] { Join.Miter, Join.Bevel, Join.Round }, join => Path(Ground(0, 5, 1.5f, 0, 5, 4)).join = join);
            Path(Ground(1, 0, 1, 4, 1.5f, 4, 3, 0));
            Path(new[] { Vector3.zero, new Vector3(4, 1.5f, 0), new Vector3(4, 3, 5) }).height = 0.4f;
            Path(Ground(0, 0, 4, 0, 4, 5, 0, 5)).closed = true;
            PathStyle pipe =
                Path(new[] { Vector3.zero, new Vector3(4, 0, 0), new Vector3(4, 4, 0), new Vector3(4, 4, 4) });
            (pipe.profile, pipe.join, pipe.sides) = (PathProfile.Circle, Join.Round, 24);
            PathStyle dyke = Path(Ground(0, 0, 4, 1, 1, 4, 4, 6));
            (dyke.profile, dyke.smoothing, dyke.width) = (PathProfile.Custom, 0.01f, 1);
            Save("path-corners", false);
        }

        private T Place<T>()
            where T : MeshwrightGraphic
        {
            T graphic = Add<T>();
            graphic.transform.position = new Vector3((shown.Count % 4) + 0.5f, -(shown.Count / 4) - 0.5f, 0) * Cell;
            shown.Add(graphic);
            return graphic;
        }

        private RadarGraphic Chart(float[] values, Action<RadarStyle> change)
        {
            RadarGraphic radar = Place<RadarGraphic>();
            radar.SetValues(values);
            change(radar.Chart.Style);
            return radar;
        }

        private void Textured(string texture, RadarUV mode, float[] values)
        {
            RadarGraphic radar = Chart(values,
                style => (style.grid, style.uvMode, style.outlineWidth, style.stripLength) = (RadarGrid.None, mode, 11,
                22));
            (radar.Chart.OutlineColor, radar.Chart.FillColor) =
                (new Color(1, 0.8f, 0.45f, 1), new Color(0.3f, 0.6f, 1, 1));
            radar.Sprite = new Sprite { texture = new Texture2D(1, 1) { name = texture } };
        }

        private void Save(string name, bool isCanvas)
        {
            int height = (shown.Count + 3) / 4 * Cell;
            var canvas = new Rect(0, -height, 4 * Cell, height);
            PictureDump.Save(name, shown, isCanvas ? canvas : (Rect?)null);
        }
    }
}
