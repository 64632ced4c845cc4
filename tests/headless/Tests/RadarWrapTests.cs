using System;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.UI;
using static Headless.RadarLabelTests;
using static Headless.Stage;
using Text = UnityEngine.UI.Text;

namespace Headless
{
    /// <summary>Long and crowded names, and the labels of a chart in a scene.</summary>
    public class RadarWrapTests
    {
        private static readonly string[] Names =
        {
            "Strength", "Critical strike chance", "Wits", "Electroencephalography", "Fire/ice resistance", "Luck",
            "<b>Armour</b> rating", "魔法攻撃力と防御力の合計", "A name that somebody pasted a whole long sentence into by mistake",
        };

        [Test]
        public void ALongNameWrapsBetweenWordsAndUnwrapsWhenThereIsRoom()
        {
            RadarGraphic radar = Chart(200, 200, "Might", "Critical strike chance", "Wits", "Luck", "Grit");
            Assert.That(Words(radar), Has.Member("Critical\nstrike\nchance"));
            Assert.That(Shown(radar).Min(label => label.transform.localScale.x), Is.GreaterThanOrEqualTo(0.75f));
            radar.rectTransform.sizeDelta = new Vector2(700, 300);
            Engine.Frame();
            Assert.That(Words(radar), Has.Member("Critical strike chance"));
        }

        [Test]
        public void OnlyAWordThatCannotFitIsHyphenated()
        {
            RadarGraphic radar = Chart(200, 200, "Might", "Electroencephalography", "Wits", "Luck", "Constitution");
            Assert.That(Words(radar), Has.Member("Constitution"));
            Assert.That(Words(radar).Select(text => text.Replace("-\n", "")), Has.Member("Electroencephalography"));
            Assert.That(Words(radar), Has.No.Member("Electroencephalography"));
        }

        [Test]
        public void AShortWordOfNarrowLettersStaysWholeInASmallChart()
        {
            string[] names = { "Strength", "Agility", "Vitality", "Wits", "Spirit", "Luck" };
            Assert.That(Words(Chart(100, 100, names)), Is.EquivalentTo(names));
        }

        [Test]
        public void CrowdedLabelsDoNotRunTogether()
        {
            RadarGraphic radar = Chart(380, 300, Enumerable.Range(0, 24).Select(hour => $"{hour:00}:00").ToArray());
            radar.Labels.showValues = true;
            Engine.Frame();
            Rect[] boxes = Shown(radar).Select(Box).ToArray();
            var space = new Vector2(3, 2);
            Assert.That(boxes.Length, Is.EqualTo(24));
            foreach (Rect box in boxes)
            {
                var padded = new Rect(box.min - space, box.size + (space * 2));
                Assert.That(boxes.Count(other => other.Overlaps(padded, false)), Is.EqualTo(1));
            }
        }

        [TestCase(24, 24)]
        [TestCase(120, 12)]
        public void CrowdedLabelsSlideApartAndThenThinOut(int axes, int leastShown)
        {
            RadarGraphic radar = Chart(300, 220, Enumerable.Range(0, axes).Select(axis => $"Stat {axis}").ToArray());
            Assert.That(Shown(radar).Length, Is.GreaterThanOrEqualTo(leastShown));
            Assert.That(Words(radar), Has.Member("Stat 0"));
        }

        [Test]
        public void AnyNamesStayInTheRectangleAndOffEachOther()
        {
            var random = new System.Random(1);
            RadarGraphic radar = Add<RadarGraphic>();
            for (int trial = 0; trial < 150; trial++)
            {
                radar.rectTransform.sizeDelta = new Vector2(random.Next(60, 600), random.Next(60, 400));
                radar.Chart.SetAxisNames(Enumerable.Range(0, random.Next(3, trial % 3 == 0 ? 40 : 9))
                    .Select(_ => Names[random.Next(Names.Length)]).ToArray());
                radar.SetStartAngle(random.Next(3) * 15);
                radar.Labels.showValues = trial % 2 == 0;
                radar.Labels.legend = (RadarLegend)random.Next(3);
                radar.Chart.GetSeries(0).name = Names[random.Next(Names.Length)];
                Engine.Frame();
                AssertTidy(radar);
            }
        }

