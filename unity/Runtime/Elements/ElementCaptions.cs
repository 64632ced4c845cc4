using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// Shows a layout's captions as text elements. The panel's own layout measures them, so any USS font works. They are
    /// placed by translation, which starts no further layout.
    /// </summary>
    internal sealed class ElementCaptions
    {
        private readonly VisualElement parent;
        private readonly EventCallback<GeometryChangedEvent> resized;
        private readonly List<Slot> slots = new List<Slot>();
        private int shownCount;

        /// <param name="resized">Is called when the panel has laid a caption out.</param>
        public ElementCaptions(VisualElement parent, EventCallback<GeometryChangedEvent> resized)
        {
            this.parent = parent;
            this.resized = resized;
        }

        /// <summary>Makes and words the elements, and takes their sizes. Returns whether to arrange them again.</summary>
        public bool Update(RadarLayout layout, RadarLabels labels, Color tint)
        {
            int count = 0;
            bool hasChanged = Show(layout.Axes, labels, tint, ref count) | Show(layout.Legend, labels, tint, ref count);

            // Spare elements are kept, so that a label which comes and goes makes none.
            for (int i = count; i < shownCount; i++)
            {
                slots[i].Caption = null;
                slots[i].Text.style.display = DisplayStyle.None;
            }

            return Setter.Change(ref shownCount, count) | hasChanged;
        }

        /// <summary>Moves each element into its caption's box, on whole pixels so that its letters stay sharp.</summary>
        /// <param name="origin">Where the layout's origin lies in the parent.</param>
        public void Place(Vector2 origin, float pixelSize)
        {
            for (int i = 0; i < shownCount; i++)
            {
                // A box may be wider than its text, which then keeps to the side nearest the chart.
                Slot slot = slots[i];
                Rect box = slot.Caption.Box;
                float scale = slot.Caption.Scale;
                float middle = box.center.x - ((box.width - (slot.Size.x * scale)) * slot.Side / 2);

                // An element scales about its middle.
                slot.Text.style.scale = new Scale(new Vector3(scale, scale, 1));
                float left = origin.x + middle - (slot.Size.x / 2);
                float top = origin.y - box.center.y - (slot.Size.y / 2);
                slot.Text.style.translate = new Translate(
                    MathF.Round(left / pixelSize) * pixelSize, MathF.Round(top / pixelSize) * pixelSize, 0);
            }
        }

        private static bool Show(RadarCaption caption, Slot slot)
        {
            bool hasChanged = slot.Caption != caption;
            if (hasChanged)
            {
                slot.Caption = caption;
                slot.Text.style.display = StyleKeyword.Null;
                caption.ForgetSize();
            }

            if (caption.IsUnmeasured)
            {
                // A caption forgets its size unless only its number has changed.
                slot.HasNewNumber = caption.Size.x > 0;
                slot.Text.text = new string(caption.Characters, 0, caption.Length);
            }

            // Before its first layout an element's size is NaN.
            Vector2 size = float.IsNaN(slot.Text.layout.width) ? Vector2.zero : slot.Text.layout.size;
            if (Setter.Change(ref slot.Size, size))
            {
                if (!slot.HasNewNumber)
                {
                    caption.ForgetSize();
                }

                slot.HasNewNumber = false;
                hasChanged = true;
            }

            // With a graphic's slack, the chart comes out the same size as on a canvas.
            Vector2 oldSize = caption.Size;
            caption.SetMeasuredSize(size + new Vector2(RadarLabelPart.WrapSlack, 0));
            return hasChanged || !caption.Size.Equals(oldSize);
        }

        private static void Restyle(Slot slot, RadarLabels labels, Color tint)
        {
            Color color = labels.color * tint;
            color.a *= slot.Caption.IsDimmed ? RadarCaption.DimmedAlpha : 1;
            int side = (int)MathF.Round(slot.Caption.Side.x);
            if (Setter.Change(ref slot.Color, color) | Setter.Change(ref slot.FontSize, labels.fontSize)
                | Setter.Change(ref slot.Side, side))
            {
                slot.Text.style.color = color;
                slot.Text.style.fontSize = labels.fontSize;
                slot.Text.style.unityTextAlign = side switch
                {
                    1 => TextAnchor.MiddleLeft,
                    -1 => TextAnchor.MiddleRight,
                    _ => TextAnchor.MiddleCenter,
                };
            }
        }

        private bool Show(List<RadarCaption> captions, RadarLabels labels, Color tint, ref int count)
        {
            bool hasChanged = false;
            foreach (RadarCaption caption in captions)
            {
                if (caption.Length > 0)
                {
                    Slot slot = count < slots.Count ? slots[count] : AddSlot();
                    count++;
                    hasChanged |= Show(caption, slot);
                    Restyle(slot, labels, tint);
                }
            }

            return hasChanged;
        }

        private Slot AddSlot()
        {
            var text = new TextElement { pickingMode = PickingMode.Ignore };
            text.AddToClassList(RadarElement.LabelClassName);
            text.style.position = Position.Absolute;
            text.style.left = 0;
            text.style.top = 0;
            text.style.whiteSpace = WhiteSpace.NoWrap;
            text.RegisterCallback<GeometryChangedEvent>(resized);
            parent.Add(text);
            var slot = new Slot { Text = text };
            slots.Add(slot);
            return slot;
        }

        private sealed class Slot
        {
            public TextElement Text;
            public RadarCaption Caption;

            /// <summary>The size that the element was last seen to have.</summary>
            public Vector2 Size;

            /// <summary>Whether its next change of size comes from a number, which must not shrink its room.</summary>
            public bool HasNewNumber;

            // What its inline style holds.
            public Color Color;
            public float FontSize;
            public int Side;
        }
    }
}
