using System;
using System.Globalization;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Breaks a name into lines. It guesses the widths of letters, in ems, so that the breaks are the same whatever draws
    /// the text, and are known before that has measured it. A wrong guess costs only a little shrinking.
    /// </summary>
    internal readonly struct NameWrap
    {
        /// <summary>The guessed height of a line, and width of a letter of no special kind, in ems.</summary>
        public const float LineHeight = 1.2f;
        public const float LetterWidth = 0.6f;

        // The default fonts of Text and TextMeshPro have about these widths, in ems.
        private const string NarrowLetters = " !'(),-./:;I[]fijlrt|";
        private const string WideLetters = "%@MWmw";
        private const float NarrowWidth = 0.33f;
        private const float CapitalWidth = 0.7f;
        private const float WideWidth = 0.9f;

        // Not every font has the ellipsis as one character.
        private const string Ellipsis = "...";

        // A broken word keeps at least this many letters on each line.
        private const int LeastSyllable = 3;

        // A line is narrowed in these steps, in ems, to even a name's lines out.
        private const float BalanceStep = 0.5f;

        private readonly int mostLines;
        private readonly float wantedWidth;
        private readonly float greatestWidth;

        /// <param name="mostLines">The lines that the name may take.</param>
        /// <param name="wantedWidth">Lines break between words to stay within this.</param>
        /// <param name="greatestWidth">To stay within this, a word is hyphenated, and the last line is cut short.</param>
        public NameWrap(int mostLines, float wantedWidth, float greatestWidth)
        {
            this.mostLines = mostLines;
            this.greatestWidth = Math.Max(greatestWidth, (LeastSyllable + Ellipsis.Length) * LetterWidth);
            this.wantedWidth = Math.Clamp(wantedWidth, 0, this.greatestWidth);
        }

        /// <summary>The room that any wrapping of a name needs.</summary>
        public static int LongestText(string name) => (3 * name.Length) + Ellipsis.Length;

        /// <summary>The guessed size of some text in ems. Rich text tags take no room.</summary>
        public static Vector2 Measure(ReadOnlySpan<char> text)
        {
            var size = new Vector2(0, text.IsEmpty ? 0 : LineHeight);
            float width = 0;
            for (int at = 0; at < text.Length; at++)
            {
                int tagLength = text[at] == '<' ? text.Slice(at).IndexOf('>') : -1;
                if (tagLength > 0)
                {
                    at += tagLength;
                }
                else if (text[at] == '\n')
                {
                    size.y += LineHeight;
                    width = 0;
                }
                else
                {
                    width += Width(text[at]);
                    size.x = Math.Max(size.x, width);
                }
            }

            return size;
        }

        /// <summary>
        /// Writes the name with its line breaks, and returns the length. <paramref name="kept"/> is how much of the name
        /// shows. A name with breaks or tags of its own is left as it was typed, as is any name under the default wrap.
        /// </summary>
        public int Write(ReadOnlySpan<char> name, Span<char> text, out int kept)
        {
            if (mostLines == 0 || name.IndexOf('\n') >= 0 || name.IndexOf('<') >= 0)
            {
                name.CopyTo(text);
                return kept = name.Length;
            }

            // Widen the lines until they hold the name, starting from an even share of the fewest that could.
            float whole = Measure(name).x;
            float lines = Math.Clamp(MathF.Ceiling(whole / Math.Max(wantedWidth, LetterWidth)), 1, mostLines);
            for (float width = whole / lines; ; width += BalanceStep)
            {
                int allowed = width < wantedWidth ? (int)lines : mostLines;
                bool isLastTry = width >= greatestWidth;
                int length = Fill(name, Math.Min(width, greatestWidth), isLastTry ? mostLines : allowed, text, out kept);
                if (kept == name.Length || isLastTry)
                {
                    return length;
                }
            }
        }

        public bool Matches(NameWrap other) =>
            mostLines == other.mostLines && wantedWidth == other.wantedWidth && greatestWidth == other.greatestWidth;

        // Chinese, Japanese and Korean letters are square, and an emoji is two surrogates.
        private static float Width(char letter) => letter switch
        {
            _ when IsAttached(letter) => 0,
            _ when IsSquare(letter) => 1,
            _ when NarrowLetters.Contains(letter) => NarrowWidth,
            _ when WideLetters.Contains(letter) => WideWidth,
            _ when char.IsUpper(letter) => CapitalWidth,
            _ => LetterWidth,
        };

        private static bool IsSquare(char letter) => letter >= '\u2e80';

        /// <summary>Whether a character is only a part of the letter before it.</summary>
        private static bool IsAttached(char letter) =>
            char.IsLowSurrogate(letter) || char.GetUnicodeCategory(letter) == UnicodeCategory.NonSpacingMark;

        private static bool IsVowel(char letter) => "aeiouyAEIOUY".Contains(letter);

        /// <summary>Whether a line may end before a place with no hyphen added.</summary>
        private static bool IsBreak(ReadOnlySpan<char> name, int at) =>
            at == name.Length || name[at] == ' ' || name[at - 1] == '-' || name[at - 1] == '/' || name[at - 1] == '_'
            || (IsSquare(name[at]) && !IsAttached(name[at]) && !char.IsPunctuation(name[at]));

        /// <summary>The length of the longest start of some text that is no wider than a width.</summary>
        private static int Fitting(ReadOnlySpan<char> text, float width)
        {
            // Sums of widths round differently.
            const float Slack = 1e-3f;
            int length = 0;
            while (length < text.Length && (width -= Width(text[length])) >= -Slack)
            {
                length++;
            }

            return length;
        }

        /// <summary>Where to hyphenate a word: before a consonant that starts a syllable, if one is near the limit.</summary>
        private static int Hyphenate(ReadOnlySpan<char> word, float width)
        {
            int limit = Math.Max(Math.Min(Fitting(word, width - LetterWidth), word.Length - LeastSyllable), LeastSyllable);
            limit = Math.Min(limit, word.Length - 1);
            for (int at = limit; at >= Math.Max(limit - LeastSyllable, LeastSyllable) && at + 1 < word.Length; at--)
            {
                if (!IsVowel(word[at]) && word[at] != 'h' && IsVowel(word[at + 1]) && !IsAttached(word[at]))
                {
                    return at;
                }
            }

            while (limit < word.Length && IsAttached(word[limit]))
            {
                limit++;
            }

            return limit;
        }

        /// <summary>Fills each line in turn, and cuts the last one short if the name goes on.</summary>
        private int Fill(ReadOnlySpan<char> name, float width, int lines, Span<char> text, out int kept)
        {
            int length = 0;
            kept = 0;
            for (int line = 1; kept < name.Length; line++)
            {
                ReadOnlySpan<char> rest = name.Slice(kept);
                int end = EndOfLine(rest, width, out bool isInWord);
                bool isCutShort = line == lines && end < rest.TrimEnd().Length;
                if (isCutShort)
                {
                    end = Math.Min(Fitting(rest, width - Measure(Ellipsis.AsSpan()).x), rest.Length - 1);
                }

                int next = rest.Length - rest.Slice(end).TrimStart().Length;
                string ending = isCutShort ? Ellipsis : next == rest.Length ? "" : isInWord ? "-\n" : "\n";
                ReadOnlySpan<char> words = rest.Slice(0, end).TrimEnd();
                words.CopyTo(text.Slice(length));
                ending.AsSpan().CopyTo(text.Slice(length + words.Length));
                length += words.Length + ending.Length;
                kept += isCutShort ? end : next;
                if (isCutShort)
                {
                    break;
                }
            }

            return length;
        }

        /// <summary>How much of some text goes on one line. A word stays whole unless it passes the greatest width.</summary>
        private int EndOfLine(ReadOnlySpan<char> text, float width, out bool isInWord)
        {
            isInWord = false;
            for (int end = Fitting(text, width); end > 0; end--)
            {
                if (IsBreak(text, end))
                {
                    return end;
                }
            }

            int wordLength = 1;
            while (!IsBreak(text, wordLength))
            {
                wordLength++;
            }

            ReadOnlySpan<char> word = text.Slice(0, wordLength);
            isInWord = Fitting(word, greatestWidth) < wordLength;
            return isInWord ? Hyphenate(word, width) : wordLength;
        }
    }
}
