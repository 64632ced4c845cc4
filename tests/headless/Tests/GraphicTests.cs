using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class GraphicTests
    {
        [Test]
        public void AChartFitsItsRectAndHonoursPivotColourAndSprite()
        {
            RadarGraphic radar = Diamond(feather: 0);
            (radar.rectTransform.sizeDelta, radar.rectTransform.pivot, radar.color) =
                (new Vector2(300, 100), Vector2.zero, new Color(1, 0, 1, 0.5f));
            radar.Sprite = new Sprite { texture = new Texture2D(4, 4), UVs = new Vector4(0.5f, 0, 1, 0.25f) };
            Mesh mesh = Drawn(radar);
            Assert.That((mesh.bounds.center, mesh.bounds.size),
                Is.EqualTo((new Vector3(150, 50, 0), new Vector3(100, 100, 0))));
            Assert.That((mesh.colors32[0], mesh.uv[0]),
                Is.EqualTo((new Color32(0x3d, 0, 0xff, 0x80), new Vector2(0.75f, 0.25f))));
            radar.Sprite.texture = new Texture2D(8, 8);
            radar.SetRadius(70);
            Assert.That((Drawn(radar).bounds.max.y, radar.preferredWidth, radar.canvasRenderer.Texture),
                Is.EqualTo((70f, 140f, (Texture)radar.Sprite.texture)));
        }

        [Test]
        public void TheFeatherIsOnePixelAtAnyScale()
        {
            RadarGraphic radar = Diamond(feather: 1);
            double Fringe() => (Drawn(radar).bounds.max.y - 100) * System.Math.Sqrt(2);
            Assert.That(Fringe(), Is.EqualTo(1).Within(1e-4));
            radar.canvas.scaleFactor = 2;
            Assert.That(Fringe(), Is.EqualTo(0.5).Within(1e-4));
            radar.transform.localScale = Vector3.zero;
            Assert.That(Fringe(), Is.EqualTo(0.5).Within(1e-4));
            radar.transform.localScale = Vector3.one * 2;
            Assert.That(Fringe(), Is.EqualTo(0.25).Within(1e-4));
            (radar.canvas.renderMode, radar.canvas.worldCamera) = (RenderMode.WorldSpace, Add<Camera>());
            radar.canvas.transform.position = new Vector3(0, 0, 2000);
            Assert.That(Fringe(), Is.EqualTo(0.5).Within(1e-4));
        }

        [Test]
        public void AnimationRunsWhilePausedAndEndsWhenDisabled()
        {
            RadarGraphic radar = Diamond(feather: 0);
            Time.timeScale = 0;
            radar.AnimateTo(new[] { 0.5f, 1, 1, 1 }, 1);
            for (int frame = 0; frame < 16; frame++)
            {
                Engine.Frame(1f / 32);
            }

            Assert.That(radar.canvasRenderer.Mesh.bounds.max.y, Is.EqualTo(75));
            radar.AnimateTo(new[] { 0.25f, 1, 1, 1 }, 1);
            Assert.That(radar.GetValuePoint(0).y, Is.EqualTo(75), "a new target starts from where the chart is");
            radar.enabled = false;
            radar.enabled = true;
            Assert.That((Drawn(radar).bounds.max.y, radar.IsAnimating), Is.EqualTo((25f, false)));
        }

        [Test]
        public void LabelsFollowTheirAxesAndClicksLandOnlyInside()
        {
            RadarGraphic radar = Diamond(feather: 0);
            Transform label = new GameObject("Label").transform;
            radar.Chart.SetLabel(1, label);
            radar.Chart.SetValues(new[] { 0.2f, 0.2f, 0.2f, 0.2f }, 1);
            radar.SetStartAngle(90);
            Engine.Frame();
            radar.transform.position = new Vector3(500, 0, 0);
            Engine.Frame();
            Assert.That(label.position == new Vector3(500, -115, 0));
            Assert.That(new[] { 5, 45, 55 }.Select(at => radar.Pick(new Vector2(500 + at, at), null).Series),
                Is.EqualTo(new[] { 1, 0, -1 }));
            Assert.That(radar.Raycast(new Vector2(545, 45), null) && !radar.Raycast(new Vector2(555, 55), null));
        }

        [Test]
        public void MeshModifiersApplyWhileEnabled()
        {
            RadarGraphic radar = Diamond(feather: 0);
            Shadow shadow = radar.gameObject.AddComponent<Shadow>();
            Assert.That(Area(Drawn(radar)), Is.EqualTo(40000).Within(0.1));
            shadow.enabled = false;
            Assert.That(Area(Drawn(radar)), Is.EqualTo(20000).Within(0.1));
        }

        [TestCase(false)]
        [TestCase(true)]
        public void ALargeMapSpreadsOverRenderersThatShareItsMasks(bool hasOutline)
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.canvas.gameObject.AddComponent<Image>().gameObject.AddComponent<Mask>();
            map.rectTransform.sizeDelta = Vector2.one * 1490;
            map.Layer.Map = ManyRegions(50);
            if (hasOutline)
            {
                map.gameObject.AddComponent<Outline>();
            }

            // Each octagon is its fill, and a line whose feathers reach 1 to either side.
            double apothem = 10 * System.Math.Cos(System.Math.PI / 8);
            double perimeter = 16 * apothem * System.Math.Tan(System.Math.PI / 8);
            double each = perimeter * ((apothem / 2) + 2);
            Assert.That(AllDrawn(map).Sum(Area), Is.EqualTo(2500 * each * (hasOutline ? 5 : 1)).Within(0.01).Percent);
            map.SetClipRect(new Rect(0, 0, 9, 9), true);
            map.Cull(default, false);
            CanvasRenderer[] pages =
                map.transform.Children.Select(child => child.GetComponent<CanvasRenderer>()).ToArray();
            Assert.That(pages.Length > 0 && map.materialForRendering != map.material
                && pages.All(page => page.Material == map.materialForRendering && page.cull && page.Clip?.width == 9));
            map.Cull(new Rect(0, 0, 9, 9), true);
            map.Layer.Map = Squares();
            Assert.That(AllDrawn(map).Length, Is.EqualTo(1));
        }

        [Test]
        public void AMapReportsHoverAndClickAndRecolours()
        {
            RegionGraphic map = Add<RegionGraphic>();
            var (hovers, clicks) = (new List<int>(), new List<int>());
            map.Layer.Map = Squares();
            map.OnHover.AddListener(hovers.Add);
            map.OnClick.AddListener(clicks.Add);
            Vector3[] vertices = Drawn(map).vertices;
            foreach (PointerEventData pointer in new[] { (-50, 0), (-40, 0), (50, 0), (50, 80) }.Select(
                at => new PointerEventData(null) { position = new Vector2(at.Item1, at.Item2) }))
            {
                map.OnPointerMove(pointer);
                map.OnPointerClick(pointer);
            }

            Assert.That(new[] { hovers, clicks }, Is.EqualTo(new[] { new[] { 0, 1, -1 }, new[] { 0, 0, 1 } }));
            map.Layer.SetColor(1, Color.red);
            Assert.That(Drawn(map).colors32.Contains(Color.red) && Drawn(map).vertices.SequenceEqual(vertices));
            Assert.That((map.Measure(1).Label, map.MapToLocal(new Vector3(4, 0, 2))),
                Is.EqualTo((new Vector3(50, 0, 0), new Vector2(100, 50))));
        }

        [Test]
        public void ALineIsPlacedInItsRectOrFromItsPivot()
        {
            LineGraphic line = Add<LineGraphic>();
            line.Style.feather = 0;
            line.SetPoints(new[] { new Vector2(0, 0.5f), new Vector2(1, 0.5f) });
            Assert.That(Area(Drawn(line)), Is.EqualTo(800));
            (line.Relative, line.Width) = (false, 3);
            Assert.That(Area(Drawn(line)), Is.EqualTo(3));
        }

        private static RadarGraphic Diamond(float feather)
        {
            RadarGraphic radar = Add<RadarGraphic>();
            (radar.Chart.Style.grid, radar.Chart.Style.feather) = (RadarGrid.None, feather);
            radar.SetValues(Ones(4));
            return radar;
        }
    }
}
