using System;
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
    /// no materials.
    /// </summary>
    internal sealed class LineLayers
    {
        private readonly MeshRange[] ranges = new MeshRange[2];
        private bool[] isSelected = Array.Empty<bool>();
        private bool[] isDimmed = Array.Empty<bool>();
        private int lineCount;
        private bool dims;

        private ReadOnlySpan<MeshRange> Submeshes => dims ? ranges : default;

        /// <summary>Decides which layer each line is in, for the builds that follow. The filters run only here.</summary>
        public void Sort(in LineData lines, LineStyle style)
        {
            dims = style.unselected == UnselectedLines.Dimmed;
            if (!dims)
            {
                return;
            }

            lineCount = (int)lines.Offsets.PartCount();
            Capacity.Reserve(ref isSelected, lineCount);
            Capacity.Reserve(ref isDimmed, lineCount);
            isSelected.AsSpan(0, lineCount).Clear();
            isDimmed.AsSpan(0, lineCount).Fill(true);
            foreach (int line in Streamlines.Select(lines, style))
            {
                isSelected[line] = true;
                isDimmed[line] = false;
            }
        }

        /// <summary>Fills an empty buffer.</summary>
        public void Build(MeshBuffer buffer, in LineData lines, LineStyle style)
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

        /// <summary>Replaces a mesh's contents, by way of an empty buffer.</summary>
        public void BuildThrough(MeshBuffer buffer, Mesh mesh, in LineData lines, LineStyle style)
        {
            Build(buffer, lines, style);
            buffer.ApplyTo(mesh, Submeshes, keepIndices: true);
            KeepSubmeshesIfEmpty(mesh);
        }

        /// <summary>Replaces a mesh's contents, straight in its own memory.</summary>
        public void BuildInto(Mesh mesh, in LineData lines, LineStyle style)
        {
            if (!dims)
            {
                Streamlines.BuildInto(mesh, lines, style);
                return;
            }

            LineData selected = Only(LineLayer.Selected, lines);
            LineData dimmed = Only(LineLayer.Dimmed, lines);
            (long selectedVertices, long selectedIndices) = Streamlines.Size(selected, style);
            (long dimmedVertices, long dimmedIndices) = Streamlines.Size(dimmed, style);
            int vertices = (int)(selectedVertices + dimmedVertices);
            if (vertices == 0)
            {
                mesh.Clear(false);
                KeepSubmeshesIfEmpty(mesh);
                return;
            }

            Context context = Context.ForThread;
            using var direct = new DirectMesh(context, style.Channels, vertices, (int)(selectedIndices + dimmedIndices));
            context.Check(direct.Target.AddLines(Streamlines.WithGradient(selected, style), style.Freeze()));
            EndSelected(direct.Target);
            context.Check(direct.Target.AddLines(dimmed, style.Freeze()));
            EndDimmed(direct.Target);
            direct.ApplyTo(mesh, ranges);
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
