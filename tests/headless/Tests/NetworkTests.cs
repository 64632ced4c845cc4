using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Splines;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class NetworkTests
    {
        [Test]
        public void ChildPathsBecomeOneSolidAndDrawAgainWhenTheyLeave()
        {
            PathNetwork network = Add<PathNetwork>();
            PathMesh wall = AddChild(network, 0, 0, 10, 0);
            PathMesh stem = AddChild(network, 5, 6, 5, 0);
            Assert.That(VolumeOf(network), Is.EqualTo(46.5).Within(1e-3));
            Assert.That(Drawn(stem).vertexCount, Is.EqualTo(0));
            Assert.That(network.Meshes[0].subMeshCount, Is.EqualTo(3));
            Assert.That(network.GetChild(network.Graph.Links[2].Path), Is.SameAs(stem));

            wall.Openings.Add(PathOpening.Door(2, 1, 2));
            Assert.That(VolumeOf(network), Is.EqualTo(44.5).Within(1e-3));
            stem.transform.localPosition = new Vector3(0, 0, 5);
            Assert.That(VolumeOf(network), Is.EqualTo(46).Within(1e-3));
            stem.Style.width = 2;
            Assert.That(VolumeOf(network), Is.EqualTo(64).Within(1e-3));
            stem.transform.SetParent(null, false);
            Assert.That(VolumeOf(network), Is.EqualTo(28).Within(1e-3));
            Assert.That(Volume(Drawn(stem)), Is.EqualTo(36).Within(1e-3));
        }

        [Test]
        public void AnErrorNamesTheChildAndItsOwnOpening()
        {
            PathNetwork network = Add<PathNetwork>();
            AddChild(network, 0, 0, 10, 0).Openings.Add(PathOpening.Door(2, 1, 2));
            PathMesh west = AddChild(network, 5, 6, 5, 0);
            west.gameObject.name = "West";
            west.Openings.Add(PathOpening.Door(2, -1, 2));
            Engine.Frame();
            StringAssert.Contains("opening 0 of \"West\"", Engine.TakeErrors().Single());
        }

        [Test]
        public void AChildKeepsItsOwnSmoothing()
        {
            PathNetwork network = Add<PathNetwork>();
            PathMesh wall = AddChild(network, 0, 0, 10, 0, 10, 10);
            wall.Style.smoothing = 0.01f;
            Engine.Frame();
            Assert.That(network.Graph.Links[0].Length, Is.EqualTo(wall.Length).Within(0.02).And.GreaterThan(20.1));
        }

        [Test]
        public void AnEditBuildsAndCooksOnlyTheChunkThatItTouches()
        {
            PathNetwork town = Town();
            town.gameObject.AddComponent<MeshCollider>();
            int drive = town.AddPath(Ground(110, 100, 110, 108));
            Engine.Frame();
            MeshCollider[] colliders = town.transform.Children.Select(part => part.GetComponent<MeshCollider>()).ToArray();
            int cooks = colliders.Sum(collider => collider.Cooks);
            int uploads = town.Meshes.Sum(mesh => mesh.VertexUploads);
            Assert.That(colliders.Count(collider => collider.sharedMesh != null), Is.EqualTo(25));

            town.SetPoint(drive, 1, new Vector3(111, 0, 110));
            Engine.Frame();
            Assert.That(colliders.Sum(collider => collider.Cooks), Is.EqualTo(cooks + 1));
            Assert.That(town.Meshes.Sum(mesh => mesh.VertexUploads), Is.EqualTo(uploads + 1));
            Assert.That(colliders[0].GetComponent<MeshRenderer>().sharedMaterials.Length, Is.EqualTo(3));
        }

        [Test]
        public void ChunksThatComeAndGoLeaveTheSameRoads()
        {
            PathNetwork town = Town();
            double area = AllDrawn(town).Sum(Area);
            int lane = town.AddPath(Ground(-300, -300, -290, -300));
            Assert.That(AllDrawn(town).Sum(Area), Is.EqualTo(area + 40).Within(0.1));
            town.SetPoint(lane, 1, new Vector3(-300, 0, -300));
            foreach (float size in new float[] { 50, 0, 80 })
            {
                town.Style.chunkSize = size;
                Assert.That(AllDrawn(town).Sum(Area), Is.EqualTo(area).Within(0.1));
            }

            town.enabled = false;
            town.enabled = true;
            Assert.That(AllDrawn(town).Sum(Area), Is.EqualTo(area).Within(0.1));
        }

        [Test]
        public void InTheEditorANetworkWakesWithFewerChunks()
        {
            Application.isPlaying = false;
            PathNetwork town = Town();
            var area = AllDrawn(town).Sum(Area);
            int chunks = town.transform.childCount;
            town.gameObject.SetActive(false);
            town.Style.chunkSize = 0;
            town.gameObject.SetActive(true);
            Engine.Frame();
            Assert.That(town.Error, Is.Null);
            Assert.That(town.transform.childCount, Is.LessThan(chunks));
            Assert.That(AllDrawn(town).Sum(Area), Is.EqualTo(area).Within(0.1));
        }

        [Test]
        public void EditingAndRoutingMakeNoGarbage()
        {
            PathNetwork town = Town();
            int drive = town.AddPath(Ground(110, 100, 110, 108));
            var route = new List<NetworkArm>();
            var line = new List<Vector3>();
            float length = 0;
            long before = 0;
            for (int edit = 0; edit < 6; edit++)
            {
                before = edit == 3 ? GC.GetAllocatedBytesForCurrentThread() : before;
                town.SetPoint(drive, 1, new Vector3(110, 0, 108 + (edit % 2)));
                town.Refresh();
                NetworkGraph graph = town.Graph;
                graph.TryRoute(graph.NearestNode(new Vector3(220, 0, 0)), graph.NearestNode(new Vector3(0, 0, 99)), route, out length);
                graph.GetPoints(route, line);
            }

            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
            Assert.That(length, Is.EqualTo(320).Within(1e-2));
            Assert.That(line.Zip(line.Skip(1), Vector3.Distance).Sum(), Is.EqualTo(320).Within(1e-2));
            Assert.That(town.Graph.GetArms(route[0].Node).Length, Is.GreaterThan(2));
        }

        [Test]
        public void WidthsComeFromAPropertyOrItsClass()
        {
            static string Line(string value, int z) => "{\"type\":\"Feature\",\"properties\":{\"size\":" + value
                + "},\"geometry\":{\"type\":\"LineString\",\"coordinates\":[[1000," + z + "],[1100," + z + "]]}}";
            string features = string.Join(",", Line("3", 0), Line("\"7.5 m\"", 30), Line("\"motorway\"", 60), Line("\"lane\"", 90));
            LineAsset asset = ScriptableObject.CreateInstance<LineAsset>();
            asset.Lines = LineSet.Read(Bytes("{\"type\":\"FeatureCollection\",\"features\":[" + features + "]}"));
            PathNetwork network = Add<PathNetwork>();
            network.Style.kind = NetworkKind.Roads;
            network.File = asset;
            Assert.That(AllDrawn(network).Sum(Area), Is.EqualTo(400).Within(0.1));
            network.WidthProperty = "size";
            network.ClassWidths.Add(new ClassWidth("motorway", 14));
            Assert.That(AllDrawn(network).Sum(Area), Is.EqualTo(100 * (3 + 7.5 + 14 + 1)).Within(0.1));
        }

        [Test]
        public void RoadsFollowTheirGround()
        {
            PathNetwork town = Town();
            foreach (float height in new float[] { 5, 9 })
            {
                town.Ground.SetHeights(Ones(4), 2, Vector3.zero, new Vector3(300, height, 300));
                Assert.That(AllDrawn(town).Last().bounds.center.y, Is.EqualTo(height + town.Style.lift).Within(1e-3));
                Assert.That(town.Graph.Nodes[0].Position.y, Is.EqualTo(height + town.Style.lift).Within(1e-3));
            }
        }

        [Test]
        public void AGraphNeedsNoComponentAndNamesBadInput()
        {
            var graph = new NetworkGraph();
            using var buffer = new MeshBuffer(MeshChannels.Scene);
            var style = new NetworkStyle { height = 3 };
            graph.Set(new PathData { Points = Ground(0, 0, 10, 0, 5, 6, 5, 0), Offsets = new[] { 0, 2, 4 } }, style);
            buffer.AddNetwork(graph);
            var mesh = new Mesh();
            buffer.ApplyTo(mesh);
            Assert.That(Volume(mesh), Is.EqualTo(46.5).Within(1e-3));
            Assert.Throws<ArgumentOutOfRangeException>(() => graph.GetArms(4));

            StringAssert.Contains("point 1", Failure(() => graph.Set(new PathData { Points = Ground(0, 0, float.NaN, 0) }, style)));
            Assert.That(graph.Nodes.Length, Is.EqualTo(0));
            graph.Dispose();
            Assert.Throws<ObjectDisposedException>(() => buffer.AddNetwork(graph));
        }

        [Test]
        public void ADoorHangsInItsHoleWhereverTheNetworkPutsIt()
        {
            PathNetwork network = Add<PathNetwork>();
            PathMesh wall = AddChild(network, 0, 0, 10, 0);
            wall.Openings.Add(PathOpening.Battlements(0.7f, 0.5f, 1.5f));
            PathMesh stem = AddChild(network, 5, 0.7f, 5, 6);
            stem.Openings.Add(PathOpening.Door(4.5f, 0.5f, 1));
            stem.Openings.Add(PathOpening.Door(3, 1, 2));
            AssertDoor(new Vector3(5, 0, 3.7f));
            var crenels = new List<OpeningFrame>();
            wall.GetOpeningFrames(crenels);
            Assert.That(crenels.Min(crenel => Math.Abs(crenel.Position.x - 5)), Is.EqualTo(0.85).Within(1e-4));

            network.Ground.SetHeights(Ones(4), 2, new Vector3(-50, 0, -50), new Vector3(100, 7, 100));
            Engine.Frame();
            AssertDoor(new Vector3(5, network.Graph.Nodes[0].Position.y, 3.7f));
            Assert.That(stem.GetOpeningFrame(1).Position.y, Is.EqualTo(7 + network.Style.lift).Within(0.03));
            stem.transform.SetParent(null, false);
            Assert.That(stem.GetOpeningFrame(1).Position.y, Is.EqualTo(0));

            void AssertDoor(Vector3 sill)
            {
                OpeningFrame frame = stem.GetOpeningFrame(1);
                Assert.That(Vector3.Distance(frame.Position, sill), Is.LessThan(1e-4));
                Vector3 corner = sill + new Vector3(0.5f, 2, 0.5f);
                Assert.That(AllDrawn(network)[0].vertices.Min(vertex => Vector3.Distance(vertex, corner)), Is.LessThan(1e-4));
            }
        }

        [Test]
        public void AScaledChildHasTheSolidAndTheFramesThatItWouldAlone()
        {
            PathNetwork network = Add<PathNetwork>();
            PathMesh wall = AddChild(network, 0, 0, 10, 0);
            wall.Openings.Add(PathOpening.Door(4, 1, 2));
            wall.transform.localScale = new Vector3(2, 3, 0.5f);
            OpeningFrame frame = wall.GetOpeningFrame(0);
            Assert.That(Vector3.Distance(frame.Position, new Vector3(8, 0, 0)), Is.LessThan(1e-4));
            Assert.That(Vector3.Distance(frame.Size, new Vector3(1, 2, 1)), Is.LessThan(1e-4));
            Assert.That(VolumeOf(network), Is.EqualTo(28 * 3).Within(1e-3));

            long before = 0;
            for (int edit = 0; edit < 6; edit++)
            {
                before = edit == 3 ? GC.GetAllocatedBytesForCurrentThread() : before;
                wall.Openings[0] = PathOpening.Door(4 + (edit % 2), 1, 2);
                frame = wall.GetOpeningFrame(0);
            }

            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
            Assert.That(frame.Position.x, Is.EqualTo(10).Within(1e-4));
        }

        [Test]
        public void AChildKeepsItsProgressEndsOffsetCentringAndJoin()
        {
            PathNetwork network = Add<PathNetwork>();
            PathMesh wall = AddChild(network, 0, 0, 10, 0, 10, 10);
            wall.transform.localScale = Vector3.one * 2;
            wall.Openings.Add(PathOpening.Door(6, 1, 2));
            Action[] edits =
            {
                () => wall.Progress = 0.75f,
                () => wall.Style.start = 2,
                () => wall.Style.end = 13,
                () => wall.Style.centered = true,
                () => wall.Style.join = Join.Bevel,
                () => wall.Style.join = Join.Round,
                () => (wall.Style.join, wall.Style.offset) = (Join.Miter, new Vector2(1, 0.5f)),
            };
            foreach (Action edit in edits)
            {
                edit();
                network.enabled = false;
                double volume = Volume(Drawn(wall));
                Bounds bounds = Drawn(wall).bounds;
                Vector3 door = wall.GetOpeningFrame(0).Position;
                Vector3 place = wall.Sample(17).Position;
                network.enabled = true;
                Assert.That(VolumeOf(network), Is.EqualTo(8 * volume).Within(0.05));
                Assert.That(Vector3.Distance(network.Meshes[0].bounds.min, bounds.min * 2), Is.LessThan(1e-3));
                Assert.That(Vector3.Distance(network.Meshes[0].bounds.max, bounds.max * 2), Is.LessThan(1e-3));
                Assert.That(Vector3.Distance(wall.Sample(17).Position, place), Is.LessThan(1e-3));
                Assert.That(Vector3.Distance(wall.GetOpeningFrame(0).Position, door), Is.LessThan(1e-3));
            }
        }

        [Test]
        public void SamplesAndPostsFollowWhatTheNetworkDraws()
        {
            PathNetwork network = Add<PathNetwork>();
            PathMesh wall = AddChild(network, 0, 0, 10, 0);
            PathMesh stem = AddChild(network, 5, 6, 5, 0.7f);
            PathPlacer posts = stem.gameObject.AddComponent<PathPlacer>();
            posts.prefab = new GameObject("Post");
            Assert.That(stem.Length, Is.EqualTo(6).Within(1e-4));
            Assert.That(stem.Sample(1).Height, Is.EqualTo(3).Within(1e-4));

            // Another wall's edit shows at once.
            wall.SetPoints(Ground(0, 0.2f, 10, 0.2f));
            Assert.That(stem.Length, Is.EqualTo(5.8).Within(1e-4));

            network.Ground.SetHeights(Ones(4), 2, new Vector3(-50, 0, -50), new Vector3(100, 7, 100));
            Engine.Frame();
            Assert.That(stem.Nearest(new Vector3(6, 0, 3)).Position.y, Is.EqualTo(7.06).Within(1e-3));
            Assert.That(stem.transform.Children.Select(post => post.position.y), Is.Not.Empty.And.All.EqualTo(7.06).Within(1e-3));

            int version = stem.ShapeVersion;
            AddChild(network, 30, 30, 40, 30);
            Engine.Frame();
            Assert.That(stem.ShapeVersion, Is.EqualTo(version));
            stem.transform.SetParent(null, false);
            Assert.That(stem.Length, Is.EqualTo(5.3).Within(1e-4));
        }

        [Test]
        public void ABankedSplineAndItsFollowerLeanAsTheyWouldAlone()
        {
            static BezierKnot Knot(Vector3 position, Quaternion rotation) => new BezierKnot
            {
                Position = position,
                Rotation = rotation,
                TangentIn = Vector3.forward * -22,
                TangentOut = Vector3.forward * 22,
            };
            PathNetwork network = Add<PathNetwork>();
            network.Style.kind = NetworkKind.Roads;
            AddChild(network, -90, 20, 90, 20);
            PathMesh bend = AddChild(network);
            bend.Style.profile = PathProfile.Ribbon;
            bend.Style.width = 6;
            SplineContainer container = Add<SplineContainer>();
            bend.Spline = container.gameObject;
            Quaternion banked = Quaternion.Euler(0, 90, -30);
            container.Spline.Add(Knot(Vector3.zero, Quaternion.identity));
            container.Spline.Add(Knot(new Vector3(40, 0, 40), banked));
            Engine.Frame();
            Assert.That(network.Graph.Nodes.Length, Is.EqualTo(5));
            Assert.That(Vector3.Distance(bend.Sample(bend.Length).Up, banked * Vector3.up), Is.LessThan(0.02));
            Assert.That(network.Meshes[0].bounds.max.y, Is.EqualTo(1.5).Within(1e-2));

            PathFollower car = Add<PathFollower>();
            car.path = bend;
            car.offset = new Vector2(2, 0);
            car.distance = bend.Length - 0.01f;
            car.Advance(0);
            Assert.That(car.transform.position.y, Is.EqualTo(-1).Within(1e-2));
        }

        [Test]
        public void ADoorFollowsAnotherWallsEditInTheSameFrame()
        {
            PathNetwork network = Add<PathNetwork>();
            PathMesh wall = AddChild(network, 0, 0, 10, 0);
            wall.Openings.Add(PathOpening.Battlements(0.7f, 0.5f, 1.5f));
            PathMesh stem = AddChild(network, 5, 0, 5, 6);
            OpeningFollower door = Add<OpeningFollower>();
            door.path = wall;
            door.copy = 2;
            Engine.Frame();
            stem.SetPoints(Ground(5.3f, 0, 5.3f, 6));
            door.Place();
            Assert.That(door.transform.position.x, Is.EqualTo(5.3 - 0.85).Within(1e-4));
        }

        [Test]
        public void ALayerFromAChildAScriptOrAFileMakesABridgeOnAGround()
        {
            static string Line(string tags, string points) =>
                "{\"type\":\"Feature\",\"properties\":{" + tags + "},\"geometry\":{\"type\":\"LineString\",\"coordinates\":" + points + "}}";
            PathNetwork network = Add<PathNetwork>();
            network.Style.kind = NetworkKind.Roads;
            network.Ground.SetHeights(Ones(4), 2, new Vector3(-500, 0, -500), new Vector3(1000, 7, 1000));
            int script = network.AddPath(Ground(-90, 0, 90, 0));
            PathMesh child = AddChild(network, 0, -90, 0, 90);
            child.NetworkLayer = 1;
            Assert.That(child.Nearest(new Vector3(0, 12, 0)).Position.y, Is.EqualTo(12.06).Within(1e-3));
            AssertApart(12.06);

            child.NetworkLayer = 0;
            NetworkPathOptions options = NetworkPathOptions.Default;
            options.layer = 1;
            network.SetOptions(script, options);
            AssertApart(12.06);
            Assert.That(child.Sample(90).Position.y, Is.EqualTo(7.06).Within(1e-3));

            child.gameObject.SetActive(false);
            network.SetPaths(default);
            string features = Line("\"bridge\":\"no\"", "[[900,1000],[1100,1000]]") + "," + Line("\"bridge\":\"yes\"", "[[1000,900],[1000,1100]]");
            LineAsset asset = ScriptableObject.CreateInstance<LineAsset>();
            asset.Lines = LineSet.Read(Bytes("{\"type\":\"FeatureCollection\",\"features\":[" + features + "]}"));
            network.File = asset;
            AssertApart(12.06);

            void AssertApart(double top)
            {
                Assert.That(AllDrawn(network).SelectMany(mesh => mesh.vertices).Max(vertex => vertex.y), Is.EqualTo(top).Within(1e-3));
                Assert.That(network.Graph.Links.Length, Is.EqualTo(2));
            }
        }

        [Test]
        public void EditsOfChildrenGiveWhatANewNetworkWould()
        {
            var random = new System.Random(1);
            float[] Plan() => Enumerable.Range(0, 2 * random.Next(2, 4)).Select(_ => (float)random.Next(40)).ToArray();
            PathNetwork network = Add<PathNetwork>();
            PathMesh[] walls = Enumerable.Range(0, 6).Select(_ => AddChild(network, Plan())).ToArray();
            for (int edit = 0; edit < 20; edit++)
            {
                PathMesh wall = walls[random.Next(walls.Length)];
                wall.SetPoints(Ground(Plan()));
                wall.Openings.Clear();
                wall.Openings.AddRange(Enumerable.Repeat(PathOpening.Door(random.Next(9), 1, 2), random.Next(2)));
                network.Refresh();
                PathNetwork fresh = Add<PathNetwork>();
                foreach (PathMesh source in walls)
                {
                    PathMesh copy = AddChild(fresh);
                    copy.SetPoints(source.Points);
                    copy.Openings.AddRange(source.Openings);
                }

                fresh.Refresh();
                Assert.That(network.Graph.Chunks.ToArray(), Is.EqualTo(fresh.Graph.Chunks.ToArray()));
            }
        }

        private static double VolumeOf(PathNetwork network) => AllDrawn(network).Sum(Volume);

        private static PathMesh AddChild(PathNetwork network, params float[] plan)
        {
            PathMesh path = Add<PathMesh>();
            path.transform.SetParent(network.transform, false);
            path.Style.height = 3;
            path.SetPoints(Ground(plan));
            return path;
        }

        // Twelve streets each way, 20 apart.
        private static PathNetwork Town()
        {
            PathNetwork town = Add<PathNetwork>();
            town.Style.kind = NetworkKind.Roads;
            town.Style.width = 4;
            town.Style.chunkSize = 50;
            for (int at = 0; at <= 220; at += 20)
            {
                town.AddPath(Ground(at, 0, at, 220));
                town.AddPath(Ground(0, at, 220, at));
            }

            return town;
        }
    }
}
