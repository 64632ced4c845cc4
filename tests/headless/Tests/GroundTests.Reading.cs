using System;
using System.Linq;
using System.Text;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    // Which parts of a ground are read, and what is made of them.
    public sealed partial class GroundTests
    {
        [Test]
        public void ScatteredRegionsReadAndKeepOnlyTheirOwnBlocks()
        {
            Terrain terrain = Hills(Vector3.zero, 1025);
            RegionMesh regions = Patches(20, new Vector2(20, 20), new Vector2(980, 20), new Vector2(20, 980), new Vector2(980, 980));
            regions.Ground.Add(terrain);
            AssertLiesOn(regions, terrain);
            Assert.That(terrain.terrainData.Reads, Is.EqualTo(4 * 65 * 65));
            Assert.That(regions.Ground.Under(new Rect(20, 20, 1, 1), regions.transform).Heights.Length, Is.LessThan(1025 * 1025 / 2));

            int uploads = Drawn(regions).VertexUploads;
            terrain.terrainData.SetHeights(500, 500, new float[,] { { 1 } });
            Assert.That(Drawn(regions).VertexUploads, Is.EqualTo(uploads));

            regions.Measure(0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            regions.SetDirty();
            regions.Measure(3);
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
        }

        [Test]
        public void SeededPatchesNeverShareTheirHeights()
        {
            Terrain terrain = Hills(Vector3.zero, 1025);
            var random = new System.Random(7);
            RegionMesh regions = Square(0, 1);
            regions.Ground.Add(terrain);
            for (int round = 0; round < 40; round++)
            {
                Vector2[] corners = Enumerable.Range(0, 2 + (round % 7))
                    .Select(_ => new Vector2(random.Next(1000), random.Next(round % 2 == 0 ? 150 : 1000))).ToArray();
                regions.Layer.Map = PatchMap(12, corners);
                if (round % 3 > 0)
                {
                    regions.Ground.SetDirty();
                }

                AssertLiesOn(regions, terrain);
            }
        }

        [Test]
        public void AMapSpansTilesThatAreFarApart()
        {
            Terrain[] tiles = { Hills(Vector3.zero, 129), Hills(new Vector3(12000, 0, 12000), 129) };
            RegionMesh regions = Patches(20, new Vector2(100, 100), new Vector2(12001, 12001));
            Array.ForEach(tiles, regions.Ground.Add);
            AssertLiesOn(regions, tiles);
        }

        [Test]
        public void ARiverBeyondItsMapLiesOnTheGround()
        {
            Terrain terrain = Hills(Vector3.zero, 257);
            RegionMesh regions = Square(10, 20);
            regions.Ground.Add(terrain);
            Engine.Frame();
            regions.Layer.Lines.Add(new MapLines { Lines = LineSet.Read(Encoding.UTF8.GetBytes("15 0 15\n240 0 200\n")) });
            Engine.Frame();
            Vector3[] river = regions.Meshes[1].vertices;
            Assert.That(river.Max(point => point.x), Is.EqualTo(240));
            Assert.That(river.Max(point => Math.Abs(point.y - HeightAt(point, terrain) - 0.02)), Is.LessThan(0.01));
        }

        [Test]
        public void OfTerrainsThatOverlapTheHigherCounts()
        {
            Terrain upper = Hills(Vector3.zero, 65);
            RegionMesh regions = Square(10, 50);
            regions.Ground.Add(upper);
            regions.Ground.Add(Hills(new Vector3(0, -20, 0), 129));
            AssertLiesOn(regions, upper);
        }

        [Test]
        public void ShapingReadsOnlyTheBlocksAlongARoad()
        {
            Terrain terrain = Hills(Vector3.zero, 1025);
            PathMesh road = Ribbon();
            road.SetPoints(new[] { new Vector3(10, 0, 1000), new Vector3(1010, 0, 20) });
            road.Style.groundFit = GroundFit.Road;
            road.Ground.Add(terrain);
            Engine.Frame();
            float[,] before = terrain.terrainData.GetHeights(0, 0, 1025, 1025);
            long reads = terrain.terrainData.Reads;
            Assert.That(road.ShapeTerrain(6), Is.EqualTo(1));
            Assert.That(terrain.terrainData.Reads - reads, Is.LessThan(1025 * 1025 / 4));
            Assert.That(terrain.terrainData.IsSynced, Is.True);
            Assert.That(Drawn(road).vertices.Max(point => point.y - HeightAt(point, terrain)), Is.InRange(0, 0.2));

            float[,] after = terrain.terrainData.GetHeights(0, 0, 1025, 1025);
            double farthest = Enumerable.Range(0, after.Length).Where(at => before[at / 1025, at % 1025] != after[at / 1025, at % 1025])
                .Max(at => Math.Abs((((at % 1025) - 10) * 0.98) + (at / 1025) - 1000) / Math.Sqrt(1.9604));
            Assert.That(farthest, Is.InRange(8, 2 + 6 + Math.Sqrt(2)));
        }

        [TestCase(0f)]
        [TestCase(0.05f)]
        public void ANetworkReadsOnlyTheBlocksAlongItsPaths(float smoothing)
        {
            Terrain terrain = Hills(Vector3.zero, 1025);
            PathNetwork network = Roads(terrain);
            network.Style.groundFit = GroundFit.Hug;
            network.Style.smoothing = smoothing;
            network.AddPath(new[] { new Vector3(90, 0, 90), new Vector3(930, 0, 100), new Vector3(920, 0, 930) });
            network.AddPath(new[] { new Vector3(20, 0, 900), new Vector3(60, 0, 1000) });
            void AssertLies() => Assert.That(
                AllDrawn(network).SelectMany(mesh => mesh.vertices).Max(point => Math.Abs(point.y - HeightAt(point, terrain) - 0.02)),
                Is.LessThan(0.005));
            AssertLies();
            Assert.That(terrain.terrainData.Reads, Is.LessThan(1025 * 1025 / 3));

            network.SetPoint(1, 0, new Vector3(400, 0, 500));
            AssertLies();
        }

        [Test]
        public void ATiltedPathReadsOnlyTheBlocksAlongIt()
        {
            Terrain terrain = Hills(Vector3.zero, 1025);
            PathMesh path = Ribbon();
            path.transform.localRotation = Quaternion.Euler(10, 0, 0);
            path.SetPoints(new[] { new Vector3(20, 15, 20), new Vector3(1000, 15, 1000) }.Select(path.transform.InverseTransformPoint).ToArray());
            path.Ground.Add(terrain);
            AssertClearances(path, 0, 0.2, terrain);
            Assert.That(terrain.terrainData.Reads, Is.LessThan(1025 * 1025 / 3));
        }

        [Test]
        public void ABrushStrokeLaysAgainOnlyTheRegionsNearIt()
        {
            Terrain terrain = Hills(Vector3.zero, 257);
            RegionMesh regions = Patches(30, Enumerable.Range(0, 8).Select(i => new Vector2(5 + (30 * i), 5)).ToArray());
            regions.BorderPixels = 1;
            regions.Ground.Add(terrain);
            Engine.Frame();
            terrain.terrainData.SetHeights(34, 20, new float[,] { { 1, 1, 1 }, { 1, 1, 1 } });
            AssertLiesOn(regions, terrain);
            Vector3[][] followed = regions.Meshes.Select(mesh => mesh.vertices).ToArray();
            Assert.That(followed.Skip(1).SelectMany(border => border).Max(point => point.y), Is.GreaterThan(30));
            regions.Ground.SetDirty();
            Engine.Frame();
            Assert.That(followed[0].Length, Is.EqualTo(regions.Meshes[0].vertexCount));
            Assert.That(followed[0].Zip(regions.Meshes[0].vertices, (a, b) => (a - b).magnitude).Max(), Is.LessThan(1e-5));

            regions.SeparateObjects = true;
            Engine.Frame();
            int[] uploads = regions.Meshes.Select(mesh => mesh.VertexUploads).ToArray();
            terrain.terrainData.SetHeights(34, 20, new float[,] { { 0 } });
            Engine.Frame();
            int[] rebuilt = Enumerable.Range(0, 8).Where(region => regions.Meshes[region + 1].VertexUploads > uploads[region + 1]).ToArray();
            Assert.That(rebuilt, Is.EqualTo(new[] { 0, 1, 2 }));
        }

        [Test]
        public void AMapOverAWholeLargeColliderCastsFewerThanAMillionRays()
        {
            SphereCollider land = Add<SphereCollider>();
            land.radius = 1500;
            int rays = 0;
            land.Surface = (x, _) =>
            {
                rays++;
                return 20 * Mathf.Cos(x / 300);
            };
            RegionMesh regions = Square(-1000, 1000);
            regions.Ground.Add(land);
            Engine.Frame();
            Assert.That(rays, Is.InRange(100_000, 700_000));
            AssertClearsSurface(regions, land, 0.04);
        }

        [TestCase(1f)]
        [TestCase(3000f)]
        public void CollidersOfAnySizeAreSampledByDefault(float radius)
        {
            SphereCollider ball = Add<SphereCollider>();
            ball.radius = radius;
            ball.Surface = (x, _) => 0.2f * Mathf.Cos(8 * x / radius);
            PathMesh path = Ribbon();
            path.Style.width = radius / 100;
            path.SetPoints(new[] { new Vector3(-0.9f, 0, -0.9f) * radius, new Vector3(0.9f, 0, 0.9f) * radius });
            path.Ground.Add(ball);
            AssertClearsSurface(path, ball, 0.04);
        }

        [Test]
        public void ARidgeBetweenRaysIsClearedAndAStepStaysLevel()
        {
            SphereCollider roof = Add<SphereCollider>();
            roof.radius = 40;
            roof.Surface = (x, z) => -Math.Abs((0.4f * x) + (0.1f * z) - 0.13f);
            RegionMesh regions = Square(-10, 10);
            regions.Ground.Add(roof);
            AssertClearsSurface(regions, roof, 0.2);

            roof.Surface = (x, z) => Math.Abs(x) < 3.2f && Math.Abs(z) < 0.7f ? 2 : 0;
            regions.Ground.SetDirty();
            Assert.That(Drawn(regions).bounds.max.y, Is.EqualTo(2.02f).Within(1e-4));
        }

        [Test]
        public void LandThatIsAsRoughAsTheRaysAreCloseIsCleared()
        {
            SphereCollider land = Add<SphereCollider>();
            land.radius = 40;
            land.Surface = (x, z) => 0.1f * (MathF.Sin(3.7f * x) + MathF.Sin((2.9f * z) + x) + MathF.Sin(4.3f * (x - z)));
            RegionMesh regions = Square(-10, 10);
            regions.Ground.Add(land);
            Assert.That(Middles(regions).Min(point => point.y - land.Surface(point.x, point.z)), Is.InRange(0, 0.1));
        }

        private static void AssertClearsSurface(MeshwrightMesh component, Collider ground, double greatest)
        {
            float[] clearances = Middles(component).Select(point => point.y - ground.Surface(point.x, point.z)).ToArray();
            Assert.That(clearances.Min(), Is.GreaterThan(0.009));
            Assert.That(clearances.Max(), Is.LessThan(greatest));
        }

        private static RegionMesh Patches(float side, params Vector2[] corners)
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.Layer.Map = PatchMap(side, corners);
            return regions;
        }

        private static RegionMap PatchMap(float side, Vector2[] corners)
        {
            Vector3[] square = { Vector3.zero, new Vector3(0, 0, side), new Vector3(side, 0, side), new Vector3(side, 0, 0) };
            return new RegionMap(new RegionData
            {
                Points = corners.SelectMany(corner => square.Select(point => point + new Vector3(corner.x, 0, corner.y))).ToArray(),
                RingOffsets = Enumerable.Range(0, corners.Length + 1).Select(ring => 4 * ring).ToArray(),
            });
        }
    }
}
