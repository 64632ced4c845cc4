using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>
    /// Shows a layout's captions as children of an object on a canvas. No graphic may be made, resized or reworded while the canvas
    /// rebuilds, so <see cref="Update"/> does that beforehand, and <see cref="Place"/> only moves them.
    /// </summary>
    internal sealed class CanvasCaptions
    {
        private readonly Transform parent;
        private readonly float oversampling;
        private readonly List<Slot> slots = new List<Slot>();
        private bool hasAdopted;
        private bool? usesTextMeshPro;
        private Object font;
        private float fontSize;
        private Color tint;
        private int shownCount;

        /// <param name="parent">What the children go under.</param>
        /// <param name="oversampling">Text is made this many times too large, and scaled down.</param>
        public CanvasCaptions(Transform parent, float oversampling = 1)
        {
            this.parent = parent;
            this.oversampling = oversampling;
        }

        /// <summary>Destroys something once it is certain that its parent is not going too.</summary>
        public static void Later(System.Action destroy)
        {
#if UNITY_EDITOR
            if (!Application.isPlaying)
            {
                UnityEditor.EditorApplication.delayCall += () => destroy();
                return;
            }
#endif
            destroy();
        }

        /// <summary>Makes, words and measures the children. Returns whether the layout must be arranged again.</summary>
        public bool Update(RadarLayout layout, RadarLabels labels, Color tint)
        {
            this.tint = tint;
            Adopt();
            bool hasNewFont = !ReferenceEquals(font, labels.font) | Setter.Change(ref fontSize, labels.fontSize);
            if (hasNewFont)
            {
                font = labels.font;
                usesTextMeshPro = null;
                slots.ForEach(slot => slot.Caption = null);
            }

            int count = 0;
            bool hasChanged = Show(layout.Axes, labels, ref count) | Show(layout.Legend, labels, ref count);
            hasChanged |= count != shownCount;
            HideFrom(count);
            return hasChanged;
        }

        /// <summary>Moves and scales each child to its caption's box.</summary>
        public void Place()
        {
            for (int i = 0; i < shownCount; i++)
            {
                Slot slot = slots[i];
                Vector3 position = slot.Caption.Box.center;
                var scale = new Vector3(slot.Caption.Scale / oversampling, slot.Caption.Scale / oversampling, 1);

                // Assigning even the same position makes a canvas batch again.
                if (slot.Part != null && slot.Part.transform.localPosition != position)
                {
                    slot.Part.transform.localPosition = position;
                }

                if (slot.Part != null && slot.Part.transform.localScale != scale)
                {
                    slot.Part.transform.localScale = scale;
                }
            }
        }

        /// <summary>Hides the children. Unity forbids destroying them while their parent is being disabled.</summary>
        public void Hide() => HideFrom(0);

        public void DestroyLater() => Later(() => slots.ForEach(Destroy));

        private static void Destroy(Slot slot)
        {
            if (slot.Part != null)
            {
                MeshOwner.Destroy(slot.Part.gameObject);
            }

            slot.Part = null;
        }

        // A duplicate or a domain reload leaves children that nothing else remembers.
        private void Adopt()
        {
            for (int i = 0; !hasAdopted && i < parent.childCount; i++)
            {
                if (parent.GetChild(i).TryGetComponent(out RadarLabelPart part))
                {
                    part.gameObject.hideFlags = RadarLabelPart.Flags;
                    part.Graphic.enabled = false;
                    slots.Add(new Slot { Part = part });
                }
            }

            hasAdopted = true;
        }

        private bool Show(List<RadarCaption> captions, RadarLabels labels, ref int count)
        {
            bool hasChanged = false;
            for (int i = 0; i < captions.Count; i++)
            {
                if (captions[i].Length > 0)
                {
                    if (count == slots.Count)
                    {
                        slots.Add(new Slot());
                    }

                    hasChanged |= Show(captions[i], labels, slots[count++]);
                }
            }

            return hasChanged;
        }

        private bool Show(RadarCaption caption, RadarLabels labels, Slot slot)
        {
            Vector2 oldSize = caption.Size;
            bool isNew = slot.Caption != caption || slot.Part == null;
            if (isNew)
            {
                Prepare(slot);
                slot.Caption = caption;
                caption.ForgetSize();
            }

            bool isReworded = caption.IsUnmeasured;
            if (isReworded)
            {
                slot.Part.Show(caption, labels, oversampling);
            }

            // Each of these setters ignores a value that it has already.
            Color color = labels.color * tint;
            color.a *= caption.IsDimmed ? RadarCaption.DimmedAlpha : 1;
            slot.Part.Graphic.color = color;
            slot.Part.Align(caption.Side.x);
            if (slot.Part.gameObject.layer != parent.gameObject.layer)
            {
                slot.Part.gameObject.layer = parent.gameObject.layer;
            }

            return isNew || (isReworded && !caption.Size.Equals(oldSize));
        }

        /// <summary>Gives a slot an enabled child of the kind that the font needs.</summary>
        private void Prepare(Slot slot)
        {
            usesTextMeshPro ??= RadarLabelPart.UsesTextMeshPro(font);
            if (slot.Part != null && (slot.Part.Graphic is Text) == usesTextMeshPro)
            {
                slot.Part.Graphic.enabled = false;
                Destroy(slot);
            }

            if (slot.Part == null)
            {
                // It goes behind the user's own children, such as a tooltip, and after the pages of the mesh.
                slot.Part = RadarLabelPart.Create(parent, usesTextMeshPro.Value);
                int place = 0;
                while (parent.GetChild(place).TryGetComponent(out GeneratedPart _))
                {
                    place++;
                }

                slot.Part.transform.SetSiblingIndex(place);
            }

            slot.Part.Graphic.enabled = true;
        }

        // Spare children are kept, so that a label which comes and goes makes no objects.
        private void HideFrom(int count)
        {
            for (int i = count; i < shownCount; i++)
            {
                slots[i].Caption = null;
                if (slots[i].Part != null && slots[i].Part.Graphic != null)
                {
                    slots[i].Part.Graphic.enabled = false;
                }
            }

            shownCount = count;
        }

        private sealed class Slot
        {
            public RadarLabelPart Part;
            public RadarCaption Caption;
        }
    }
}
