using System;
using System.Collections.Generic;
using Unity.Collections;
#if UNITY_6000_0_OR_NEWER
using Unity.Collections.LowLevel.Unsafe;
#endif
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// The child of an element that paints its buffer, a page of 16-bit indices at a time. Unity 6 limits each
    /// allocation to 65,535 vertices. Earlier releases limit each element, so there every further page has a child.
    /// </summary>
    internal sealed unsafe class ElementDrawing : VisualElement
    {
        public Texture Texture;

        /// <summary>Whether the mesh may have triangles that face away. A canvas draws those, and UI Toolkit does not.</summary>
        public bool MayFold;

#if UNITY_6000_0_OR_NEWER
        private const int PagesPerElement = int.MaxValue;
#else
        private const int PagesPerElement = 1;

        // One page on its way to the renderer, which also reads a vertex's internal fields. Those stay zero here.
        private Vertex[] vertices = Array.Empty<Vertex>();
#endif

        private readonly List<VisualElement> furtherPainters = new List<VisualElement>();
        private MeshPages pages;
        private MeshBuffer buffer;
        private Vector2 origin;

        public ElementDrawing() => MakePainter(this, 0);

        /// <summary>Paints a buffer from now on, with its origin at a local point.</summary>
        public void Show(MeshBuffer built, Vector2 localOrigin)
        {
            pages ??= new MeshPages();
            pages.Cut(built);
            buffer = built;
            origin = localOrigin;
            while ((long)(furtherPainters.Count + 1) * PagesPerElement < pages.Count)
            {
                // Pages are painted in order, and under any labels.
                var painter = new VisualElement();
                Insert(furtherPainters.Count, painter);
                furtherPainters.Add(painter);
                MakePainter(painter, furtherPainters.Count);
            }

            style.visibility = StyleKeyword.Null;
            Repaint();
        }

        /// <summary>Shows nothing, not even the labels.</summary>
        public void Hide()
        {
            buffer = null;
            style.visibility = Visibility.Hidden;
            Repaint();
        }

        public void Release()
        {
            buffer = null;
            pages = null;
#if !UNITY_6000_0_OR_NEWER
            vertices = Array.Empty<Vertex>();
#endif
        }

        private void MakePainter(VisualElement painter, int firstPage)
        {
            painter.pickingMode = PickingMode.Ignore;
            painter.StretchToParentSize();
            painter.generateVisualContent = context =>
            {
                for (int page = firstPage; buffer != null && page < pages.Count && page - firstPage < PagesPerElement; page++)
                {
                    Paint(context, page);
                }
            };
        }

        private void Repaint()
        {
            MarkDirtyRepaint();
            foreach (VisualElement painter in furtherPainters)
            {
                painter.MarkDirtyRepaint();
            }
        }

#if UNITY_6000_0_OR_NEWER
        // The plugin writes into the renderer's own memory, which is not cleared. The renderer moves UVs into its atlas.
        private void Paint(MeshGenerationContext context, int page)
        {
            ReadOnlySpan<ushort> pageIndices = pages.GetIndices(page);
            int count = pages.GetVertexCount(page);
            context.AllocateTempMesh(
                count, pageIndices.Length, out NativeSlice<Vertex> vertices, out NativeSlice<ushort> indices);
            UnsafeUtility.MemClear(vertices.GetUnsafePtr(), (long)count * sizeof(Vertex));
            WriteVertices(page, (Vertex*)vertices.GetUnsafePtr(), new Rect(0, 0, 1, 1));
            pageIndices.CopyTo(new Span<ushort>(indices.GetUnsafePtr(), pageIndices.Length));
            context.DrawMesh(vertices, indices, Texture);
        }
#else
        private void Paint(MeshGenerationContext context, int page)
        {
            ReadOnlySpan<ushort> indices = pages.GetIndices(page);
            int count = pages.GetVertexCount(page);
            MeshWriteData output = context.Allocate(count, indices.Length, Texture);
            Capacity.Reserve(ref vertices, count);
            fixed (Vertex* vertexData = vertices)
            fixed (ushort* indexData = indices)
            {
#if UNITY_2023_1_OR_NEWER
                WriteVertices(page, vertexData, new Rect(0, 0, 1, 1));
#else
                WriteVertices(page, vertexData, output.uvRegion);
#endif
                output.SetAllVertices(new NativeSlice<Vertex>(MeshUpload.Wrap<Vertex>(vertexData, count)));
                output.SetAllIndices(new NativeSlice<ushort>(MeshUpload.Wrap<ushort>(indexData, indices.Length)));
            }
        }
#endif

        private void WriteVertices(int page, Vertex* first, Rect uvRegion)
        {
            int count = pages.GetVertexCount(page);
            MeshTarget target = default;
            target.SetStream(MeshStream.Positions, &first->position, sizeof(Vertex), count);
            target.SetStream(MeshStream.Colors, &first->tint, sizeof(Vertex), count);
            target.SetStream(MeshStream.UVs, &first->uv, sizeof(Vertex), count);
            var uvRect = new Vector4(uvRegion.min.x, uvRegion.min.y, uvRegion.max.x, uvRegion.max.y);
            pages.Flip(buffer, page, new Vector3(origin.x, origin.y, Vertex.nearZ), uvRect, MayFold, target);
        }
    }
}
