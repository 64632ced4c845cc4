using System;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;
using static Headless.Stage;

namespace Headless
{
    // How far each camera has shapes moved: no further than the Terrain beneath them may be drawn above them.
    public sealed partial class GroundTests
    {
        // The lands' heights are about this, in a Terrain that is 30 high.
        private const float PlainHeight = 15;

        public enum Land
        {
            PlainBesideHills,
            Swells,
            GentleHills,
            RoughHills,
        }

        [Test]
        public void ARoadOnAPlainBesideHillsIsNotMovedUntilAHillIsRaisedUnderIt()
        {
            Terrain terrain = Make(Land.PlainBesideHills);
            PathMesh road = RoadAlong(terrain, 24);
            Camera camera = CameraAt(new Vector3(24, 60, -200), new Vector3(24, PlainHeight, 64));
            Assert.That(RiseFor(camera), Is.EqualTo(0));
            Assert.That(Graphics.Draws.Count, Is.EqualTo(0));

            long reads = terrain.terrainData.Reads;
            terrain.terrainData.SetHeights(32, 32, new float[,] { { 0.53f } });
            Assert.That(RiseFor(camera), Is.GreaterThan(2));
            Assert.That(CountCopies(camera), Is.EqualTo(1));
            Assert.That(terrain.terrainData.Reads - reads, Is.LessThan((65 * 65) + 30));

            terrain.terrainData.SetHeights(32, 32, new float[,] { { 0.5f } });
            Assert.That(RiseFor(camera), Is.EqualTo(0));
            road.transform.position = new Vector3(70, 0, 0);
            Assert.That(RiseFor(camera), Is.EqualTo(5));
            terrain.transform.position = new Vector3(70, 0, 0);
            Assert.That(RiseFor(camera), Is.EqualTo(0));
        }

        [Test]
        public void LandThatIsTooNearToBeCoarseAsksForNothing()
        {
            Terrain terrain = Make((x, z) => (x % 2) + (z % 2));
            Square(20, 28).Ground.Add(terrain);
            Camera camera = CameraAt(new Vector3(24, 25, 0), new Vector3(24, PlainHeight, 24));
            terrain.terrainData.SetHeights(16, 16, new float[,] { { 0.6f } });
            Assert.That(RiseFor(camera), Is.EqualTo(0));

            terrain.heightmapMaximumLOD = 1;
            Assert.That(RiseFor(camera), Is.EqualTo(5));
        }

        [Test]
        public void ACoarseCellOfALargeTerrainReachesFarOverAPlain()
        {
            // Its coarsest cells are 64 long, and this hill is at a corner of one.
            Terrain terrain = Make((x, z) => x == 128 && z == 128 ? 2 : 0, 1025);
            Square(70, 90).Ground.Add(terrain);
            Assert.That(RiseFor(CameraAt(new Vector3(80, 100, -400), new Vector3(80, PlainHeight, 80))), Is.EqualTo(2).Within(0.2));
        }

        [Test]
        public void LandThatWaitsToBeMeasuredAsksForTheWholePixelError()
        {
            Terrain terrain = Make((x, z) => x == 1024 ? 2 : 0, 1025);
            Square(10, 700).Ground.Add(terrain);
            Camera camera = CameraAt(new Vector3(80, 100, -400), new Vector3(80, PlainHeight, 80));
            Assert.That(RiseFor(camera), Is.EqualTo(5));
            Assert.That(RiseFor(camera), Is.EqualTo(0));
        }

        [TestCase(Land.GentleHills)]
        [TestCase(Land.RoughHills)]
        public void TheMoveMakesNoJumpAsTheCameraLeavesOrTurns(Land land)
        {
            Square(50, 60).Ground.Add(Make(land));
            Camera camera = CameraAt(new Vector3(55, 25, 45), new Vector3(55, PlainHeight, 55));
            float last = RiseFor(camera);
            void AssertSmooth()
            {
                float pull = RiseFor(camera);
                Assert.That(pull, Is.EqualTo(last).Within(0.25));
                last = pull;
            }

            // Each step is a hundredth of the distance, or half a degree.
            for (float distance = 10; distance < 300; distance *= 1.01f)
            {
                camera.transform.position = new Vector3(55, 25, 55 - distance);
                AssertSmooth();
            }

            for (float turn = 0; turn <= 45; turn += 0.5f)
            {
                camera.transform.localRotation = Quaternion.Euler(45 - turn, 0, 0);
                AssertSmooth();
            }

            Assert.That(last, Is.GreaterThan(0));
            for (float turn = 0; turn < 180; turn += 0.5f)
            {
                camera.transform.localRotation = Quaternion.Euler(0, turn, 0);
                AssertSmooth();
            }

            Assert.That(last, Is.EqualTo(0));
        }