        [TestCase(true)]
        [TestCase(false)]
        public void AChartInASceneHasLabelsThatAreNeverSavedDoubledOrLeftBehind(bool isPlaying)
        {
            Application.isPlaying = isPlaying;
            RadarMesh radar = Add<RadarMesh>();
            Engine.Frame();
            Assert.That(radar.transform.childCount, Is.EqualTo(0));

            radar.SetRadius(2);
            radar.Chart.SetAxisNames("Up", "Right", "Down", "Left");
            radar.Chart.GetSeries(0).name = "Hero";
            radar.Labels.legend = RadarLegend.Below;
            Engine.Frame();
            Vector3 Place(string name) => SceneLabels(radar).Single(label => label.text == name).transform.position;
            Assert.That(Place("Up").y, Is.EqualTo(2 * (100 + 6 + 8.4) / 100).Within(1e-3));
            Assert.That(Place("Hero").y, Is.LessThan(Place("Down").y));
            Assert.That(radar.Meshes[0].bounds.min.y, Is.LessThan(Place("Hero").y), "the swatch");
            Assert.That((radar.Pick(Place("Left")).Axis, radar.Pick(Place("Hero")).Series), Is.EqualTo((3, 0)));

            RadarMesh copy = UnityEngine.Object.Instantiate(radar.gameObject).GetComponent<RadarMesh>();
            Engine.Frame();
            Assert.That((copy.transform.childCount, SceneLabels(copy).Length), Is.EqualTo((1, 5)));
            radar = Serializer.Reopen(radar.gameObject).GetComponent<RadarMesh>();
            Assert.That(radar.transform.childCount, Is.EqualTo(0));
            Engine.Frame();
            Assert.That(SceneLabels(radar).Length, Is.EqualTo(5));
            radar.enabled = false;
            Assert.That(SceneLabels(radar), Is.Empty);

            Transform holder = radar.transform;
            UnityEngine.Object.DestroyImmediate(radar);
            Engine.Frame();
            Assert.That(holder.childCount, Is.EqualTo(0));
        }

        [Test]
        public void NoSeriesRepeatsAnothersColor()
        {
            RadarChart chart = Add<RadarGraphic>().Chart;
            chart.SeriesCount = 28;
            Color32[] colors = Enumerable.Range(1, 27).Select(series => chart.GetSeries(series).colors.outline)
                .Append(chart.Style.outlineColor).ToArray();
            int Distance(Color32 a, Color32 b) => Math.Abs(a.r - b.r) + Math.Abs(a.g - b.g) + Math.Abs(a.b - b.b);
            Assert.That(colors.Select(color => colors.Count(other => Distance(color, other) < 24)), Is.All.EqualTo(1));
        }

        private static Text[] SceneLabels(RadarMesh radar) => radar.transform.GetChild(0).Children
            .Select(child => child.GetComponent<Text>()).Where(label => label.enabled).ToArray();

        private static Graphic[] Shown(RadarGraphic radar) =>
            Labels(radar).Where(label => label.transform.localScale.x > 0).ToArray();

        private static string[] Words(RadarGraphic radar) => Shown(radar).Select(label => ((Text)label).text).ToArray();

        private static RadarGraphic Chart(int width, int height, params string[] names)
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.rectTransform.sizeDelta = new Vector2(width, height);
            radar.Chart.SetAxisNames(names);
            Engine.Frame();
            AssertTidy(radar);
            return radar;
        }

        private static void AssertTidy(RadarGraphic radar)
        {
            Vector2 rounding = Vector2.one * 0.01f;
            Vector2 room = radar.rectTransform.rect.size / 2;
            Rect[] boxes = Shown(radar).Select(Box).Select(box => new Rect(box.min + rounding, box.size - (rounding * 2))).ToArray();
            Assert.That(boxes, Is.Not.Empty);
            foreach (Rect box in boxes)
            {
                Assert.That(Math.Max(-box.min.x, box.max.x), Is.LessThan(room.x));
                Assert.That(Math.Max(-box.min.y, box.max.y), Is.LessThan(room.y));
                Assert.That(boxes.Count(other => other.Overlaps(box, false)), Is.EqualTo(1));
            }
        }
    }
}
