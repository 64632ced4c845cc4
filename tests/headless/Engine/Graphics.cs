using System.Collections.Generic;
using System.Linq;
using Headless;

namespace UnityEngine.UI
{
    public partial class CanvasScaler : EventSystems.UIBehaviour { }
    public partial class GraphicRaycaster : EventSystems.UIBehaviour { }
    public partial class Mask : EventSystems.UIBehaviour { }

    public interface IMeshModifier { void ModifyMesh(VertexHelper verts); }

    public interface ILayoutElement
    {
        float minWidth { get; }
        float minHeight { get; }
        float preferredWidth { get; }
        float preferredHeight { get; }
        float flexibleWidth { get; }
        float flexibleHeight { get; }
        int layoutPriority { get; }
#if UNITY_6000_6_OR_NEWER
        float maxWidth { get; }
        float maxHeight { get; }
#endif

        void CalculateLayoutInputHorizontal();
        void CalculateLayoutInputVertical();
    }

    [ExecuteAlways]
    public abstract partial class Graphic : EventSystems.UIBehaviour
    {
        private static readonly Material Plain = new Material { name = "UI" }, Stenciled = new Material
        {
            name = "Stencil",
        };
        private static readonly Texture White = new Texture2D(1, 1);

        [SerializeField] private Color m_Color = Color.white;
        [System.NonSerialized] private bool hasDirtyVertices, hasDirtyMaterial;

        public virtual Color color { get => m_Color; set { m_Color = value; SetVerticesDirty(); } }
        public virtual Texture mainTexture => White;
        public virtual Material materialForRendering =>
            gameObject.GetComponentInParent<Mask>() != null ? Stenciled : Plain;
        public RectTransform rectTransform => (RectTransform)transform;
        public CanvasRenderer canvasRenderer => GetComponent<CanvasRenderer>();
        public Canvas canvas => gameObject.GetComponentInParent<Canvas>();

        public virtual bool Raycast(Vector2 sp, Camera eventCamera) => isActiveAndEnabled;
        public virtual void SetVerticesDirty() => Enqueue(ref hasDirtyVertices);

        public virtual void SetAllDirty()
        {
            Enqueue(ref hasDirtyMaterial);
            SetVerticesDirty();
        }

        internal void Rebuild()
        {
            if (this == null || !isActiveAndEnabled || canvasRenderer.cull)
            {
                return;
            }

            if (hasDirtyVertices)
            {
                UpdateGeometry();
            }

            if (hasDirtyMaterial)
            {
                UpdateMaterial();
            }

            hasDirtyVertices = hasDirtyMaterial = false;
        }

        protected virtual void UpdateGeometry() { }

        protected virtual void UpdateMaterial()
        {
            canvasRenderer.materialCount = 1;
            canvasRenderer.SetMaterial(materialForRendering, 0);
            canvasRenderer.SetTexture(mainTexture);
        }

        protected override void OnEnable() => SetAllDirty();
        protected override void OnDisable() => canvasRenderer.Clear();
        protected override void OnDidApplyAnimationProperties() => SetAllDirty();
#if UNITY_EDITOR
        protected override void OnValidate() => SetAllDirty();
#endif

        private void Enqueue(ref bool flag)
        {
            if (isActiveAndEnabled)
            {
                Engine.Require(!Canvas.IsRebuilding, "a graphic is dirtied inside the rebuild loop");
                flag = true;
                Canvas.Queue.Add(this);
            }
        }
    }

    public abstract partial class MaskableGraphic : Graphic
    {
        public virtual void SetClipSoftness(Vector2 clipSoftness) => canvasRenderer.clippingSoftness = clipSoftness;

        // A mask with no valid rectangle hides everything.
        public virtual void Cull(Rect clipRect, bool validRect)
        {
            canvasRenderer.cull = !validRect;
            Canvas.Queue.Add(this);
        }

        public virtual void SetClipRect(Rect clipRect, bool validRect)
        {
            canvasRenderer.DisableRectClipping();
            if (validRect)
            {
                canvasRenderer.EnableRectClipping(clipRect);
            }
        }
    }

    public partial class VertexHelper : System.IDisposable
    {
        internal readonly List<Vector3> Positions = new List<Vector3>();
        internal readonly List<Color32> Colors = new List<Color32>();
        internal readonly List<Vector2> UVs = new List<Vector2>();
        internal readonly List<int> Indices = new List<int>();

        public void Dispose() => Clear();
        public void Clear() { Positions.Clear(); Colors.Clear(); UVs.Clear(); Indices.Clear(); }
        public void AddVert(Vector3 position, Color32 color,
            Vector4 uv0)
        { Positions.Add(position); Colors.Add(color); UVs.Add(new Vector2(uv0.x, uv0.y)); }
        public void AddTriangle(
            int idx0, int idx1, int idx2)
        { Indices.Add(idx0); Indices.Add(idx1); Indices.Add(idx2); }

        public void FillMesh(Mesh mesh)
        {
            Engine.Require(Positions.Count < 65000, "a VertexHelper holds fewer than 65,000 vertices");
            mesh.Clear(true);
            mesh.SetVertices(Positions);
            mesh.SetColors(Colors);
            mesh.SetUVs(0, UVs);
            mesh.SetTriangles(Indices, 0);
        }
    }

    // Unshares every triangle, and puts shifted copies of them all first.
    public partial class Shadow : EventSystems.UIBehaviour, IMeshModifier
    {
        private protected virtual int Copies => 1;

        public void ModifyMesh(VertexHelper verts)
        {
            var corners =
                verts.Indices.Select(index => (verts.Positions[index], verts.Colors[index], verts.UVs[index])).ToList();
            verts.Clear();
            for (int copy = Copies; copy >= 0; copy--)
            {
                corners.ForEach(corner => verts.AddVert(corner.Item1 + new Vector3(1, -1, 0) * copy, copy > 0
                    ? new Color32(0, 0, 0, 128)
                    : corner.Item2, corner.Item3));
            }

            verts.Indices.AddRange(Enumerable.Range(0, verts.Positions.Count));
        }

        protected override void OnEnable() => GetComponent<Graphic>().SetVerticesDirty();
        protected override void OnDisable() => GetComponent<Graphic>()?.SetVerticesDirty();
    }

    public partial class Outline : Shadow { private protected override int Copies => 4; }
}