        [Test]
        public void ARoadStaysAboveADrapedMapThatReachesTheHills()
        {
            Terrain terrain = Make(Land.PlainBesideHills);
            Vector3 point = Drawn(RoadAlong(terrain, 24)).vertices[0];
            RegionMesh map = Square(5, 120);
            map.Ground.Add(terrain);
            Camera camera = CameraAt(new Vector3(24, PlainHeight, -300), new Vector3(24, PlainHeight, 64));
            Vector3 CopyOnScreen() => camera.WorldToScreenPoint(Graphics.Draws[0].ToWorld.MultiplyPoint3x4(point));
            float PullOfCopy() => 1000 * (1 - (CopyOnScreen().z / (point.z + 300)));
            Assert.That(RiseFor(camera), Is.EqualTo(5));
            Assert.That(CopyOnScreen().y - camera.WorldToScreenPoint(point).y, Is.EqualTo(5).Within(0.01));
            Assert.That(PullOfCopy(), Is.EqualTo(1).Within(0.01));

            // On the plain, the map's material still has its own pixel of pull.
            map.transform.localScale = new Vector3(0.3f, 1, 1);
            Assert.That(RiseFor(camera), Is.EqualTo(0));
            Assert.That(PullOfCopy(), Is.EqualTo(1).Within(0.01));
        }

        [TestCase(false)]
        [TestCase(true)]
        public void AMeshWithOnlyTheDrapedMaterialIsServed(bool isBake)
        {
            Terrain terrain = Make(Land.PlainBesideHills);
            PathMesh road = RoadAlong(terrain, 24);
            Camera camera = CameraAt(new Vector3(24, 60, -200), new Vector3(24, PlainHeight, 64));
            Assert.That(RiseFor(camera), Is.EqualTo(0));

            var bare = new GameObject("Bare", typeof(MeshFilter), typeof(MeshRenderer));
            bare.GetComponent<MeshFilter>().sharedMesh = Drawn(road);
            bare.GetComponent<MeshRenderer>().sharedMaterial = StockMaterials.Get(StockMaterial.Draped);
            bare.transform.position = new Vector3(70, 0, 0);
            if (isBake)
            {
                bare.AddComponent<BakedMeshes>();
            }
            else
            {
                SceneManager.AnnounceLoad();
            }

            Assert.That(RiseFor(camera), Is.EqualTo(5));
            bare.SetActive(false);
            Assert.That(RiseFor(camera), Is.EqualTo(0));
            bare.SetActive(true);
            Assert.That(RiseFor(camera), Is.EqualTo(5));
            bare.transform.position = Vector3.zero;
            Assert.That(RiseFor(camera), Is.EqualTo(0));
        }

        [Test]
        public void WithNoShapeKnownTheTerrainsAreSeldomListedAndAskForTheirPixelError()
        {
            TerrainClearance.StartUp();
            Terrain terrain = Make(Land.GentleHills);
            Camera camera = Add<Camera>();
            Assert.That(RiseFor(camera), Is.EqualTo(5));

            int listings = Terrain.Listings;
            terrain.heightmapPixelError = 9;
            Assert.That(RiseFor(camera), Is.EqualTo(5));
            Assert.That(Terrain.Listings, Is.EqualTo(listings));
            Engine.Frame(1);
            Assert.That(RiseFor(camera), Is.EqualTo(9));
        }

