using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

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
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Shape<T>(T value)
            where T : unmanaged => shape.Add(&value);

        /// <summary>Lists values whose change needs a rebuild. Each frame reads them all.</summary>
        public void Shape<T>(ReadOnlySpan<T> values)
            where T : unmanaged => shape.Add(values);

        /// <summary>Lists a value that affects only colours.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Colors<T>(T value)
            where T : unmanaged => colors.Add(&value);

        /// <summary>Lists values that affect only colours. Each frame reads them all.</summary>
        public void Colors<T>(ReadOnlySpan<T> values)
            where T : unmanaged => colors.Add(values);

        /// <summary>Lists a large struct where it lies, in one pass.</summary>
        /// <param name="colorWords">A bit for each of its words, of which there are at most 64. It is set if that is a colour.</param>
        internal void Mixed<T>(T* value, ulong colorWords)
            where T : unmanaged
        {
            ulong changed = shape.AddWords((uint*)value, sizeof(T) / sizeof(uint));
            shape.NoteChange((changed & ~colorWords) != 0);
            colors.NoteChange((changed & colorWords) != 0);
        }

        /// <summary>Lists a list's values, with no span of them.</summary>
        internal void ShapeOf(List<float> values)
        {
            int count = values.Count;
            shape.AddWord((uint)count);
            if (count > 0)
            {
                fixed (float* first = values.Items())
                {
                    shape.AddBytes(first, count * sizeof(float));
                }
            }
        }

        /// <summary>
        /// Lists a field as a colour and blanks it, so that the rest of its struct can be listed as shape.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void TakeColors<T>(ref T field)
            where T : unmanaged
        {
            Colors(field);
            field = default;
        }

        /// <summary>The bit of a colour within a struct, for <see cref="Mixed"/>.</summary>
        internal static ulong WordOf(void* field, void* whole) => 1ul << (int)((uint*)field - (uint*)whole);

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

            // Each value starts on a whole word. There is always one to spare, so that even an empty value has an address.
            private uint[] words = new uint[1];
            private int length;
            private int lastLength;

            // Any bit that is set differs from the last list's.
            private nuint differences;

            public bool IsEmpty => length == 0;

            // The size is a constant once this is inlined, so only one branch is left.
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public void Add<T>(T* value)
                where T : unmanaged
            {
                if (sizeof(T) == sizeof(uint))
                {
                    AddWord(*(uint*)value);
                }
                else if (sizeof(T) == sizeof(byte))
                {
                    AddWord(*(byte*)value);
                }
                else
                {
                    AddBytes(value, sizeof(T));
                }
            }

            public void Add<T>(ReadOnlySpan<T> values)
                where T : unmanaged
            {
                // Without the count, moving a value from one span to the next would go unseen.
                AddWord((uint)values.Length);
                fixed (T* data = values)
                {
                    AddBytes(data, values.Length * sizeof(T));
                }
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public void AddWord(uint word)
            {
                ref uint known = ref words[length];
                differences |= known ^ word;
                known = word;
                if (++length == words.Length)
                {
                    Grow();
                }
            }

            /// <summary>Adds up to 64 words. Returns a bit for each that differs, and leaves it to the caller to note.</summary>
            public ulong AddWords(uint* values, int count)
            {
                ulong changed = 0;
                int start = Extend(count);
                fixed (uint* known = &words[start])
                {
                    for (int i = 0; i < count; i++)
                    {
                        if (known[i] != values[i])
                        {
                            known[i] = values[i];
                            changed |= 1ul << i;
                        }
                    }
                }

                return changed;
            }

            public void NoteChange(bool hasChanged) => differences |= hasChanged ? 1u : 0u;

            public void AddBytes(void* data, int size)
            {
                int start = Extend((size + sizeof(uint) - 1) / sizeof(uint));
                fixed (uint* first = &words[start])
                {
                    var known = (byte*)first;
                    if (size > MostLoopedBytes)
                    {
                        UpdateMany(known, data, size);
                        return;
                    }

                    var value = (byte*)data;
                    nuint found = 0;
                    for (; size >= sizeof(nuint); size -= sizeof(nuint), known += sizeof(nuint), value += sizeof(nuint))
                    {
                        found |= *(nuint*)known ^ *(nuint*)value;
                        *(nuint*)known = *(nuint*)value;
                    }

                    for (; size > 0; size--, known++, value++)
                    {
                        found |= (uint)(*known ^ *value);
                        *known = *value;
                    }

                    differences |= found;
                }
            }

            public bool Finish()
            {
                bool hasChanged = differences != 0 || length != lastLength;
                lastLength = length;
                length = 0;
                differences = 0;
                return hasChanged;
            }

            // Returns where the new words start.
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            private int Extend(int count)
            {
                length += count;
                if (length >= words.Length)
                {
                    Grow();
                }

                return length - count;
            }

            private void Grow() => Capacity.Reserve(ref words, length + 1);

            private void UpdateMany(byte* known, void* data, int size)
            {
                var value = new ReadOnlySpan<byte>(data, size);
                if (!value.SequenceEqual(new ReadOnlySpan<byte>(known, size)))
                {
                    value.CopyTo(new Span<byte>(known, size));
                    NoteChange(true);
                }
            }
        }
    }
}
