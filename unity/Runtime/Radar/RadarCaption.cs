using System;
using System.Globalization;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The words and the place of one label or legend entry, whatever draws it.</summary>
    internal sealed class RadarCaption
    {
        /// <summary>The opacity of a caption that <see cref="IsDimmed"/>.</summary>
        public const float DimmedAlpha = 0.4f;

        // Room for any float in any sensible format.
        private const int LongestNumber = 128;

        private char[] characters = Array.Empty<char>();
        private string name;
        private string format;
        private string missingText;
        private float value;
        private NameWrap wrap;

        // The name with its line breaks is the first `wrappedLength` of these.
        private char[] wrapped = Array.Empty<char>();
        private int wrappedLength;

        /// <summary>The text is the first <see cref="Length"/> of these.</summary>
        public char[] Characters => characters;

        public string Name => name ?? "";

        public bool HasValue => format != null;

        /// <summary>Zero for a caption that is not shown.</summary>
        public int Length { get; private set; }

        /// <summary>Whether the text has changed since it was last measured.</summary>
        public bool IsUnmeasured { get; private set; }

        /// <summary>The room kept for it. A shorter number does not shrink it, or the chart would pulse.</summary>
        public Vector2 Size { get; private set; }

        /// <summary>Where it lies from its anchor: from -1 for wholly left or below, to 1 for right or above.</summary>
        public Vector2 Side { get; set; }

        /// <summary>The share of <see cref="Size"/> at which it is drawn, so that it fits, or zero.</summary>
        public float Scale { get; set; } = 1;

        public Vector2 ScaledSize => Size * Scale;

        public Rect Box { get; set; }

        /// <summary>Whether it names a hidden series.</summary>
        public bool IsDimmed { get; set; }

        /// <summary>
        /// Sets the words: a name, and under it a value unless the format is null. Returns whether more than the value
        /// has changed.
        /// </summary>
        public bool Set(string name, float value, string format, string missingText)
        {
            bool isReworded = name != this.name || format != this.format || missingText != this.missingText;
            if (!isReworded && value.Equals(this.value))
            {
                return false;
            }

            this.name = name;
            this.value = value;
            this.format = format;
            this.missingText = missingText;
            if (isReworded)
            {
                WrapName();
                ForgetSize();
            }

            Compose();
            return isReworded;
        }

        /// <summary>Sets how the name breaks into lines.</summary>
        public void SetWrap(NameWrap wrap)
        {
            if (!wrap.Matches(this.wrap))
            {
                this.wrap = wrap;
                WrapName();
                if (Compose())
                {
                    ForgetSize();
                }
            }
        }

        /// <summary>Asks to be measured afresh, as after a change of font.</summary>
        public void ForgetSize()
        {
            Size = Vector2.zero;
            IsUnmeasured = true;
        }

        public void SetMeasuredSize(Vector2 size)
        {
            Size = Vector2.Max(Size, size);
            IsUnmeasured = false;
        }

        private void WrapName()
        {
            Capacity.Reserve(ref wrapped, NameWrap.LongestText(Name));
            wrappedLength = wrap.Write(Name.AsSpan(), wrapped, out _);
        }

        /// <summary>Writes the text, and returns whether it differs. A value that rounds as before leaves it alone.</summary>
        private bool Compose()
        {
            Span<char> number = stackalloc char[LongestNumber];
            number = number.Slice(0, format != null && !float.IsNaN(value) ? Format(number) : 0);
            ReadOnlySpan<char> missing = format != null && float.IsNaN(value) ? missingText.AsSpan() : default;
            int oldLength = Length;
            Length = 0;
            bool differs = Append(wrapped.AsSpan(0, wrappedLength));
            differs |= Length > 0 && number.Length + missing.Length > 0 && Append("\n".AsSpan());
            differs |= Append(number) | Append(missing) | Length != oldLength;
            IsUnmeasured |= differs;
            return differs;
        }

        // A format is typed a letter at a time, so a wrong one is explained in the label and not in the console.
        private int Format(Span<char> number)
        {
            try
            {
                if (value.TryFormat(number, out int length, format.AsSpan(), CultureInfo.CurrentCulture))
                {
                    return length;
                }
            }
            catch (FormatException)
            {
            }

            const string complaint = "bad format";
            complaint.AsSpan().CopyTo(number);
            return complaint.Length;
        }

        /// <summary>Adds characters, and returns whether they differ from those that were there.</summary>
        private bool Append(ReadOnlySpan<char> text)
        {
            Capacity.Reserve(ref characters, Length + text.Length);
            Span<char> place = characters.AsSpan(Length, text.Length);
            bool differs = !text.SequenceEqual(place);
            text.CopyTo(place);
            Length += text.Length;
            return differs;
        }
    }
}
