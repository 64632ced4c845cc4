using System;
using System.Collections.Generic;
using Headless;

namespace UnityEngine.UI
{
    public partial class CanvasScaler : EventSystems.UIBehaviour { }
    public partial class GraphicRaycaster : EventSystems.UIBehaviour { }

    [ExecuteAlways]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(RectTransform))]
    public abstract partial class Graphic : EventSystems.UIBehaviour
    {
        private static readonly Material Plain = new Material { name = "UI" };

        [SerializeField] private Color m_Color = Color.white;
        [SerializeField] protected Material m_Material;
        [NonSerialized] private bool hasDirtyVertices, hasDirtyMaterial;
        [NonSerialized] internal bool IsQueued;
        [NonSerialized] private RectTransform knownRect;
        [NonSerialized] private CanvasRenderer knownRenderer;
        [NonSerialized] private Canvas knownCanvas;
        private Events.UnityAction onDirtyLayout;

        public virtual Color color
        {
            get => m_Color;
            set { if (!m_Color.Equals(value)) { m_Color = value; SetVerticesDirty(); } }
        }

        public virtual Material material
        {
            get => m_Material != null ? m_Material : Plain;
            set { if (m_Material != value) { m_Material = value; SetMaterialDirty(); } }
        }

        public virtual bool raycastTarget { get; set; } = true;
        public virtual Texture mainTexture => Texture2D.whiteTexture;
        public virtual Material materialForRendering => Mask.Apply(this);

        // uGUI looks each of these up once.
        public RectTransform rectTransform => knownRect ??= (RectTransform)transform;
        public CanvasRenderer canvasRenderer => knownRenderer ??= GetComponent<CanvasRenderer>();
        public Canvas canvas => knownCanvas != null ? knownCanvas : knownCanvas = gameObject.GetComponentInParent<Canvas>();

        public virtual bool Raycast(Vector2 sp, Camera eventCamera) => isActiveAndEnabled;
        public virtual void SetVerticesDirty() => Enqueue(ref hasDirtyVertices);
        public virtual void SetMaterialDirty() => Enqueue(ref hasDirtyMaterial);
        public void RegisterDirtyLayoutCallback(Events.UnityAction action) => onDirtyLayout += action;

        public virtual void SetLayoutDirty()
        {
            if (IsActive())
            {
                LayoutRebuilder.MarkLayoutForRebuild(rectTransform);
                onDirtyLayout?.Invoke();
            }
        }

        public virtual void SetAllDirty()
        {
            SetLayoutDirty();
            SetMaterialDirty();
            SetVerticesDirty();
        }

        // Neither this nor Rebuild asks whether the graphic is enabled.
        public virtual void OnCullingChanged()
        {
            if (!canvasRenderer.cull && (hasDirtyVertices || hasDirtyMaterial))
            {
                CanvasUpdateRegistry.Enqueue(this);
            }
        }

        public virtual void Rebuild(CanvasUpdate update)
        {
            if (canvasRenderer == null || canvasRenderer.cull || update != CanvasUpdate.PreRender)
            {
                return;
            }

            if (hasDirtyVertices)
            {
                UpdateGeometry();
                hasDirtyVertices = false;
            }

            if (hasDirtyMaterial)
            {
                UpdateMaterial();
                hasDirtyMaterial = false;
            }
        }

        protected virtual void UpdateGeometry() { }

        protected virtual void UpdateMaterial()
        {
            if (IsActive())
            {
                canvasRenderer.materialCount = 1;
                canvasRenderer.SetMaterial(materialForRendering, 0);
                canvasRenderer.SetTexture(mainTexture);
            }
        }

        protected override void OnEnable() => SetAllDirty();
        protected override void OnTransformParentChanged() { knownCanvas = null; SetAllDirty(); }
        protected override void OnDidApplyAnimationProperties() => SetAllDirty();
#if UNITY_EDITOR
        protected override void OnValidate() => SetAllDirty();
#endif

        protected override void OnDisable()
        {
            knownCanvas = null;
            CanvasUpdateRegistry.Dequeue(this);
            canvasRenderer?.Clear();
            LayoutRebuilder.MarkLayoutForRebuild(rectTransform);
        }

        protected override void OnRectTransformDimensionsChange()
        {
            SetVerticesDirty();
            if (!CanvasUpdateRegistry.IsRebuildingLayout())
            {
                SetLayoutDirty();
            }
        }

        private void Enqueue(ref bool flag)
        {
            if (IsActive())
            {
                flag = true;
                CanvasUpdateRegistry.Enqueue(this);
            }
        }
    }

    public abstract partial class MaskableGraphic : Graphic
    {
        private readonly Vector3[] corners = new Vector3[4];

        [NonSerialized] private RectMask2D mask;

        public CullStateChangedEvent onCullStateChanged { get; } = new CullStateChangedEvent();

        public virtual void SetClipSoftness(Vector2 clipSoftness) => canvasRenderer.clippingSoftness = clipSoftness;

        // It looks at the RectTransform, whatever the mesh is.
        public virtual void Cull(Rect clipRect, bool validRect) =>
            SetCulled(!validRect || !clipRect.Overlaps(RectMask2D.OnCanvas(rectTransform, corners), true));

        public virtual void SetClipRect(Rect clipRect, bool validRect)
        {
            canvasRenderer.DisableRectClipping();
            if (validRect)
            {
                canvasRenderer.EnableRectClipping(clipRect);
            }
        }

        public virtual void RecalculateClipping()
        {
            RectMask2D found = IsActive() ? RectMask2D.Above(transform) : null;
            if (!ReferenceEquals(found, mask))
            {
                if (mask?.Targets.Remove(this) == true)
                {
                    SetClipRect(default, false);
                    SetCulled(false);
                }

                (mask = found)?.Targets.Add(this);
            }
        }

        protected override void OnEnable() { base.OnEnable(); RecalculateClipping(); }
        protected override void OnDisable() { base.OnDisable(); RecalculateClipping(); }
        protected override void OnTransformParentChanged() { base.OnTransformParentChanged(); RecalculateClipping(); }

        private void SetCulled(bool cull)
        {
            if (canvasRenderer.cull != cull)
            {
                canvasRenderer.cull = cull;
                onCullStateChanged.Invoke(cull);
                OnCullingChanged();
            }
        }

        public class CullStateChangedEvent : Events.UnityEvent<bool> { }
    }

    public enum CanvasUpdate { PreRender = 3 }

    /// <summary>Before each frame is drawn: layout, then culling, then the graphics.</summary>
    public partial class CanvasUpdateRegistry
    {
        private static readonly List<Graphic> Queue = new List<Graphic>();
        private static bool isLayingOut, isRebuilding;

        static CanvasUpdateRegistry() => Canvas.willRenderCanvases += Update;

        public static bool IsRebuildingLayout() => isLayingOut;
        public static bool IsRebuildingGraphics() => isRebuilding;

        internal static void Enqueue(Graphic graphic)
        {
            if (isRebuilding)
            {
                Debug.LogError("a graphic is dirtied inside the graphic rebuild loop", graphic);
            }
            else if (!graphic.IsQueued)
            {
                graphic.IsQueued = true;
                Queue.Add(graphic);
            }
        }

        internal static void Dequeue(Graphic graphic)
        {
            Engine.Require(!isRebuilding, "a graphic is disabled inside the graphic rebuild loop");
            graphic.IsQueued = false;
        }

        private static void Update()
        {
            isLayingOut = true;
            LayoutRebuilder.RebuildMarked();
            isLayingOut = false;
            RectMask2D.Enabled.ForEach(mask => mask.PerformClipping());
            isRebuilding = true;
            Queue.ForEach(graphic => Rebuild(graphic));
            Queue.Clear();
            isRebuilding = false;
        }

        private static void Rebuild(Graphic graphic)
        {
            try
            {
                if (graphic != null && graphic.IsQueued)
                {
                    graphic.IsQueued = false;
                    graphic.Rebuild(CanvasUpdate.PreRender);
                }
            }
            catch (Exception error)
            {
                Debug.LogException(error, graphic);
            }
        }
    }
}
