using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// A mesh in native memory that only grows. <see cref="Clear"/> it, add shapes, and hand it to Unity with
    /// <see cref="MeshUpload.ApplyTo(MeshBuffer, Mesh, bool)"/>. Any one thread may use it at a time, and a second
    /// gets an exception.
    /// </summary>
    public sealed unsafe partial class MeshBuffer : IDisposable
    {
        // Room for one more block of vertices lets the plugin store the last ones as a whole block.
        private const int SpareVertices = 8;

        // The channel that each MeshStream belongs to.
        private static readonly MeshChannels[] StreamChannels =
        {
            MeshChannels.Positions, MeshChannels.Normals, MeshChannels.Tangents, MeshChannels.Colors, MeshChannels.UVs,
            MeshChannels.Ribbons, MeshChannels.Ribbons,
        };

        /// <summary>The buffer's memory. Follow its pointers only during a <see cref="Lease"/>.</summary>
        internal MeshTarget Target;

        /// <summary>
        /// A chart to fill in and pass during a lease. Zeroing one on the stack takes Mono as long as the build does.
        /// </summary>
        internal MwRadar Radar;

        private UseGuard guard;

        // Counts the changes, so that a copy of a stream knows when it is stale.
        private long version = 1;
        private StreamCopy<Vector3> positions;
        private StreamCopy<Vector3> normals;
        private StreamCopy<Vector4> tangents;
        private StreamCopy<Color32> colors;
        private StreamCopy<Vector2> uvs;

        /// <exception cref="MeshwrightException">The plugin is missing or of another version.</exception>
        public MeshBuffer(MeshChannels channels = MeshChannels.Scene)
        {
            if ((channels & ~MeshChannels.Indices) == MeshChannels.None)
            {
                throw new ArgumentException("a buffer needs a vertex channel", nameof(channels));
            }

            Plugin.Require();
            Channels = channels;
            Target = new MeshTarget(NativeMethods.mw_context_create());
            Target.Mesh.index_size = sizeof(ushort);
            Radar.series_count = 1;
        }

        ~MeshBuffer()
        {
            // There is no context if the constructor threw.
            if (guard.CloseIfIdle() && Target.Context != null)
            {
                Free();
            }
        }

        public MeshChannels Channels { get; }

        public int VertexCount => Idle.VertexCount;

        public int IndexCount => Idle.IndexCount;

        /// <summary>
        /// Whether indices take 32 bits. They do once the buffer has made room for more than 65,535 vertices.
        /// </summary>
        public bool HasWideIndices => Idle.Mesh.index_size == sizeof(int);

        public MeshTopology Topology => Idle.Topology;

        /// <summary>The exact box around the vertices.</summary>
        public Bounds Bounds => Idle.Bounds;

        /// <summary>
        /// Like each span here, it is a copy, made when it is first read after a change, and so it outlives the
        /// buffer. Reading it after the next change reuses its memory. It is empty if its channel is left out.
        /// </summary>
        public ReadOnlySpan<Vector3> Positions => Read(MeshStream.Positions, ref positions);

        public ReadOnlySpan<Vector3> Normals => Read(MeshStream.Normals, ref normals);

        public ReadOnlySpan<Vector4> Tangents => Read(MeshStream.Tangents, ref tangents);

        public ReadOnlySpan<Color32> Colors => Read(MeshStream.Colors, ref colors);

        public ReadOnlySpan<Vector2> UVs => Read(MeshStream.UVs, ref uvs);

        /// <summary>What the mesh that was last given this buffer's indices holds.</summary>
        internal UploadedIndices Uploaded { get; } = new UploadedIndices();

        internal MeshFingerprint Fingerprint => new MeshFingerprint(Idle);

        private ref MeshTarget Idle
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                guard.RequireIdle(nameof(MeshBuffer));
                return ref Target;
            }
        }

        public int GetIndex(int position)
        {
            using Lease lease = Inspect();
            byte* indices = Target.Mesh.indices;
            if ((uint)position >= Target.Mesh.index_count || indices == null)
            {
                throw new ArgumentOutOfRangeException(nameof(position));
            }

            return Target.Mesh.index_size == sizeof(ushort) ? ((ushort*)indices)[position] : ((int*)indices)[position];
        }

        /// <summary>
        /// Empties the buffer and keeps its memory. If the same shapes follow, their indices are not written again.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Clear()
        {
            Idle.Clear(keepIndices: true);
            version++;
        }

        /// <summary>Frees the memory. If another thread is adding a shape, this waits until that one is done.</summary>
        public void Dispose()
        {
            if (guard.Close())
            {
                Free();
            }

            GC.SuppressFinalize(this);
        }

        /// <summary>Whether the positions are these, bit for bit.</summary>
        internal bool HasPositions(ReadOnlySpan<Vector3> expected)
        {
            using Lease lease = Inspect();
            var held = new ReadOnlySpan<Vector3>(Target.Mesh.positions.data, Target.VertexCount);
            return MemoryMarshal.AsBytes(held).SequenceEqual(MemoryMarshal.AsBytes(expected));
        }

        internal void CopyColors(ref GrowingArray<Color32> copy)
        {
            using Lease lease = Inspect();
            copy.Set(new ReadOnlySpan<Color32>(Target.Mesh.colors.data, Target.VertexCount));
        }

        /// <summary>Sets each vertex's colour to its plain one times a tint. With no plain colours, they are white.</summary>
        internal void Tint(ReadOnlySpan<Color32> plain, Color32 tint)
        {
            using Lease lease = Use();
            fixed (MwMesh* mesh = &Target.Mesh)
            fixed (Color32* plainData = plain.IsEmpty ? plain : plain.Slice(0, Target.VertexCount))
            {
                MwStatus status = NativeMethods.mw_mesh_tint(Target.Context, mesh, (MwColor*)plainData, (MwColor*)&tint);
                new BuildResult(status).ThrowIfFailed(Target.Context);
            }
        }

        /// <summary>Lends the memory to a call that changes it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Lease Use()
        {
            BeginUse();
            return new Lease(this);
        }

        /// <summary>A lease by hand, for code that cannot throw before it calls <see cref="EndUse"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void BeginUse()
        {
            guard.Enter(nameof(MeshBuffer));
            version++;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void EndUse() => guard.Exit();

        /// <summary>Lends the memory to a call that only reads it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Lease Inspect()
        {
            guard.Enter(nameof(MeshBuffer));
            return new Lease(this);
        }

        /// <summary>
        /// Takes the result of a build during a lease. If the buffer was too small, it grows and the build must run
        /// again. Any other failure is thrown.
        /// </summary>
        internal bool MustRetry(BuildResult result)
        {
            if (result.Status != BuildStatus.BufferTooSmall && result.Status != BuildStatus.IndexOverflow)
            {
                result.ThrowIfFailed(Target.Context);
                return false;
            }

            GrowStreams();
            if ((Channels & MeshChannels.Indices) != 0)
            {
                GrowIndices();
            }

            return true;
        }

        // Growing by half at least keeps a slowly growing mesh from reallocating every frame.
        private static uint Enlarge(uint capacity, uint needed, uint limit) =>
            needed <= capacity ? capacity : Math.Max(needed, Math.Min(capacity + (capacity / 2), limit));

        private static void Resize(ref byte* data, long bytes)
        {
            var size = checked((nint)bytes);
            data = (byte*)(data == null ? Marshal.AllocHGlobal(size) : Marshal.ReAllocHGlobal((IntPtr)data, size));
        }

        private ref MwStream StreamAt(MeshStream stream) =>
            ref MemoryMarshal.CreateSpan(ref Target.Mesh.positions, MeshTarget.StreamCount)[(int)stream];

        private ReadOnlySpan<T> Read<T>(MeshStream stream, ref StreamCopy<T> copy)
            where T : unmanaged
        {
            using Lease lease = Inspect();
            if (copy.Version != version)
            {
                byte* data = StreamAt(stream).data;
                copy.Items.Set(new ReadOnlySpan<T>(data, data == null ? 0 : Target.VertexCount));
                copy.Version = version;
            }

            return copy.Items.Span;
        }

        private void GrowStreams()
        {
            ref MwMesh mesh = ref Target.Mesh;
            uint capacity =
                Enlarge(mesh.vertex_capacity, mesh.needed_vertices + SpareVertices, NativeMethods.MW_MAX_VERTICES);
            for (int i = 0; i < MeshTarget.StreamCount; i++)
            {
                if ((Channels & StreamChannels[i]) != 0)
                {
                    ref MwStream stream = ref StreamAt((MeshStream)i);
                    stream.stride = (uint)MeshTarget.SizeOf((MeshStream)i);
                    Resize(ref stream.data, (long)capacity * stream.stride);
                }
            }

            mesh.vertex_capacity = capacity;
        }

        private void GrowIndices()
        {
            ref MwMesh mesh = ref Target.Mesh;
            bool widens = mesh.index_size == sizeof(ushort)
                && mesh.needed_vertices > NativeMethods.MW_MAX_SHORT_VERTICES;
            uint indexSize = widens ? sizeof(int) : mesh.index_size;
            uint needed = Math.Max(mesh.needed_indices, 1);
            uint capacity = Enlarge(mesh.index_capacity, needed, NativeMethods.MW_MAX_INDICES);
            Resize(ref mesh.indices, (long)capacity * indexSize);
            mesh.index_capacity = capacity;
            mesh.index_size = indexSize;
            if (widens)
            {
                // Going backwards, no wide index overwrites a narrow one that is still to be read.
                for (long i = (long)mesh.index_count - 1; i >= 0; i--)
                {
                    ((uint*)mesh.indices)[i] = ((ushort*)mesh.indices)[i];
                }

                // The indices held past the count were not widened.
                mesh.held_topology_key = 0;
            }
        }

        private void Free()
        {
            for (int i = 0; i < MeshTarget.StreamCount; i++)
            {
                Marshal.FreeHGlobal((IntPtr)StreamAt((MeshStream)i).data);
            }

            Marshal.FreeHGlobal((IntPtr)Target.Mesh.indices);
            NativeMethods.mw_context_destroy(Target.Context);
            Target = default;
        }

        /// <summary>
        /// Hold it with <c>using</c>. Until it ends, nothing can free the buffer, and the buffer's public members
        /// throw.
        /// </summary>
        internal readonly ref struct Lease
        {
            private readonly MeshBuffer buffer;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public Lease(MeshBuffer buffer) => this.buffer = buffer;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public void Dispose() => buffer.EndUse();
        }

        private struct StreamCopy<T>
        {
            public GrowingArray<T> Items;
            public long Version;
        }
    }
}
