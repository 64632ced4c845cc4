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
    public abstract partial class MeshwrightGraphic : MaskableGraphic, ILayoutElement, IColorEditable
    {
        private readonly List<MeshRange> recolored = new List<MeshRange>();
        private readonly ChangeWatch watch = new ChangeWatch();
        private CanvasPages pages;
        private MeshOwner output;

        // What the buffer lacks, and what the renderers lack of the buffer.
        [NonSerialized]
        private MeshChange unbuilt = MeshChange.Shape, unshown;

        // What was last seen of the things that change with no setter.
        [NonSerialized]
        private (Sprite Sprite, Material Material, bool IsRaycastTarget) animated;

        // Whether all but the last page need only new colours.
        [NonSerialized]
        private bool keepsPages;

        [NonSerialized]
        private bool isRecoloring;

        [NonSerialized]
        private bool isDirtyingItself;

        [NonSerialized]
        private bool listsNothing;

        /// <summary>
        /// Raised after each successful rebuild, inside the canvas's own rebuild, so do not change a graphic from it.
        /// </summary>
        public event Action Rebuilt;

        /// <summary>Why the last build failed, or null.</summary>
        public string Error => output?.Error;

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

        [field: NonSerialized]
        bool IColorEditable.IsEditingColors { get; set; }

        internal MeshOwner Output => output ??= new MeshOwner(this);

        /// <summary>One screen pixel in local units, as of the last build.</summary>
        protected float PixelSize { get; private set; } = 1;

        /// <summary>Whether the OnValidate that is running is for an edit of nothing but colours.</summary>
        private protected bool IsEditingColors => ((IColorEditable)this).IsEditingColors;

        private CanvasPages Pages => pages ??= new CanvasPages(this, Output);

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

            // This is how a mesh modifier says that it has come or gone.
            if (!isDirtyingItself)
            {
                pages?.ForgetModifiers();
            }

            base.SetVerticesDirty();
            AnnouncePreferredSize();
        }

        /// <summary>Asks for <see cref="TryRecolor"/>, after a change to nothing but colours.</summary>
        protected void SetColorsDirty()
        {
            isRecoloring = true;
            isDirtyingItself = true;
            SetVerticesDirty();
            isDirtyingItself = false;
            isRecoloring = false;
        }

        protected void SetDirtyIf(bool hasChanged)
        {
            if (hasChanged)
            {
                isDirtyingItself = true;
                SetDirty();
                isDirtyingItself = false;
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

        /// <summary>Converts a screen point, and returns whether it meets the graphic's plane.</summary>
        protected bool ToLocal(Vector2 screenPoint, Camera eventCamera, out Vector2 point)
        {
            return RectTransformUtility.ScreenPointToLocalPointInRectangle(
                rectTransform, screenPoint, eventCamera, out point);
        }

        protected virtual void LateUpdate()
        {
            FollowAtlas();
            pages?.CopyState();
            if (unbuilt == MeshChange.Shape)
            {
                // A whole build is due, though for a culled graphic it may not come for long. It will show every change.
                AnnouncePreferredSize();
                return;
            }

            MeshChange change = FindChange();
            isRecoloring = change == MeshChange.Colors;
            SetDirtyIf(change != MeshChange.None);
            isRecoloring = false;
            if (unbuilt == MeshChange.Shape)
            {
                return;
            }

            bool hasLostAPage = Error == null && pages != null && pages.HasLostAPage;
            if (hasLostAPage || ScreenPixel.Differs(PixelSize, MeasurePixel()))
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
                MeshBuffer buffer = Output.Begin(MeshChannels.Canvas);
                Build(buffer);
                if (buffer.Topology != MeshTopology.Triangles)
                {
                    throw new MeshwrightException(
                        MeshwrightError.InvalidArgument, "a canvas cannot draw hairlines: use AddStroke");
                }

                knowsMeshRect = false;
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

        private float MeasurePixel() => ScreenPixel.Measure(rectTransform, canvas, PixelSize);
    }
}
