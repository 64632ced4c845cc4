using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Which of the lines that a style shows are built.</summary>
    internal enum LineLayer
    {
        Both,
        Selected,
        Dimmed,
    }

    /// <summary>
    /// Builds a component's lines. Where the style dims lines, the selected ones and the dimmed ones are a submesh
    /// each, so that each can have its own material. Both are always there, even if empty, so dragging a filter changes
    /// no materials. The lines' palette must hold the style's gradient, if it has one.
    /// </summary>
    internal sealed class LineLayers
    {
        private readonly MeshRange[] ranges = new MeshRange[2];
        private bool[] isSelected = Array.Empty<bool>();
        private bool[] isDimmed = Array.Empty<bool>();
        private int[] selected;
        private MeshBuffer lastUploaded;
        private int lineCount;
        private bool dims;

        /// <summary>Those of the last build.</summary>
        public ReadOnlySpan<MeshRange> Submeshes => dims ? ranges : default;

        /// <summary>Decides which layer each line is in, for the builds that follow. The filters run only here.</summary>
        public void Sort(in LineData lines, in LineStyle.Frozen style)
        {
            dims = style.Native.unselected == MwUnselected.Dimmed;
            if (!dims)
            {
                return;
            }

            lineCount = (int)lines.Offsets.PartCount();
            Capacity.Reserve(ref isSelected, lineCount);
            Capacity.Reserve(ref isDimmed, lineCount);
            isSelected.AsSpan(0, lineCount).Clear();
            isDimmed.AsSpan(0, lineCount).Fill(true);
            foreach (int line in Streamlines.Select(lines, style, ref selected))
            {
                isSelected[line] = true;
                isDimmed[line] = false;
            }
        }

        /// <summary>Fills an empty buffer.</summary>
        public void Build(MeshBuffer buffer, in LineData lines, in LineStyle.Frozen style)
        {
            if (!dims)
            {
                buffer.AddLines(lines, style);
                return;
            }

            buffer.AddLines(Only(LineLayer.Selected, lines), style);
            EndSelected(buffer.Target);
            buffer.AddLines(Only(LineLayer.Dimmed, lines), style);
            EndDimmed(buffer.Target);
        }

        /// <summary>Replaces a mesh's contents with what <see cref="Build"/> gave, and the submeshes that it left.</summary>
        public void Upload(MeshBuffer buffer, Mesh mesh, ReadOnlySpan<MeshRange> submeshes)
        {
            // A buffer knows what a mesh holds only if no other has written to the meshes since.
            buffer.ApplyTo(mesh, submeshes, keepIndices: buffer == lastUploaded);
            lastUploaded = buffer;
            KeepSubmeshesIfEmpty(mesh);
        }

        /// <summary>Replaces a mesh's contents, straight in its own memory.</summary>
        public void BuildInto(Mesh mesh, MeshChannels channels, in LineData lines, in LineStyle.Frozen style)
        {
            lastUploaded = null;
            LineData first = dims ? Only(LineLayer.Selected, lines) : lines;
            (long firstVertices, long firstIndices) = Streamlines.Size(first, style);
            (long dimmedVertices, long dimmedIndices) = dims ? Streamlines.Size(Only(LineLayer.Dimmed, lines), style) : default;
            int vertices = (int)(firstVertices + dimmedVertices);
            if (vertices == 0)
            {
                mesh.Clear(false);
                KeepSubmeshesIfEmpty(mesh);
                return;
            }

            Context context = Context.ForThread;
            using var direct = new DirectMesh(context, channels, vertices, (int)(firstIndices + dimmedIndices));
            context.Check(direct.Target.AddLinesWithWorkers(first, style));
            if (dims)
            {
                EndSelected(direct.Target);
                context.Check(direct.Target.AddLinesWithWorkers(Only(LineLayer.Dimmed, lines), style));
                EndDimmed(direct.Target);
            }

            direct.ApplyTo(mesh, Submeshes);
        }

        private LineData Only(LineLayer layer, LineData lines)
        {
            lines.Layer = layer;
            lines.Mask = (layer == LineLayer.Selected ? isSelected : isDimmed).AsSpan(0, lineCount);
            return lines;
        }

        private void EndSelected(in MeshTarget built) => ranges[0] = new MeshRange(0, built.VertexCount, 0, built.IndexCount);

        private void EndDimmed(in MeshTarget built)
        {
            int firstVertex = ranges[0].VertexCount;
            int firstIndex = ranges[0].IndexCount;
            ranges[1] = new MeshRange(firstVertex, built.VertexCount - firstVertex, firstIndex, built.IndexCount - firstIndex);
        }

        // The first mesh of a split set decides how many materials all of them have, and it may be empty.
        private void KeepSubmeshesIfEmpty(Mesh mesh)
        {
            if (mesh.vertexCount == 0)
            {
                mesh.subMeshCount = Math.Max(Submeshes.Length, 1);
            }
        }
    }
}
