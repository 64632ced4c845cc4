using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>Keeps each chunk in the mesh that it had before, so that only those which change are built again.</summary>
    internal sealed class ChunkSlots
    {
        private const int Free = -1;

        private readonly Dictionary<long, int> slotsByCell = new Dictionary<long, int>();
        private readonly List<int> chunks = new List<int>();

        // The fingerprint of what each slot's mesh holds, if it holds anything.
        private readonly List<ulong?> held = new List<ulong?>();

        public int Count => chunks.Count;

        /// <summary>The number of the chunk in a slot.</summary>
        public int this[int slot] => chunks[slot];

        /// <summary>Gives each chunk a slot, with none left over.</summary>
        public void Assign(ReadOnlySpan<NetworkChunk> all)
        {
            chunks.Clear();
            held.RemoveRange(Math.Min(all.Length, held.Count), Math.Max(held.Count - all.Length, 0));
            while (chunks.Count < all.Length)
            {
                chunks.Add(Free);
                if (held.Count < chunks.Count)
                {
                    held.Add(null);
                }
            }

            for (int chunk = 0; chunk < all.Length; chunk++)
            {
                if (TryGetOldSlot(all[chunk], out int slot))
                {
                    chunks[slot] = chunk;
                }
            }

            int free = 0;
            for (int chunk = 0; chunk < all.Length; chunk++)
            {
                if (!TryGetOldSlot(all[chunk], out _))
                {
                    free = chunks.IndexOf(Free, free);
                    chunks[free] = chunk;
                    held[free] = null;
                }
            }

            slotsByCell.Clear();
            for (int slot = 0; slot < chunks.Count; slot++)
            {
                slotsByCell.Add(CellOf(all[chunks[slot]]), slot);
            }
        }

        public bool Holds(int slot, in NetworkChunk chunk) => held[slot] == chunk.Fingerprint;

        public void Remember(int slot, in NetworkChunk chunk) => held[slot] = chunk.Fingerprint;

        /// <summary>Forgets what the meshes hold.</summary>
        public void Forget() => held.Clear();

        /// <summary>The same for one slot.</summary>
        public void Forget(int slot)
        {
            if (slot < held.Count)
            {
                held[slot] = null;
            }
        }

        private static long CellOf(in NetworkChunk chunk) => ((long)chunk.Row << 32) | (uint)chunk.Column;

        private bool TryGetOldSlot(in NetworkChunk chunk, out int slot) =>
            slotsByCell.TryGetValue(CellOf(chunk), out slot) && slot < chunks.Count;
    }
}
