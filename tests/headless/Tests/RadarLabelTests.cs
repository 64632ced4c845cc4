using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using TMPro;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using static Headless.Stage;
using Text = UnityEngine.UI.Text;

namespace Headless
{
    /// <summary>A radar graphic's labels, legend and pointer.</summary>
    public class RadarLabelTests
    {
        private static readonly string[] Stats = { "Strength", "Dexterity", "Constitution", "Wits", "Luck" };

        [TearDown]
        public void ForgetTextMeshPro() => TMP_Settings.Imported = null;

        [Test]
        public void AChartWithNoNamesMakesNothingAndFillsItsRectangle()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            Engine.Frame();
            Assert.That(radar.transform.childCount, Is.EqualTo(0));
            Assert.That(radar.GetAxisTip(0).y, Is.EqualTo(100));
        }

        [Test]
        public void LabelsLieBetweenTheRimAndTheRectangleAndTheChartIsAsLargeAsTheyAllow()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.rectTransform.pivot = new Vector2(0, 1);
            radar.Labels.showValues = true;
            for (int axes = 3; axes <= 12; axes++)
            {
                radar.rectTransform.sizeDelta = axes % 2 == 0 ? new Vector2(340, 500) : new Vector2(600, 260);
                radar.SetStartAngle(axes % 3 * 20);
                radar.Chart.SetAxisNames(Enumerable.Range(0, axes).Select(axis => Stats[axis % 5]).ToArray());
                Engine.Frame();
                Rect area = radar.rectTransform.rect;
                Rect[] boxes = Labels(radar).Select(Box).ToArray();
                Assert.That(boxes.Length, Is.EqualTo(axes));

                float Margin(Rect box) => Math.Min(
                    Math.Min(box.min.x - area.min.x, area.max.x - box.max.x),
                    Math.Min(box.min.y - area.min.y, area.max.y - box.max.y));
                float Distance(Rect box) =>
                    Vector2.Distance(area.center, Vector2.Min(Vector2.Max(area.center, box.min), box.max));
                float radius = Vector2.Distance(radar.GetAxisTip(0), area.center);
                Assert.That(boxes.Min(Margin), Is.EqualTo(0).Within(0.01), $"{axes} axes");
                Assert.That(boxes.Select(Distance), Is.All.InRange(radius, radius + 12), $"{axes} axes");
            }
        }

        [TestCase(300, 200, 6, 2, "Critical strike chance")]
        [TestCase(120, 100, 5, 1, "Wits")]
        [TestCase(400, 90, 6, 3, "Wits")]
        [TestCase(140, 360, 6, 4, "Wits")]
        [TestCase(300, 200, 3, 6, "Wits")]
        [TestCase(300, 200, 10, 2, "Wits")]
        [TestCase(360, 240, 16, 1, "Wits")]
        public void CrowdedTextShrinksToStayInsideAndApart(int width, int height, int axes, int seriesCount, string name)
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.rectTransform.sizeDelta = new Vector2(width, height);
            radar.Chart.SetAxisNames(Enumerable.Range(0, axes).Select(axis => axis == 1 ? name : $"Stat {axis}").ToArray());
            radar.Labels.showValues = true;
            radar.Labels.legend = RadarLegend.Below;
            for (int series = 0; series < seriesCount; series++)
            {
                radar.Chart.SetValues(new float[axes], series);
                radar.Chart.GetSeries(series).name = $"Player number {series}";
            }

            Engine.Frame();
            const float Rounding = 0.01f;
            Rect[] boxes = Labels(radar).Select(Box)
                .Select(box => new Rect(box.min + (Vector2.one * Rounding), box.size - (Vector2.one * 2 * Rounding))).ToArray();
            Assert.That(boxes.Length, Is.EqualTo(axes + seriesCount));
            foreach (Rect box in boxes)
            {
                Assert.That(Math.Max(-box.min.x, box.max.x), Is.LessThan(width / 2f));
                Assert.That(Math.Max(-box.min.y, box.max.y), Is.LessThan(height / 2f));
                Assert.That(boxes.Count(other => other.Overlaps(box, false)), Is.EqualTo(1));
            }

            radar.rectTransform.sizeDelta = new Vector2(1200, 900);
            Engine.Frame();
            Assert.That(Labels(radar).Select(label => label.transform.localScale.x), Is.All.EqualTo(1));
        }

        [Test]
        public void APointerJustPastAValueFindsItsSeriesUnlessThatIsHidden()
        {
            RadarGraphic radar = Named();
            radar.SetValues(new[] { 0.8f, 0.1f, 0.5f, 0.5f, 0.1f });
            Vector2 point = radar.GetValuePoint(0) + new Vector2(0, 3);
            Assert.That(radar.Pick(point, null).Series, Is.EqualTo(0));
            Assert.That(radar.Pick(point + new Vector2(0, 3), null).Series, Is.EqualTo(-1));
            radar.Chart.SetSeriesVisible(0, false);
            Assert.That(radar.Pick(point, null).Series, Is.EqualTo(-1));
        }

        [Test]
        public void LabelsAlignAwayFromTheRim()
        {
            RadarGraphic radar = Named();
            Assert.That(Find(radar, "Strength").alignment, Is.EqualTo(TextAnchor.MiddleCenter));
            Assert.That(Find(radar, "Dexterity").alignment, Is.EqualTo(TextAnchor.MiddleLeft));
            Assert.That(Find(radar, "Luck").alignment, Is.EqualTo(TextAnchor.MiddleRight));
            Assert.That(Box(Find(radar, "Dexterity")).min.x, Is.GreaterThan(radar.GetAxisTip(1).x));
        }

        [TestCase(100f, 33.333f, "33.33")]
        [TestCase(1f, 0.004f, "0")]
        [TestCase(0.01f, 0.004f, "0.004")]
        [TestCase(0.001f, 0.00025f, "0.00025")]
        public void WithNoFormatTheDecimalsSuitTheRange(float max, float value, string expected)
        {
            RadarGraphic radar = Named();
            radar.SetRange(0, max);
            radar.SetValue(0, value);
            radar.Labels.showValues = true;
            Engine.Frame();
            Assert.That(Labels(radar).Select(label => ((Text)label).text), Has.Member("Strength\n" + expected));
        }

        [Test]
        public void TheValuesShownAreThoseOfAVisibleSeries()
        {
            RadarGraphic radar = Named();
            radar.SetValue(0, 0.25f);
            radar.Chart.SetValues(new[] { 0.75f, 1, 1, 1, 1 }, 1);
            radar.Labels.showValues = true;
            foreach (bool isVisible in new[] { true, false, true })
            {
                radar.Chart.SetSeriesVisible(0, isVisible);
                Engine.Frame();
                Assert.That(Labels(radar).Select(label => ((Text)label).text), Has.Member(isVisible ? "Strength\n0.25" : "Strength\n0.75"));
            }
        }

        [Test]
        public void ValuesFollowTheirFormatsAndAMissingOneSaysSo()
        {
            RadarGraphic radar = Named();
            radar.SetValues(new[] { 0.25f, 12, float.NaN, 1, 1 });
            radar.Labels.showValues = true;
            radar.Labels.valueFormat = "0%";
            radar.Chart.GetAxis(1).valueFormat = "0' kg'";
            radar.Chart.GetAxis(3).valueFormat = "Q";
            radar.Chart.SetLabel(4, new GameObject("Own").transform);
            Engine.Frame();
            string[] expected = { "Strength\n25%", "Dexterity\n12 kg", "Constitution\nn/a", "Wits\nbad format" };
            Assert.That(Labels(radar).Select(label => ((Text)label).text), Is.EquivalentTo(expected));
        }

        [Test]
        public void LabelsFollowALayoutWithinTheCanvassRebuild()
        {
            RadarGraphic radar = Named();
            radar.rectTransform.sizeDelta = new Vector2(900, 700);
            Canvas.ForceUpdateCanvases();
            Assert.That(Box(Find(radar, "Strength")).max.y, Is.EqualTo(350).Within(0.01));
        }

        [Test]
        public void TextMeshProIsUsedOnlyWithItsResourcesAndWithoutAPlainFont()
        {
            Assert.That(Labels(Named()), Is.All.InstanceOf<Text>());
            TMP_Settings.Imported = ScriptableObject.CreateInstance<TMP_FontAsset>();
            RadarGraphic radar = Named();
            Assert.That(Labels(radar).Select(label => ((TextMeshProUGUI)label).text), Is.EquivalentTo(Stats));

            radar.Labels.font = new Font();
            Engine.Frame();
            Assert.That(Labels(radar).Select(label => ((Text)label).font), Is.All.SameAs(radar.Labels.font));
            Assert.That(radar.transform.childCount, Is.EqualTo(5));
        }

        [TestCase(true)]
        [TestCase(false)]
        public void LabelsAreNeverSavedDoubledOrLeftBehind(bool isPlaying)
        {
            Application.isPlaying = isPlaying;
            RadarGraphic radar = Named();
            Engine.Validate(radar);
            GameObject copy = UnityEngine.Object.Instantiate(radar.gameObject);
            Engine.Frame();
            Assert.That(copy.transform.childCount, Is.EqualTo(5));
            Assert.That(Labels(copy.GetComponent<RadarGraphic>()).Length, Is.EqualTo(5));

            radar = Serializer.Reopen(radar.canvas.gameObject).transform.GetChild(0).GetComponent<RadarGraphic>();
            Assert.That(radar.transform.childCount, Is.EqualTo(0));
            Engine.Frame();
            Assert.That(Labels(radar).Length, Is.EqualTo(5));

            radar.enabled = false;
            Assert.That(Labels(radar), Is.Empty);
            radar.enabled = true;
            UnityEngine.Object.DestroyImmediate(radar.transform.GetChild(2).gameObject);
            Engine.Frame();
            Assert.That(Labels(radar).Select(label => ((Text)label).text), Is.EquivalentTo(Stats));

            Transform holder = radar.transform;
            UnityEngine.Object.DestroyImmediate(radar);
            Engine.Frame();
            Assert.That(holder.childCount, Is.EqualTo(0));
        }

        [Test]
        public void APrefabsInstanceMakesItsOwnLabels()
        {
            Application.isPlaying = false;
            var instance = (GameObject)UnityEditor.PrefabUtility.InstantiatePrefab(Named().gameObject);
            Engine.Frame();
            Assert.That(Labels(instance.GetComponent<RadarGraphic>()).Length, Is.EqualTo(5));
            Assert.That(instance.transform.childCount, Is.EqualTo(5));
        }

        [Test]
        public void ALabelledChartMakesNoGarbageAtRestOrWhileItAnimates()
        {
            TMP_Settings.Imported = ScriptableObject.CreateInstance<TMP_FontAsset>();
            RadarGraphic radar = Compared();
            radar.Labels.showValues = true;
            radar.Chart.FitRange = true;
            float[] values = { 1, 2, 3, 4, 5 };
            int builds = 0;
            radar.Rebuilt += () => builds++;
            void Run()
            {
                for (int frame = 0; frame < 600; frame++)
                {
                    if (frame % 20 == 0)
                    {
                        values[0] = frame % 7;
                        radar.AnimateTo(values, 0.16f);
                    }

                    Engine.Frame();
                }
            }

            Engine.Checks = false;
            Run();
            builds = 0;
            long garbage = LifeCycleTests.Garbage(Run);
            Engine.Checks = true;
            Assert.That(garbage, Is.EqualTo(0));
            Assert.That(builds, Is.EqualTo(300), "the frames between animations build nothing");
        }

        [Test]
        public void TheLegendWrapsTakesItsRoomAndDimsAHiddenSeries()
        {
            RadarGraphic radar = Compared();
            Assert.That(Box(Find(radar, "Hero")).min.y, Is.EqualTo(-150).Within(0.01));
            Assert.That(Box(Find(radar, "With the sword")).min.y, Is.EqualTo(-150).Within(0.01));
            Assert.That(Box(Find(radar, "Wits")).min.y, Is.GreaterThan(Box(Find(radar, "Hero")).max.y));
            Assert.That(Drawn(radar).bounds.min.y, Is.LessThan(Box(Find(radar, "Hero")).center.y), "the swatches");

            radar.Labels.legend = RadarLegend.Above;
            radar.rectTransform.sizeDelta = new Vector2(180, 300);
            radar.Chart.SetSeriesVisible(1, false);
            Engine.Frame();
            Assert.That(Box(Find(radar, "Hero")).max.y, Is.EqualTo(150).Within(0.01));
            Assert.That(Box(Find(radar, "With the sword")).max.y, Is.EqualTo(Box(Find(radar, "Hero")).min.y).Within(0.01));
            Assert.That(Find(radar, "With the sword").color.a, Is.LessThan(Find(radar, "Hero").color.a));
        }

        [Test]
        public void HoverGivesTheAxisAndTheSeriesWhenEitherChanges()
        {
            RadarGraphic radar = Compared();
            var heard = new List<(int, int)>();
            radar.OnHover.AddListener((axis, series) => heard.Add((axis, series)));
            Vector2 inside = radar.GetValuePoint(0, 1) - new Vector2(0, 5);
            Vector2[] path =
            {
                Box(Find(radar, "Dexterity")).center, Box(Find(radar, "With the sword")).center,
                radar.GetAxisTip(0) - new Vector2(0, 2), inside + new Vector2(1, -1), inside,
            };
            foreach (Vector2 point in path)
            {
                Assert.That(radar.Raycast(point, null));
                radar.OnPointerMove(new PointerEventData(null) { position = point });
            }

            // The pointer rests, and the series under it goes.
            radar.Chart.SetSeriesVisible(1, false);
            Engine.Frame();
            Engine.Frame();
            radar.enabled = false;
            Assert.That(heard, Is.EqualTo(new[] { (1, -1), (-1, 1), (0, -1), (0, 1), (0, 0), (-1, -1) }));
        }

        [Test]
        public void ALeftClickIsReportedAndEveryClickStillReachesAButtonBehind()
        {
            RadarGraphic radar = Compared();
            Card card = radar.canvas.gameObject.AddComponent<Card>();
            var heard = new List<(int, int)>();
            radar.OnClick.AddListener((axis, series) => heard.Add((axis, series)));
            Vector2 point = radar.GetValuePoint(0) - new Vector2(0, 3);
            radar.OnPointerClick(new PointerEventData(null) { position = point });
            radar.OnPointerClick(new PointerEventData(null) { position = point, button = PointerEventData.InputButton.Right });
            Assert.That(heard, Is.EqualTo(new[] { (0, 0) }));
            Assert.That(card.Clicks, Is.EqualTo(2));

            radar.gameObject.AddComponent<Card>();
            radar.OnPointerClick(new PointerEventData(null) { position = point });
            Assert.That(card.Clicks, Is.EqualTo(2), "a nearer handler takes it");
        }

        internal static Graphic[] Labels(RadarGraphic radar) => radar.transform.Children
            .Select(child => child.GetComponent<RadarLabelPart>()?.Graphic)
            .Where(label => label != null && label.enabled).ToArray();

        private static Text Find(RadarGraphic radar, string text) =>
            Labels(radar).Cast<Text>().Single(label => label.text == text);

        internal static Rect Box(Graphic label)
        {
            Vector2 size = label.rectTransform.rect.size * label.transform.localScale.x;
            return new Rect((Vector2)label.transform.localPosition - (size / 2), size);
        }

        private static RadarGraphic Named()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.rectTransform.sizeDelta = new Vector2(500, 300);
            radar.Chart.SetAxisNames(Stats);
            Engine.Frame();
            return radar;
        }

        private static RadarGraphic Compared()
        {
            RadarGraphic radar = Named();
            radar.Chart.SetValues(new[] { 0.5f, 0.9f, 0.3f, 0.8f, 0.55f }, 1);
            radar.Chart.GetSeries(0).name = "Hero";
            radar.Chart.GetSeries(1).name = "With the sword";
            radar.Labels.legend = RadarLegend.Below;
            Engine.Frame();
            return radar;
        }

        private sealed class Card : MonoBehaviour, IPointerClickHandler
        {
            public int Clicks { get; private set; }

            public void OnPointerClick(PointerEventData eventData) => Clicks++;
        }
    }
}
