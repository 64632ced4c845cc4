using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>
    /// A canvas graphic whose mesh the plugin builds. It rebuilds at most once a frame, keeps its last good mesh when a
    /// build fails, and spreads a mesh that is too large for one CanvasRenderer over hidden children.
    /// </summary>
    [RequireComponent(typeof(CanvasRenderer))]
    public abstract class MeshwrightGraphic : MaskableGraphic, ILayoutElement
    {
        // A feather may be this far from one pixel before it is rebuilt, so that a moving camera rarely does it.
        private const float PixelTolerance = 0.05f;

        private static readonly Func<GameObject> CreatePart = () =>
            new GameObject("Page", typeof(RectTransform), typeof(CanvasRenderer));

        [SerializeField]
        [Tooltip("The texture. Repeating UV modes need a sprite that is not in an atlas.")]
        private Sprite sprite;

        private readonly List<IMeshModifier> modifiers = new List<IMeshModifier>();
        private readonly List<CanvasRenderer> pageRenderers = new List<CanvasRenderer>();
        private readonly ChangeWatch watch = new ChangeWatch();
        private CanvasPages pages;
        private MeshOwner output;
        private Texture builtTexture;
        private (Rect Rect, bool IsOn, Vector2 Softness) clip;

        [NonSerialized]
        private bool listsNothing;

        /// <summary>
        /// Raised after each successful rebuild, inside the canvas's own rebuild, so do not change a graphic from it.
        /// </summary>
        public event Action Rebuilt;

        /// <summary>Why the last build failed, or null.</summary>
        public string Error => output?.Error;

        public Sprite Sprite
        {
            get => sprite;
            set
            {
                if (Setter.Change(ref sprite, value))
                {
                    SetAllDirty();
                }
            }
        }

        public override Texture mainTexture =>
            sprite != null && sprite.texture != null ? sprite.texture : base.mainTexture;

        public virtual float minWidth => 0;

        public virtual float minHeight => 0;

        public virtual float preferredWidth => PreferredSize.x;

        public virtual float preferredHeight => PreferredSize.y;

        public virtual float maxWidth => float.PositiveInfinity;

        public virtual float maxHeight => float.PositiveInfinity;

        public virtual float flexibleWidth => -1;

        public virtual float flexibleHeight => -1;

        public virtual int layoutPriority => 0;

        internal MeshOwner Output => output ??= new MeshOwner(this);

        /// <summary>The size that a layout group gives the graphic when it can.</summary>
        protected abstract Vector2 PreferredSize { get; }

        /// <summary>One screen pixel in local units, as of the last build.</summary>
        protected float PixelSize { get; private set; } = 1;

        /// <summary>The sprite's part of its texture: least u and v, then greatest.</summary>
        protected Vector4 SpriteUVs =>
            sprite != null ? UnityEngine.Sprites.DataUtility.GetOuterUV(sprite) : new Vector4(0, 0, 1, 1);

        public virtual void CalculateLayoutInputHorizontal()
        {
        }

        public virtual void CalculateLayoutInputVertical()
        {
        }

        /// <summary>Asks for a rebuild, after a change that <see cref="Watch"/> does not list.</summary>
        public virtual void SetDirty() => SetVerticesDirty();

        public override void Cull(Rect clipRect, bool validRect)
        {
            base.Cull(clipRect, validRect);
            SyncPages();
        }

        public override void SetClipRect(Rect clipRect, bool validRect)
        {
            base.SetClipRect(clipRect, validRect);
            clip = (clipRect, validRect, clip.Softness);
            SyncPages();
        }

        public override void SetClipSoftness(Vector2 clipSoftness)
        {
            base.SetClipSoftness(clipSoftness);
            clip.Softness = clipSoftness;
            SyncPages();
        }

        protected void SetDirtyIf(bool hasChanged)
        {
            if (hasChanged)
            {
                SetDirty();
            }
        }

        /// <summary>Adds the graphic's shapes, in local units.</summary>
        protected abstract void Build(MeshBuffer buffer);

        /// <summary>
        /// Lists the fields that the mesh is made from, so that a change to one shows by itself. It runs every frame.
        /// A graphic that does not override it rebuilds whenever an Animator writes to it.
        /// </summary>
        protected virtual void Watch(ChangeWatch watch) => listsNothing = true;

        /// <summary>Is told of a change to what <see cref="Watch"/> lists.</summary>
        protected virtual void OnChanged(MeshChange change) => SetDirty();

        /// <summary>Lets a subclass keep the buffer from the last build and change only its colours.</summary>
        protected virtual bool TryRecolor() => false;

        /// <summary>Converts a screen point, and returns whether it meets the graphic's plane.</summary>
        protected bool ToLocal(Vector2 screenPoint, Camera eventCamera, out Vector2 point)
        {
            return RectTransformUtility.ScreenPointToLocalPointInRectangle(
                rectTransform, screenPoint, eventCamera, out point);
        }

        protected virtual void LateUpdate()
        {
            MeshChange change = FindChange();
            if (change != MeshChange.None)
            {
                OnChanged(change);
            }

            if (Math.Abs(MeasurePixel() - PixelSize) > PixelTolerance * PixelSize)
            {
                SetVerticesDirty();
            }

            // An atlas can bind its texture late.
            if (sprite != null && !ReferenceEquals(mainTexture, builtTexture))
            {
                SetAllDirty();
            }

            SyncPages();
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            pageRenderers.Clear();
            foreach (GeneratedPart part in Output.Parts)
            {
                if (part != null)
                {
                    part.GetComponent<CanvasRenderer>().Clear();
                }
            }

            Output.Release();
        }

        protected override void OnDidApplyAnimationProperties()
        {
            if (listsNothing)
            {
                base.OnDidApplyAnimationProperties();
            }
        }

        protected override void OnDestroy()
        {
            output?.DestroyPartsLater();
            base.OnDestroy();
        }

        protected override void UpdateGeometry()
        {
            // This build shows every change so far, so the next frame must not find them again.
            FindChange();
            PixelSize = MeasurePixel();
            builtTexture = mainTexture;
            try
            {
                if (!TryRecolor())
                {
                    Build(Output.Begin(MeshChannels.Canvas));
                }
            }
            catch (MeshwrightException error)
            {
                Output.Report(error);
                return;
            }

            Output.Report(null);
            Upload(Output.Buffer);
            Rebuilt?.Invoke();
        }

        protected override void UpdateMaterial()
        {
            base.UpdateMaterial();
            DressPages();
        }

        private MeshChange FindChange()
        {
            Watch(watch);
            watch.Colors(color);
            return watch.Finish();
        }

        private void Upload(MeshBuffer buffer)
        {
            GetComponents(modifiers);
            modifiers.RemoveAll(modifier => modifier is Behaviour behaviour && !behaviour.enabled);
            int count = 0;
            if (modifiers.Count == 0 && buffer.VertexCount <= CanvasPages.MostVertices && !buffer.HasWideIndices)
            {
                buffer.ApplyTo(Output.GetMesh(count++), keepIndices: true);
            }
            else
            {
                pages ??= new CanvasPages();
                for (int start = 0; count == 0 || start < buffer.IndexCount; count++)
                {
                    start = pages.Fill(buffer, start, modifiers, Output.GetMesh(count));
                }
            }

            canvasRenderer.SetMesh(Output.Meshes[0]);
            Output.Trim(count, count - 1);
            pageRenderers.Clear();
            for (int page = 1; page < count; page++)
            {
                pageRenderers.Add(Output.GetPart(page - 1, CreatePart).GetComponent<CanvasRenderer>());
                pageRenderers[page - 1].SetMesh(Output.Meshes[page]);
            }

            DressPages();
        }

        // Pages are bare renderers, since a new Graphic may not be made while the canvas rebuilds.
        private void DressPages()
        {
            SyncPages();
            foreach (CanvasRenderer page in pageRenderers)
            {
                page.materialCount = 1;
                page.SetMaterial(materialForRendering, 0);
                page.SetTexture(mainTexture);
            }
        }

        private void SyncPages()
        {
            pageRenderers.RemoveAll(page => page == null);
            foreach (CanvasRenderer page in pageRenderers)
            {
                page.cull = canvasRenderer.cull;
                page.SetColor(canvasRenderer.GetColor());
                page.clippingSoftness = clip.Softness;
                if (clip.IsOn)
                {
                    page.EnableRectClipping(clip.Rect);
                }
                else
                {
                    page.DisableRectClipping();
                }
            }
        }

        private float MeasurePixel()
        {
            Canvas root = canvas != null ? canvas.rootCanvas : null;
            if (root == null)
            {
                return PixelSize;
            }

            float pixels = root.scaleFactor / MeanScale(root.transform);
            if (root.renderMode == RenderMode.WorldSpace)
            {
                Camera viewer = root.worldCamera != null ? root.worldCamera : Camera.main;
                if (viewer == null)
                {
                    return PixelSize;
                }

                Vector3 center = transform.position;
                pixels = Vector2.Distance(
                    viewer.WorldToScreenPoint(center), viewer.WorldToScreenPoint(center + viewer.transform.up));
            }

            // A graphic that is scaled to nothing, as a pop-up starts, keeps the feather that it had.
            pixels *= MeanScale(transform);
            return pixels > 1e-3f && pixels < 1e6f ? 1 / pixels : PixelSize;
        }

        private static float MeanScale(Transform target)
        {
            Vector3 scale = target.lossyScale;
            return (Math.Abs(scale.x) + Math.Abs(scale.y)) / 2;
        }
    }
}
