using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.EventSystems;
using static Headless.LifeCycleTests;
using static Headless.Stage;

namespace Headless
{
    // What a map keeps and lets go of as a game changes it.
    public partial class MapTests
    {
        [Test]
        public void OwnersGivenOneRegionAtATimeDifferFromTheirNeighboursAndKeepTheirColours()
        {
            RegionLayer layer = Add<RegionGraphic>().Layer;
            layer.Map = Cells(10);

            // Owners that are ten apart would have the same colour of the palette.
            for (int region = 0; region < 100; region++)
            {
                layer.SetOwner(region, region);
            }

            Engine.Frame();
            var neighbors = new List<RegionNeighbor>();
            for (int region = 0; region < 100; region++)
            {
                layer.Topology.GetNeighbors(region, neighbors);
                Assert.That(neighbors.Select(neighbor => layer.GetColor(neighbor.Region)), Has.No.Member(layer.GetColor(region)));
            }

            Color32[] before = Enumerable.Range(0, 100).Select(layer.GetOwnerColor).ToArray();
            layer.SetOwner(99, 0);
            layer.SetOwner(55, 110);
            Assert.That(Enumerable.Range(0, 100).Select(layer.GetOwnerColor), Is.EqualTo(before));
            Assert.That(new[] { 45, 54, 56, 65 }.Select(layer.GetColor), Has.No.Member(layer.GetColor(55)));
        }

        [Test]
        public void ANewMapEndsAGroupingAndAColouringThatItCannotHave()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Realms();
            map.Layer.GroupBy("realm");
            map.Layer.Map = Realms();
            Assert.That(map.Layer.OwnerCount, Is.EqualTo(2));

            map.Layer.ColorBy("people", null);
            map.Layer.Map = Cells(2);
            Engine.Frame();
            Assert.That((map.Error, map.Layer.OwnerCount), Is.EqualTo(((string)null, 0)));
        }

        [Test]
        public void AWindowThatWasZoomedOnOneMapDoesNotHideTheNext()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Cells(10);
            map.ZoomAt(Vector2.one * 100, 5);
            Rect zoomed = map.Window;
            map.Layer.Map = Cells(11);
            Engine.Frame();
            Assert.That(map.Window, Is.EqualTo(zoomed));

            map.Pan(Vector2.one);
            map.Layer.Map = Cells(2);
            Engine.Frame();
            Assert.That(map.Zoom, Is.EqualTo(1).Within(1e-5));
        }

        [Test]
        public void ADragOnTheWholeOfOneMapLeavesALargerOneWhole()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Cells(2);
            map.Pan(Vector2.one);
            map.Layer.Map = Cells(20);
            Engine.Frame();
            Assert.That(map.Zoom, Is.EqualTo(1).Within(1e-5));
        }

        [Test]
        public void OneColourThatWasSetLeavesTheNextMapItsOwnPalette()
        {
            RegionLayer layer = Add<RegionGraphic>().Layer;
            RegionLayer fresh = Add<RegionGraphic>().Layer;
            layer.Map = Cells(3);
            layer.SetColor(0, Red);
            layer.Map = fresh.Map = Cells(8);
            fresh.SetColor(0, Red);
            Assert.That(Enumerable.Range(0, 64).Select(layer.GetColor), Is.EqualTo(Enumerable.Range(0, 64).Select(fresh.GetColor).ToArray()));
        }

        [Test]
        public void ColouringByANameIsRefused()
        {
            RegionLayer layer = Add<RegionGraphic>().Layer;
            layer.Map = Realms();
            StringAssert.Contains("is a number", Assert.Throws<MeshwrightException>(() => layer.ColorBy("realm")).Message);
        }

        [Test]
        public void TheHoveredRegionFollowsAMapThatMovesUnderAStillPointer()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Cells(10);
            map.Window = new Rect(4, 4, 2, 2);
            map.OnPointerMove(new PointerEventData(null) { position = new Vector2(50, 50) });
            Assert.That(map.Hovered, Is.EqualTo(55));
            map.Window = new Rect(5, 4, 2, 2);
            Engine.Frame();
            Assert.That(map.Hovered, Is.EqualTo(56));
        }

        [Test]
        public void AHiddenMapKeepsItsTopologyUntilItIsDestroyed()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Cells(3);
            MapTopology topology = map.Layer.Topology;
            map.gameObject.SetActive(false);
            map.gameObject.SetActive(true);
            Assert.That(map.Layer.Topology, Is.SameAs(topology));

            Object.DestroyImmediate(map.gameObject);
            Assert.Throws<System.ObjectDisposedException>(() => topology.HasCoast(0));
        }

        [Test]
        public void LabelsFollowTheViewAndAConquestWithNoGarbage()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = Cells(4);
            map.Layer.SetOwner(5, 0);
            map.Window = new Rect(1, 1, 2, 2);
            Assert.That(Vector3.Distance(map.MeasureOwner(0).Label, new Vector3(-50, -50, 0)), Is.LessThan(1));
            map.Layer.SetOwner(6, 0);
            Assert.That(map.MeasureOwner(0).Area, Is.EqualTo(2 * map.Measure(5).Area).And.EqualTo(20000).Within(0.1));
            Assert.That(Garbage(() => map.MeasureOwner(0)) + Garbage(() => map.Measure(5)), Is.EqualTo(0));
        }
    }
}
