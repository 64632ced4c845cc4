using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.EventSystems;
using static Headless.LifeCycleTests;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public partial class MapTests
    {
        private static readonly Color32 Red = new Color32(255, 0, 0, 255);

        [Test]
        public void ARegionKnowsItsNeighboursAndAskingMakesNoGarbage()
        {
            using var topology = new MapTopology(Cells(3).Data);
            var neighbors = new List<RegionNeighbor>(8);

            // A thread's first call makes its context.
            topology.GetNeighbors(0, neighbors);
            Assert.That(Garbage(() => topology.GetNeighbors(4, neighbors)), Is.EqualTo(0));
            Assert.That(neighbors.Select(neighbor => (neighbor.Region, neighbor.Length)),
                Is.EqualTo(new[] { (1, 1f), (3, 1f), (5, 1f), (7, 1f) }));
            Assert.That(topology.HasCoast(0) && !topology.HasCoast(4) && topology.GetBorderLength(0, 4) == 0);
            Assert.Throws<ArgumentOutOfRangeException>(() => topology.GetNeighbors(-1, neighbors));
            Assert.Throws<ArgumentException>(() => topology.Merge(new int[2], 1));
        }

        [Test]
        public void APropertyMakesOwnersWithNamesColoursAreasAndOutlines()
        {
            RegionGraphic map = Add<RegionGraphic>();
            RegionLayer layer = map.Layer;
            layer.Map = Realms();
            layer.GroupBy("realm");
            Assert.That(new[] { 0, 1, 2 }.Select(layer.GetOwner), Is.EqualTo(new[] { 0, 0, 1 }));
            Assert.That(layer.GetOwnerName(1) == "b" && layer.FindOwner("a") == 0 && layer.OwnerCount == 2);
            Assert.That(layer.GetColor(1), Is.EqualTo(layer.GetOwnerColor(0)).And.Not.EqualTo(layer.GetColor(2)));
            Assert.That(map.MeasureOwner(0).Area, Is.EqualTo(2 * map.Measure(0).Area).Within(0.01));
            Assert.That(layer.GetOutline(0).Data.Points.Length, Is.EqualTo(6));
            StringAssert.Contains("Realm", Assert.Throws<MeshwrightException>(() => layer.GroupBy("Realm")).Message);

            layer.SetOwner(1, 1);
            layer.SetOwnerColor(1, Red);
            Transform canvas = Serializer.Reopen(map.canvas.gameObject).transform;
            RegionLayer reopened = canvas.GetChild(0).GetComponent<RegionGraphic>().Layer;
            Assert.That(reopened.GetOwner(1) == 1 && reopened.GetColor(1).Equals(Red));
        }

        [Test]
        public void ANumericPropertyColoursThroughAGradient()
        {
            RegionLayer layer = Add<RegionMesh>().Layer;
            layer.Map = Realms();
            layer.GroupBy("realm");
            var keys = new[] { new GradientColorKey(Color.red, 0), new GradientColorKey(Color.white, 1) };
            layer.ColorBy("people", new Gradient { colorKeys = keys });
            Assert.That(new[] { 0, 1, 2 }.Select(layer.GetColor),
                Is.EqualTo(new[] { Red, new Color32(0xb0, 0xb0, 0xb0, 0xff), (Color32)Color.white }));
        }

        [Test]
        public void AFarOutlierDoesNotTakeTheWholeGradient()
        {
            RegionLayer layer = Add<RegionGraphic>().Layer;
            int[] people = { 0, 10, 20, 30, 100000 };
            layer.Map = RegionMap.Read(Collection(people.Select((count, at) => Square(at, $@"""people"": {count}")).ToArray()));
            var keys = new[] { new GradientColorKey(Color.red, 0), new GradientColorKey(Color.white, 1) };
            layer.ColorBy("people", new Gradient { colorKeys = keys });
            Assert.That(layer.ColorRange, Is.EqualTo((0.0, 90.0)));
            Assert.That(new[] { 0, 3, 4 }.Select(region => (int)layer.GetColor(region).g), Is.EqualTo(new[] { 0, 85, 255 }).Within(1));

            layer.ColorBy("people", null, new Vector2(0, 100000));
            Assert.That(layer.GetColor(3), Is.EqualTo(Red));
        }

        [TestCase(true, 1)]
        [TestCase(false, 0)]
        public void ANewMeshHasBordersAndOneFromVersionOneHasNone(bool isNew, float pixels)
        {
            RegionMesh map = Add<RegionMesh>();
            Assert.That(map.BorderPixels, Is.EqualTo(1));

            // Loading what 0.1.0 saved sets none of the new fields.
            ISerializationCallbackReceiver saved = map;
            if (isNew)
            {
                saved.OnBeforeSerialize();
            }

            saved.OnAfterDeserialize();
            map.Layer.Map = Cells(2);
            Engine.Frame();
            Assert.That(map.BorderPixels, Is.EqualTo(pixels));
            Assert.That(map.Meshes.Count, Is.EqualTo(isNew ? 2 : 1));
        }

        [TestCase(6)]
        [TestCase(70)]
        public void AfterRandomConquestsAGraphicShowsWhatARebuildWould(int side)
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.rectTransform.sizeDelta = Vector2.one * 1000;
            map.Layer.Map = Cells(side);
            var random = new System.Random(side);
            for (int move = 0; move < 12; move++)
            {
                map.Layer.SetOwner(random.Next(side * side), random.Next(3));
                map.Layer.Select(random.Next(side * side));
                Engine.Frame();
            }

            long amended = VisibleTriangles(AllDrawn(map));
            map.SetDirty();
            Assert.That(amended, Is.EqualTo(VisibleTriangles(AllDrawn(map))));
        }

        [Test]
        public void AConquestUploadsOnlyColoursAndTheLastPage()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.rectTransform.sizeDelta = Vector2.one * 1000;
            map.Layer.Map = Cells(70);
            int move = 0;
            void Conquer()
            {
                map.Layer.SetOwner(100, move++ % 2 == 0 ? 0 : RegionLayer.NoOwner);
                Engine.Frame();
            }

            Engine.Frame();
            Enumerable.Range(0, 4).ToList().ForEach(_ => Conquer());
            Mesh[] pages = AllDrawn(map);
            int uploads = pages[0].VertexUploads;
            Conquer();
            Assert.That(pages.Length > 1 && pages[0].VertexUploads == uploads);
        }

        [Test]
        public void ASelectionLeavesAloneThePagesThatItDoesNotTouch()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.rectTransform.sizeDelta = Vector2.one * 1000;
            map.Layer.Map = Cells(70);
            Engine.Frame();

            // The first border to be appended makes the buffer grow.
            map.Layer.Select((70 * 70) - 3);
            Engine.Frame();
            int shown = map.canvasRenderer.MeshesSet;
            map.Layer.Select((70 * 70) - 1);
            long amended = VisibleTriangles(AllDrawn(map));
            Assert.That(map.canvasRenderer.MeshesSet, Is.EqualTo(shown));
            map.SetDirty();
            Assert.That(amended, Is.EqualTo(VisibleTriangles(AllDrawn(map))));
        }

        [Test]
        public void AnAssetWithSavedTopologyDrawsTheSameWhateverTheSettings()
        {
            RegionAsset asset = ScriptableObject.CreateInstance<RegionAsset>();
            asset.Map = Cells(6);
            asset.KeepTopology(RegionAsset.FindTopology(asset.Map));
            Assert.That(asset.SavedTopology.Length, Is.GreaterThan(0));
            RegionGraphic loaded = Add<RegionGraphic>();
            loaded.Layer.Asset = asset;
            RegionGraphic fresh = Add<RegionGraphic>();
            fresh.Layer.Map = Cells(6);
            foreach (float snap in new[] { 0, 0.1f })
            {
                loaded.Layer.Snap = fresh.Layer.Snap = snap;
                Assert.That(Drawn(loaded).vertices, Is.EqualTo(Drawn(fresh).vertices));
                Assert.That(Drawn(loaded).colors32, Is.EqualTo(Drawn(fresh).colors32));
            }
        }

        [Test]
        public void AWindowClipsDrawingAndPicking()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Cells(10);
            map.Window = new Rect(4, 4, 2, 2);
            Assert.That(Drawn(map).bounds.size, Is.EqualTo(new Vector3(200, 200, 0)));
            Assert.That(new[] { 50, 150 }.Select(x => map.Pick(new Vector2(x, 50), null)), Is.EqualTo(new[] { 55, -1 }));
        }

        [Test]
        public void TheNavigatorZoomsAboutThePointerAndKeepsTheMapInView()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Cells(10);
            MapNavigator navigator = map.gameObject.AddComponent<MapNavigator>();
            navigator.zoomStep = 2;
            var pointer = new PointerEventData(null) { position = new Vector2(40, 0), scrollDelta = new Vector2(0, 120) };
            navigator.OnScroll(pointer);
            Assert.That(map.Zoom, Is.EqualTo(2).Within(1e-5));
            Assert.That(map.LocalToMap(pointer.position).x, Is.EqualTo(7).Within(1e-5));

            pointer.delta = new Vector2(40, 9000);
            pointer.eligibleForClick = true;
            navigator.OnDrag(pointer);
            Assert.That(Vector2.Distance(map.Window.min, new Vector2(2.5f, 0)) < 1e-4 && !pointer.eligibleForClick);
            map.ZoomAt(Vector2.zero, 0.01f);
            Assert.That(map.Zoom, Is.EqualTo(1).Within(1e-5));

            void Wander()
            {
                map.ZoomAt(Vector2.one, 3);
                Engine.Frame();
                map.Pan(Vector2.one);
                Engine.Frame();
                map.ZoomAt(Vector2.one, 1 / 3f);
                Engine.Frame();
            }

            Wander();
            Assert.That(Garbage(Wander), Is.EqualTo(0));
        }

        [Test]
        public void ZoomingKeepsThePlaceUnderThePointerInARectangleWiderThanTheMap()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.rectTransform.sizeDelta = new Vector2(600, 200);
            map.Layer.Map = ManyRegions(4);
            var pointer = new Vector2(80, 30);
            Vector3 place = map.LocalToMap(pointer);
            for (int notch = 0; notch < 8; notch++)
            {
                map.ZoomAt(pointer, 1.25f);
                map.Pan(Vector2.zero);
                Assert.That(Vector2.Distance(map.MapToLocal(place), pointer), Is.LessThan(0.01));
            }

            map.ZoomAt(new Vector2(-250, 0), 0.001f);
            Assert.That(Vector2.Distance(map.MapToLocal(place), pointer), Is.LessThan(0.01), "centred again");
            map.ZoomAt(new Vector2(290, 0), 50);
            Assert.That(map.LocalToMap(new Vector2(100, 0)).x, Is.EqualTo(10).Within(1e-3), "the map's edge stays in view");
        }

        [Test]
        public void ANewMeshHasBordersInPixelsThatFollowOwnersWithoutItsFills()
        {
            RegionMesh regions = Add<RegionMesh>();
            MeshCollider collider = regions.gameObject.AddComponent<MeshCollider>();
            regions.Layer.MapStyle.ownerBorder.color = Red;
            Mesh fills = Drawn(regions);
            GameObject borders = regions.transform.GetChild(0).gameObject;
            Assert.That(borders.GetComponent<MeshRenderer>().sharedMaterial.name, Is.EqualTo("Borders"));
            Assert.That(!borders.TryGetComponent(out MeshCollider _) && !regions.Meshes[1].colors32.Contains(Red));

            int work = fills.VertexUploads + collider.Cooks;
            regions.Layer.SetOwner(0, 0);
            Engine.Frame();
            Assert.That(regions.Meshes[1].colors32.Count(color => color.Equals(Red)), Is.EqualTo(2 * 3));
            Assert.That(fills.VertexUploads + collider.Cooks, Is.EqualTo(work));
        }

        [Test]
        public void AMeshIsFittedToASize()
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.Layer.Map = Cells(4);
            regions.Size = 20;
            Assert.That(Drawn(regions).bounds.max, Is.EqualTo(new Vector3(10, 0.02f, 10)));
            Assert.That(regions.Pick(new Vector3(9, 0, -9)) == 3 && regions.Measure(3).Area == 25);
            Assert.That(regions.MapToLocal(new Vector3(4, 1, 2)), Is.EqualTo(new Vector3(10, 1, 0)));
        }

        [Test]
        public void SnappingClosesTheGapBetweenFills()
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.Layer.Map = RegionMap.Read(Collection(Square(0, ""), Square(1.02, "")));
            Assert.That(regions.Layer.Topology.GetBorderLength(0, 1), Is.EqualTo(0));
            regions.Layer.Snap = 0.05f;
            Assert.That(regions.Layer.Topology.GetBorderLength(0, 1), Is.EqualTo(1));
            Assert.That(Area(Drawn(regions)), Is.EqualTo(2.02).Within(1e-5));
        }

        [Test]
        public void ARiverLinesUpHoweverItsFileWasRead()
        {
            const string River = @"{""type"": ""LineString"", ""coordinates"": [[1, 0.25], [2, 0.75]]}";
            RegionMesh regions = Add<RegionMesh>();
            RegionMap map = RegionMap.Read(Collection(Square(1, "")), new MapOptions { webMercator = true });
            regions.Layer.Map = map;
            LineSet river = LineSet.Read(Encoding.UTF8.GetBytes(River), new LineOptions { center = true, scale = 3 });
            regions.BorderPixels = 0;
            regions.Layer.Lines.Add(new MapLines { Lines = river });
            Engine.Frame();
            Vector3 miss = regions.Meshes[1].bounds.max - map.Placement.ToLocal(2, 0.75);
            Assert.That(miss.magnitude, Is.LessThan(0.1));
        }

        internal static RegionMap Cells(int side) => new RegionMap(new RegionData
        {
            Points = Enumerable.Range(0, side * side).SelectMany(cell => new[] { (0, 0), (0, 1), (1, 1), (1, 0) }
                .Select(corner => new Vector3((cell % side) + corner.Item1, 0, (cell / side) + corner.Item2))).ToArray(),
            RingOffsets = Enumerable.Range(0, (side * side) + 1).Select(cell => 4 * cell).ToArray(),
        });

        internal static RegionMap Realms() => RegionMap.Read(Collection(
            Square(0, @"""realm"": ""a"", ""people"": 10"),
            Square(1, @"""realm"": ""a"", ""people"": null"),
            Square(2, @"""realm"": ""b"", ""people"": 3e2")));

        private static string Square(double x, string properties) => FormattableString.Invariant(
            $@"{{""type"": ""Feature"", ""properties"": {{{properties}}}, ""geometry"": {{""type"": ""Polygon"",
                ""coordinates"": [[[{x}, 0], [{x + 1}, 0], [{x + 1}, 1], [{x}, 1], [{x}, 0]]]}}}}");

        private static byte[] Collection(params string[] features) =>
            Encoding.UTF8.GetBytes($@"{{""type"": ""FeatureCollection"", ""features"": [{string.Join(",", features)}]}}");

        /// <summary>A sum over the triangles that can be seen, which does not depend on their order.</summary>
        private static long VisibleTriangles(Mesh[] pages)
        {
            long sum = 0;
            foreach (Mesh page in pages)
            {
                Vector3[] vertices = page.vertices;
                Color32[] colors = page.colors32;
                int[] indices = page.GetTriangles(0);
                for (int first = 0; first < indices.Length; first += 3)
                {
                    IEnumerable<int> corners = new ArraySegment<int>(indices, first, 3);
                    sum += corners.All(at => colors[at].a == 0) ? 0 : corners.Sum(at =>
                        (long)HashCode.Combine(vertices[at].x, vertices[at].y, colors[at].r, colors[at].g, colors[at].a));
                }
            }

            return sum;
        }
    }
}
