using System;
using UnityEngine;

namespace Meshwright
{
    // Culling and clipping by a RectMask2D, for a mesh that may reach past its rectangle and onto children.
    public abstract partial class MeshwrightGraphic
    {
        private static readonly Rect Everywhere = new Rect(-1e30f, -1e30f, 2e30f, 2e30f);

        // The box round the last mesh that was built. It is found only when a mask asks.
        [NonSerialized]
        private Rect meshRect;

        [NonSerialized]
        private bool knowsMeshRect;

        /// <summary>
        /// Whether the mesh can reach past the rectangle. If so, it is built even while a mask hides the rectangle.
        /// </summary>
        protected virtual bool CanOverflow => true;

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

        private static bool Contains(Rect outer, Rect inner) =>
            inner.min.x >= outer.min.x && inner.min.y >= outer.min.y
            && inner.max.x <= outer.max.x && inner.max.y <= outer.max.y;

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

            if (!knowsMeshRect && Error == null && output?.Buffer != null)
            {
                Bounds bounds = output.Buffer.Bounds;
                meshRect = new Rect(bounds.min, bounds.size);
                knowsMeshRect = true;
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
    }
}
