using System;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    /// <summary>A change of colours alone runs no generator, and gives what a build would.</summary>
    public class RecolorTests
    {
        private static readonly Color32[] Colors =
        {
            new Color32(200, 40, 10, 200), new Color32(10, 90, 250, 210), new Color32(77, 255, 0, 220),
        };

        [TestCase(false)]
        [TestCase(true)]
        public void APathTakesItsStylesColourWithoutABuild(bool hasTintedPoints)
        {
            PathMesh path = Add<PathMesh>();
            path.Style.color = new Color32(9, 0, 99, 0);
            path.Style.smoothing = 0.01f;
            path.SetPoint(1, new PathPoint(Vector3.right) { tinted = hasTintedPoints, tint = new Color(1, 0.2f, 0.6f, 1) });
            Engine.Frame();
            Assert.That(CountBuilds(path, color => path.Style.color = color), Is.EqualTo(0));

            using var expected = new MeshBuffer();
            expected.AddPaths(path.OnGround, path.Style);
            AssertAlike(Drawn(path).colors32, expected.Colors.ToArray(), hasTintedPoints ? 1 : 0);
        }

        [Test]
        public void APointsTintUploadsOnlyColours()
        {
            PathMesh path = Add<PathMesh>();
            Mesh mesh = Drawn(path);
            int uploads = mesh.VertexUploads;
            PathPoint point = path.GetPoint(0);
            point.tinted = true;
            point.tint = Color.red;
            path.SetPoint(0, point);
            Assert.That(Drawn(path).colors32, Has.Member((Color32)Color.red));
            Assert.That(mesh.VertexUploads, Is.EqualTo(uploads));

            point.tint = new Color(0, 0, 1, 1);
            path.SetPoint(0, point);
            path.Style.width = 3;
            Assert.That(Drawn(path).colors32, Has.Member((Color32)new Color(0, 0, 1, 1)));
        }

        [TestCase("default", 1)]
        [TestCase("radial", 1)]
        [TestCase("dashed", 1)]
        [TestCase("series", 1)]
        [TestCase("missing", 1)]
        [TestCase("thin", 3)]
        [TestCase("markers", 3)]
        [TestCase("axes", 3)]
        public void ARadarIsBuiltOnceForAnyNumberOfRecolourings(string look, int builds)
        {
            Action<RadarStyle, Color32>[] changes =
            {
                (style, color) => style.tint = color, (style, color) => style.fillColor = color,
                (style, color) => style.outlineColor = color, (style, color) => style.gridColor = color,
                (style, color) => style.bandColor = style.centerColor = color,
            };
            foreach (Type type in new[] { typeof(RadarGraphic), typeof(RadarMesh) })
            {
                foreach (Action<RadarStyle, Color32> change in changes)
                {
                    Component radar = Add(type);
                    RadarChart chart = ((IRadar)radar).Chart;
                    chart.Style.tint.a = 250;
                    Dress(chart, look);
                    if (radar is RadarGraphic graphic)
                    {
                        graphic.Labels.legend = RadarLegend.Below;
                    }

                    Engine.Frame();
                    Assert.That(CountBuilds(radar, color => change(chart.Style, color)), Is.EqualTo(builds));
                    Color32[] recolored = OutputOf(radar).Meshes[0].colors32;
                    chart.Changed();
                    Engine.Frame();

                    // Inks round a colour at two more steps than a build does.
                    AssertAlike(recolored, OutputOf(radar).Meshes[0].colors32, 2);
                }
            }
        }

        [Test]
        public void ARadarFadesWithFewBuilds()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            Engine.Frame();
            int builds = Enumerable.Range(1, 50).Count(step => Builds(radar.Output.Buffer, () =>
            {
                radar.color = new Color(1, 1, 1, 1 - (step / 50f));
                Engine.Frame();
            }));
            Assert.That(builds, Is.LessThanOrEqualTo(5));
            Assert.That(Drawn(radar).colors32.Max(color => color.a), Is.EqualTo(0));
        }

        [Test]
        public void APartThatWasClearAppears()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.Chart.Style.gridColor.a = 0;
            Engine.Frame();
            radar.SetFillColor(Color.red);
            int without = Drawn(radar).vertexCount;
            radar.Chart.Style.gridColor = Colors[0];
            Assert.That(Drawn(radar).vertexCount, Is.GreaterThan(without));
            Assert.That(Drawn(radar).colors32.Any(color => color.r == Colors[0].r && color.a > 0));
        }

        /// <summary>Whether an action runs a generator, which would overwrite a mark in the buffer's UVs.</summary>
        internal static unsafe bool Builds(MeshBuffer buffer, Action action)
        {
            *(float*)buffer.Target.Mesh.uvs.data = float.MaxValue;
            action();
            return *(float*)buffer.Target.Mesh.uvs.data != float.MaxValue;
        }

        private static MeshOwner OutputOf(Component component) =>
            (component as MeshwrightMesh)?.Output ?? ((MeshwrightGraphic)component).Output;

        private static int CountBuilds(Component component, Action<Color32> recolor)
        {
            return Colors.Count(color => Builds(OutputOf(component).Buffer, () =>
            {
                recolor(color);
                Engine.Frame();
            }));
        }

        private static void Dress(RadarChart chart, string look)
        {
            float radius = chart.Radius;
            chart.Style.fillMode = look == "radial" ? RadarFill.Radial : RadarFill.Solid;
            chart.Style.gapLength = look == "dashed" ? 0.04f * radius : 0;
            chart.Style.markerSize = look == "markers" ? 0.06f * radius : 0;
            chart.Style.outlineWidth = (look == "thin" ? 0.002f : 0.02f) * radius;
            chart.ColorByAxis = look == "axes";
            chart.SetValue(1, look == "missing" ? float.NaN : 0.02f);
            if (look == "series")
            {
                chart.SetValues(new[] { 0.3f, 0.9f, 0.1f, 0.6f, 1 }, 1);
                chart.SetValues(new[] { 1, 0.2f, 0.8f, 0.6f, 0.1f }, 2);
                chart.SetValues(new[] { 0.5f, 0.5f, 0.5f, 0.5f, 0.5f }, 3);
                chart.SetSeriesLook(2, new SeriesLook(chart.Style) { display = SeriesDisplay.Hollow });
                chart.SetSeriesVisible(3, false);
                chart.GetSeries(0).name = "Now";
                chart.GetSeries(3).name = "Hidden";
            }
        }

        private static void AssertAlike(Color32[] actual, Color32[] expected, int tolerance)
        {
            Assert.That(actual.Length, Is.EqualTo(expected.Length));
            int worst = actual.Zip(expected, (a, b) => new[] { a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a })
                .SelectMany(differences => differences).Max(Math.Abs);
            Assert.That(worst, Is.LessThanOrEqualTo(tolerance));
        }
    }
}
