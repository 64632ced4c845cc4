using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The fill between a series and a baseline. With both colours transparent there is none.</summary>
    [Serializable]
    public sealed class AreaStyle
    {
        [Tooltip("The colour at the edge of the rectangle that is furthest from the baseline. Raise its alpha to fill.")]
        public Color32 color;

        [Tooltip("The colour at the baseline.")]
        public Color32 baselineColor;

        [Tooltip("The y of the baseline, as data.")]
        public float baseline;

        /// <summary>Fills with a colour that fades to nothing at the baseline.</summary>
        public void SetFading(Color32 newColor)
        {
            color = newColor;
            baselineColor = new Color32(newColor.r, newColor.g, newColor.b, 0);
        }

        /// <summary>The style as plain data.</summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public void Watch(ChangeWatch watch)
        {
            MwAreaStyle native = ToNative();
            watch.TakeColors(ref native.color);
            watch.TakeColors(ref native.baseline_color);
            watch.Shape(native);
        }

        internal MwAreaStyle ToNative() => new MwAreaStyle
        {
            color = color.ToNative(),
            baseline_color = baselineColor.ToNative(),
            baseline = baseline,
        };

        /// <summary>A copy of a style that holds no object.</summary>
        public readonly struct Frozen
        {
            internal readonly MwAreaStyle Native;

            internal Frozen(in MwAreaStyle native) => Native = native;
        }
    }
}
