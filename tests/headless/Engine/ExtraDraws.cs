using System;
using System.Collections.Generic;
using Headless;
using UnityEngine.Rendering;

namespace UnityEngine
{
    public enum CameraType { Game = 1, SceneView = 2, Preview = 4 }

    public sealed partial class MaterialPropertyBlock { }

    public partial struct Matrix4x4
    {
        // Its vectors are rows, where Unity's are columns.
        private System.Numerics.Matrix4x4 transposed;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3) =>
            transposed = new System.Numerics.Matrix4x4(
                column0.x, column0.y, column0.z, column0.w,
                column1.x, column1.y, column1.z, column1.w,
                column2.x, column2.y, column2.z, column2.w,
                column3.x, column3.y, column3.z, column3.w);

        public float m00 { readonly get => transposed.M11; set => transposed.M11 = value; }
        public readonly float m10 => transposed.M12;
        public readonly float m20 => transposed.M13;
        public readonly float m01 => transposed.M21;
        public float m11 { readonly get => transposed.M22; set => transposed.M22 = value; }
        public readonly float m21 => transposed.M23;
        public readonly float m02 => transposed.M31;
        public readonly float m12 => transposed.M32;
        public readonly float m22 => transposed.M33;
        public readonly float m03 => transposed.M41;
        public readonly float m13 => transposed.M42;

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new Matrix4x4 { transposed = rhs.transposed * lhs.transposed };

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            FromAxes(q * new Vector3(s.x, 0, 0), q * new Vector3(0, s.y, 0), q * new Vector3(0, 0, s.z), pos);

        public Vector3 MultiplyPoint3x4(Vector3 point)
        {
            var moved = System.Numerics.Vector3.Transform(new System.Numerics.Vector3(point.x, point.y, point.z), transposed);
            return new Vector3(moved.X, moved.Y, moved.Z);
        }

        internal static Matrix4x4 FromAxes(Vector3 x, Vector3 y, Vector3 z, Vector3 at) => new Matrix4x4
        {
            transposed = new System.Numerics.Matrix4x4(x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1),
        };
    }

    public partial class Transform
    {
        public Matrix4x4 localToWorldMatrix => Matrix4x4.FromAxes(
            TransformVector(new Vector3(1, 0, 0)), TransformVector(Vector3.up), TransformVector(Vector3.forward), position);
    }

    public partial class Renderer
    {
        public bool forceRenderingOff { get; set; }

        // The box in the world round the corners of the mesh's own.
        public Bounds bounds
        {
            get
            {
                Bounds local = TryGetComponent(out MeshFilter filter) && filter.sharedMesh != null ? filter.sharedMesh.bounds : default;
                Vector3 Reach(Vector3 side) => Vector3.Max(transform.TransformVector(side), -transform.TransformVector(side));
                Vector3 size = Reach(Vector3.right * local.size.x) + Reach(Vector3.up * local.size.y) + Reach(Vector3.forward * local.size.z);
                return new Bounds(transform.TransformPoint(local.center), size);
            }
        }

        public bool HasPropertyBlock() => false;

        public void GetPropertyBlock(MaterialPropertyBlock properties) => Engine.Require(properties != null, "there is no block");
    }

    public partial struct RenderParams
    {
        public RenderParams(Material mat)
            : this() => material = mat;

        public Material material { get; set; }
        public Camera camera { get; set; }
        public int layer { get; set; }
        public uint renderingLayerMask { get; set; }
        public MaterialPropertyBlock matProps { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
        public bool receiveShadows { get; set; }
        public LightProbeUsage lightProbeUsage { get; set; }
        public ReflectionProbeUsage reflectionProbeUsage { get; set; }
    }

    public partial class Graphics
    {
        /// <summary>What has been added since the last camera began.</summary>
        internal static readonly List<(RenderParams Settings, Mesh Mesh, Matrix4x4 ToWorld)> Draws =
            new List<(RenderParams, Mesh, Matrix4x4)>();

        public static void RenderMesh(in RenderParams rparams, Mesh mesh, int submeshIndex, Matrix4x4 objectToWorld)
        {
            Engine.Require(rparams.material != null && (uint)submeshIndex < mesh.subMeshCount, "there is nothing to draw");
            Draws.Add((rparams, mesh, objectToWorld));
        }
    }

    // It is 2,000 pixels wide and 1,000 high. Without perspective, a pixel is a thousandth of a unit.
    public sealed partial class Camera
    {
#pragma warning disable CA2211 // It is a field in Unity.
        public static CameraCallback onPostRender;
#pragma warning restore CA2211

        public CameraType cameraType { get; set; } = CameraType.Game;
        public SceneManagement.Scene scene { get; set; }
        public int pixelHeight => 1000;
        public Matrix4x4 projectionMatrix => new Matrix4x4 { m00 = 1, m11 = 2 };
        public int cullingMask { get; set; } = -1;
    }
}

namespace UnityEngine.Rendering
{
    public static partial class RenderPipelineManager
    {
        public static event Action<ScriptableRenderContext, Camera> beginCameraRendering;

        public static event Action<ScriptableRenderContext, Camera> endCameraRendering;

        /// <summary>Raises the events round one camera, of whichever pipeline is in use.</summary>
        internal static void Draw(Camera camera, Action whileDrawing)
        {
            Graphics.Draws.Clear();
            if (GraphicsSettings.currentRenderPipeline == null)
            {
                Camera.onPreCull?.Invoke(camera);
                whileDrawing();
                Camera.onPostRender?.Invoke(camera);
            }
            else
            {
                Begin(camera);
                beginCameraRendering?.Invoke(default, camera);
                whileDrawing();
                endCameraRendering?.Invoke(default, camera);
            }
        }
    }
}
