using System;

namespace Meshwright
{
    /// <summary>How much of a mesh a change outdates.</summary>
    public enum MeshChange
    {
        None = 0,

        /// <summary>Only the colours of the vertices.</summary>
        Colors = 1,

        /// <summary>Anything may differ.</summary>
        Shape = 2,
    }

    /// <summary>
    /// Notices changes that no setter announces, such as a write to a style's field or an Animator's key. Each frame a
    /// component lists what its mesh is made from, and the bytes are compared with those of the frame before.
    /// </summary>
    public sealed unsafe class ChangeWatch
    {
        private readonly Record shape = new Record();
        private readonly Record colors = new Record();

        internal ChangeWatch()
        {
        }

        /// <summary>Whether the list since the last <see cref="Finish"/> is empty.</summary>
        internal bool IsEmpty => shape.IsEmpty && colors.IsEmpty;

        /// <summary>Lists a value whose change needs a rebuild.</summary>
        public void Shape<T>(T value)
            where T : unmanaged => shape.Add(&value, sizeof(T));

        /// <summary>Lists values whose change needs a rebuild. Each frame reads them all.</summary>
        public void Shape<T>(ReadOnlySpan<T> values)
            where T : unmanaged => shape.Add(values);

        /// <summary>Lists a value that affects only colours.</summary>
        public void Colors<T>(T value)
            where T : unmanaged => colors.Add(&value, sizeof(T));

        /// <summary>Lists values that affect only colours. Each frame reads them all.</summary>
        public void Colors<T>(ReadOnlySpan<T> values)
            where T : unmanaged => colors.Add(values);

        /// <summary>
        /// Lists a field as a colour and blanks it, so that the rest of its struct can be listed as shape.
        /// </summary>
        internal void TakeColors<T>(ref T field)
            where T : unmanaged
        {
            Colors(field);
            field = default;
        }

        /// <summary>Ends this frame's list, and says how it differs from the last.</summary>
        internal MeshChange Finish()
        {
            bool hasNewShape = shape.Finish();
            bool hasNewColors = colors.Finish();
            if (hasNewShape)
            {
                return MeshChange.Shape;
            }

            return hasNewColors ? MeshChange.Colors : MeshChange.None;
        }

        /// <summary>The bytes of the last list, which the current one overwrites where it differs.</summary>
        private sealed class Record
        {
            // Up to this many bytes, a plain loop is quicker on Mono than making spans to compare.
            private const int MostLoopedBytes = 256;

            private byte[] bytes = Array.Empty<byte>();
            private int length;
            private int lastLength;
            private bool differs;

            public bool IsEmpty => length == 0;

            public void Add<T>(ReadOnlySpan<T> values)
                where T : unmanaged
            {
                // Without the count, moving a value from one span to the next would go unseen.
                int count = values.Length;
                Add(&count, sizeof(int));
                fixed (T* data = values)
                {
                    Add(data, count * sizeof(T));
                }
            }

            public void Add(void* data, int size)
            {
                // Each value starts on a whole word.
                int start = length;
                length += (size + sizeof(uint) - 1) & -sizeof(uint);
                if (bytes.Length <= length)
                {
                    Capacity.Reserve(ref bytes, length + 1);
                }

                fixed (byte* known = &bytes[start])
                {
                    if (size > MostLoopedBytes)
                    {
                        UpdateMany(known, data, size);
                        return;
                    }

                    var value = (byte*)data;
                    int at = 0;
                    for (; at + sizeof(uint) <= size; at += sizeof(uint))
                    {
                        uint word = *(uint*)(value + at);
                        if (word != *(uint*)(known + at))
                        {
                            *(uint*)(known + at) = word;
                            differs = true;
                        }
                    }

                    for (; at < size; at++)
                    {
                        differs |= known[at] != value[at];
                        known[at] = value[at];
                    }
                }
            }

            public bool Finish()
            {
                bool hasChanged = differs || length != lastLength;
                lastLength = length;
                length = 0;
                differs = false;
                return hasChanged;
            }

            private void UpdateMany(byte* known, void* data, int size)
            {
                var value = new ReadOnlySpan<byte>(data, size);
                if (!value.SequenceEqual(new ReadOnlySpan<byte>(known, size)))
                {
                    value.CopyTo(new Span<byte>(known, size));
                    differs = true;
                }
            }
        }
    }
}
