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

        [TestCase("1, two, 3", "\"two\"")]
        [TestCase("1, 2", "at least 3")]
        public void BadValuesAreExplainedAndChangeNothing(string values, string complaint)
        {
            var radar = new RadarElement { Values = values };
            StringAssert.Contains(complaint, Engine.TakeErrors().Single());
            Assert.That(radar.Chart.GetSeries(0).values, Is.EqualTo(new RadarChart().GetSeries(0).values));
        }

#if !UNITY_2023_2_OR_NEWER
        private sealed class Bag : Dictionary<string, string>, IUxmlAttributes
        {
            public bool TryGetAttributeValue(string attributeName, out string value) => TryGetValue(attributeName, out value);
        }
#endif
    }
}
