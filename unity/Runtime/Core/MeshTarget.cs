using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using Meshwright.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Meshwright
{
    /// <summary>One attribute of a vertex.</summary>
    // They are in the order of MwMesh's streams.
    [SuppressMessage("Naming", "CA1711", Justification = "A vertex stream is the field's word.")]
    public enum MeshStream
    {
        /// <summary>A Vector3.</summary>
        Positions = 0,

        /// <summary>A Vector3.</summary>
        Normals = 1,

        /// <summary>A Vector4.</summary>
        Tangents = 2,

        /// <summary>A Color32.</summary>
        Colors = 3,

        /// <summary>A Vector2.</summary>
        UVs = 4,

        /// <summary>A Vector4, which ribbons need as UV channel 1.</summary>
        RibbonsIn = 5,

        /// <summary>A Vector4, which ribbons need as UV channel 2.</summary>
        RibbonsOut = 6,
    }

    /// <summary>
    /// Memory of your own that any generator can append to. It holds no object and its builds throw nothing, so a
    /// Burst job can use it. Make it inside the job, from the job's own arrays. It owns nothing and never grows.
    /// </summary>
    public unsafe struct MeshTarget
    {
        internal const int StreamCount = 7;

        // The capacity of a stream whose attribute does not fit in its array's element.
        private const int Misfit = -1;

        internal MwMesh Mesh;

        private readonly MwContext* context;
        private readonly MeshContext sharedContext;
        private readonly bool isContextShared;
        private fixed int capacities[StreamCount];

#if ENABLE_UNITY_COLLECTIONS_CHECKS
        private ArraySafety safety;
#endif

        /// <summary>
        /// A target with no streams. Building into it only sets the needed counts, to an upper bound.
        /// </summary>
        public MeshTarget(MeshContext context)
            : this(context.Pointer)
        {
            sharedContext = context;
            isContextShared = true;
        }

        /// <summary>A target whose maker keeps the context alive and to one thread.</summary>
        internal MeshTarget(MwContext* context)
            : this() => this.context = context;

        public readonly int VertexCount => (int)Mesh.vertex_count;

        public readonly int IndexCount => (int)Mesh.index_count;

        /// <summary>The room for vertices that the last build needed, with what was there before it.</summary>
        public readonly int NeededVertices => (int)Mesh.needed_vertices;

        /// <summary>The room for indices that the last build needed, with what was there before it.</summary>
        public readonly int NeededIndices => (int)Mesh.needed_indices;

        public readonly MeshTopology Topology => Mesh.vertex_count > 0 && Mesh.topology == MwTopology.Lines
            ? MeshTopology.Lines
            : MeshTopology.Triangles;

        /// <summary>The exact box around the vertices.</summary>
        public readonly Bounds Bounds
        {
            get
            {
                if (Mesh.vertex_count == 0)
                {
                    return default;
                }

                // Mono would copy each vector of a sum several times.
                Vector3 center = default;
                Vector3 size = default;
                for (int axis = 0; axis < 3; axis++)
                {
                    ((float*)&center)[axis] = (Mesh.bounds_min[axis] + Mesh.bounds_max[axis]) * 0.5f;
                    ((float*)&size)[axis] = Mesh.bounds_max[axis] - Mesh.bounds_min[axis];
                }

                return new Bounds(center, size);
            }
        }

        /// <summary>For a call between <see cref="TryBegin"/> and <see cref="End"/>.</summary>
        internal readonly MwContext* Context => context;

        /// <summary>
        /// Sends an attribute to an array, and empties the target. An element may be a whole vertex, whose other bytes
        /// are never touched.
        /// </summary>
        /// <param name="byteOffset">Where the attribute starts in an element.</param>
        public void SetStream<T>(MeshStream stream, NativeArray<T> array, int byteOffset = 0)
            where T : unmanaged
        {
            bool fits = byteOffset >= 0 && byteOffset <= sizeof(T) - SizeOf(stream);
            Attach(stream, (byte*)array.GetUnsafePtr() + byteOffset, sizeof(T), fits ? array.Length : Misfit);
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            safety.Set((int)stream, NativeArrayUnsafeUtility.GetAtomicSafetyHandle(array));
#endif
        }

        /// <summary>Stops an array of float colours at compile time, since it would be filled with bytes.</summary>
        [Obsolete("Colours are written as bytes: use a NativeArray<Color32>.", error: true)]
        public void SetStream(MeshStream stream, NativeArray<Color> array, int byteOffset = 0) =>
            SetStream<Color>(stream, array, byteOffset);

        /// <summary>Sends an attribute to memory that you keep valid, and empties the target.</summary>
        /// <param name="data">
        /// The attribute of the first vertex, aligned to 4 bytes. Null leaves the stream out.
        /// </param>
        /// <param name="stride">The bytes from one vertex to the next, a multiple of 4.</param>
        /// <param name="capacity">The vertices that there is room for.</param>
        public void SetStream(MeshStream stream, void* data, int stride, int capacity) =>
            Attach(stream, data, data == null ? 0 : stride, Math.Max(capacity, 0));

        /// <summary>Sends 16-bit indices to an array, and empties the target.</summary>
        public void SetIndices(NativeArray<ushort> indices) => SetIndexArray(indices);

        /// <summary>Sends 32-bit indices to an array, and empties the target.</summary>
        public void SetIndices(NativeArray<int> indices) => SetIndexArray(indices);

        /// <summary>Sends 32-bit indices to an array, and empties the target.</summary>
        public void SetIndices(NativeArray<uint> indices) => SetIndexArray(indices);

        /// <summary>Sends indices of 2 or 4 bytes to memory that you keep valid, and empties the target.</summary>
        public void SetIndices(void* data, int indexSize, int capacity)
        {
            Mesh.indices = (byte*)data;
            Mesh.index_size = (uint)indexSize;
            Mesh.index_capacity = (uint)Math.Max(capacity, 0);
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            safety.Forget(ArraySafety.Indices);
#endif
            Clear();
        }

        /// <summary>Empties the target.</summary>
        /// <param name="keepIndices">
        /// Promises that the index memory still holds what was built, so that the same shapes need not write it again.
        /// </param>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Clear(bool keepIndices = false)
        {
            Mesh.held_topology_key = keepIndices ? Mesh.topology_key : 0;
            Mesh.topology_key = 0;
            Mesh.vertex_count = 0;
            Mesh.index_count = 0;
        }

        /// <summary>The bytes of one attribute.</summary>
        internal static int SizeOf(MeshStream stream) => stream switch
        {
            MeshStream.Positions or MeshStream.Normals => 12,
            MeshStream.Colors => 4,
            MeshStream.UVs => 8,
            _ => 16,
        };

        /// <summary>Takes the context for one call of the plugin, which <see cref="End"/> must follow.</summary>
        internal bool TryBegin(out BuildResult refusal)
        {
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            safety.Check();
#endif
            for (int stream = 0; stream < StreamCount; stream++)
            {
                if (capacities[stream] == Misfit)
                {
                    refusal = new BuildResult(CallFault.StreamOutsideElement, stream);
                    return false;
                }
            }

            bool hasContext = isContextShared ? sharedContext.TryEnter() : context != null;
            refusal = hasContext ? BuildResult.Ok : new BuildResult(CallFault.ContextUnusable);
            return hasContext;
        }

        /// <summary>Takes the place of <see cref="End"/> after a call that builds nothing.</summary>
        internal void ReleaseContext()
        {
            if (isContextShared)
            {
                sharedContext.Exit();
            }
        }

        internal BuildResult End(MwStatus status)
        {
            ReleaseContext();
            return new BuildResult(status == MwStatus.Ok && WasOnlySized() ? MwStatus.BufferTooSmall : status);
        }

        // Whether the last build had no memory to write to, and so only found how much it needs.
        private readonly bool WasOnlySized() =>
            Mesh.vertex_capacity == 0 && Mesh.vertex_count == 0 && Mesh.needed_vertices > 0;

        private void SetIndexArray<T>(NativeArray<T> indices)
            where T : unmanaged
        {
            SetIndices(indices.GetUnsafePtr(), sizeof(T), indices.Length);
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            safety.Set(ArraySafety.Indices, NativeArrayUnsafeUtility.GetAtomicSafetyHandle(indices));
#endif
        }

        // A stride of 0 leaves the stream out. The target holds as many vertices as its shortest stream.
        private void Attach(MeshStream stream, void* data, int stride, int capacity)
        {
            if ((uint)stream >= StreamCount)
            {
                throw new ArgumentOutOfRangeException(nameof(stream));
            }

            capacities[(int)stream] = capacity;
            int shortest = int.MaxValue;
            fixed (MwStream* streams = &Mesh.positions)
            {
                streams[(int)stream] = new MwStream { data = (byte*)data, stride = (uint)stride };
                for (int i = 0; i < StreamCount; i++)
                {
                    shortest = streams[i].stride != 0 ? Math.Min(shortest, capacities[i]) : shortest;
                }
            }

            Mesh.vertex_capacity = shortest == int.MaxValue ? 0 : (uint)Math.Max(shortest, 0);
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            safety.Forget((int)stream);
#endif
            Clear();
        }
    }
}
