using System;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    // How little is built again when a ground moves or is edited.
    public sealed partial class GroundTests
    {
        [Test]
        public void IdleShapesShareOneLookAtTheirTerrainAndStillFollowIt()
        {
            Terrain terrain = Hills(Vector3.zero, 129);
            Terrain higher = Hills(Vector3.up * 100, 129);
            RegionMesh[] shapes = { Square(10, 20), Square(30, 40), Square(50, 60) };
            Array.ForEach(shapes, shape => shape.Ground.Add(terrain));
            RegionMesh last = shapes[2];
            Action[] changes =
            {
                () => terrain.transform.position = new Vector3(-3, 2, 1),
                () => terrain.terrainData.size *= 1.5f,
                () => terrain.terrainData.SetHeights(36, 36, new float[,] { { 1 } }),
                () => terrain.terrainData = higher.terrainData,
                () => last.transform.position = new Vector3(9, 0, 4),
                () =>
                {
                    // Refresh sees a move at once, and the next frame sees that it was taken back.
                    float top = last.GetComponent<MeshFilter>().sharedMesh.bounds.max.y;
                    terrain.transform.position += Vector3.up;
                    last.Refresh();
                    Assert.That(last.GetComponent<MeshFilter>().sharedMesh.bounds.max.y, Is.EqualTo(top + 1).Within(1e-3));
                    terrain.transform.position -= Vector3.up;
                },
                () =>
                {
                    terrain = higher;
                    last.Ground.Objects[0] = higher.gameObject;
                },
            };
            foreach (Action change in changes)
            {
                for (int frame = 0; frame < 4; frame++)
                {
                    Engine.Frame();
                }

                int looks = terrain.terrainData.Looks;
                Engine.Frame();
                Assert.That(terrain.terrainData.Looks - looks, Is.EqualTo(1));
                change();
                AssertLiesOn(last, terrain);
            }
        }

        [Test]
        public void ManyEditsInAFrameRebuildOnlyTheShapesNearThem()
        {
            Terrain terrain = Hills(Vector3.zero, 257);
            RegionMesh near = Square(10, 50);
            RegionMesh far = Square(200, 240);
            near.Ground.Add(terrain);
            far.Ground.Add(terrain);
            Engine.Frame();
            int builds = 0;
            far.Rebuilt += () => builds++;
            for (int edit = 0; edit < 2000; edit++)
            {
                terrain.terrainData.SetHeights(edit % 50, edit / 50, new float[,] { { 0.2f } });
            }

            AssertLiesOn(near, terrain);
            Assert.That(builds, Is.EqualTo(0));

            // The last of these is merged with an earlier one, and must still be seen.
            for (int edit = 0; edit <= 200; edit++)
            {
                terrain.terrainData.SetHeights(edit < 200 ? 20 : 220, 220, new float[,] { { 1 } });
            }

            AssertLiesOn(far, terrain);
            Assert.That(Drawn(far).bounds.max.y, Is.GreaterThan(30));
            Assert.That(builds, Is.EqualTo(1));
        }

        [TestCase(0)]
        [TestCase(10)]
        public void MovingATerrainAndItsShapesTogetherBuildsNothing(int tilt)
        {
            Terrain terrain = Hills(new Vector3(-3.3f, 0.7f, -1.9f), 129);
            RegionMesh regions = Square(10, 50);
            regions.transform.localRotation = Quaternion.Euler(tilt, 0, 0);
            PathMesh path = Ribbon();
            regions.Ground.Add(terrain);
            path.Ground.Add(terrain);
            Transform[] all = { terrain.transform, regions.transform, path.transform };
            Transform world = new GameObject("World").transform;
            Array.ForEach(all, child => child.SetParent(world, false));
            (int, int, long) Work() => (Drawn(regions).VertexUploads, Drawn(path).VertexUploads, terrain.terrainData.Reads);
            var before = Work();
            foreach (float far in new[] { 0.1f, 5000.7f, -17, 333.3f })
            {
                world.position = new Vector3(far, far / 7, -far);
                Assert.That(Work(), Is.EqualTo(before));
            }

            // Edits are still followed, and are read at the new place.
            float highest = Drawn(regions).bounds.max.y;
            terrain.terrainData.SetHeights(30, 30, new float[,] { { 0.9f, 0.9f }, { 0.9f, 0.9f } });
            Assert.That(Drawn(regions).bounds.max.y, Is.GreaterThan(highest + 1));
            AssertLiesOn(path, terrain);
            AssertIsAsIfBuiltAfresh(regions, 0.05);

            // Slips that are each too small to tell from rounding add up.
            for (int frame = 0; frame < 200; frame++)
            {
                terrain.transform.position += Vector3.up * 1e-4f;
                Engine.Frame();
            }

            AssertLiesOn(path, terrain);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void AnEditWithDelayedLodIsFollowedInPlayMode(bool isPlaying)
        {
            Application.isPlaying = isPlaying;
            Terrain terrain = Hills(Vector3.zero, 65);
            RegionMesh regions = Square(10, 50);
            regions.Ground.Add(terrain);
            Engine.Frame();
            terrain.terrainData.SetHeightsDelayLOD(30, 30, new float[,] { { 1 } });
            Assert.That(Drawn(regions).bounds.max.y > 30, Is.EqualTo(isPlaying));
        }

        [Test]
        public void AColliderThatStaysBehindIsAChange()
        {
            Terrain terrain = Hills(Vector3.zero, 65);
            SphereCollider ball = Add<SphereCollider>();
            ball.radius = 40;
            RegionMesh regions = Square(10, 50);
            regions.Ground.Add(terrain);
            regions.Ground.Add(ball);
            float highest = Drawn(regions).bounds.max.y;
            terrain.transform.position = regions.transform.position = Vector3.up * 5;
            Assert.That(Drawn(regions).bounds.max.y, Is.EqualTo(highest - 5).Within(0.01));
        }

        [TestCase(10, 0, false)]
        [TestCase(0, 3, false)]
        [TestCase(0, 0, true)]
        [TestCase(-10, 3, true)]
        public void AStrokeLeavesFarRegionsAloneOnAMapThatIsTurnedOrBridgesAGap(int tilt, int turn, bool hasGap)
        {
            RegionMesh regions = Patches(30, Enumerable.Range(0, 16).Select(i => new Vector2(5 + (30 * i), 50)).ToArray());
            regions.SeparateObjects = true;
            regions.transform.localRotation = Quaternion.Euler(tilt, turn, 0);
            Terrain west = Hills(Vector3.zero, 257);
            regions.Ground.Add(west);
            regions.Ground.Add(Hills(new Vector3(hasGap ? 300 : 256, 0, 0), 257));
            Engine.Frame();
            int[] uploads = regions.Meshes.Select(mesh => mesh.VertexUploads).ToArray();
            west.terrainData.SetHeights(30, 60, new float[,] { { 0.8f, 0.8f }, { 0.8f, 0.8f } });
            Engine.Frame();
            int[] rebuilt = Enumerable.Range(0, 16).Where(region => regions.Meshes[region + 1].VertexUploads > uploads[region + 1]).ToArray();
            Assert.That(rebuilt.Length, Is.InRange(1, 5));
            AssertIsAsIfBuiltAfresh(regions, 1e-3);
        }

        [Test]
        public void AStrokeBesideAGapMovesTheWholeBridge()
        {
            RegionMesh regions = Patches(30, Enumerable.Range(0, 8).Select(i => new Vector2(5 + (30 * i), 5)).ToArray());
            Terrain west = Hills(Vector3.zero, 65);
            regions.Ground.Add(west);
            regions.Ground.Add(Hills(new Vector3(200, 0, 0), 65));
            Engine.Frame();
            west.terrainData.SetHeights(64, 20, new float[,] { { 1 } });
            AssertIsAsIfBuiltAfresh(regions, 1e-5);
        }

        // Rounding may divide the ground differently, so each mesh is compared by its box and its mean height.
        private static void AssertIsAsIfBuiltAfresh(RegionMesh regions, double tolerance)
        {
            double[] Measure()
            {
                Engine.Frame();
                return regions.Meshes.Where(mesh => mesh.vertexCount > 0)
                    .SelectMany(mesh => new[] { mesh.bounds.min.y, mesh.bounds.max.y, MeanHeight(mesh) }).ToArray();
            }

            double[] followed = Measure();
            regions.Ground.SetDirty();
            Assert.That(followed.Zip(Measure(), (before, afresh) => Math.Abs(before - afresh)).Max(), Is.LessThan(tolerance));
        }

        private static double MeanHeight(Mesh mesh)
        {
            Vector3[] points = mesh.vertices;
            Vector3[] corners = mesh.GetIndices(0).Select(corner => points[corner]).ToArray();
            double volume = 0;
            double area = 0;
            for (int i = 0; i < corners.Length; i += 3)
            {
                double part = Vector3.Cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).y;
                volume += part * (corners[i].y + corners[i + 1].y + corners[i + 2].y) / 3;
                area += part;
            }

            return volume / area;
        }
    }
}
