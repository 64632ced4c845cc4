using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.UI;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class RadarComponentTests
    {
        [TestCase(typeof(RadarMesh))]
        [TestCase(typeof(RadarGraphic))]
        public void ALoadingFrameDoesNotSwallowAnAnimation(Type type)
        {
            var radar = (IRadar)Add(type);
            radar.SetValues(new List<float> { 0.2f, 0.2f, 0.2f });
            radar.AnimateTo(new List<float> { 1, 1, 1 }, 0.4f);
            Engine.Frame(3);
            Assert.That(radar.IsAnimating);
            Assert.That(radar.GetValuePoint(0).y / radar.GetAxisTip(0).y, Is.InRange(0.21, 0.3));
        }

        [TestCase(typeof(RadarMesh))]
        [TestCase(typeof(RadarGraphic))]
        public void AnAxisThatTheInspectorAddsHasTheDefaults(Type type)
        {
            Component component = Add(type);
            RadarChart chart = ((IRadar)component).Chart;
            Engine.Frame();
            chart.Axes.Add(new RadarAxis { maxValue = 0, color = default });
            Engine.Validate(component);
            Assert.That(chart.GetAxis(0).maxValue, Is.EqualTo(1));
            Assert.That(chart.GetAxis(0).color, Is.EqualTo(chart.Style.fillColor));

            chart.GetAxis(0).maxValue = 0;
            chart.GetAxis(0).color = default;
            Engine.Validate(component);
            Assert.That(chart.GetAxis(0).color.a, Is.EqualTo(0), "zeros that the user typed stay");
        }

        [Test]
        public void ASceneChartsEdgeFadesOverOnePixelAtAnyDistance()
        {
            RadarMesh radar = Add<RadarMesh>();
            radar.Chart.Style.grid = RadarGrid.None;
            radar.SetValues(Ones(4));
            radar.Viewer = Add<Camera>();
            foreach (float distance in new[] { 2f, 12f })
            {
                // The stand-in's camera sees 1,000 pixels across one unit at a distance of one.
                radar.Viewer.transform.position = new Vector3(0, 0, -distance);
                Mesh mesh = Drawn(radar);
                float Reach(Func<Color32, bool> counts) => mesh.vertices.Where((_, i) => counts(mesh.colors32[i]))
                    .Max(point => (point.x + point.y) / MathF.Sqrt(2));
                float fade = Reach(color => color.a == 0) - Reach(color => color.a == 255);
                Assert.That(fade * 1000 / distance, Is.EqualTo(1).Within(0.02));
            }

            int uploads = Drawn(radar).VertexUploads;
            radar.Viewer.transform.position = new Vector3(0, 0, -13);
            Assert.That(Drawn(radar).VertexUploads, Is.EqualTo(uploads), "a small move rebuilds nothing");
            radar.SmoothEdges = false;
            Assert.That(Drawn(radar).colors32.All(color => color.a > 0));
        }

        [Test]
        public void ASliderDrivesOneAxis()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            float untouched = radar.Chart.GetValue(0);
            Slider slider = Add<Slider>();
            slider.value = 0.25f;
            RadarAxisBinding binding = slider.gameObject.AddComponent<RadarAxisBinding>();
            binding.Radar = radar.gameObject;
            binding.Axis = 2;
            Engine.Frame();
            Assert.That(radar.Chart.GetValue(2), Is.EqualTo(0.25f));
            slider.value = 0.75f;
            Assert.That(radar.Chart.GetValue(2), Is.EqualTo(0.75f));

            binding.enabled = false;
            slider.value = 1;
            Assert.That(radar.Chart.GetValue(2), Is.EqualTo(0.75f));
            Assert.That(radar.Chart.GetValue(0), Is.EqualTo(untouched));
        }

        [Test]
        public void AnUntouchedSliderTakesItsAxissValueAndFollowsIt()
        {
            RadarMesh radar = Add<RadarMesh>();
            radar.SetMaxValue(20);
            radar.SetValues(new float[] { 15, 8, 4 });
            Slider slider = Add<Slider>();
            slider.gameObject.AddComponent<RadarAxisBinding>().Radar = radar.gameObject;
            Engine.Frame();
            Assert.That((radar.Chart.GetValue(0), slider.value), Is.EqualTo((15f, 0.75f)));
            radar.SetValue(0, 30);
            Engine.Frame();
            Assert.That((radar.Chart.GetValue(0), slider.value), Is.EqualTo((30f, 1f)));
        }

        [TestCase(1f, SliderMapping.Automatic, 10f)]
        [TestCase(100f, SliderMapping.Automatic, 10f)]
        [TestCase(20f, SliderMapping.Automatic, 10f)]
        [TestCase(8f, SliderMapping.Automatic, 4f)]
        [TestCase(8f, SliderMapping.Fraction, 10f)]
        [TestCase(30f, SliderMapping.Value, 15f)]
        public void ASliderAtItsMiddleDrivesAnAxisOfTwenty(float sliderMax, SliderMapping mapping, float expected)
        {
            RadarMesh radar = Add<RadarMesh>();
            radar.SetMaxValue(20);
            Slider slider = Add<Slider>();
            slider.maxValue = sliderMax;
            RadarAxisBinding binding = slider.gameObject.AddComponent<RadarAxisBinding>();
            binding.Radar = radar.gameObject;
            binding.Mapping = mapping;
            slider.value = sliderMax / 2;
            Assert.That(radar.Chart.GetValue(0), Is.EqualTo(expected));
        }

        [Test]
        public void AnyEventCanDriveABindingUnderItsChart()
        {
            RadarAxisBinding binding = Add<RadarAxisBinding>();
            binding.SetValue(1);
            StringAssert.Contains("set Radar", Engine.TakeErrors().Single());

            RadarMesh radar = Add<RadarMesh>();
            radar.SetRange(10, 30);
            binding.transform.SetParent(radar.transform, false);
            binding.SetFraction(0.25f);
            Assert.That(radar.Chart.GetValue(0), Is.EqualTo(15));
        }

        [Test]
        public void AnEventsInspectorListsWhatTheManualSays()
        {
            string[] ofBinding = { "SetValue", "SetFraction" };
            string[] ofChart = { "SetAxisCount", "SetMaxValue", "SetStartAngle", "SetRadius" };
            Assert.That(ofBinding, Is.SubsetOf(EventMenu.Dynamic(typeof(RadarAxisBinding), typeof(float))));
            Assert.That(ofChart, Is.SubsetOf(EventMenu.Static(typeof(RadarMesh))));
            Assert.That(ofChart, Is.SubsetOf(EventMenu.Static(typeof(RadarGraphic))));
        }
    }
}
