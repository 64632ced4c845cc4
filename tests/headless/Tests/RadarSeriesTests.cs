using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    /// <summary>The looks, ranges and animation of a radar component's series.</summary>
    public class RadarSeriesTests
    {
        [Test]
        public void AGhostIsDashedAndHollowAndCanBeHidden()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.Chart.Style.feather = 0;
            radar.SetRadius(100 / MathF.Sqrt(2));
            radar.SetValues(Ones(4));
            Color32 gold = new Color32(255, 200, 0, 255);
            radar.Chart.SetValues(Ones(4), 1);
            radar.Chart.SetSeriesColors(1, gold, gold);
            radar.Chart.SetSeriesLook(
                1, new SeriesLook { display = SeriesDisplay.Hollow, outlineWidth = 2, dashLength = 6, gapLength = 4 });
            double GoldArea()
            {
                Mesh mesh = Drawn(radar);
                Vector3[] at = mesh.vertices;
                Color32[] colors = mesh.colors32;
                int[] corners = mesh.GetIndices(0);
                return Enumerable.Range(0, corners.Length / 3).Select(i => corners.Skip(3 * i).Take(3).ToArray())
                    .Where(t => colors[t[0]].Equals(gold))
                    .Sum(t => Vector3.Cross(at[t[1]] - at[t[0]], at[t[2]] - at[t[0]]).magnitude / 2);
            }

            Assert.That(GoldArea(), Is.EqualTo(400 * 2 * 0.6).Within(1));
            radar.Chart.SetSeriesVisible(1, false);
            Assert.That(GoldArea(), Is.EqualTo(0));
        }

        [Test]
        public void TheFirstThreeDefaultFillsKeepTheirHueWhereTwoOverlap()
        {
            RadarChart chart = Add<RadarGraphic>().Chart;
            chart.SeriesCount = 3;
            foreach (Color ground in new[] { new Color(0.1f, 0.1f, 0.1f, 1), Color.white })
            {
                Color Over(Color under, Color fill) => Color.Lerp(under, fill, fill.a);
                foreach (int series in new[] { 1, 2 })
                {
                    Color mix = Over(Over(ground, chart.FillColor), chart.GetSeries(series).colors.fill);
                    float[] channels = { mix.r, mix.g, mix.b };
                    Assert.That(channels.Max() - channels.Min(), Is.GreaterThan(0.25), "grey has no chroma");
                }
            }
        }

        [TestCase(RadarEasing.Smooth, 0.15625f)]
        [TestCase(RadarEasing.Linear, 0.25f)]
        [TestCase(RadarEasing.In, 0.015625f)]
        [TestCase(RadarEasing.Out, 0.578125f)]
        [TestCase(RadarEasing.Overshoot, 0.81741f)]
        public void AQuarterOfTheTimeGoesAsFarAsTheEasingSays(RadarEasing easing, float expected)
        {
            RadarMesh radar = Add<RadarMesh>();
            radar.Chart.Style.leastRadius = 0;
            radar.SetValues(new float[3]);
            radar.Chart.Easing = easing;
            radar.AnimateTo(Ones(3), 0.2f);
            Engine.Frame(0.05f);
            Assert.That(radar.GetValuePoint(0).y, Is.EqualTo(expected).Within(1e-4));
        }

        [Test]
        public unsafe void AStyleIsCopiedWhole() =>
            Assert.That(4 * sizeof(RadarStyle.Quarter), Is.EqualTo(sizeof(Meshwright.Native.MwRadarStyle)));

        [TestCase(typeof(RadarMesh))]
        [TestCase(typeof(RadarGraphic))]
        public void EachAnimationThatArrivesIsReportedOnceAndMayStartAnother(Type type)
        {
            var radar = (IRadar)Add(type);
            var ended = new List<int>();
            radar.OnAnimationEnd.AddListener(series =>
            {
                ended.Add(series);
                if (ended.Count == 1)
                {
                    radar.AnimateTo(Ones(5).AsSpan(), 0, 2);
                }
            });
            radar.AnimateTo(new float[5], 0.04f);
            radar.AnimateTo(Ones(5), 0.2f);
            radar.AnimateTo(Ones(5).AsSpan(), 0.08f, 1);
            for (int frame = 0; frame < 8; frame++)
            {
                Engine.Frame(0.05f);
            }

            Assert.That(ended, Is.EqualTo(new[] { 1, 2, 0 }));
        }

        [Test]
        public void AMissingValueAnimatesAndBlendsWithoutSpoilingTheRest()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.SetValues(new[] { 1, 1, float.NaN, 1, 1, 1 });
            radar.Chart.SetBlendValues(new[] { float.NaN });
            radar.AnimateTo(new[] { 1, 1, 1, 1, float.NaN, 1 }, 1);
            Engine.Frame();
            Assert.That(radar.Error, Is.Null);
            float[] radii = Enumerable.Range(0, 6).Select(axis => radar.GetValuePoint(axis).magnitude).ToArray();
            Assert.That(radii, Is.EqualTo(new float[] { 100, 100, 100, 100, 50, 100 }).Within(1e-3));
        }

        [TestCase(0, 18, 0, 20)]
        [TestCase(0.1f, 0.9f, 0, 1)]
        [TestCase(40, 110, 0, 120)]
        [TestCase(-3, 12, -3, 13)]
        [TestCase(0, 0, 0, 1)]
        public void AFittedRangeHoldsTheValuesInRoundSteps(float least, float most, float min, float max)
        {
            RadarChart chart = Add<RadarGraphic>().Chart;
            chart.SetValues(new[] { least, float.NaN, most, 5000 });
            chart.SetAxisRange(3, 0, 9000);
            chart.FitRange = true;
            Assert.That(chart.SharedRange, Is.EqualTo(new Vector2(min, max)));
        }

        [Test]
        public void AFittedRangeEasesWithTheValues()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.Chart.FitRange = true;
            radar.SetValues(new float[] { 10, 20, 20 });
            radar.AnimateTo(new float[] { 10, 200, 20 }, 0.1f);
            Assert.That(radar.GetValuePoint(0).y, Is.EqualTo(50).Within(1e-3));
            Engine.Frame(0.05f);
            Assert.That(radar.GetValuePoint(0).y, Is.EqualTo(1000f / 110).Within(1e-3));
        }

        [Test]
        public void TheInspectorNamesAValueThatIsOutOfRangeUntilTheRangeIsFitted()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.Chart.SetAxisNames("Strength", "Wits", "Luck");
            radar.SetValues(new float[] { 18, 9, 1 });
            string[] Warnings()
            {
                EditorTests.Press(new MeshwrightGraphicEditor { target = radar }, null);
                return EditorGUILayout.Drawn.Where(text => text.Contains("range", StringComparison.Ordinal)).ToArray();
            }

            StringAssert.StartsWith("2 values are out of range, and clamped: Strength is 18", Warnings().Single());
            radar.Chart.FitRange = true;
            Assert.That(Warnings(), Is.Empty);
            Assert.That(radar.GetValuePoint(0).y / radar.GetAxisTip(0).y, Is.EqualTo(0.9).Within(1e-4));
        }

        [Test]
        public void ALookThatTheInspectorSwitchesOnStartsFromTheStyle()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            Engine.Frame();
            radar.Chart.GetSeries(0).ownLook = true;
            Engine.Validate(radar);
            Assert.That(radar.Chart.GetSeries(0).look.outlineWidth, Is.EqualTo(2));
        }
    }
}
