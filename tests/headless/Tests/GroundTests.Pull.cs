using System;
using System.Linq;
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
        public void ARoadOfAnyMaterialIsDrawnOnTheSamePixelsButNearer(bool hasPipeline)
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

            // Ten pixels are a hundredth of the distance.
            Vector3 original = camera.WorldToScreenPoint(road.transform.TransformPoint(vertex));
            Vector3 copy = camera.WorldToScreenPoint(Graphics.Draws[0].ToWorld.MultiplyPoint3x4(vertex));
            Assert.That(Vector2.Distance(original, copy), Is.LessThan(1e-3));
            Assert.That(copy.z / original.z, Is.EqualTo(0.99).Within(1e-5));

            camera.orthographic = true;
            CountCopies(camera);
            Vector3 shift = Graphics.Draws[0].ToWorld.MultiplyPoint3x4(vertex) - road.transform.TransformPoint(vertex);
            Assert.That((shift - new Vector3(0, 0, -0.01f)).magnitude, Is.LessThan(1e-4));

            long before = GC.GetAllocatedBytesForCurrentThread();
            CountCopies(camera);
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
        }

        [Test]
        public void ATranslucentRoadIsDrawnOnce()
        {
            MeshRenderer renderer = RoadWith(new Material { renderQueue = 3000 }).GetComponent<MeshRenderer>();
            Engine.Frame();
            RenderPipelineManager.Draw(Add<Camera>(), () => Assert.That(renderer.forceRenderingOff, Is.True));
            Assert.That(Graphics.Draws.Count, Is.EqualTo(1));
            Assert.That(renderer.forceRenderingOff, Is.False);
        }

        [Test]
        public void DrapedMaterialsNeedACopyOnlyForAGreaterPixelError()
        {
            Terrain terrain = Hills(Vector3.zero, 65);
            RegionMesh regions = Square(10, 50);
            regions.BorderPixels = 1;
            regions.Ground.Add(terrain);
            Camera camera = Add<Camera>();
            Engine.Frame();
            Assert.That(CountCopies(camera), Is.EqualTo(0));

            terrain.heightmapPixelError = 20;
            Engine.Frame();
            CountCopies(camera);
            Assert.That(Graphics.Draws.Select(draw => draw.Mesh).ToArray(), Is.EqualTo(regions.Meshes.ToArray()));
            Assert.That(Graphics.Draws[1].ToWorld.MultiplyPoint3x4(Vector3.forward).z, Is.EqualTo(0.97).Within(1e-5));
        }

        [Test]
        public void NoCopyIsDrawnOfWhatIsHiddenOrStandsUp()
        {
            Action<PathMesh, Camera>[] changes =
            {
                (road, _) => road.Ground.PullTowardsCamera = false,
                (road, _) => road.Ground.Clear(),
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

        private static int CountCopies(Camera camera)
        {
            RenderPipelineManager.Draw(camera, static () => { });
            return Graphics.Draws.Count;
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