        [Test]
        public void EachCameraKeepsItsMoveUntilItHasDrawn()
        {
            RoadAlong(Make(Land.GentleHills), 24);
            Camera facing = CameraAt(new Vector3(24, 60, -200), new Vector3(24, PlainHeight, 64));
            Camera away = CameraAt(new Vector3(24, 60, -200), new Vector3(24, PlainHeight, -400));
            float pull = RiseFor(facing);
            Assert.That(pull, Is.GreaterThan(1));

            // A mirror renders in the middle of another camera.
            RenderPipelineManager.Draw(facing, () =>
            {
                RenderPipelineManager.Draw(away, static () => Assert.That(ToldRise(), Is.EqualTo(0)));
                Assert.That(ToldRise(), Is.EqualTo(pull));
            });

            RenderPipelineManager.Begin(facing, away);
            Assert.That(ToldRise(), Is.EqualTo(pull));
            facing.cullingMask = 1 << 5;
            Assert.That(RiseFor(facing), Is.EqualTo(0));
        }

        [Test]
        public void AnUndoRebuildsOnlyIfItChangedTheTerrain()
        {
            Terrain terrain = Make(Land.PlainBesideHills);
            terrain.terrainData.SetHoles(40, 40, new bool[1, 1]);
            PathMesh road = RoadAlong(terrain, 24);
            Camera camera = CameraAt(new Vector3(24, 60, -200), new Vector3(24, PlainHeight, 64));
            Engine.Frame();
            int builds = 0;
            road.Rebuilt += () => builds++;
            Undo.undoRedoPerformed();
            Engine.Frame();
            Assert.That(builds, Is.EqualTo(0));

            Undo.RegisterCompleteObjectUndo(terrain.terrainData, "Raise");
            terrain.terrainData.SetHeights(24, 32, new float[,] { { 0.53f } });
            Assert.That(RiseFor(camera), Is.GreaterThan(0));
            Undo.PerformUndo();
            Assert.That(RiseFor(camera), Is.EqualTo(0));
            Assert.That(builds, Is.EqualTo(2));
            AssertClearances(road, 0.059, 0.061, terrain);
        }

        private static float ToldRise() => Shader.Globals[Shader.PropertyToID("_MeshwrightClearance")].x;

        // Runs a frame, and returns the pull that the shader is given while a camera draws.
        private static float RiseFor(Camera camera)
        {
            Engine.Frame();
            float pull = float.NaN;
            RenderPipelineManager.Draw(camera, () => pull = ToldRise());
            return pull;
        }

        private static Camera CameraAt(Vector3 position, Vector3 target)
        {
            Camera camera = Add<Camera>();
            camera.transform.position = position;
            camera.transform.localRotation = Quaternion.LookRotation(target - position, Vector3.up);
            return camera;
        }

        // It has a material of the user's own, and the default lift.
        private static PathMesh RoadAlong(Terrain terrain, float x)
        {
            PathMesh road = Add<PathMesh>();
            road.SetPoints(new[] { new Vector3(x, 0, 4), new Vector3(x, 0, 124) });
            road.Style.profile = PathProfile.Ribbon;
            road.Style.width = 6;
            road.GetComponent<MeshRenderer>().sharedMaterial = new Material();
            road.Ground.Add(terrain);
            return road;
        }

        private static Terrain Make(Land land)
        {
            static float Wave(float x, float z, float length) => Mathf.Sin(x / length) * Mathf.Cos(z / (1.4f * length));

            // Each octave is half as long and half as high as the one before.
            static float Rough(int x, int z) =>
                Enumerable.Range(0, 5).Sum(octave => 5f / (1 << octave) * Wave(x + (7 * octave), z - (11 * octave), 16f / (1 << octave)));
            return Make((x, z) => land switch
            {
                Land.PlainBesideHills => Mathf.Clamp01((x - 64) / 16f) * Rough(x, z),
                Land.Swells => 1.5f * Wave(x, z, 40),
                Land.GentleHills => 4 * Wave(x, z, 20),
                _ => Rough(x, z),
            });
        }

        // Its cells are a unit across. The function gives the height above the plain.
        private static Terrain Make(Func<int, int, float> height, int side = LandCells + 1)
        {
            Terrain terrain = Add<Terrain>();
            terrain.terrainData = new TerrainData { heightmapResolution = side, size = new Vector3(side - 1, 2 * PlainHeight, side - 1) };
            var heights = new float[side, side];
            for (int at = 0; at < side * side; at++)
            {
                heights[at / side, at % side] = (PlainHeight + height(at % side, at / side)) / (2 * PlainHeight);
            }

            terrain.terrainData.SetHeights(0, 0, heights);
            return terrain;
        }
    }
}
