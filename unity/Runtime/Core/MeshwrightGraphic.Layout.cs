using System;
using UnityEngine;

namespace Meshwright
{
    // What the graphic tells a layout group.
    public abstract partial class MeshwrightGraphic
    {
        [NonSerialized]
        private Vector2 layoutSize;

        public virtual float minWidth => 0;

        public virtual float minHeight => 0;

        public virtual float preferredWidth => PreferredSize.x;

        public virtual float preferredHeight => PreferredSize.y;

        public virtual float maxWidth => float.PositiveInfinity;

        public virtual float maxHeight => float.PositiveInfinity;

        public virtual float flexibleWidth => -1;

        public virtual float flexibleHeight => -1;

        public virtual int layoutPriority => 0;

        /// <summary>The size that a layout group gives the graphic when it can.</summary>
        protected abstract Vector2 PreferredSize { get; }

        public virtual void CalculateLayoutInputHorizontal()
        {
        }

        public virtual void CalculateLayoutInputVertical()
        {
        }

        private void AnnouncePreferredSize()
        {
            float width = preferredWidth;
            float height = preferredHeight;
            if ((width != layoutSize.x || height != layoutSize.y) && IsActive())
            {
                layoutSize = new Vector2(width, height);
                SetLayoutDirty();
            }
        }
    }
}
