using System;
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
    /// <summary>Graphics among uGUI's masks, layout, modifiers and events.</summary>
    public class CanvasTests
    {
        private static readonly Vector3 FarAway = new Vector3(5000, 0, 0);

        [Test]
        public void ACulledGraphicWithASpriteIsIdle()
        {
            RegionGraphic map = InScrollView<RegionGraphic>(FarAway);
            map.Sprite = new Sprite { texture = new Texture2D(4, 4) };
            Engine.Frame();
            int layouts = 0;
            map.RegisterDirtyLayoutCallback(() => layouts++);
            Engine.Frame();
            Engine.Frame();
            Assert.That((map.canvasRenderer.cull, layouts), Is.EqualTo((true, 0)));
            map.transform.localPosition = Vector3.zero;
            Assert.That(Drawn(map).vertexCount > 0 && map.canvasRenderer.Texture == map.Sprite.texture);
        }

        [Test]
        public void AGraphicThatIsDisabledWhileCulledBuildsAndDrawsNothing()
        {
            Quads graphic = InScrollView<Quads>(Vector3.zero);
            graphic.Count = 20_000;
            Assert.That(AllDrawn(graphic).Length, Is.EqualTo(2));
            graphic.transform.localPosition = FarAway;
            Engine.Frame();
            graphic.SetDirty();
            graphic.enabled = false;
            Assert.That((AllDrawn(graphic).Length, graphic.Builds), Is.EqualTo((0, 1)));
            graphic.transform.localPosition = Vector3.zero;
            graphic.enabled = true;
            Assert.That(AllDrawn(graphic).Sum(Area), Is.EqualTo(20_000).Within(1));
        }

        [Test]
        public void ALineIsCulledByWhereItsMeshReaches()
        {
            LineGraphic line = InScrollView<LineGraphic>(FarAway);
            var changes = new List<bool>();
            line.onCullStateChanged.AddListener(changes.Add);
            line.Relative = false;
            line.Style.feather = 0;
            foreach (float reach in new[] { -10f, -20, -5000, -5010, -30 })
            {
                line.SetPoints(new[] { Vector2.zero, new Vector2(reach, 0) });
                Engine.Frame();
                Assert.That(line.canvasRenderer.cull || line.canvasRenderer.Mesh.bounds.min.x == reach);
                Assert.That(line.canvasRenderer.cull, Is.EqualTo(reach > -5000), $"a line to {reach}");
            }

            Assert.That(changes, Is.EqualTo(new[] { true, false, true }));
        }

        [Test]
        public void AShadowLiesUnderEveryPage()
        {
            Quads graphic = Add<Quads>();
            graphic.Count = 12_000;
            graphic.gameObject.AddComponent<Shadow>();
            bool[] isShadow = Corners(graphic, mesh => mesh.colors32).Select(color => color.r == 0).ToArray();
            Assert.That(isShadow.Length, Is.EqualTo(2 * 6 * 12_000));
            Assert.That(Array.LastIndexOf(isShadow, true) + 1, Is.EqualTo(Array.IndexOf(isShadow, false)));
        }

        [Test]
        public void TwoOutlinesFit()
        {
            Quads graphic = Add<Quads>();
            graphic.Count = 500;
            graphic.gameObject.AddComponent<Outline>();
            graphic.gameObject.AddComponent<Outline>();
            Assert.That(AllDrawn(graphic).Sum(Area), Is.EqualTo(25 * 500).Within(1));
        }

        [Test]
        public void PagesKeepTheOrderOfTrianglesAndTheirIndices()
        {
            Quads graphic = Add<Quads>();
            foreach (int count in new[] { 16_249, 16_250, 40_000, 3, 0 })
            {
                graphic.Count = count;
                graphic.SetDirty();
                Vector3[] corners = Corners(graphic, mesh => mesh.vertices);
                MeshBuffer buffer = graphic.Output.Buffer;
                Vector3[] positions = buffer.Positions.ToArray();
                Assert.That(corners.SequenceEqual(Enumerable.Range(0, 6 * count).Select(i => positions[buffer.GetIndex(i)])));
                Mesh[] pages = AllDrawn(graphic);
                Assert.That(pages.Length, Is.EqualTo(Math.Max((count + 16_248) / 16_249, 1)));
                int uploads = pages.Sum(page => page.IndexUploads);
                graphic.SetDirty();
                Assert.That(AllDrawn(graphic).Sum(page => page.IndexUploads), Is.EqualTo(uploads));
            }
        }

        [Test]
        public void OnePolygonTooLargeForAPageIsDrawnWholeAndRecoloured()
        {
            const int Points = 70_000;
            Disc graphic = Add<Disc>();
            graphic.Ring = Enumerable.Range(0, Points).Select(i => 2 * Math.PI * i / Points)
                .Select(angle => new Vector3((float)Math.Sin(angle), 0, (float)Math.Cos(angle)) * 1000).ToArray();
            Assert.That(AllDrawn(graphic).Sum(Area), Is.EqualTo(Math.PI * 1e6).Within(0.01).Percent);
            graphic.color = Color.red;
            Mesh[] pages = AllDrawn(graphic);
            Assert.That(pages.Length > 1 && pages.All(page => page.VertexUploads == 1));
            Assert.That(pages.SelectMany(page => page.colors32).All(color => color.r == 255 && color.g == 0));
        }

        [Test]
        public void RecolouringARegionUploadsOnlyTheColoursOfItsPage()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.rectTransform.sizeDelta = Vector2.one * 4000;
            map.Layer.Map = ManyRegions(100);
            Mesh[] pages = AllDrawn(map);
            map.Layer.SetColor(0, new Color32(1, 2, 3, 255));
            Engine.Frame();
            Assert.That(pages.Length > 2 && pages.All(page => page.VertexUploads == 1));
            Assert.That(pages.Count(page => page.ColorUploads > 1), Is.InRange(1, 2));
            Assert.That(pages.Any(page => page.colors32.Contains(new Color32(1, 2, 3, 255))));
        }

        [Test]
        public void AFadeOnlyRecoloursAMapAndMatchesARebuild()
        {
            RegionGraphic map = Add<RegionGraphic>();
            Mesh mesh = Drawn(map);
            Color32[] opaque = mesh.colors32;
            map.color = new Color(1, 1, 1, 0.5f);
            map.Layer.Style.borderColor = new Color32(9, 9, 9, 255);
            Color32[] faded = Drawn(map).colors32;
            Assert.That(mesh.VertexUploads == 1 && !faded.SequenceEqual(opaque));
            map.SetDirty();
            Assert.That(Drawn(map).colors32, Is.EqualTo(faded));
        }

        [Test]
        public void ANewRadiusIsLaidOut()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.gameObject.AddComponent<ContentSizeFitter>().horizontalFit = ContentSizeFitter.FitMode.PreferredSize;
            Engine.Frame();
            radar.SetRadius(70);
            Canvas.ForceUpdateCanvases();
            Assert.That(radar.rectTransform.rect.width, Is.EqualTo(140));
            radar.Chart.Style.radius = 30;
            Engine.Frame();
            Assert.That(radar.rectTransform.rect.width, Is.EqualTo(60));
        }

        [Test]
        public void AHandlerThatThrowsIsLoggedAndTheGraphicIsDrawn()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.Rebuilt += () => throw new InvalidOperationException("a user's fault");
            Assert.That(Drawn(radar).vertexCount > 0 && radar.canvasRenderer.Material != null);
            StringAssert.Contains("a user's fault", Engine.TakeErrors().Single());
        }

        [Test]
        public void WithNoSpriteTheMaterialsTextureIsDrawn()
        {
            LineGraphic line = Add<LineGraphic>();
            line.material = new Material(line.material) { mainTexture = new Texture2D(4, 4) };
            Engine.Frame();
            Assert.That(line.canvasRenderer.Texture == line.material.mainTexture);
        }

        [Test]
        public void AnAnimatorCanKeyTheSprite()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.Sprite = new Sprite { texture = new Texture2D(4, 4) };
            Engine.Animate(radar);
            Mesh mesh = Drawn(radar);
            Engine.Animate(radar);
            Assert.That(Drawn(radar).VertexUploads, Is.EqualTo(1));
            typeof(MeshwrightGraphic).GetField("sprite", Serializer.Declared)
                .SetValue(radar, new Sprite { texture = radar.Sprite.texture, UVs = new Vector4(0, 0, 0.25f, 0.25f) });
            Engine.Animate(radar);
            Engine.Frame();
            Assert.That(mesh.uv.Max(uv => uv.x), Is.LessThan(0.3));
        }

        [Test]
        public void AMapShowsOnlyItsSpriteOfAnAtlas()
        {
            RegionGraphic map = Add<RegionGraphic>();
            Vector2[] whole = Drawn(map).uv;
            map.Sprite = new Sprite { texture = new Texture2D(4, 4), UVs = new Vector4(0.5f, 0, 1, 0.25f) };
            Assert.That(Drawn(map).uv, Is.EqualTo(whole.Select(uv => new Vector2(0.5f + (uv.x / 2), uv.y / 4))));
        }

        [Test]
        public void OnlyTheLeftButtonClicksARegion()
        {
            RegionGraphic map = Add<RegionGraphic>();
            int clicks = 0;
            map.OnClick.AddListener(_ => clicks++);
            Engine.Frame();
            foreach (PointerEventData.InputButton button in Enum.GetValues(typeof(PointerEventData.InputButton)))
            {
                map.OnPointerClick(new PointerEventData(null) { position = map.Measure(0).Label, button = button });
            }

            Assert.That(clicks, Is.EqualTo(1));
        }

        private static T InScrollView<T>(Vector3 position)
            where T : Graphic
        {
            T graphic = Add<T>();
            Transform view = new GameObject("Viewport", typeof(RectMask2D)).transform;
            view.SetParent(graphic.transform.parent, false);
            graphic.transform.SetParent(view, false);
            graphic.transform.localPosition = position;
            return graphic;
        }

        /// <summary>An attribute of each corner of each triangle, in the order in which they are drawn.</summary>
        private static T[] Corners<T>(Component graphic, Func<Mesh, T[]> attribute) =>
            AllDrawn(graphic).SelectMany(page =>
            {
                T[] values = attribute(page);
                return page.GetIndices(0).Select(index => values[index]);
            }).ToArray();

        /// <summary>White unit squares of four vertices each, in rows of 100.</summary>
        internal sealed class Quads : MeshwrightGraphic
        {
            private readonly StrokeStyle style =
                new StrokeStyle { width = 1, feather = 0, color = new Color32(255, 255, 255, 255) };

            private readonly Vector2[] ends = new Vector2[2];

            public int Count { get; set; }

            public int Builds { get; private set; }

            protected override Vector2 PreferredSize => Vector2.one;

            protected override bool CanOverflow => false;

            protected override void Build(MeshBuffer buffer)
            {
                Builds++;
                for (int i = 0; i < Count; i++)
                {
                    ends[0] = new Vector2(i % 100, i / 100);
                    ends[1] = ends[0] + new Vector2(1, 0);
                    buffer.AddStroke(ends, style);
                }
            }
        }

        /// <summary>One filled ring, whose triangles join vertices that are far apart in the buffer.</summary>
        private sealed class Disc : MeshwrightGraphic
        {
            private readonly RegionStyle style = new RegionStyle { borderWidth = 0 };
            private readonly RegionRange[] ranges = new RegionRange[1];

            public Vector3[] Ring { get; set; }

            protected override Vector2 PreferredSize => Vector2.one;

            private RegionData Data =>
                new RegionData { Points = Ring, RingOffsets = new[] { 0, Ring.Length }, OnCanvas = true };

            protected override void Build(MeshBuffer buffer) => buffer.AddRegions(Data, style, ranges);

            protected override bool TryRecolor()
            {
                Output.Buffer.RecolorRegion(Data, style, ranges[0], color);
                return true;
            }
        }
    }
}
