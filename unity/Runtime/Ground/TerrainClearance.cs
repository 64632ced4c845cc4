#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;

namespace Meshwright
{
    /// <summary>
    /// Before a camera renders, finds how many pixels it may see a Terrain drawn above any draped shape, and has every shape
    /// moved by that. Clearance.cginc moves the draped materials, and <see cref="TerrainPull"/> the others.
    /// </summary>
    /// <remarks>All shapes share the one figure. A map that rose more than the road on it would cover the road.</remarks>
    internal static class TerrainClearance
    {
        // A Terrain of the default size is measured at once, and a larger one over some frames, so that none is long.
        private const int MostCellsMeasured = 512 * 512;

        // While no shape is known, a game looks at its Terrains only this often.
        private const float SecondsBetweenLooks = 1;

        private static readonly int RiseId = Shader.PropertyToID("_MeshwrightClearance");

        // The built-in pipeline's cameras that have begun and not ended. A mirror's renders in the middle of another's.
        private static readonly List<(Camera Camera, float Rise)> Open = new List<(Camera, float)>();
        private static readonly List<Camera> OneCamera = new List<Camera> { null };

        // The pixels by which shapes are now raised and pulled.
        private static float rise;
        private static float timeOfLook = float.NegativeInfinity;
        private static bool isSubscribed;

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod]
        internal static void StartUp()
        {
            Subscribe();
            NoteNewObjects();
        }

        internal static void Subscribe()
        {
            if (isSubscribed)
            {
                return;
            }

            isSubscribed = true;
            TerrainSource.Listen();
            Camera.onPreCull += BeforeBuiltInCamera;
            Camera.onPostRender += AfterBuiltInCamera;

            // HDRP may begin all its cameras before it draws any, and a shader's global has one value. So they share a figure.
            RenderPipelineManager.beginContextRendering += static (_, cameras) => Publish(FindRise(cameras));
            RenderPipelineManager.beginCameraRendering += static (_, camera) => TerrainPull.DrawCopies(camera, rise);
            RenderPipelineManager.endCameraRendering += static (_, _) => TerrainPull.ShowOriginals();
            SceneManager.sceneLoaded += static (_, _) => NoteNewObjects();
#if UNITY_EDITOR
            // A game may make objects in every frame, and must look as it will in a player.
            UnityEditor.EditorApplication.hierarchyChanged += static () => DrapedShapes.IsSearchDue |= !Application.isPlaying;
#endif
        }

        private static void NoteNewObjects()
        {
            DrapedShapes.IsSearchDue = true;
            timeOfLook = float.NegativeInfinity;
        }

        private static void BeforeBuiltInCamera(Camera camera)
        {
            OneCamera[0] = camera;
            Publish(FindRise(OneCamera));
            Close(camera);
            Open.Add((camera, rise));
            TerrainPull.DrawCopies(camera, rise);
        }

        private static void AfterBuiltInCamera(Camera camera)
        {
            TerrainPull.ShowOriginals();
            Close(camera);
            if (Open.Count > 0)
            {
                Publish(Open[Open.Count - 1].Rise);
            }
        }

        private static void Close(Camera camera)
        {
            for (int i = Open.Count - 1; i >= 0; i--)
            {
                if (Open[i].Camera == camera || Open[i].Camera == null)
                {
                    Open.RemoveAt(i);
                }
            }
        }

        private static void Publish(float newRise)
        {
            rise = newRise;
            Shader.SetGlobalVector(RiseId, new Vector4(rise, 0, 0, 0));
        }

        private static float FindRise(List<Camera> cameras)
        {
            if (DrapedShapes.IsEmpty && Application.isPlaying && Time.unscaledTime - timeOfLook < SecondsBetweenLooks)
            {
                return rise;
            }

            timeOfLook = Time.unscaledTime;
            TerrainRelief.Refresh();
            DrapedShapes.Locate();
            float pixelError = 0;
            foreach (TerrainRelief relief in TerrainRelief.Active)
            {
                pixelError = Math.Max(pixelError, relief.PixelError);
            }

            // With no shape known, a script may still have given a draped material to a mesh of its own, anywhere.
            return DrapedShapes.Shown.Count > 0 ? FindRiseOverShapes(cameras) : pixelError;
        }

        private static float FindRiseOverShapes(List<Camera> cameras)
        {
            int cellsLeft = MostCellsMeasured;
            foreach (DrapedShape shape in DrapedShapes.Shown)
            {
                shape.Footprint.Measure(ref cellsLeft);
            }

            float worst = 0;
            foreach (Camera camera in cameras)
            {
                var view = new CameraView(camera);
                int cullingMask = camera.cameraType == CameraType.Preview ? 0 : camera.cullingMask;
                foreach (DrapedShape shape in DrapedShapes.Shown)
                {
                    worst = shape.Footprint.FindRise(view, cullingMask, worst);
                }
            }

            return worst;
        }
    }
}
#endif
