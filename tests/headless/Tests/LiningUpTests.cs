using System;
using System.Linq;
using System.Reflection;
using System.Text;
using Meshwright;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using static Headless.Stage;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>
    /// Each file is a square, or its diagonal, between a corner of its own and one that it shares with the other file.
    /// </summary>
    public class LiningUpTests
    {
        private const float MetersPerDegree = 111_319.5f;

        private const string Track = "<gpx><trk><trkseg><trkpt lon='13.5' lat='52.5'><ele>500</ele></trkpt>"
            + "<trkpt lon='13.5' lat='52.51'><ele>600</ele></trkpt></trkseg></trk></gpx>";

        private static readonly Type[] Kinds = { typeof(RegionMesh), typeof(PathMesh), typeof(StreamlineMesh) };

        private static readonly Square West = new Square(13.5, 52.5, -0.05);
        private static readonly Square East = new Square(13.5, 52.5, 0.05);
        private static readonly Square State = new Square(13.5, 52.5, 2);
        private static readonly Square Tokyo = new Square(139.7, 35.7, 0.05);
        private static readonly Square UtmWest = new Square(350_000, 5_850_000, -4000);
        private static readonly Square UtmEast = new Square(350_000, 5_850_000, 4000);
        private static readonly Square UtmState = new Square(350_000, 5_850_000, 400_000);

        [Test]
        public void EitherSideOfAHalfDegree() => CheckEveryOrder(West, East, default, 1e-7f);

        [Test]
        public void ATownAndItsState() => CheckEveryOrder(West, State, default, 2e-7f);

        [Test]
        public void EitherSideOfFiftyKilometers() => CheckEveryOrder(UtmWest, UtmEast, default, 0.01f);

        [Test]
        public void ATownAndItsStateInUtm() => CheckEveryOrder(UtmWest, UtmState, default, 0.02f);

        [Test]
        public void InWebMercator() => CheckEveryOrder(West, East, new MapOptions { webMercator = true }, 0.03f);

        [Test]
        public void ATownAfterItsStateKeepsItsPrecision()
        {
            Show(typeof(RegionMesh), UtmState);
            var town = (RegionMesh)Show(typeof(RegionMesh), new Square(350_000.2, 5_850_000.2, 4000));
            (double x, double y, _) = town.Layer.Map.Placement.ToFile(SharedCorner(town));
            Assert.That(new[] { x, y }, Is.EqualTo(new[] { 350_000.2, 5_850_000.2 }).Within(0.02));
        }

        [Test]
        public void InLocalMeters() => CheckEveryOrder(West, State, new MapOptions { localMeters = true }, 0.03f);

        [TestCase(typeof(RegionMesh))]
        [TestCase(typeof(PathMesh))]
        [TestCase(typeof(StreamlineMesh))]
        public void TheChoiceOutlastsSavingAndTheFirstFile(Type kind)
        {
            Application.isPlaying = false;
            MeshwrightMesh first = Show(typeof(RegionMesh), West);
            MeshwrightMesh second = Show(kind, East);
            Vector3 corner = SharedCorner(first);

            first.gameObject.SetActive(false);
            second = Serializer.Reopen(second.gameObject).GetComponent<MeshwrightMesh>();
            first.gameObject.SetActive(true);
            first = Serializer.Reopen(first.gameObject).GetComponent<MeshwrightMesh>();
            AssertAt(corner, first, second);

            Object.DestroyImmediate(first.gameObject);
            second = Serializer.Reload(Serializer.Reopen(second.gameObject).GetComponent<MeshwrightMesh>());
            second.gameObject.SetActive(false);
            MeshwrightMesh third = Show(typeof(PathMesh), State);
            second.gameObject.SetActive(true);
            AssertAt(corner, second, third);
        }

        [Test]
        public void AnInstanceOfAPrefabSavesItsChoice()
        {
            Application.isPlaying = false;
            MeshwrightMesh first = Show(typeof(RegionMesh), West);
            var prefab = new GameObject("Prefab", typeof(RegionMesh));
            prefab.SetActive(false);
            prefab.SceneHandle = 0;
            RegionLayer layer = prefab.GetComponent<RegionMesh>().Layer;
            layer.Map = RegionMap.Read(East.Polygon);
            Assert.That(layer.Map.Placement.Origin, Is.EqualTo((14.0, 0.0, 53.0)));

            var instance = (GameObject)PrefabUtility.InstantiatePrefab(prefab);
            Vector3 corner = SharedCorner(first);
            Assert.That(EditorUtility.LastDirtied, Is.SameAs(instance.GetComponent<RegionMesh>()));
            Object.DestroyImmediate(first.gameObject);
            AssertAt(corner, Serializer.Reopen(instance).GetComponent<MeshwrightMesh>());
        }

        [Test]
        public void FilesGivenInOneFrameByScriptsLineUp()
        {
            RegionMesh map = Add<RegionMesh>();
            StreamlineMesh lines = Add<StreamlineMesh>();
            map.Layer.Map = RegionMap.Read(West.Polygon);
            lines.LoadAsync(East.Line).Wait();
            Vector3 corner = SharedCorner(map);
            AssertAt(corner, lines);
            Assert.That((map.Layer.Map.Placement.ToLocal(13.5, 52.5), lines.Placement.ToLocal(13.5, 52.5)),
                Is.EqualTo((corner, corner)));
        }

        [Test]
        public void AMapThatHasMovedIsPickedEditedAndAlignedWithWhereItIsDrawn()
        {
            MeshwrightMesh first = Show(typeof(PathMesh), West);
            var map = (RegionMesh)Show(typeof(RegionMesh), East);
            Vector3 corner = SharedCorner(first);
            Assert.That(map.Pick(corner + new Vector3(0.01f, 0, 0.01f)), Is.EqualTo(0));

            // Options from the map as it was read, and as it is drawn.
            foreach (RegionMap aligned in new[] { map.Layer.Asset.Map, map.Layer.Map })
            {
                StreamlineMesh lines = Add<StreamlineMesh>();
                lines.SetLines(LineSet.Read(East.Line, aligned.AlignedLineOptions));
                AssertAt(corner, lines);
            }

            var points = new Meshwright.Editor.RegionPointSource(map);
            points.Move(new Meshwright.Editor.PointId(0, 2), corner + new Vector3(0.1f, 0, 0.1f));
            points.Commit();
            AssertAt(corner, map);
        }

        [Test]
        public void TransformsAreLeftAloneAndEqualOnesLineUp()
        {
            Application.isPlaying = false;
            MeshwrightMesh first = Show(typeof(RegionMesh), UtmWest);
            first.transform.localScale = Vector3.one * 0.001f;
            first.transform.localPosition = Vector3.up;
            Vector3 corner = SharedCorner(first);

            // A steep track would otherwise be scaled to a handy size, as a scan is.
            StreamlineMesh track = Add<StreamlineMesh>();
            track.SetLines(LineSet.Read(Bytes("easting,northing,ele\n350000,5850000,0\n354000,5854000,900\n")));
            AssertAt(corner, first, track);
            Assert.That((track.transform.localPosition, track.transform.localScale), Is.EqualTo((Vector3.zero, Vector3.one)));
            Assert.That((first.transform.localPosition.y, first.transform.localScale.x), Is.EqualTo((1f, 0.001f)));
        }

        [Test]
        public void AFittedMapNeitherLeadsNorFollows()
        {
            var fitted = (RegionMesh)Show(typeof(RegionMesh), State);
            fitted.Size = 10;
            Vector3[] before = Drawn(fitted).vertices;
            AssertAt(new Vector3(0.5f, 0, 0.5f), Show(typeof(StreamlineMesh), West));
            Assert.That(Drawn(fitted).vertices, Is.EqualTo(before));
            fitted.Size = 0;
            AssertAt(new Vector3(0.5f, 0, 0.5f), fitted);
        }

        [Test]
        public void OtherPlacesProjectionsScenesAndChosenOriginsKeepTheirOwn()
        {
            void Check(Square square, MapOptions options = default, int scene = 1)
            {
                RegionMesh mesh = Add<RegionMesh>();
                mesh.gameObject.SceneHandle = scene;
                RegionMap map = RegionMap.Read(square.Polygon, options);
                mesh.Layer.Map = map;
                Assert.That(mesh.Layer.Map, Is.SameAs(map));
                Object.DestroyImmediate(mesh.gameObject);
            }

            // The state is moved from zero, where drawings and scans are too.
            Show(typeof(RegionMesh), West);
            Show(typeof(RegionMesh), State);
            Check(Tokyo);
            var survey = (RegionMesh)Show(typeof(RegionMesh), UtmState);
            Assert.That(survey.Layer.Map.Placement.Origin.z, Is.EqualTo(6_050_000).Within(50_000), "an origin by its own middle");
            Check(new Square(0, 0, 500));
            Check(East, new MapOptions { webMercator = true });
            Check(East, scene: 2);

            // What was imported with 0.1.0 has one of these two.
            Check(East, new MapOptions { center = true });
            Check(State, new MapOptions { sharedOrigin = true });

            RegionMesh provinces = Add<RegionMesh>();
            provinces.Layer.Map = RegionMap.FromBitmap(new Color32[64 * 64], 64, 64);
            StreamlineMesh scan = Add<StreamlineMesh>();
            scan.LoadAsync(Bytes("# vtk DataFile Version 4.2\n\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n"
                + "13 52 0 14 53 0\nLINES 1 3\n2 0 1\n")).Wait();
            AssertAt(new Vector3(13, 0, 52), scan);
            Assert.That(provinces.Layer.Map.Placement.Origin, Is.EqualTo((0.0, 0.0, 0.0)));
        }

        [Test]
        public void AMapThatTheFirstReleaseSavedInASceneStays()
        {
            Show(typeof(RegionMesh), West);
            RegionMap map = RegionMap.Read(State.Polygon);
            typeof(RegionMap).GetField("placement", BindingFlags.Instance | BindingFlags.NonPublic)
                .SetValue(map, default(Placement));
            RegionMesh stored = Add<RegionMesh>();
            stored.Layer.Map = map;
            AssertAt(new Vector3(13.5f, 0, 52.5f), stored);
        }

        [Test]
        public void FilesWithOneOriginStayTogetherAtAnyDistance()
        {
            Show(typeof(RegionMesh), West);
            Show(typeof(RegionMesh), State);
            AssertAt(new Vector3(130 - 13, 0, 30 - 52), Show(typeof(RegionMesh), new Square(130, 30, 15)));
        }

        [Test]
        public void TurningItOffAndOnChoosesAgain()
        {
            var lines = (StreamlineMesh)Show(typeof(StreamlineMesh), East);
            var path = (PathMesh)Show(typeof(PathMesh), East);
            var map = (RegionMesh)Show(typeof(RegionMesh), West);
            AssertAt(new Vector3(-0.5f, 0, -0.5f), path, lines, map);
            map.LineUp = false;
            AssertAt(new Vector3(0.5f, 0, 0.5f), map);

            path.LineUp = false;
            lines.LineUp = false;
            map.LineUp = true;
            path.LineUp = true;
            lines.LineUp = true;
            AssertAt(new Vector3(0.5f, 0, 0.5f), path, lines, map);
        }

        [Test]
        public void ImportingAgainWithAProjectionLinesUpAgain()
        {
            var map = (RegionMesh)Show(typeof(RegionMesh), West);
            var path = (PathMesh)Show(typeof(PathMesh), East);
            map.Layer.Asset.Map = RegionMap.Read(West.Polygon, new MapOptions { localMeters = true });
            Engine.Frame();
            path.File.Lines = LineSet.Read(East.Line, new LineOptions { localMeters = true });
            Assert.That((SharedCorner(path) - SharedCorner(map)).magnitude, Is.LessThan(0.03f));
        }

        [Test]
        public void TownsAcrossTheAntimeridianMeetInLocalMeters()
        {
            var options = new MapOptions { localMeters = true };
            Show(typeof(RegionMesh), new Square(179.3, -17, 0.1), options);
            var east = (PathMesh)Show(typeof(PathMesh), new Square(-179.9, -17, 0.1), options);
            Assert.That(east.Placement.Origin, Is.EqualTo((179.0, 0.0, -17.0)));
        }

        [Test]
        public void AGapInALineSurvives()
        {
            StreamlineMesh first = Add<StreamlineMesh>();
            first.LoadAsync(Bytes("350000.01 0 5850000\n346000.01 0 5846000\n")).Wait();
            Vector3 corner = SharedCorner(first);
            StreamlineMesh second = Add<StreamlineMesh>();
            second.LoadAsync(Bytes("350000.01 0 5850000\n351000 0 5851000\nnan nan nan\n353000 0 5853000\n354000 0 5854000\n")).Wait();
            Assert.That((SharedCorner(second) - corner).magnitude, Is.LessThan(0.01f));
        }

        [Test]
        public void ARealTownFallsInItsCountry()
        {
            RegionMesh buildings = Add<RegionMesh>();
            buildings.Layer.Map = RegionMap.Read(Corpus.Read("maps/town_buildings.geojson"));
            Vector3 house = buildings.Layer.Map.Data.Points[0];
            RegionMesh world = Add<RegionMesh>();
            world.Layer.Map = RegionMap.Read(Corpus.Read("maps/countries.geojson"));
            Assert.That(house.magnitude, Is.LessThan(1));
            Assert.That(world.Layer.Map.GetName(world.Pick(house)), Is.EqualTo("Finland"));
        }

        [TestCase(false)]
        [TestCase(true)]
        public void AGpsTrackKeepsItsShapeInDegrees(bool hasMap)
        {
            MeshwrightMesh map = hasMap ? Show(typeof(RegionMesh), State) : null;
            StreamlineMesh track = Add<StreamlineMesh>();
            track.SetLines(LineSet.Read(Bytes(Track), new LineOptions()));
            Vector3[] points = Drawn(track).vertices;
            Vector3 climb = points[1] - points[0];
            Assert.That(climb.y / climb.z, Is.EqualTo(100 / (0.01f * MetersPerDegree)).Within(1e-3f));
            Assert.That(track.Placement.ToLocal(13.5, 52.5, 500), Is.EqualTo(points[0]));
            Assert.That(track.Placement.ToFile(points[1]).z, Is.EqualTo(600).Within(1e-3));
            if (hasMap)
            {
                AssertAt(new Vector3(points[0].x, 0, points[0].z), map);
            }
        }

        [Test]
        public void AGpsTrackOverAMapKeepsItsShape()
        {
            var lines = new MapLines { Lines = LineSet.Read(Bytes(Track), new LineOptions()) };
            Vector3 start = lines.InRegisterWith(RegionMap.Read(State.Polygon)).Points[0];
            Assert.That((start - new Vector3(13.5f, 500 / MetersPerDegree, 52.5f)).magnitude, Is.LessThan(1e-5f));
        }

        [Test]
        public void APathAloneIsDrawnInMetersAndAMapFollowsIt()
        {
            Engine.Messages.Clear();
            LineAsset track = ScriptableObject.CreateInstance<LineAsset>();
            track.Lines = LineSet.Read(Bytes(Track), new LineOptions());
            PathMesh road = Add<PathMesh>();
            road.File = track;

            // A hundredth of a degree of latitude is 1,112.8 m here.
            Vector3 start = SharedCorner(road);
            Assert.That((start - new Vector3(0, 500, -556.4f)).magnitude, Is.LessThan(0.5f));
            var map = (RegionMesh)Show(typeof(RegionMesh), East);
            Assert.That((SharedCorner(map) - new Vector3(start.x, 0, start.z)).magnitude, Is.LessThan(0.01f));
            Assert.That(map.Layer.Map.AlignedLineOptions.localMeters, Is.True);
            Assert.That(Engine.Messages, Is.Empty);
        }

        [Test]
        public void APathThatJoinsAMapInDegreesIsStillMetersWide()
        {
            Show(typeof(RegionMesh), East);
            LineAsset track = ScriptableObject.CreateInstance<LineAsset>();
            track.Lines = LineSet.Read(Bytes(Track), new LineOptions());
            PathMesh road = Add<PathMesh>();
            road.File = track;
            road.Style.width = 6;
            float[] across = Drawn(road).vertices.Select(vertex => vertex.x).ToArray();
            Assert.That(road.Placement.IsInDegrees, Is.True);
            Assert.That((across.Max() - across.Min()) * MetersPerDegree, Is.EqualTo(6).Within(0.15));
        }

        [Test]
        public void AGpsTrackAsATubeIsNoBlob()
        {
            StreamlineMesh track = Add<StreamlineMesh>();
            track.Style.shape = LineShape.Tubes;
            track.SetLines(LineSet.Read(Bytes(Track), new LineOptions()));
            Engine.Frame();
            Assert.That(track.DrawnWidth, Is.InRange(1e-6, 1e-3), "the track is 0.01 long");
        }

        private static void CheckEveryOrder(Square one, Square other, MapOptions options, float tolerance)
        {
            Assert.That(RegionMap.Read(one.Polygon, options).Placement.Origin,
                Is.Not.EqualTo(RegionMap.Read(other.Polygon, options).Placement.Origin));
            var cases = from playing in new[] { true, false }
                        from order in new[] { new[] { one, other }, new[] { other, one } }
                        from first in Kinds
                        from second in Kinds
                        select (playing, order, first, second);
            foreach ((bool playing, Square[] order, Type firstKind, Type secondKind) in cases)
            {
                Application.isPlaying = playing;
                MeshwrightMesh first = Show(firstKind, order[0], options);
                Vector3 corner = SharedCorner(first);
                MeshwrightMesh second = Show(secondKind, order[1], options);
                bool choseMeters = first is PathMesh path && path.Placement.IsInLocalMeters && !options.localMeters;
                float unit = choseMeters ? MetersPerDegree : 1;
                Assert.That((SharedCorner(second) - corner).magnitude / unit, Is.LessThanOrEqualTo(tolerance),
                    $"{firstKind.Name}, then {secondKind.Name}");
                AssertAt(corner, first);
                Engine.Reset();
            }
        }

        private static MeshwrightMesh Show(Type kind, Square square, MapOptions options = default)
        {
            var component = (MeshwrightMesh)Add(kind);
            RegionAsset regions = ScriptableObject.CreateInstance<RegionAsset>();
            LineAsset lines = ScriptableObject.CreateInstance<LineAsset>();
            regions.Map = RegionMap.Read(square.Polygon, options);
            regions.KeepTopology(RegionAsset.FindTopology(regions.Map));
            lines.Lines = LineSet.Read(square.Line, options.ForLines());
            switch (component)
            {
                case RegionMesh map:
                    map.Layer.Asset = regions;
                    break;
                case PathMesh path:
                    path.File = lines;
                    break;
                case StreamlineMesh streamlines:
                    streamlines.Asset = lines;
                    break;
            }

            Engine.Frame();
            return component;
        }

        /// <summary>Where the file's first point is drawn, in local space.</summary>
        private static Vector3 SharedCorner(MeshwrightMesh component)
        {
            Vector3[] vertices = Drawn(component).vertices;
            Assert.That(component.Error, Is.Null);
            switch (component)
            {
                case RegionMesh map:
                    Vector3 corner = map.Layer.Map.Data.Points[0];
                    Assert.That(vertices.Select(vertex => (vertex.x, vertex.z)), Has.Member((corner.x, corner.z)));
                    Rect area = map.Layer.Topology.Bounds;
                    Assert.That((area.center - new Vector2(corner.x, corner.z)).magnitude, Is.LessThan(area.size.magnitude));
                    return corner;
                case PathMesh path:
                    return path.GetMeasured().Sample(0).Position;
                default:
                    return vertices[0];
            }
        }

        private static void AssertAt(Vector3 corner, params MeshwrightMesh[] components) =>
            Assert.That(components.Select(SharedCorner), Is.All.EqualTo(corner));

        private static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text.Replace('\'', '"'));

        private sealed class Square
        {
            public Square(double x, double y, double side)
            {
                string Position(double across, double up) => FormattableString.Invariant($"[{x + across:R},{y + up:R}]");
                string ring = string.Join(",", Position(0, 0), Position(0, side), Position(side, side), Position(side, 0));
                Polygon = Bytes("{'type':'Polygon','coordinates':[[" + ring + "]]}");
                Line = Bytes("{'type':'LineString','coordinates':[" + Position(0, 0) + "," + Position(side, side) + "]}");
            }

            public byte[] Polygon { get; }

            public byte[] Line { get; }
        }
    }
}
