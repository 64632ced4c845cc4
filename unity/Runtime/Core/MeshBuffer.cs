using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// A mesh in native memory that only grows. <see cref="Clear"/> it, add shapes, and hand it to Unity with
    /// <see cref="MeshUpload.ApplyTo(MeshBuffer, Mesh, bool)"/>. Any one thread may use it at a time.
    /// </summary>
    public sealed unsafe class MeshBuffer : IDisposable
    {
        private const int StreamCount = 7;

        // The channel and the element size of each stream, in the order of MwMesh.
        private static readonly (MeshChannels Channel, uint Size)[] Streams =
        {
            (MeshChannels.Positions, 12), (MeshChannels.Normals, 12), (MeshChannels.Tangents, 16),
                (MeshChannels.Colors, 4),
            (MeshChannels.UVs, 8), (MeshChannels.Ribbons, 16), (MeshChannels.Ribbons, 16),
        };

        private readonly Context context;
        private MwMesh* mesh;

        /// <exception cref="MeshwrightException">The plugin is missing or of another version.</exception>
        public MeshBuffer(MeshChannels channels = MeshChannels.Scene)
        {
            if ((channels & ~MeshChannels.Indices) == MeshChannels.None)
            {
                throw new ArgumentException("a buffer needs a vertex channel", nameof(channels));
            }

            Channels = channels;
            context = new Context();
            NativeContext = context.Pointer;
            mesh = (MwMesh*)Marshal.AllocHGlobal(sizeof(MwMesh) + sizeof(MwRadar));
            *mesh = new MwMesh { index_size = 2 };
            *Radar = new MwRadar { series_count = 1 };
        }

        ~MeshBuffer() => Free();

        public MeshChannels Channels { get; }

        public int VertexCount => (int)Native->vertex_count;

        public int IndexCount => (int)Native->index_count;

        /// <summary>
        /// Whether indices take 32 bits. They do once the buffer has made room for more than 65,535 vertices.
        /// </summary>
        public bool HasWideIndices => Native->index_size == 4;

        public MeshTopology Topology => Conversions.TopologyOf(Native);

        /// <summary>The exact box around the vertices.</summary>
        public Bounds Bounds => Conversions.BoundsOf(Native);

        /// <summary>
        /// Like each span here, it is valid until the buffer next changes, and empty if its channel is left out.
        /// </summary>
        public ReadOnlySpan<Vector3> Positions => View<Vector3>(Native->positions);

        public ReadOnlySpan<Vector3> Normals => View<Vector3>(Native->normals);

        public ReadOnlySpan<Vector4> Tangents => View<Vector4>(Native->tangents);

        public ReadOnlySpan<Color32> Colors => View<Color32>(Native->colors);

        public ReadOnlySpan<Vector2> UVs => View<Vector2>(Native->uvs);

        internal MwMesh* Native
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => mesh != null ? mesh : Disposed();
        }

        internal MwContext* NativeContext { get; }

        /// <summary>
        /// A chart to fill in and pass. Zeroing one on the stack would take Mono as long as the build does.
        /// </summary>
        internal MwRadar* Radar => (MwRadar*)(Native + 1);

        /// <summary>The mesh that was last given this buffer's indices, and their key.</summary>
        internal (Mesh Mesh, ulong Key) Uploaded { get; set; }

        public int GetIndex(int position)
        {
            if ((uint)position >= Native->index_count || mesh->indices == null)
            {
                throw new ArgumentOutOfRangeException(nameof(position));
            }

            return mesh->index_size == 2 ? ((ushort*)mesh->indices)[position] : ((int*)mesh->indices)[position];
        }

        /// <summary>
        /// Empties the buffer and keeps its memory. If the same shapes follow, their indices are not written again.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Clear()
        {
            MwMesh* native = Native;
            native->held_topology_key = native->topology_key;
            native->topology_key = 0;
            native->vertex_count = 0;
            native->index_count = 0;
        }

        public void Dispose()
        {
            Free();
            context.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>
        /// Takes the status of a build, and returns whether it must run again because the buffer has grown.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool MustRetry(MwStatus status) =>
            (status != MwStatus.Ok || mesh->vertex_capacity == 0) && Grow(status);

        internal void Check(MwStatus status) => context.Check(status);

        private static MwMesh* Disposed() => throw new ObjectDisposedException(nameof(MeshBuffer));

        private static uint Enlarge(uint capacity, uint needed, uint limit)
        {
            return needed <= capacity ? capacity : Math.Max(needed, Math.Min(capacity + (capacity / 2), limit));
        }

        private static void Resize(ref byte* data, long bytes)
        {
            var size = checked((nint)bytes);
            data = (byte*)(data == null ? Marshal.AllocHGlobal(size) : Marshal.ReAllocHGlobal((IntPtr)data, size));
        }

        private ReadOnlySpan<T> View<T>(MwStream stream) =>
            new ReadOnlySpan<T>(stream.data, stream.data == null ? 0 : VertexCount);

        // A buffer with no memory yet has only been told its size.
        private bool Grow(MwStatus status)
        {
            if (status != MwStatus.BufferTooSmall && status != MwStatus.IndexOverflow)
            {
                context.Check(status);
            }

            if (mesh->needed_vertices == 0)
            {
                return false;
            }

            // The spare block lets the last vertices be stored as a whole one.
            uint vertices = Enlarge(mesh->vertex_capacity, mesh->needed_vertices + 8, NativeMethods.MW_MAX_VERTICES);
            for (int i = 0; i < StreamCount; i++)
            {
                MwStream* stream = &mesh->positions + i;
                if ((Channels & Streams[i].Channel) != 0)
                {
                    Resize(ref stream->data, (long)vertices * Streams[i].Size);
                    stream->stride = Streams[i].Size;
                }
            }

            mesh->vertex_capacity = vertices;
            if ((Channels & MeshChannels.Indices) != 0)
            {
                GrowIndices(mesh->index_size == 2 && mesh->needed_vertices > NativeMethods.MW_MAX_SHORT_VERTICES);
            }

            return true;
        }

        private void GrowIndices(bool widens)
        {
            uint capacity =
                Enlarge(mesh->index_capacity, Math.Max(mesh->needed_indices, 1), NativeMethods.MW_MAX_INDICES);
            Resize(ref mesh->indices, (long)capacity * (widens ? 4 : mesh->index_size));
            mesh->index_capacity = capacity;
            if (widens)
            {
                for (long i = (long)mesh->index_count - 1; i >= 0; i--)
                {
                    ((uint*)mesh->indices)[i] = ((ushort*)mesh->indices)[i];
                }

                mesh->index_size = 4;
            }
        }

        private void Free()
        {
            if (mesh != null)
            {
                for (int i = 0; i < StreamCount; i++)
                {
                    Marshal.FreeHGlobal((IntPtr)(&mesh->positions)[i].data);
                }

                Marshal.FreeHGlobal((IntPtr)mesh->indices);
                Marshal.FreeHGlobal((IntPtr)mesh);
                mesh = null;
            }
        }
    }
}
