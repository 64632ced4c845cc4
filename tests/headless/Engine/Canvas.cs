using System;
using System.Collections.Generic;
using Headless;

namespace UnityEngine
{
    public enum RenderMode { ScreenSpaceOverlay = 0, WorldSpace = 2 }

    [RequireComponent(typeof(RectTransform))]
    public sealed partial class Canvas : Behaviour
    {
        internal static readonly List<UI.Graphic> Queue = new List<UI.Graphic>();
        internal static bool IsRebuilding;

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
            IsRebuilding = true;
            try
            {
                Queue.ForEach(graphic => graphic.Rebuild());
            }
            finally
            {
                Queue.Clear();
                IsRebuilding = false;
            }
        }
    }

    public sealed partial class CanvasRenderer : Component
    {
        private Color color = Color.white;

        public bool cull { get; set; }
        public int materialCount { get; set; }
        public Vector2 clippingSoftness { get; set; }
        internal Mesh Mesh { get; private set; }
        internal Material Material { get; private set; }
        internal Texture Texture { get; private set; }
        internal Rect? Clip { get; private set; }

        public Color GetColor() => color;
        public void SetColor(Color color) => this.color = color;
        public void SetTexture(Texture texture) => Texture = texture;
        public void EnableRectClipping(Rect rect) => Clip = rect;
        public void DisableRectClipping() => Clip = null;
        public void Clear() => (Mesh, Material, materialCount) = (null, null, 0);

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
            (Mesh = mesh).RequireSound();
        }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    [Serializable]
    public partial class UnityEvent<T0>
    {
        private UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}

namespace UnityEngine.EventSystems
{
    public interface IPointerMoveHandler { void OnPointerMove(PointerEventData eventData); }
    public interface IPointerExitHandler { void OnPointerExit(PointerEventData eventData); }
    public interface IPointerClickHandler { void OnPointerClick(PointerEventData eventData); }

    public partial class PointerEventData
    {
        public Vector2 position { get; set; }
        public Camera enterEventCamera => null;
        public Camera pressEventCamera => null;
    }

    public abstract partial class UIBehaviour : MonoBehaviour
    {
        protected virtual void OnEnable() { }
        protected virtual void OnDisable() { }
        protected virtual void OnDestroy() { }
        protected virtual void OnDidApplyAnimationProperties() { }
#if UNITY_EDITOR
        protected virtual void OnValidate() { }
#endif
    }
}
