using System;
using System.Collections.Generic;
using Meshwright.Native;
using Unity.Collections;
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

#if UNITY_6000_0_OR_NEWER
        private const int PagesPerElement = int.MaxValue;
#else
        private const int PagesPerElement = 1;
#endif

        private readonly List<VisualElement> furtherPainters = new List<VisualElement>();
        private MeshPages pages;
        private MeshBuffer buffer;
        private Vector2 origin;

        // One page on its way to the renderer, which also reads a vertex's internal fields. Those stay zero here.
        private Vertex[] vertices = Array.Empty<Vertex>();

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
            vertices = Array.Empty<Vertex>();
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

        private void Paint(MeshGenerationContext context, int number)
        {
            MwPage page = pages.Describe(number, out ReadOnlySpan<ushort> indices, out uint[] sources);
            int count = (int)page.vertex_count;
            MeshWriteData output = context.Allocate(count, indices.Length, Texture);
            Capacity.Reserve(ref vertices, count);
            fixed (Vertex* vertexData = vertices)
            fixed (ushort* indexData = indices)
            {
                CopyVertices(page, sources, vertexData);
#if !UNITY_2023_1_OR_NEWER
                if (Texture != null)
                {
                    MoveIntoAtlas(vertexData, count, output.uvRegion);
                }
#endif
                output.SetAllVertices(new NativeSlice<Vertex>(MeshUpload.Wrap<Vertex>(vertexData, count)));
                output.SetAllIndices(new NativeSlice<ushort>(MeshUpload.Wrap<ushort>(indexData, indices.Length)));
            }
        }

        // Turning y over leaves the picture as it was on screen, so its triangles are still clockwise there.
        private void CopyVertices(in MwPage page, uint[] sources, Vertex* vertex)
        {
            using MeshBuffer.Lease lease = buffer.Inspect();
            var positions = (Vector3*)buffer.Target.Mesh.positions.data;
            var colors = (Color32*)buffer.Target.Mesh.colors.data;
            var uvs = (Vector2*)buffer.Target.Mesh.uvs.data;
            float depth = Vertex.nearZ;
            for (uint i = 0; i < page.vertex_count; i++, vertex++)
            {
                uint source = sources != null ? sources[i] : page.first_vertex + i;
                vertex->position.x = origin.x + positions[source].x;
                vertex->position.y = origin.y - positions[source].y;
                vertex->position.z = depth;
                vertex->tint = colors[source];
                vertex->uv = uvs[source];
            }
        }

#if !UNITY_2023_1_OR_NEWER
        // Later releases do this themselves.
        private static void MoveIntoAtlas(Vertex* vertices, int count, Rect region)
        {
            for (int i = 0; i < count; i++)
            {
                vertices[i].uv = region.min + Vector2.Scale(vertices[i].uv, region.size);
            }
        }
#endif
    }
}
