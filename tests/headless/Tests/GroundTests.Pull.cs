using System;
using Meshwright;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using static Headless.Stage;

namespace Headless
{
    // What cameras draw to keep a shape clear of a distant Terrain.
    public sealed partial class GroundTests
    {
        [TestCase(false)]
        [TestCase(true)]
        public void ARoadOfAnyMaterialIsDrawnHigherAndNearer(bool hasPipeline)
        {
            PathMesh road = RoadWith(new Material());
            road.transform.position = new Vector3(3, 8, 1);
            road.transform.localRotation = Quaternion.Euler(0, -10, 0);
            Camera camera = Add<Camera>();
            camera.transform.position = new Vector3(50, 40, -400);
            Vector3 vertex = Drawn(road).vertices[7];
            GraphicsSettings.currentRenderPipeline = hasPipeline ? ScriptableObject.CreateInstance<RenderPipelineAsset>() : null;
            int copies = CountCopies(camera);
            GraphicsSettings.currentRenderPipeline = null;
            Assert.That(copies, Is.EqualTo(1));
            Assert.That(Graphics.Draws[0].Settings.shadowCastingMode, Is.EqualTo(ShadowCastingMode.Off));
            Assert.That(Graphics.Draws[0].Settings.receiveShadows, Is.True);
            Assert.That(Graphics.Draws[1].Settings.shadowCastingMode, Is.EqualTo(ShadowCastingMode.ShadowsOnly));
            Assert.That(Graphics.Draws[1].ToWorld, Is.EqualTo(road.transform.localToWorldMatrix));

            // The Pixel Error is 5, and a pixel is a thousandth of the distance. A level camera pulls only by Draped's pixel.
            Vector3 original = camera.WorldToScreenPoint(road.transform.TransformPoint(vertex));
            Vector3 copy = camera.WorldToScreenPoint(Graphics.Draws[0].ToWorld.MultiplyPoint3x4(vertex));
            Assert.That(Vector2.Distance(original + (Vector3.up * 5), copy), Is.LessThan(1e-3));
            Assert.That(copy.z / original.z, Is.EqualTo(0.999).Within(1e-5));

            camera.orthographic = true;
            camera.transform.position = road.transform.TransformPoint(vertex) - (Vector3.forward * 400);
            CountCopies(camera);
            Vector3 shift = Graphics.Draws[0].ToWorld.MultiplyPoint3x4(vertex) - road.transform.TransformPoint(vertex);
            Assert.That((shift - new Vector3(0, 0.005f, -0.001f)).magnitude, Is.LessThan(1e-4));

            long before = GC.GetAllocatedBytesForCurrentThread();
            CountCopies(camera);
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
        }

        [Test]
        public void ARoadThatIsOutOfViewHasNoCopy()
        {
            Terrain terrain = Make(Land.RoughHills);
            MeshRenderer ahead = RoadAlong(terrain, 120).GetComponent<MeshRenderer>();
            MeshRenderer behind = RoadAlong(terrain, -300).GetComponent<MeshRenderer>();
            Camera camera = CameraAt(new Vector3(-50, 40, 64), new Vector3(120, PlainHeight, 64));
            Assert.That(RiseFor(camera), Is.GreaterThan(0));
            Assert.That(CountCopies(camera), Is.EqualTo(1));

            // Its own renderer casts its shadow into the picture.
            RenderPipelineManager.Draw(camera, () =>
            {
                Assert.That(ahead.forceRenderingOff, Is.True);
                Assert.That(behind.forceRenderingOff, Is.False);
            });
        }

        [TestCase(2000)]
        [TestCase(3000)]
        public void ARoadIsDrawnOnce(int queue)
        {
            MeshRenderer renderer = RoadWith(new Material { renderQueue = queue }).GetComponent<MeshRenderer>();
            renderer.shadowCastingMode = ShadowCastingMode.Off;
            Engine.Frame();
            RenderPipelineManager.Draw(Add<Camera>(), () => Assert.That(renderer.forceRenderingOff, Is.True));
            Assert.That(Graphics.Draws.Count, Is.EqualTo(1));
            Assert.That(renderer.forceRenderingOff, Is.False);
        }

