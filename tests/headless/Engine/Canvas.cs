using System;
using Headless;

namespace UnityEngine
{
    public enum RenderMode { ScreenSpaceOverlay = 0, WorldSpace = 2 }

    [RequireComponent(typeof(RectTransform))]
    public sealed partial class Canvas : Behaviour
    {
        public delegate void WillRenderCanvases();

        public static event WillRenderCanvases preWillRenderCanvases, willRenderCanvases;

        public RenderMode renderMode { get; set; } = RenderMode.WorldSpace;
        public Camera worldCamera { get; set; }
        public Canvas rootCanvas => transform.parent?.gameObject.GetComponentInParent<Canvas>()?.rootCanvas ?? this;
        public float scaleFactor
        {
            get => renderMode == RenderMode.WorldSpace
            ? 1
            : transform.localScale.x; set => transform.localScale = Vector3.one * value;
        }

        public static void ForceUpdateCanvases()
        {
            preWillRenderCanvases?.Invoke();
            willRenderCanvases?.Invoke();
        }
    }

    public partial struct UIVertex
    {
        public Vector3 position, normal;
        public Vector4 tangent;
        public Color32 color;
        public Vector4 uv0, uv1, uv2, uv3;
    }

    public sealed partial class CanvasRenderer : Component
    {
        private Color color = Color.white;
        private Mesh mesh;
        private int revision;

        public bool cull { get; set; }
        public int materialCount { get; set; }
        public Vector2 clippingSoftness { get; set; }
        internal int MeshesSet { get; private set; }
        internal Material Material { get; private set; }
        internal Texture Texture { get; private set; }
        internal Rect? Clip { get; private set; }

        /// <summary>Unity copies the mesh that it is given, and so shows no later change to it.</summary>
        internal Mesh Mesh
        {
            get
            {
                Engine.Require(mesh == null || mesh.Revision == revision, "the mesh has changed since SetMesh");
                return mesh;
            }
        }

        public Color GetColor() => color;
        public void SetColor(Color color) => this.color = color;
        public void SetTexture(Texture texture) => Texture = texture;
        public void EnableRectClipping(Rect rect) => Clip = rect;
        public void DisableRectClipping() => Clip = null;
        public void Clear() => (mesh, Material, materialCount) = (null, null, 0);

        public void SetMaterial(Material material, int index)
        {
            Engine.Require(index < materialCount, "the material's index is past materialCount");
            Material = material;
        }

        public void SetMesh(Mesh mesh)
        {
            Engine.Require(mesh.vertexCount < 65000, "the mesh has too many vertices for a canvas");
            Engine.Require(mesh.vertexCount == 0
                || mesh.indexFormat == Rendering.IndexFormat.UInt16, "a canvas is not known to take 32-bit indices");
            Engine.Require(mesh.subMeshCount == 1
                && mesh.GetTopology(0) == MeshTopology.Triangles, "a canvas takes one submesh of triangles");
            mesh.RequireSound();
            this.mesh = mesh;
            revision = mesh.Revision;
            MeshesSet++;
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);

    [Serializable]
    public partial class UnityEvent<T0>
    {
        private UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}
