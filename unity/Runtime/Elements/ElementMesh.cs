using System;
using System.Runtime.InteropServices;
using Meshwright.Native;
using Unity.Collections;
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// A mesh in UI Toolkit's own vertices, which the plugin writes after each good build. The renderer may ask for it
    /// again at any time, even once a failed build has spoilt the buffer.
    /// </summary>
    internal sealed unsafe class ElementMesh : IDisposable
    {
        private static readonly Rect WholeTexture = new Rect(0, 0, 1, 1);

        private readonly MeshPages pages = new MeshPages();
        private Page[] places = Array.Empty<Page>();

        // Page after page. The renderer also reads a vertex's internal fields, which stay zero here.
        private Vertex* vertices;
        private int capacity;
        private NativeHandle memory;

        private ushort[] pinnedIndices;
        private NativeHandle pin;

        private MeshTarget target;

        public ElementMesh()
        {
            target.Mesh.positions.stride = (uint)sizeof(Vertex);
            target.Mesh.colors.stride = (uint)sizeof(Vertex);
            target.Mesh.uvs.stride = (uint)sizeof(Vertex);
        }

        public int PageCount => pages.Count;

        /// <summary>Replaces the mesh with a buffer's, whose origin goes to a local point.</summary>
        /// <param name="mayFold">Whether to find the triangles that face away, and turn them over.</param>
        public void Take(MeshBuffer buffer, Vector2 origin, bool mayFold)
        {
            pages.Cut(buffer);
            PlacePages();
            for (int page = 0; page < pages.Count; page++)
            {
                Write(buffer, page, origin, mayFold);
            }
        }

        /// <summary>Follows a change to the buffer that was last taken. It writes only the pages that the change reaches.</summary>
        /// <param name="recolored">Holds every vertex that has a new colour.</param>
        /// <param name="hasGrown">Whether triangles have been appended too.</param>
        public void Amend(MeshBuffer buffer, Vector2 origin, bool mayFold, MeshRange recolored, bool hasGrown)
        {
            int keptPages = pages.Count;
            bool hasMoved = false;
            if (hasGrown)
            {
                keptPages = Math.Max(keptPages - 1, 0);
                pages.Cut(buffer, keptPages);
                hasMoved = PlacePages();
            }

            for (int page = 0; page < pages.Count; page++)
            {
                // A kept page's triangles have been turned over already.
                bool isNew = page >= keptPages;
                places[page].HasChanged = false;
                if (isNew || hasMoved || pages.Draws(page, recolored))
                {
                    Write(buffer, page, origin, mayFold && isNew);
                }
            }
        }

        /// <summary>Whether the last change wrote a page, or left no such page.</summary>
        public bool HasChanged(int page) => page >= pages.Count || places[page].HasChanged;

        public void Paint(MeshGenerationContext context, int page, Texture texture)
        {
            ReadOnlySpan<ushort> indices = pages.GetIndices(page);
            int count = pages.GetVertexCount(page);
            Vertex* first = vertices + places[page].FirstVertex;
            var pageVertices = new NativeSlice<Vertex>(MeshUpload.Wrap<Vertex>(first, count));
            NativeSlice<ushort> pageIndices = Pin(indices);
#if UNITY_6000_0_OR_NEWER
            // The renderer reads both slices later in this repaint, before any build. Neither will have moved.
            context.DrawMesh(pageVertices, pageIndices, texture);
#else
            MeshWriteData output = context.Allocate(count, indices.Length, texture);
#if !UNITY_2023_1_OR_NEWER
            // Later renderers move UVs into their atlas themselves.
            if (texture is not null)
            {
                Aim(first, count);
                MoveUVs(ref places[page].UVRect, output.uvRegion);
            }
#endif
            output.SetAllVertices(pageVertices);
            output.SetAllIndices(pageIndices);
#endif
        }

        public void Dispose()
        {
            memory?.Dispose();
            pin?.Dispose();
        }

        /// <summary>Keeps the collector from moving the pages' indices, and returns a view of one page's.</summary>
        private NativeSlice<ushort> Pin(ReadOnlySpan<ushort> indices)
        {
            if (pinnedIndices != pages.Indices)
            {
                pin?.Dispose();
                pinnedIndices = pages.Indices;
                var handle = (IntPtr)GCHandle.Alloc(pinnedIndices, GCHandleType.Pinned);
                pin = new NativeHandle((void*)handle, held => GCHandle.FromIntPtr(held).Free(), nameof(ElementMesh));
            }

            fixed (ushort* first = indices)
            {
                return new NativeSlice<ushort>(MeshUpload.Wrap<ushort>(first, indices.Length));
            }
        }

        /// <summary>Gives each page its room, and returns whether that took new memory, in which no page is written.</summary>
        private bool PlacePages()
        {
            Capacity.Reserve(ref places, pages.Count);
            int vertexCount = 0;
            for (int page = 0; page < pages.Count; page++)
            {
                places[page].FirstVertex = vertexCount;
                vertexCount += pages.GetVertexCount(page);
            }

            bool lacksRoom = vertexCount > capacity;
            if (lacksRoom)
            {
                Grow(vertexCount);
            }

            return lacksRoom;
        }

        private void Write(MeshBuffer buffer, int page, Vector2 origin, bool mayFold)
        {
            ref Page place = ref places[page];
            place.UVRect = WholeTexture;
            place.HasChanged = true;
            Aim(vertices + place.FirstVertex, pages.GetVertexCount(page));
            pages.Flip(buffer, page, new Vector3(origin.x, origin.y, Vertex.nearZ), mayFold, ref target);
        }

        private void Grow(int count)
        {
            int larger = Math.Max(count, capacity + (capacity / 2));
            var allocated = (Vertex*)Marshal.AllocHGlobal(checked((nint)larger * sizeof(Vertex)));
            new Span<Vertex>(allocated, larger).Clear();
            memory?.Dispose();
            memory = new NativeHandle(allocated, Marshal.FreeHGlobal, nameof(ElementMesh));
            vertices = allocated;
            capacity = larger;
        }

        private void Aim(Vertex* first, int count)
        {
            target.Mesh.positions.data = (byte*)&first->position;
            target.Mesh.colors.data = (byte*)&first->tint;
            target.Mesh.uvs.data = (byte*)&first->uv;
            target.Mesh.vertex_capacity = (uint)count;
            target.Mesh.vertex_count = (uint)count;
        }

#if !UNITY_2023_1_OR_NEWER
        /// <summary>Moves the target's UVs from one part of an atlas to another.</summary>
        private void MoveUVs(ref Rect held, Rect region)
        {
            if (held.Equals(region))
            {
                return;
            }

            // The plugin takes a mapping as the place where it puts the unit square.
            var scale = new Vector2(region.width / held.width, region.height / held.height);
            Vector2 least = region.min - Vector2.Scale(held.min, scale);
            var unitSquare = new Vector4(least.x, least.y, least.x + scale.x, least.y + scale.y);
            Context context = Context.ForThread;
            fixed (MwMesh* mesh = &target.Mesh)
            {
                context.Check(NativeMethods.mw_mesh_fit_uvs(context.Pointer, mesh, (float*)&unitSquare));
            }

            held = region;
        }
#endif

        private struct Page
        {
            public int FirstVertex;
            public bool HasChanged;

            /// <summary>The part of the texture that its UVs lie in.</summary>
            public Rect UVRect;
        }
    }
}