        [TestCase(false)]
        [TestCase(true)]
        public void DrapedMaterialsAreToldThePixelErrorAndNeedNoCopy(bool hasPipeline)
        {
            Terrain terrain = Hills(Vector3.zero, 65);
            RegionMesh regions = Square(10, 50);
            regions.BorderPixels = 1;
            regions.Ground.Add(terrain);
            Camera camera = Add<Camera>();
            float ToldError()
            {
                GraphicsSettings.currentRenderPipeline = hasPipeline ? ScriptableObject.CreateInstance<RenderPipelineAsset>() : null;
                CountCopies(camera);
                GraphicsSettings.currentRenderPipeline = null;
                return ToldRise();
            }

            terrain.heightmapPixelError = 20;
            Engine.Frame();
            Assert.That(CountCopies(camera), Is.EqualTo(0));
            Assert.That(ToldError(), Is.EqualTo(20));

            terrain.terrainData.SetHeights(0, 0, new float[65, 65]);
            Assert.That(ToldError(), Is.EqualTo(0));
        }

#if UNITY_2022_2_OR_NEWER
        [TestCase(false, 12)]
        [TestCase(true, 5)]
        public void AQualityLevelOverridesThePixelError(bool isIgnored, int expected)
        {
            Terrain terrain = Hills(Vector3.zero, 33);
            terrain.ignoreQualitySettings = isIgnored;
            QualitySettings.terrainPixelError = 12;
            QualitySettings.terrainQualityOverrides = TerrainQualityOverrides.PixelError;
            float error = TerrainError.Of(terrain);
            QualitySettings.terrainQualityOverrides = TerrainQualityOverrides.None;
            Assert.That(error, Is.EqualTo(expected));
        }
#endif

        [Test]
        public void NoCopyIsDrawnOfWhatIsHiddenOrStandsUp()
        {
            Action<PathMesh, Camera>[] changes =
            {
                (road, _) => road.Ground.PullTowardsCamera = false,
                (road, _) => road.Ground.Clear(),
                (road, _) => road.Ground.Objects[0].GetComponent<Terrain>().terrainData.SetHeights(0, 0, new float[129, 129]),
                (road, _) => road.Style.profile = PathProfile.Box,
                (road, _) => road.enabled = false,
                (road, _) => road.GetComponent<MeshRenderer>().enabled = false,
                (road, _) => road.GetComponent<MeshRenderer>().forceRenderingOff = true,
                (road, _) => SceneVisibilityManager.instance.Hidden = road.gameObject,
                (_, camera) => camera.cameraType = CameraType.Preview,
                (_, camera) => camera.scene = new UnityEngine.SceneManagement.Scene { Handle = 2 },
            };
            foreach (Action<PathMesh, Camera> change in changes)
            {
                PathMesh road = RoadWith(new Material());
                Camera camera = Add<Camera>();
                camera.cameraType = CameraType.SceneView;
                Engine.Frame();
                Assert.That(CountCopies(camera), Is.EqualTo(1));
                change(road, camera);
                Engine.Frame();
                Assert.That(CountCopies(camera), Is.EqualTo(0));
                UnityEngine.Object.DestroyImmediate(road.gameObject);
            }
        }

        [TestCase(GroundFit.Hug)]
        [TestCase(GroundFit.Road)]
        public void AKerbRisesWithItsRoadAndAWallDoesNot(GroundFit fit)
        {
            PathMesh road = RoadWith(new Material());
            road.Style.groundFit = fit;
            PathMesh kerb = KerbOf(road);
            Material Supplied()
            {
                Engine.Frame();
                return kerb.GetComponent<MeshRenderer>().sharedMaterial;
            }

            Assert.That(Supplied().name, Is.EqualTo("Draped"));
            road.Style.profile = PathProfile.Box;
            road.Style.height = 6;
            Assert.That(Supplied().name, Is.EqualTo("VertexColor"));
            road.Style.profile = PathProfile.Ribbon;
            Assert.That(Supplied().name, Is.EqualTo("Draped"));

            kerb.GetComponent<MeshRenderer>().sharedMaterial = new Material();
            Camera camera = Add<Camera>();
            Engine.Frame();
            Assert.That(CountCopies(camera), Is.EqualTo(2));
            kerb.Style.height = 2;
            Engine.Frame();
            Assert.That(CountCopies(camera), Is.EqualTo(1));
        }

        [TestCase(1, 0)]
        [TestCase(6, 1)]
        public void AGradedBoxIsRaisedOnlyIfItIsWiderThanItIsHigh(int width, int copies)
        {
            PathMesh box = RoadWith(new Material());
            box.Style.profile = PathProfile.Box;
            box.Style.groundFit = GroundFit.Road;
            box.Style.width = width;
            Engine.Frame();
            Assert.That(CountCopies(Add<Camera>()), Is.EqualTo(copies));
        }

        private static int CountCopies(Camera camera)
        {
            RenderPipelineManager.Draw(camera, static () => { });
            int copies = 0;
            foreach (var draw in Graphics.Draws)
            {
                copies += draw.Settings.shadowCastingMode == ShadowCastingMode.ShadowsOnly ? 0 : 1;
            }

            return copies;
        }

        private static PathMesh RoadWith(Material material)
        {
            PathMesh road = Ribbon();
            road.GetComponent<MeshRenderer>().sharedMaterial = material;
            road.Ground.Add(Hills(Vector3.zero, 129));
            return road;
        }
    }
}
