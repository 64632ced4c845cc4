using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>
    /// A canvas graphic whose mesh the plugin builds. It rebuilds at most once a frame, keeps its last good mesh when a
    /// build fails, and spreads a mesh that is too large for one CanvasRenderer over hidden children.
    /// </summary>
    [RequireComponent(typeof(CanvasRenderer))]
    public abstract class MeshwrightGraphic : MaskableGraphic, ILayoutElement, IColorEditable
    {
        private static readonly Vector4 WholeTexture = new Vector4(0, 0, 1, 1);
        private static readonly Rect Everywhere = new Rect(-1e30f, -1e30f, 2e30f, 2e30f);

        [SerializeField]
        [Tooltip("The texture. Repeating UV modes need a sprite that is not in an atlas.")]
        private Sprite sprite;

        private readonly List<MeshRange> recolored = new List<MeshRange>();
        private readonly ChangeWatch watch = new ChangeWatch();
        private CanvasPages pages;
        private MeshOwner output;

        // What the buffer lacks, and what the renderers lack of the buffer.
        [NonSerialized]
        private MeshChange unbuilt = MeshChange.Shape, unshown;

        // The box round the last mesh that was built.
        [NonSerialized]
        private Rect meshRect;

        // What was last seen of the things that change with no setter.
        [NonSerialized]
        private (Sprite Sprite, Material Material, bool IsRaycastTarget) animated;

        [NonSerialized]
        private Texture spriteTexture;

        [NonSerialized]
        private Vector2 layoutSize;

        // Whether all but the last page need only new colours.
        [NonSerialized]
        private bool keepsPages;

        [NonSerialized]
        private bool isRecoloring;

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

        public override Color color
        {
            get => base.color;
            set
            {
                isRecoloring = true;
                base.color = value;
                isRecoloring = false;
            }
        }

        /// <summary>The sprite's texture, or else the material's, as for an Image.</summary>
        public override Texture mainTexture
        {
            get
            {
                Texture texture = sprite != null ? sprite.texture : material.mainTexture;
                return texture != null ? texture : base.mainTexture;
            }
        }

        public virtual float minWidth => 0;

        public virtual float minHeight => 0;

        public virtual float preferredWidth => PreferredSize.x;

        public virtual float preferredHeight => PreferredSize.y;

        public virtual float maxWidth => float.PositiveInfinity;

        public virtual float maxHeight => float.PositiveInfinity;

        public virtual float flexibleWidth => -1;

        public virtual float flexibleHeight => -1;

        public virtual int layoutPriority => 0;

        [field: NonSerialized]
        bool IColorEditable.IsEditingColors { get; set; }

        internal MeshOwner Output => output ??= new MeshOwner(this);

        /// <summary>The size that a layout group gives the graphic when it can.</summary>
        protected abstract Vector2 PreferredSize { get; }

        /// <summary>One screen pixel in local units, as of the last build.</summary>
        protected float PixelSize { get; private set; } = 1;

        /// <summary>The sprite's part of its texture: least u and v, then greatest.</summary>
        protected Vector4 SpriteUVs =>
            sprite != null ? UnityEngine.Sprites.DataUtility.GetOuterUV(sprite) : WholeTexture;

        /// <summary>
        /// Whether the mesh can reach past the rectangle. If so, it is built even while a mask hides the rectangle.
        /// </summary>
        protected virtual bool CanOverflow => true;

        /// <summary>Whether the OnValidate that is running is for an edit of nothing but colours.</summary>
        private protected bool IsEditingColors => ((IColorEditable)this).IsEditingColors;

        private CanvasPages Pages => pages ??= new CanvasPages(this, Output);

        public virtual void CalculateLayoutInputHorizontal()
        {
        }

        public virtual void CalculateLayoutInputVertical()
        {
        }

        /// <summary>Asks for a rebuild, after a change that <see cref="Watch"/> does not list.</summary>
        public virtual void SetDirty() => SetVerticesDirty();

        public override void SetVerticesDirty()
        {
            if (!isRecoloring && !IsEditingColors)
            {
                unbuilt = MeshChange.Shape;
            }
            else if (unbuilt == MeshChange.None)
            {
                unbuilt = MeshChange.Colors;
            }

            base.SetVerticesDirty();
            if (IsActive() && Setter.Change(ref layoutSize, new Vector2(preferredWidth, preferredHeight)))
            {
                SetLayoutDirty();
            }
        }

        /// <summary>A mask culls the graphic only when it hides both the rectangle and the mesh.</summary>
        public override void Cull(Rect clipRect, bool validRect)
        {
            // The base class looks only at the rectangle.
            bool showsOverflow = validRect && CanOverflow && OverflowsInto(clipRect);
            base.Cull(showsOverflow ? Everywhere : clipRect, validRect);
        }

        public override void OnCullingChanged()
        {
            base.OnCullingChanged();
            pages?.CopyState();
        }

        public override void SetClipRect(Rect clipRect, bool validRect)
        {
            base.SetClipRect(clipRect, validRect);
            Pages.Clip = validRect ? clipRect : (Rect?)null;
            Pages.CopyState();
        }

        public override void SetClipSoftness(Vector2 clipSoftness)
        {
            base.SetClipSoftness(clipSoftness);
            Pages.ClipSoftness = clipSoftness;
            Pages.CopyState();
        }

        /// <summary>Asks for <see cref="TryRecolor"/>, after a change to nothing but colours.</summary>
        protected void SetColorsDirty()
        {
            isRecoloring = true;
            SetVerticesDirty();
            isRecoloring = false;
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
        /// A graphic that lists nothing rebuilds whenever an Animator writes to it.
        /// </summary>
        protected virtual void Watch(ChangeWatch watch)
        {
        }

        /// <summary>Is told of a change to what <see cref="Watch"/> lists.</summary>
        protected virtual void OnChanged(MeshChange change)
        {
            isRecoloring = change == MeshChange.Colors;
            SetDirty();
            isRecoloring = false;
        }

        /// <summary>
        /// Lets a subclass keep the buffer from the last build and change only its colours. It is asked only when that
        /// build succeeded and nothing but colours has changed since.
        /// </summary>
        protected virtual bool TryRecolor() => false;

        /// <summary>
        /// Says, from <see cref="TryRecolor"/>, which vertices have changed, so that only their pages are uploaded.
        /// </summary>
        private protected void MarkRecolored(MeshRange range) => recolored.Add(range);

        /// <summary>Says, from <see cref="TryRecolor"/>, that more than colours has changed after all.</summary>
        /// <param name="isOnlyAppended">Whether the earlier triangles differ in nothing but colour.</param>
        private protected void MarkReshaped(bool isOnlyAppended)
        {
            keepsPages = isOnlyAppended && unshown == MeshChange.None;
            unshown = MeshChange.Shape;
        }

        /// <summary>Moves the buffer's UVs into the sprite, for shapes whose style has no rectangle for them.</summary>
        private protected unsafe void FitUVsToSprite(MeshBuffer buffer)
        {
            if (sprite == null)
            {
                return;
            }

            Vector4 rect = SpriteUVs;
            using MeshBuffer.Lease lease = buffer.Use();
            fixed (MeshTarget* target = &buffer.Target)
            {
                MwStatus status = NativeMethods.mw_mesh_fit_uvs(target->Context, &target->Mesh, (float*)&rect);
                new BuildResult(status).ThrowIfFailed(target->Context);
            }
        }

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

            // A culled graphic may stay unbuilt for long, and need not be told again.
            if (unbuilt != MeshChange.Shape && ScreenPixel.Differs(PixelSize, MeasurePixel()))
            {
                SetVerticesDirty();
            }

            // An atlas can bind its texture late.
            if (sprite != null && Setter.Change(ref spriteTexture, sprite.texture))
            {
                SetMaterialDirty();
                SetVerticesDirty();
            }

            pages?.CopyState();
            if (unbuilt != MeshChange.Shape && Error == null && pages != null && pages.HasLostAPage)
            {
                SetVerticesDirty();
            }
        }

        protected override void OnEnable()
        {
            animated = (sprite, material, raycastTarget);
            base.OnEnable();
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            pages?.Hide();
            output?.Release();
            unbuilt = MeshChange.Shape;
            unshown = MeshChange.None;
        }

        // An Animator calls this in every frame, even at rest.
        protected override void OnDidApplyAnimationProperties()
        {
            if (Setter.Change(ref animated, (sprite, material, raycastTarget)) || listsNothing)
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
            // uGUI queues a dirty graphic when it leaves a mask that culled it, even if it leaves by being disabled.
            if (!IsActive())
            {
                return;
            }

            UpdateBuffer();
            MeshChange change = unshown;
            unshown = MeshChange.None;
            if (change == MeshChange.None || Error != null)
            {
                return;
            }

            if (change == MeshChange.Colors)
            {
                Pages.ShowColors(recolored);
            }
            else
            {
                Pages.Show(keepsPages ? recolored : null);
            }

            RaiseRebuilt();
        }

        protected override void UpdateMaterial()
        {
            base.UpdateMaterial();
            pages?.CopyMaterial();
        }

        private static bool Contains(Rect outer, Rect inner) =>
            inner.min.x >= outer.min.x && inner.min.y >= outer.min.y
            && inner.max.x <= outer.max.x && inner.max.y <= outer.max.y;

        private MeshChange FindChange()
        {
            Watch(watch);
            listsNothing = watch.IsEmpty;
            watch.Colors(color);
            return watch.Finish();
        }

        private void UpdateBuffer()
        {
            // This build shows every change so far, so the next frame must not find them again.
            MeshChange found = FindChange();
            MeshChange change = found > unbuilt ? found : unbuilt;
            unbuilt = MeshChange.None;
            if (change == MeshChange.None)
            {
                return;
            }

            try
            {
                recolored.Clear();
                keepsPages = false;
                if (change == MeshChange.Colors && Error == null && TryRecolor())
                {
                    // The ranges say nothing of an earlier change that is still to be shown.
                    unshown = unshown == MeshChange.None ? MeshChange.Colors : MeshChange.Shape;
                    return;
                }

                keepsPages = false;
                PixelSize = MeasurePixel();
                spriteTexture = sprite != null ? sprite.texture : null;
                Build(Output.Begin(MeshChannels.Canvas));
                if (Output.Buffer.Topology != MeshTopology.Triangles)
                {
                    throw new MeshwrightException(
                        MeshwrightError.InvalidArgument, "a canvas cannot draw hairlines: use AddStroke");
                }

                Bounds bounds = Output.Buffer.Bounds;
                meshRect = new Rect(bounds.min, bounds.size);
                unshown = MeshChange.Shape;
                Output.Report(null);
            }
            catch (Exception error)
            {
                Output.ReportThrown(error);
            }
        }

        // An exception would end the canvas's rebuild of this graphic before it had its material.
        private void RaiseRebuilt()
        {
            try
            {
                Rebuilt?.Invoke();
            }
            catch (Exception error)
            {
                Debug.LogException(error, this);
            }
        }

        /// <summary>Whether a clip rectangle may show a part of the mesh that is outside the graphic's own.</summary>
        private bool OverflowsInto(Rect clipRect)
        {
            Rect rect = rectTransform.rect;
            if (unbuilt == MeshChange.Shape)
            {
                if (Meets(clipRect, rect))
                {
                    return false;
                }

                // uGUI does not rebuild what is culled, so only building now can tell where the new mesh reaches.
                UpdateBuffer();
            }

            return !Contains(rect, meshRect) && Meets(clipRect, meshRect);
        }

        /// <summary>Whether a rectangle in the root canvas's units meets the box round one in local units.</summary>
        private bool Meets(Rect clipRect, Rect local)
        {
            Transform root = canvas != null ? canvas.rootCanvas.transform : transform;
            Vector2 min = Vector2.one * float.MaxValue;
            Vector2 max = Vector2.one * float.MinValue;
            for (int corner = 0; corner < 4; corner++)
            {
                var point = new Vector2(corner < 2 ? local.min.x : local.max.x, corner % 2 == 0 ? local.min.y : local.max.y);
                Vector2 onCanvas = root.InverseTransformPoint(transform.TransformPoint(point));
                min = Vector2.Min(min, onCanvas);
                max = Vector2.Max(max, onCanvas);
            }

            return clipRect.Overlaps(new Rect(min, max - min), true);
        }

        private float MeasurePixel() => ScreenPixel.Measure(transform, canvas, PixelSize);
    }
}
