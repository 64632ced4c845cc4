using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>Tells the package's shader about the scene's sun. Each pipeline has its own way, so this serves all.</summary>
    internal static class Sunlight
    {
        private static readonly int DirectionId = Shader.PropertyToID("_MeshwrightSunDirection");
        private static readonly int ColorId = Shader.PropertyToID("_MeshwrightSunColor");

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod]
        internal static void Subscribe()
        {
            // The editor calls this twice without a domain reload between.
            Camera.onPreCull -= BeforeCamera;
            Camera.onPreCull += BeforeCamera;
            RenderPipelineManager.beginContextRendering -= BeforeCameras;
            RenderPipelineManager.beginContextRendering += BeforeCameras;
        }

        private static void BeforeCamera(Camera camera) => Publish();

        private static void BeforeCameras(ScriptableRenderContext context, List<Camera> cameras) => Publish();

        private static void Publish()
        {
            Light sun = RenderSettings.sun;
            if (sun == null || !sun.isActiveAndEnabled)
            {
                Shader.SetGlobalVector(DirectionId, default);
                return;
            }

            // HDRP measures intensity in lux, and the shader has no exposure to bring that back to white.
            float brightness = Mathf.Clamp01(sun.intensity);
            Vector3 toSun = -sun.transform.TransformDirection(Vector3.forward);
            Color color = sun.color;
            Shader.SetGlobalVector(DirectionId, new Vector4(toSun.x, toSun.y, toSun.z, 1));
            Shader.SetGlobalVector(
                ColorId, new Vector4(color.r * brightness, color.g * brightness, color.b * brightness, 1));
        }
    }
}
