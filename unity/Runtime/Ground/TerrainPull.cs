#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>
    /// Keeps a mesh of any material clear of a Terrain that is drawn coarsely. Each camera draws a copy in its place,
    /// which is raised by a few pixels and shrunk towards that camera. No object is moved. Clearance.cginc does the same
    /// for the draped materials.
    /// </summary>
    internal static class TerrainPull
    {
        // In perspective the pull is a share of the distance, and more than half would soon reach the camera.
        private const float MostShare = 0.5f;

        private static readonly int DepthPullId = Shader.PropertyToID("_DepthPull");
        private static readonly List<Renderer> Hidden = new List<Renderer>();
        private static readonly List<Material> Materials = new List<Material>();

        // Unity lets no constructor of a serialized object make one.
        private static MaterialPropertyBlock properties;

        /// <summary>Has a camera draw copies that are raised and pulled by some pixels, and hides their originals.</summary>
        public static void DrawCopies(Camera camera, float rise)
        {
            // A mirror's camera, or HDRP's next one, starts before the last has ended.
            ShowOriginals();
            if (DrapedShapes.Shown.Count == 0 || TerrainRelief.Active.Count == 0)
            {
                return;
            }

            // Draped has a pull of its own. A copy needs that too, or a draped map would cover a distant road that lies above
            // it. Where nothing has that material, the extra pull fades with the rest, and with none there is no copy.
            float drapedPull = StockMaterials.Get(StockMaterial.Draped).GetFloat(DepthPullId);
            bool isAnyDraped = DrapedShapes.Shown.Exists(static shape => shape.HasDrapedMaterial);
            float pull = (rise * PitchSine(camera)) + (isAnyDraped ? drapedPull : Math.Min(drapedPull, rise));
            if (pull <= 0)
            {
                return;
            }

            properties ??= new MaterialPropertyBlock();
            Matrix4x4 clearing = Pull(camera, pull) * Raise(camera, rise);
            var view = new CameraView(camera);
            foreach (DrapedShape shape in DrapedShapes.Shown)
            {
                MeshwrightMesh mesh = shape.Component;
                if (mesh != null && shape.Ground is { WantsCopy: true } && Sees(camera, mesh.gameObject))
                {
                    Draw(camera, view, mesh, clearing);
                    foreach (GeneratedPart part in mesh.Output.Parts)
                    {
                        Draw(camera, view, part, clearing);
                    }
                }
            }
        }

        public static void ShowOriginals()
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

        // The pull takes over from the raising as the camera looks down.
        private static float PitchSine(Camera camera) => Math.Abs(camera.transform.TransformDirection(Vector3.forward).y);

        // The size of some pixels in the world. In perspective it is a share of the depth.
        private static float PixelSize(Camera camera, float pixels) => pixels / CameraView.PixelsInUnit(camera);

        // Lessens every depth by the size of some pixels there. Each point stays where it is on the screen.
        private static Matrix4x4 Pull(Camera camera, float pixels)
        {
            float pull = PixelSize(camera, pixels);
            if (camera.orthographic)
            {
                return Matrix4x4.TRS(camera.transform.TransformDirection(Vector3.forward) * -pull, Quaternion.identity, Vector3.one);
            }

            float share = Math.Min(pull, MostShare);
            return Matrix4x4.TRS(camera.transform.position * share, Quaternion.identity, Vector3.one * (1 - share));
        }

        // Raises every point by the size of some pixels there, times the cosine of the camera's pitch.
        private static Matrix4x4 Raise(Camera camera, float pixels)
        {
            Vector3 forward = camera.transform.TransformDirection(Vector3.forward);
            float rise = PixelSize(camera, pixels) * new Vector2(forward.x, forward.z).magnitude;
            if (camera.orthographic)
            {
                return Matrix4x4.TRS(Vector3.up * rise, Quaternion.identity, Vector3.one);
            }

            // A rise that grows with the depth is a shear.
            Vector3 slope = forward * rise;
            return new Matrix4x4(
                new Vector4(1, slope.x, 0, 0),
                new Vector4(0, 1 + slope.y, 0, 0),
                new Vector4(0, slope.z, 1, 0),
                new Vector4(0, -Vector3.Dot(slope, camera.transform.position), 0, 1));
        }

        private static bool NeedsCopy(Material material) => material != null && !DrapedShape.IsDraped(material);

        private static void Draw(Camera camera, in CameraView view, Component part, Matrix4x4 clearing)
        {
            if (part == null || !part.TryGetComponent(out MeshRenderer renderer) || !renderer.enabled || renderer.forceRenderingOff)
            {
                return;
            }

            renderer.GetSharedMaterials(Materials);
            bool isShown = part.gameObject.activeInHierarchy && renderer.shadowCastingMode != ShadowCastingMode.ShadowsOnly;
            if (!isShown || !Materials.Exists(static material => NeedsCopy(material)) || !part.TryGetComponent(out MeshFilter filter)
                || filter.sharedMesh == null || filter.sharedMesh.subMeshCount == 0)
            {
                return;
            }

            // What is well outside the picture is left to its renderer, which still casts its shadow.
            if (view.Visibility(renderer.bounds) <= 0)
            {
                return;
            }

            // The original would show below the raised copy, so it is hidden. Its shadow is still cast from its own place.
            DrawCopy(camera, renderer, filter.sharedMesh, ShadowCastingMode.Off, clearing);
            if (renderer.shadowCastingMode != ShadowCastingMode.Off)
            {
                DrawCopy(camera, renderer, filter.sharedMesh, ShadowCastingMode.ShadowsOnly, null);
            }

            renderer.forceRenderingOff = true;
            Hidden.Add(renderer);
        }

        // The clearing, if there is one, moves each submesh whose material does not see to that.
        private static void DrawCopy(Camera camera, MeshRenderer renderer, Mesh mesh, ShadowCastingMode shadows, Matrix4x4? clearing)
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

                Matrix4x4 toWorld = renderer.transform.localToWorldMatrix;
                if (clearing != null && NeedsCopy(Materials[i]))
                {
                    toWorld = clearing.Value * toWorld;
                }

                // As in a renderer, a spare material draws the last submesh again.
                Graphics.RenderMesh(settings, mesh, Math.Min(i, mesh.subMeshCount - 1), toWorld);
            }
        }
    }
}
#endif
