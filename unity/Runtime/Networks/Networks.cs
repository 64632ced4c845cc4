using System;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>Builds walls and roads that meet.</summary>
    public static unsafe class Networks
    {
        /// <summary>See <see cref="NetworkKind"/> for what they are.</summary>
        public const int MaterialCount = 3;

        /// <summary>Adds the whole of a network.</summary>
        /// <param name="materials">Empty, or takes the range of each of the three materials, to use as submeshes.</param>
        /// <param name="ground">The ground that the network was set with, if it had one.</param>
        public static void AddNetwork(
            this MeshBuffer buffer, NetworkGraph network, Span<MeshRange> materials = default, in GroundData ground = default) =>
            Add(buffer, network, 0, network.Chunks.Length, materials, ground);

        /// <summary>The same for one chunk.</summary>
        public static void AddNetworkChunk(
            this MeshBuffer buffer, NetworkGraph network, int chunk, Span<MeshRange> materials = default, in GroundData ground = default)
        {
            if ((uint)chunk >= network.Chunks.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(chunk), $"there is no chunk {chunk} among {network.Chunks.Length}");
            }

            Add(buffer, network, chunk, 1, materials, ground);
        }

        /// <summary>Adds chunks of a network that the caller has leased, on a ground that it has pinned or on none.</summary>
        internal static void Add(MeshBuffer buffer, void* network, int first, int count, Span<MeshRange> materials, MwGround* ground)
        {
            using MeshBuffer.Lease lease = buffer.Use();
            fixed (MeshRange* ranges = materials)
            {
                var part = new MwNetworkPart
                {
                    network = network,
                    ground = ground,
                    material_ranges = (MwRange*)ranges,
                    first_chunk = (uint)first,
                    chunk_count = (uint)count,
                };
                while (buffer.MustRetry(Build(ref buffer.Target, &part)))
                {
                }
            }
        }

        private static void Add(
            MeshBuffer buffer, NetworkGraph network, int first, int count, Span<MeshRange> materials, in GroundData ground)
        {
            Context.ForThread.Check(ground.Check(BuildResult.Ok).Require(InputArray.Materials, materials.Length, MaterialCount));
            using NativeHandle.Lease shared = network.Share();
            fixed (float* heights = ground.Heights)
            {
                MwGround land = heights == null ? default : ground.ToNative(heights);
                Add(buffer, shared.Pointer, first, count, materials, heights == null ? null : &land);
            }
        }

        private static BuildResult Build(ref MeshTarget target, MwNetworkPart* part)
        {
            fixed (MeshTarget* pinned = &target)
            {
                return pinned->TryBegin(out BuildResult refusal)
                    ? pinned->End(NativeMethods.mw_network_build(pinned->Context, part, 1, &pinned->Mesh))
                    : refusal;
            }
        }
    }
}
