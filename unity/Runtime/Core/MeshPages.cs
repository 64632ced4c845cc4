using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>
    /// A buffer's triangles, cut by the plugin into meshes that a canvas can take. Most pages are uploaded straight
    /// from the buffer's memory, and the cuts are kept for as long as its indices stay the same.
    /// </summary>
    internal sealed unsafe class MeshPages
    {
        /// <summary>A canvas refuses a mesh of 65,000 vertices.</summary>
        public const int MostVertices = 64999;

        // A cut needs room for a whole page's sources, but seldom keeps them, so all meshes share one spare list.
        [ThreadStatic]
        private static uint[] spareSources;

        private readonly List<Page> pages = new List<Page>();
        private ushort[] indices = Array.Empty<ushort>();
        private ulong topologyKey;

        // One listed page's vertices, on their way to its mesh.
        private Vector3[] positions = Array.Empty<Vector3>();
        private Color32[] colors = Array.Empty<Color32>();
        private Vector2[] uvs = Array.Empty<Vector2>();

        public int Count { get; private set; }

        /// <summary>Every page's indices, in order. A cut may replace the array.</summary>
        public ushort[] Indices => indices;

        /// <summary>Call it when something else has changed the pages' meshes, or the buffer is another.</summary>
        public void Forget() => topologyKey = 0;

        /// <summary>Cuts the buffer, unless its indices are those that were last cut.</summary>
        /// <param name="keptPages">The pages at the start whose indices are known to be the same.</param>
        public void Cut(MeshBuffer buffer, int keptPages = 0)
        {
            if (topologyKey != 0 && topologyKey == buffer.Target.Mesh.topology_key)
            {
                return;
            }

            using MeshBuffer.Lease lease = buffer.Inspect();
            MwMesh mesh = buffer.Target.Mesh;
            Forget();
            Capacity.Reserve(ref indices, (int)mesh.index_count);
            Count = keptPages;
            for (uint first = keptPages > 0 ? pages[keptPages].FirstIndex : 0; first < mesh.index_count; Count++)
            {
                first += CutPage(buffer.Target.Context, &mesh, first).index_count;
            }

            topologyKey = mesh.topology_key;
        }

        /// <summary>Whether a page draws any of a range's vertices.</summary>
        public bool Draws(int number, MeshRange range)
        {
            MwPage page = pages[number].Cut;
            return range.FirstVertex <= page.last_vertex && range.FirstVertex + range.VertexCount > page.first_vertex;
        }

        public int GetVertexCount(int number) => (int)pages[number].Cut.vertex_count;

        public ReadOnlySpan<ushort> GetIndices(int number)
        {
            Page page = pages[number];
            return new ReadOnlySpan<ushort>(indices, (int)page.FirstIndex, (int)page.Cut.index_count);
        }

        /// <summary>Has the plugin write a page's vertices to a target whose y points down.</summary>
        /// <param name="origin">Where the buffer's origin goes, and the z of every vertex.</param>
        /// <param name="mayFold">Whether to find the page's triangles that face away, and turn their indices over.</param>
        public void Flip(MeshBuffer buffer, int number, Vector3 origin, bool mayFold, ref MeshTarget target)
        {
            var uvRect = new Vector4(0, 0, 1, 1);
            using MeshBuffer.Lease lease = buffer.Inspect();
            MwContext* context = buffer.Target.Context;
            Page page = pages[number];
            MwPage cut = page.Cut;
            fixed (MwMesh* whole = &buffer.Target.Mesh, written = &target.Mesh)
            fixed (uint* sources = page.Sources)
            fixed (ushort* pageIndices = &indices[page.FirstIndex])
            {
                written->indices = mayFold ? (byte*)pageIndices : null;
                written->index_size = sizeof(ushort);
                written->index_capacity = mayFold ? cut.index_count : 0;
                MwStatus status = NativeMethods.mw_mesh_flip_page(
                    context, whole, &cut, sources, (float*)&origin, (float*)&uvRect, written);
                written->indices = null;
                written->index_capacity = 0;
                new BuildResult(status).ThrowIfFailed(context);
            }
        }

        public void Upload(MeshBuffer buffer, int number, Mesh mesh)
        {
            Page page = pages[number];
            bool hasIndices = ReferenceEquals(page.MeshWithIndices, mesh);
            if (!hasIndices)
            {
                mesh.Clear(false);
            }

            UploadVertices(buffer, page, mesh, onlyColors: false);
            if (!hasIndices)
            {
                mesh.indexFormat = IndexFormat.UInt16;
                fixed (ushort* first = &indices[page.FirstIndex])
                {
                    int length = (int)page.Cut.index_count;
                    mesh.SetIndices(
                        MeshUpload.Wrap<ushort>(first, length), 0, length, MeshTopology.Triangles, 0, false);
                }

                page.MeshWithIndices = mesh;
            }

            mesh.bounds = buffer.Bounds;
        }

        public void UploadColors(MeshBuffer buffer, int number, Mesh mesh) =>
            UploadVertices(buffer, pages[number], mesh, onlyColors: true);

        private static MwStream Packed<T>(T* data)
            where T : unmanaged => new MwStream { data = (byte*)data, stride = (uint)sizeof(T) };

        private static void SetVertices(in MwMesh source, uint first, int count, Mesh mesh, bool onlyColors)
        {
            if (!onlyColors)
            {
                mesh.SetVertices(MeshUpload.Wrap<Vector3>((Vector3*)source.positions.data + first, count), 0, count,
                    MeshUpdateFlags.DontRecalculateBounds);
                mesh.SetUVs(0, MeshUpload.Wrap<Vector2>((Vector2*)source.uvs.data + first, count), 0, count);
            }

            mesh.SetColors(MeshUpload.Wrap<Color32>((Color32*)source.colors.data + first, count), 0, count);
        }

        private MwPage CutPage(MwContext* context, MwMesh* mesh, uint firstIndex)
        {
            if (Count == pages.Count)
            {
                pages.Add(new Page());
            }

            Page page = pages[Count];
            uint[] sources = page.Sources ?? (spareSources ??= new uint[MostVertices]);
            MwPage cut;
            fixed (ushort* indexData = indices)
            fixed (uint* sourceData = sources)
            {
                MwStatus status =
                    NativeMethods.mw_mesh_cut_page(context, mesh, firstIndex, indexData, sourceData, MostVertices, &cut);
                new BuildResult(status).ThrowIfFailed(context);
            }

            if (cut.is_listed != 0 && page.Sources == null)
            {
                page.Sources = sources;
                spareSources = null;
            }

            page.Cut = cut;
            page.FirstIndex = firstIndex;
            page.MeshWithIndices = null;
            return cut;
        }

        private void UploadVertices(MeshBuffer buffer, Page page, Mesh mesh, bool onlyColors)
        {
            using MeshBuffer.Lease lease = buffer.Inspect();
            MwMesh whole = buffer.Target.Mesh;
            int count = (int)page.Cut.vertex_count;
            if (page.Cut.is_listed == 0)
            {
                SetVertices(whole, page.Cut.first_vertex, count, mesh, onlyColors);
                return;
            }

            Capacity.Reserve(ref positions, MostVertices);
            Capacity.Reserve(ref colors, MostVertices);
            Capacity.Reserve(ref uvs, MostVertices);
            fixed (uint* sources = page.Sources)
            fixed (Vector3* positionData = positions)
            fixed (Color32* colorData = colors)
            fixed (Vector2* uvData = uvs)
            {
                var gathered = new MwMesh
                {
                    positions = onlyColors ? default : Packed(positionData),
                    colors = Packed(colorData),
                    uvs = onlyColors ? default : Packed(uvData),
                    vertex_capacity = MostVertices,
                };
                MwContext* context = buffer.Target.Context;
                MwStatus status = NativeMethods.mw_mesh_gather(context, &whole, sources, (uint)count, &gathered);
                new BuildResult(status).ThrowIfFailed(context);
                SetVertices(gathered, 0, count, mesh, onlyColors);
            }
        }

        private sealed class Page
        {
            public MwPage Cut;
            public uint FirstIndex;

            /// <summary>The buffer's vertices that it draws, if they are listed.</summary>
            public uint[] Sources;

            public Mesh MeshWithIndices;
        }
    }
}
