using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Recolours a mesh without building it again. The mesh is built with inks in place of colours, and each ink names an
    /// entry of this palette. See <c>mw_mesh_paint</c>.
    /// </summary>
    internal sealed unsafe class InkPalette
    {
        private const byte Translucent = 254;
        private const int OpacityStep = 32;

        private GrowingArray<Color32> vertexInks;

        // Two colours for each entry.
        private Color32[] palette = Array.Empty<Color32>();

        // Each entry's ink is clear, translucent or opaque as its colour is, since those are drawn with other triangles.
        private byte[] inkAlphas = Array.Empty<byte>();
        private int entryCount;

        /// <summary>Whether any ink has changed since <see cref="Begin"/>, so that the mesh must be built again.</summary>
        public bool HaveInksChanged { get; private set; }

        /// <summary>Starts a palette. Every entry must then be set.</summary>
        public void Begin(int entries)
        {
            HaveInksChanged = Setter.Change(ref entryCount, entries);
            Capacity.Reserve(ref palette, 2 * entryCount);
            Capacity.Reserve(ref inkAlphas, entryCount);
        }

        /// <summary>A part that only its tint makes clear keeps its triangles, for when it fades in again.</summary>
        public void SetColor(int entry, Color32 color, in Color tint)
        {
            Color32 tinted = color.Times(tint);
            Set(entry, tinted, tinted, color.a == 0 ? (byte)0 : Math.Max(tinted.a, Translucent));
        }

        /// <summary>
        /// For a part whose vertices depend a little on its opacity. Its ink has that opacity, raised to its step's top, and
        /// the palette makes up the difference. So a fade builds only once in each step.
        /// </summary>
        public void SetColorInSteps(int entry, Color32 color, in Color tint)
        {
            Color32 tinted = color.Times(tint);
            int step = Math.Min(tinted.a | (OpacityStep - 1), Translucent);
            if (color.a == 0 || tinted.a >= Translucent)
            {
                SetColor(entry, color, tint);
                return;
            }

            tinted.a = (byte)(((tinted.a * Translucent) + (step / 2)) / step);
            Set(entry, tinted, tinted, (byte)step);
        }

        /// <summary>For a fill, whose triangles depend only on whether it shows at all.</summary>
        public void SetGradient(int entry, Color32 from, Color32 to, in Color tint) =>
            Set(entry, from.Times(tint), to.Times(tint), from.a > 0 || to.a > 0 ? byte.MaxValue : (byte)0);

        /// <summary>The ink of a colour, or of a gradient's start.</summary>
        public Color32 Ink(int entry) => new Color32((byte)entry, (byte)(entry >> 8), 0, inkAlphas[entry]);

        /// <summary>The ink of a gradient's end.</summary>
        public Color32 EndInk(int entry) => new Color32((byte)entry, (byte)(entry >> 8), byte.MaxValue, inkAlphas[entry]);

        /// <summary>Keeps the inks of a buffer that has just been built with them.</summary>
        public void Keep(MeshBuffer buffer) => buffer.CopyColors(ref vertexInks);

        /// <summary>Gives that buffer the palette's colours.</summary>
        public void Paint(MeshBuffer buffer)
        {
            using MeshBuffer.Lease lease = buffer.Use();
            fixed (MeshTarget* target = &buffer.Target)
            fixed (Color32* inks = vertexInks.Span, colors = palette)
            {
                MwStatus status = NativeMethods.mw_mesh_paint(
                    target->Context, &target->Mesh, (MwColor*)inks, (MwColor*)colors, (uint)entryCount);
                new BuildResult(status).ThrowIfFailed(target->Context);
            }
        }

        private void Set(int entry, Color32 from, Color32 to, byte inkAlpha)
        {
            palette[2 * entry] = from;
            palette[(2 * entry) + 1] = to;
            HaveInksChanged |= inkAlphas[entry] != inkAlpha;
            inkAlphas[entry] = inkAlpha;
        }
    }
}
