using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <content>Builds and shows the chunks whose fingerprints have changed.</content>
    public sealed partial class PathNetwork
    {
        // Fewer stale chunks than this are not worth waking the workers for.
        private const int LeastSharedChunks = 4;

        // Chunks are built and uploaded a few for each thread at a time, so that their buffers are used again.
        private const int ChunksPerThread = 2;

        private readonly ChunkSlots slots = new ChunkSlots();
        private readonly ChunkBuffers buffers = new ChunkBuffers();
        private readonly MeshRange[] materialRanges = new MeshRange[Networks.MaterialCount];

        // The slots to fill again, and the chunk for each.
        private readonly List<int> staleSlots = new List<int>();
        private readonly List<int> staleChunks = new List<int>();

        [NonSerialized]
        private bool mustShowAll;

        [NonSerialized]
        private Material shownMaterial;

        // One chunk is drawn by this object. Several are all drawn by children, so that each can be shown alone.
        private int FirstMesh => slots.Count == 1 ? 0 : 1;

        protected override void OnDisable()
        {
            base.OnDisable();
            slots.Forget();
            buffers.Dispose();
        }

        private void BuildChunks(in GroundData land)
        {
            ForgetLostMeshes();
            ListStaleChunks(graph);
            BeginUpload();
            int batch = staleChunks.Count < LeastSharedChunks || !Workers.CanHelp ? 1 : ChunksPerThread * Workers.ThreadCount;
            for (int first = 0; first < staleChunks.Count; first += batch)
            {
                int count = Math.Min(batch, staleChunks.Count - first);
                buffers.Build(graph, staleChunks.ToSpan().Slice(first, count), Channels, land);
                UploadChunks(graph, first, count);
            }

            ShowChunks();
        }

        private void ForgetLostMeshes()
        {
            // After a failure some meshes may have been filled and never shown.
            if (Error != null)
            {
                slots.Forget();
            }

            for (int slot = 0; slot < slots.Count; slot++)
            {
                if (FirstMesh + slot >= Output.Meshes.Count || Output.Meshes[FirstMesh + slot] == null)
                {
                    slots.Forget(slot);
                }
            }
        }

        /// <summary>A worker may run it.</summary>
        private void ListStaleChunks(NetworkGraph source)
        {
            ReadOnlySpan<NetworkChunk> chunks = source.Chunks;
            if ((slots.Count == 1) != (chunks.Length == 1))
            {
                slots.Forget();
            }

            slots.Assign(chunks);
            staleSlots.Clear();
            staleChunks.Clear();
            for (int slot = 0; slot < slots.Count; slot++)
            {
                if (!slots.Holds(slot, chunks[slots[slot]]))
                {
                    staleSlots.Add(slot);
                    staleChunks.Add(slots[slot]);
                }
            }
        }

        private void BeginUpload()
        {
            mustShowAll = FirstMesh == 0 || Output.Meshes.Count != FirstMesh + slots.Count || Output.Meshes[0] == null;
            if (FirstMesh == 1 && mustShowAll)
            {
                Mesh empty = Output.GetMesh(0);
                empty.Clear(false);
                empty.subMeshCount = Networks.MaterialCount;
            }
        }

        /// <summary>Uploads the run of the stale chunks that the buffers hold.</summary>
        private void UploadChunks(NetworkGraph source, int first, int count)
        {
            for (int i = first; i < first + count; i++)
            {
                buffers.ApplyTo(i - first, Output.GetMesh(FirstMesh + staleSlots[i]));
                slots.Remember(staleSlots[i], source.Chunks[staleChunks[i]]);
            }
        }

        private void ShowChunks()
        {
            for (int slot = 0; slot < slots.Count; slot++)
            {
                mustShowAll |= slot >= Output.Parts.Count || Output.Parts[slot] == null;
            }

            if (mustShowAll || shownMaterial != SuppliedMaterial)
            {
                Show(FirstMesh + slots.Count);
                shownMaterial = SuppliedMaterial;
                return;
            }

            foreach (int slot in staleSlots)
            {
                ShowRebuiltPart(slot);
            }
        }
    }
}
