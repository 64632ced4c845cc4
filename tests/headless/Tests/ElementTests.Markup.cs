using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.UIElements;

namespace Headless
{
    /// <summary>What UXML can set on the elements.</summary>
    public partial class ElementTests
    {
#if !UNITY_2023_2_OR_NEWER
        [Test]
        public void UxmlSetsEachElement()
        {
            var radar = (RadarElement)new RadarElement.UxmlFactory().Create(
                new Bag { ["values"] = "7, , 2.5", ["axis-names"] = "A, B, C", ["max-value"] = "10", ["legend"] = "Above" }, default);
            Assert.That(radar.Chart.GetSeries(0).values, Is.EqualTo(new[] { 7, float.NaN, 2.5f }));
            Assert.That((radar.Chart.GetAxis(2).name, radar.Chart.Style.maxValue, radar.Labels.legend),
                Is.EqualTo(("C", 10f, RadarLegend.Above)));

            var line = (LineElement)new LineElement.UxmlFactory().Create(
                new Bag { ["values"] = "4,5", ["y-range"] = "Fixed", ["y-max"] = "8" }, default);
            Assert.That((line.Series[1], line.Graph.Style.y), Is.EqualTo((new Vector2(1, 5), GraphAxis.Fixed(0, 8))));

            var map = (RegionElement)new RegionElement.UxmlFactory().Create(new Bag { ["navigable"] = "true" }, default);
            Assert.That(map.Navigable);
        }

        [Test]
        public void AnAttributeThatIsLeftOutHasTheDefaultOfANewElement()
        {
            VisualElement[] loaded =
            {
                new RadarElement.UxmlFactory().Create(new Bag(), default),
                new LineElement.UxmlFactory().Create(new Bag(), default),
                new RegionElement.UxmlFactory().Create(new Bag(), default),
            };
            foreach (VisualElement element in loaded)
            {
                object fresh = Activator.CreateInstance(element.GetType());
                var attributes = element.GetType().GetProperties().Where(each => each.IsDefined(typeof(UxmlAttributeAttribute), false));
                Assert.That(attributes.Select(each => each.GetValue(element)),
                    Is.Not.Empty.And.EqualTo(attributes.Select(each => each.GetValue(fresh))));
            }
        }
#endif

        [Test]
        public void AGreatestValueAloneFixesAGraphsRange()
        {
            var line = new LineElement { YMax = 60 };
            Assert.That((line.Graph.Style.y, line.XRange), Is.EqualTo((GraphAxis.Fixed(0, 60), AxisRange.Fit)));
        }

        [Test]
        public void LargeValuesAreFittedUntilARangeIsGiven()
        {
            var radar = new RadarElement { Values = "70, 40, 55", FitRange = false };
            Panel shown = ShowAlone(radar);
            Assert.That((radar.Chart.SharedRange.y, radar.FitRange), Is.EqualTo((80f, false)));
            radar.MaxValue = 60;
            shown.Frame();
            Assert.That(radar.Chart.SharedRange.y, Is.EqualTo(60));
        }

        [Test]
        public void ACoastsStyleGivesTheMapACoast()
        {
            var map = new RegionElement();
            map.Custom.Set("--coast-width", 3f);
            Panel shown = ShowAlone(map);
            Assert.That(map.OwnCoast);
            map.Custom.Set("--coast-width", null);
            shown.Frame();
            Assert.That(!map.OwnCoast);
        }

        // The stand-in's panel throws on triangles that UI Toolkit would not draw.
        [Test]
        public void ARaggedCoastIsDrawnWhole()
        {
            var random = new System.Random(1);
            Vector3 Shore(int at) => Quaternion.Euler(0, at, 0) * Vector3.forward * (1 + (0.05f * (float)random.NextDouble()));
            var map = new RegionElement();
            map.Layer.Map = new RegionMap(new RegionData { Points = Enumerable.Range(0, 360).Select(Shore).ToArray() });
            map.Layer.Style.borderWidth = 4;
            Assert.That(ShowAlone(map).Meshes().Single().Mesh.indexCount, Is.GreaterThan(1000));
        }

        [TestCase("1, two, 3", "\"two\"")]
        [TestCase("1, 2", "at least 3")]
        public void BadValuesAreExplainedAndChangeNothing(string values, string complaint)
        {
            var radar = new RadarElement { Values = values };
            StringAssert.Contains(complaint, Engine.TakeErrors().Single());
            Assert.That(radar.Chart.GetSeries(0).values, Is.EqualTo(new RadarChart().GetSeries(0).values));
        }

        private static Panel ShowAlone(VisualElement element)
        {
            var shown = new Panel();
            element.style.width = element.style.height = 200;
            shown.Root.Add(element);
            shown.Frame();
            return shown;
        }

#if !UNITY_2023_2_OR_NEWER
        private sealed class Bag : Dictionary<string, string>, IUxmlAttributes
        {
            public bool TryGetAttributeValue(string attributeName, out string value) => TryGetValue(attributeName, out value);
        }
#endif
    }
}
