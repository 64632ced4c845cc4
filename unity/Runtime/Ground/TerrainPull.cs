using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>
    /// Keeps a mesh of any material clear of a Terrain that is drawn coarsely. Each camera draws a copy that is shrunk
    /// towards that camera, so it covers the same pixels at a lesser depth. No object is moved.
    /// </summary>
    internal static class TerrainPull
    {
        // A slope that is seen aslant needs more depth than its error in height.
        private const float PixelsForEachOfError = 2;

        // What the draped materials pull by themselves.
        private const float StockPixels = 10;

        // In perspective the pull is a share of the distance, and more than half would soon reach the camera.
        private const float MostShare = 0.5f;
        private const int LastOpaqueQueue = 2500;

        private static readonly int DepthPullId = Shader.PropertyToID("_DepthPull");
        private static readonly Dictionary<Transform, float> PixelErrors = new Dictionary<Transform, float>();
        private static readonly List<Transform> Destroyed = new List<Transform>();
        private static readonly List<Renderer> Hidden = new List<Renderer>();
        private static readonly List<Material> Materials = new List<Material>();

        // Unity lets no constructor of a serialized object make one.
        private static MaterialPropertyBlock properties;

        /// <summary>Says how far the Terrains under an object may stray on the screen. With 0, it is not pulled.</summary>
        public static void Set(Transform space, float pixelError)
        {
            if (pixelError > 0)
            {
                Subscribe();
                PixelErrors[space] = pixelError;
            }
            else if (PixelErrors.Count > 0)
            {
                PixelErrors.Remove(space);
            }
        }

        private static void Subscribe()
        {
            if (properties == null)
            {
                properties = new MaterialPropertyBlock();
                Camera.onPreCull += BeforeCamera;
                Camera.onPostRender += AfterCamera;
                RenderPipelineManager.beginCameraRendering += (_, camera) => BeforeCamera(camera);
                RenderPipelineManager.endCameraRendering += (_, camera) => AfterCamera(camera);
            }
        }

        private static void BeforeCamera(Camera camera)
        {
            // A mirror's camera, or HDRP's next one, starts before the last has ended.
            AfterCamera(camera);
            foreach ((Transform space, float pixelError) in PixelErrors)
            {
                if (space == null)
                {
                    Destroyed.Add(space);
                }
                else if (space.TryGetComponent(out MeshwrightMesh mesh) && mesh.isActiveAndEnabled && mesh.IsDraped
                    && Sees(camera, mesh.gameObject))
                {
                    Draw(camera, mesh, pixelError);
                    foreach (GeneratedPart part in mesh.Output.Parts)
                    {
                        Draw(camera, part, pixelError);
                    }
                }
            }

            Destroyed.ForEach(static space => PixelErrors.Remove(space));
            Destroyed.Clear();
        }

        private static void AfterCamera(Camera camera)
        {
            foreach (Renderer renderer in Hidden)
            {
                if (renderer != null)
                {
                    renderer.forceRenderingOff = false;
                }
            }

            Hidden.Clear();
        }

        // The camera of a preview, or of Prefab Mode, has a scene of its own.
        private static bool Sees(Camera camera, GameObject target)
        {
#if UNITY_EDITOR
            if (camera.cameraType == CameraType.SceneView && UnityEditor.SceneVisibilityManager.instance.IsHidden(target))
            {
                return false;
            }
#endif
            return camera.cameraType != CameraType.Preview && (!camera.scene.IsValid() || camera.scene == target.scene);
        }

        // Lessens every depth by the size of some pixels there, as the package's shader does.
        private static Matrix4x4 Towards(Camera camera, float pixels)
        {
            float pull = pixels * 2 / (Math.Abs(camera.projectionMatrix.m11) * camera.pixelHeight);
            if (camera.orthographic)
            {
                return Matrix4x4.TRS(camera.transform.TransformDirection(Vector3.forward) * -pull, Quaternion.identity, Vector3.one);
            }

            float share = Math.Min(pull, MostShare);
            return Matrix4x4.TRS(camera.transform.position * share, Quaternion.identity, Vector3.one * (1 - share));
        }

        private static float PixelsFor(Material material, float pixelError)
        {
            bool pullsItself = material.HasProperty(DepthPullId) && material.GetFloat(DepthPullId) > 0;
            return Math.Max((PixelsForEachOfError * pixelError) - (pullsItself ? StockPixels : 0), 0);
        }

        private static void Draw(Camera camera, Component part, float pixelError)
        {
            if (part == null || !part.TryGetComponent(out MeshRenderer renderer) || !renderer.enabled || renderer.forceRenderingOff)
            {
                return;
            }

            bool needsPull = false;
            bool blends = false;
            renderer.GetSharedMaterials(Materials);
            foreach (Material material in Materials)
            {
                needsPull |= material != null && PixelsFor(material, pixelError) > 0;
                blends |= material != null && material.renderQueue > LastOpaqueQueue;
            }

            bool isShown = needsPull && part.gameObject.activeInHierarchy && renderer.shadowCastingMode != ShadowCastingMode.ShadowsOnly;
            if (!isShown || !part.TryGetComponent(out MeshFilter filter) || filter.sharedMesh == null
                || filter.sharedMesh.subMeshCount == 0)
            {
                return;
            }

            // An opaque copy hides the original, which still casts the shadow. Under one that blends, it would show.
            ShadowCastingMode shadows = blends ? renderer.shadowCastingMode : ShadowCastingMode.Off;
            DrawCopy(camera, renderer, filter.sharedMesh, shadows, pixelError);
            if (blends)
            {
                renderer.forceRenderingOff = true;
                Hidden.Add(renderer);
            }
        }

        private static void DrawCopy(Camera camera, MeshRenderer renderer, Mesh mesh, ShadowCastingMode shadows, float pixelError)
        {
            renderer.GetPropertyBlock(properties);
            for (int i = 0; i < Materials.Count; i++)
            {
                if (Materials[i] == null)
                {
                    continue;
                }

                var settings = new RenderParams(Materials[i])
                {
                    camera = camera,
                    layer = renderer.gameObject.layer,
                    renderingLayerMask = renderer.renderingLayerMask,
                    matProps = renderer.HasPropertyBlock() ? properties : null,
                    shadowCastingMode = shadows,
                    receiveShadows = renderer.receiveShadows,
                    lightProbeUsage = renderer.lightProbeUsage,
                    reflectionProbeUsage = renderer.reflectionProbeUsage,
                };

                Matrix4x4 toWorld = Towards(camera, PixelsFor(Materials[i], pixelError)) * renderer.transform.localToWorldMatrix;

                // As in a renderer, a spare material draws the last submesh again.
                Graphics.RenderMesh(settings, mesh, Math.Min(i, mesh.subMeshCount - 1), toWorld);
            }
        }
    }
}
