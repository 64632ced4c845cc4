using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Recolours a graph without building it again. The graph is built with inks, which name the entries of a palette:
    /// the grid's, then each series' line and area. See <c>mw_mesh_paint</c>.
    /// </summary>
    internal sealed unsafe class GraphInks
    {
        private const byte Translucent = 254;

        private GrowingArray<Color32> vertexInks;

        // Two colours for each entry.
        private Color32[] palette = Array.Empty<Color32>();

        // Each entry's ink is clear, translucent or opaque as its colour is, since those are drawn with other triangles.
        private byte[] inkAlphas = Array.Empty<byte>();
        private int entryCount;
        private bool haveInksChanged;

        /// <summary>Takes a graph's colours, and returns whether the inks that it was last built with still suit them.</summary>
        public bool ReadColors(LineGraph graph, Color tint)
        {
            haveInksChanged = Setter.Change(ref entryCount, 1 + (2 * graph.SeriesCount));
            Capacity.Reserve(ref palette, 2 * entryCount);
            Capacity.Reserve(ref inkAlphas, entryCount);
            SetLine(0, graph.Style.gridColor, tint);
            for (int series = 0; series < graph.SeriesCount; series++)
            {
                AreaStyle area = graph.GetSeries(series).Area;
                bool isVisible = area.color.a > 0 || area.baselineColor.a > 0;
                SetLine(LineEntry(series), graph.GetSeries(series).Style.color, tint);
                Set(AreaEntry(series), area.baselineColor * tint, area.color * tint, isVisible ? byte.MaxValue : (byte)0);
            }

            return !haveInksChanged;
        }

        public void ReplaceColors(ref MwGraphStyle style) => style.grid_color = Ink(0, 0);

        public void ReplaceColors(ref MwGraphSeries native, int series)
        {
            native.style.color = Ink(LineEntry(series), 0);
            native.area.baseline_color = Ink(AreaEntry(series), 0);
            native.area.color = Ink(AreaEntry(series), byte.MaxValue);
        }

        /// <summary>Keeps the inks of a buffer that has just been built with them.</summary>
        public void Keep(MeshBuffer buffer)
        {
            using MeshBuffer.Lease lease = buffer.Inspect();
            vertexInks.Set(new ReadOnlySpan<Color32>(buffer.Target.Mesh.colors.data, buffer.Target.VertexCount));
        }

        /// <summary>Gives that buffer the colours that were last read.</summary>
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

        private static int LineEntry(int series) => 1 + (2 * series);

        private static int AreaEntry(int series) => 2 + (2 * series);

        private MwColor Ink(int entry, byte mix) =>
            new Color32((byte)entry, (byte)(entry >> 8), mix, inkAlphas[entry]).ToNative();

        // A line that only its tint makes clear keeps its triangles, for when it fades in again.
        private void SetLine(int entry, Color32 color, Color tint)
        {
            Color32 tinted = color * tint;
            Set(entry, tinted, tinted, color.a == 0 ? (byte)0 : Math.Max(tinted.a, Translucent));
        }

        private void Set(int entry, Color32 from, Color32 to, byte inkAlpha)
        {
            palette[2 * entry] = from;
            palette[(2 * entry) + 1] = to;
            haveInksChanged |= Setter.Change(ref inkAlphas[entry], inkAlpha);
        }
    }
}
