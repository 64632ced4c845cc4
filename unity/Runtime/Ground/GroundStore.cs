using System;
using System.Runtime.InteropServices;

namespace Meshwright
{
    /// <summary>Heights and, once there are any, holes. The holes follow in the same array, so one pin holds both.</summary>
    internal sealed class GroundStore
    {
        private float[] array = Array.Empty<float>();
        private int length;

        public bool HasHoles { get; private set; }

        public Span<float> Heights => array.AsSpan(0, length);

        /// <summary>Makes it some heights long, with no holes. The heights may be anything.</summary>
        public void Reset(int newLength)
        {
            Capacity.Reserve(ref array, newLength);
            length = newLength;
            HasHoles = false;
        }

        /// <summary>A byte for each height, which is 1 if its cell is a hole. The first call may move the heights.</summary>
        public Span<byte> MakeHoles()
        {
            Capacity.Reserve(ref array, length + (length / sizeof(float)) + 1);
            Span<byte> holes = MemoryMarshal.AsBytes(array.AsSpan(length)).Slice(0, length);
            if (!HasHoles)
            {
                holes.Clear();
                HasHoles = true;
            }

            return holes;
        }

        /// <summary>It as the ground at some nodes, whose rows start a stride apart.</summary>
        public GroundData Describe(in GroundGrid nodes, int stride)
        {
            GroundData data = nodes.Describe(Heights, 0, 1);
            data.RowPadding = stride - nodes.Columns;
            data.HolesFollow = HasHoles;
            return data;
        }
    }
}
