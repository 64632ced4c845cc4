using System;
using UnityEngine;

namespace Meshwright
{
    /// <content>Builds and shows the chunks whose fingerprints have changed.</content>
    public sealed partial class PathNetwork
    {
        private readonly ChunkSlots slots = new ChunkSlots();
        private readonly MeshRange[] materialRanges = new MeshRange[Networks.MaterialCount];

        [NonSerialized]
        private Material shownMaterial;

        protected override void OnDisable()
        {
            base.OnDisable();
            slots.Forget();
        }

        private void BuildChunks(in GroundData land)
        {
            ReadOnlySpan<NetworkChunk> chunks = graph.Chunks;

            // One chunk is drawn by this object. Several are all drawn by children, so that each can be shown alone.
            int firstMesh = chunks.Length == 1 ? 0 : 1;
            if ((Output.Meshes.Count == 1) != (chunks.Length == 1))
            {
                slots.Forget();
            }

            bool mustShowAll = firstMesh == 0 || Output.Meshes.Count != firstMesh + chunks.Length || Output.Meshes[0] == null;
            if (firstMesh == 1 && mustShowAll)
            {
                Mesh empty = Output.GetMesh(0);
                empty.Clear(false);
                empty.subMeshCount = Networks.MaterialCount;
            }

            slots.Assign(chunks);
            for (int slot = 0; slot < slots.Count; slot++)
            {
                int number = firstMesh + slot;
                bool isThere = number < Output.Meshes.Count && Output.Meshes[number] != null;
                mustShowAll |= slot >= Output.Parts.Count || Output.Parts[slot] == null;
                if (isThere && slots.Holds(slot, chunks[slots[slot]]))
                {
                    continue;
                }

                MeshBuffer buffer = Output.Begin(Channels);
                buffer.AddNetworkChunk(graph, slots[slot], materialRanges, land);
                buffer.ApplyTo(Output.GetMesh(number), materialRanges);
                slots.Remember(slot, chunks[slots[slot]]);
                if (!mustShowAll)
                {
                    ShowRebuiltPart(slot);
                }
            }

            if (mustShowAll || shownMaterial != SuppliedMaterial)
            {
                Show(firstMesh + chunks.Length);
                shownMaterial = SuppliedMaterial;
            }
        }
    }
}
