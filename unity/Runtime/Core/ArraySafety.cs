#if ENABLE_UNITY_COLLECTIONS_CHECKS
using System.Runtime.InteropServices;
using Unity.Collections.LowLevel.Unsafe;

namespace Meshwright
{
    /// <summary>
    /// The safety handles of a <see cref="MeshTarget"/>'s arrays. In the editor, a build into an array that is disposed
    /// or that a job holds is then refused, as a write to the array itself would be.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct ArraySafety
    {
        /// <summary>The slot of the indices, which follows those of the streams.</summary>
        public const int Indices = MeshTarget.StreamCount;

        // A fixed buffer cannot hold structs.
        private AtomicSafetyHandle slot0, slot1, slot2, slot3, slot4, slot5, slot6, slot7;

        // One bit for each slot that holds a handle.
        private int used;

        public void Set(int slot, AtomicSafetyHandle handle)
        {
            fixed (AtomicSafetyHandle* slots = &slot0)
            {
                slots[slot] = handle;
            }

            used |= 1 << slot;
        }

        public void Forget(int slot) => used &= ~(1 << slot);

        public void Check()
        {
            fixed (AtomicSafetyHandle* slots = &slot0)
            {
                for (int slot = 0; slot <= Indices; slot++)
                {
                    if ((used & (1 << slot)) != 0)
                    {
                        AtomicSafetyHandle.CheckWriteAndThrow(slots[slot]);
                    }
                }
            }
        }
    }
}
#endif
