using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The colour map and the range that scalars are drawn with.</summary>
    public sealed class ColorScale
    {
        private const int Steps = 256;

        private readonly Color32[] colors = new Color32[Steps];

        /// <summary>The scalars at the first and the last colour.</summary>
        public Vector2 Range { get; private set; }

        /// <summary>The colours in even steps, with the style's tint.</summary>
        public ReadOnlySpan<Color32> Colors => colors;

        /// <summary>
        /// The name of a component's channel, or an empty string. It may be a file's text, so show it with rich text off.
        /// </summary>
        public string Name { get; internal set; } = "";

        /// <summary>Becomes the scale that some lines have when they are coloured by scalar.</summary>
        public unsafe void Read(in LineData lines, LineStyle style)
        {
            Vector2 range = default;
            fixed (Color32* steps = colors)
            {
                Streamlines.Query(lines, style, new ReadCall { Range = (float*)&range, Colors = (MwColor*)steps });
            }

            Range = range;
        }

        private unsafe struct ReadCall : IPluginCall<MwLines>
        {
            public float* Range;
            public MwColor* Colors;

            public BuildResult Invoke(MwLines* description) =>
                new BuildResult(NativeMethods.mw_lines_color_scale(Context.ForThread.Pointer, description, Range, Colors));
        }
    }
}
