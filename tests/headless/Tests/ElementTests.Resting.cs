using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.UIElements;

namespace Headless
{
    /// <summary>An element that nothing changes rests, and every way of changing it wakes it.</summary>
    public partial class ElementTests
    {
        private const int FramesUntilRest = 15;

        [TestCase(typeof(RadarElement))]
        [TestCase(typeof(LineElement))]
        [TestCase(typeof(RegionElement))]
        public void EveryPropertyWakesARestingElementWhichThenRestsAgain(Type kind)
        {
            string[] undrawn = { "Navigable", "MaxZoom", "ColorBy", "GroupBy", "Asset" };
            var values = new Dictionary<Type, Func<object, object>>
            {
                [typeof(float)] = old => (float)old + 0.25f,
                [typeof(int)] = old => (int)old + 1,
                [typeof(bool)] = old => !(bool)old,
                [typeof(string)] = _ => "1, 2, 3",
                [typeof(Color)] = _ => Color.red,
                [typeof(Rect)] = _ => new Rect(0, 0, 1, 1),
                [typeof(Texture)] = _ => new Texture2D(4, 4),
                [typeof(List<float>)] = _ => new List<float> { 3, 2, 1 },
            };
            foreach (PropertyInfo property in kind.GetProperties().Where(each => each.SetMethod?.IsPublic == true
                && each.DeclaringType != typeof(VisualElement) && !undrawn.Contains(each.Name)))
            {
                MeshwrightElement element = AddResting(kind);
                object old = property.GetValue(element);
                property.SetValue(element, property.PropertyType.IsEnum
                    ? Enum.GetValues(property.PropertyType).Cast<object>().First(other => !other.Equals(old))
                    : values[property.PropertyType](old));
                Assert.That(CountUpdates(element, 2), Is.EqualTo(2), property.Name);
                RunFrames(FramesUntilRest);
                Assert.That(CountUpdates(element, 10), Is.EqualTo(1), property.Name);
                element.RemoveFromHierarchy();
            }
        }

        [Test]
        public void MethodsAndStyleSheetsShowAtOnceAfterARest()
        {
            Action<RadarElement>[] changes =
            {
                radar => radar.SetValue(0, 0.1f), radar => radar.SetFillColor(Red), radar => radar.SetRadius(30),
                radar => radar.SetAxisCount(7), radar => radar.AnimateTo(new float[5], 1), radar => radar.Clear(),
                radar => radar.Custom.Set("--outline-width", 9f),
            };
            foreach (Action<RadarElement> change in changes)
            {
                var radar = (RadarElement)AddResting(typeof(RadarElement));
                change(radar);
                int repaints = radar.Drawing.Repaints;
                RunFrames(2);
                Assert.That(radar.Drawing.Repaints, Is.GreaterThan(repaints));
                radar.RemoveFromHierarchy();
            }
        }

        [Test]
        public void AStyleThatAScriptHoldsStillShowsByItself()
        {
            RadarStyle radar = Add<RadarElement>().Chart.Style;
            StrokeStyle line = Add<LineElement>().Series.Style;
            RegionStyle map = Add<RegionElement>().Layer.Style;
            RunFrames(FramesUntilRest);
            Color32[] colors = { new Color32(1, 2, 3, 255), new Color32(4, 5, 6, 255), new Color32(7, 8, 9, 255) };
            radar.outlineColor = colors[0];
            line.color = colors[1];
            map.borderColor = colors[2];
            panel.Frame();
            Assert.That(colors, Is.SubsetOf(Vertices().Select(vertex => vertex.tint).Distinct()));
        }

        [Test]
        public void ARestingElementStillFollowsItsScale()
        {
            MeshwrightElement element = AddResting(typeof(LineElement));
            (Vector2, Color32)[] before = Corners();
            panel.PixelsPerPoint = 2;
            RunFrames(10);
            Assert.That(Corners(), Is.Not.EqualTo(before));
            Assert.That(CountUpdates(element, 2), Is.EqualTo(2));
        }

        [TestCase(typeof(RadarElement))]
        [TestCase(typeof(LineElement))]
        public void ATintOnlyRecolours(Type kind)
        {
            MeshwrightElement element = AddResting(kind);
            element.Tint = new Color(0, 1, 0, 1);
            panel.Frame();
            element.Tint = Color.red;
            Assert.That(RecolorTests.Builds(element.Buffer, panel.Frame), Is.False);
            Assert.That(Vertices().Max(vertex => vertex.tint.g), Is.EqualTo(0));
        }

#if UNITY_2023_2_OR_NEWER
        [Test]
        public void ABindingIsToldWhenAMapIsZoomed()
        {
            var map = (RegionElement)AddResting(typeof(RegionElement));
            map.ZoomAt(Middle, 2);
            Assert.That(map.LastNotified, Is.EqualTo("Window"));
        }
#endif

        private MeshwrightElement AddResting(Type kind)
        {
            MeshwrightElement element = Add(kind);
            RunFrames(FramesUntilRest);
            Assert.That(CountUpdates(element, 10), Is.EqualTo(1));
            return element;
        }

        private int CountUpdates(MeshwrightElement element, int frames)
        {
            int before = element.Scheduler.Runs;
            RunFrames(frames);
            return element.Scheduler.Runs - before;
        }
    }
}
