using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>Cuts a set of lines into parts that each fit one GPU buffer.</summary>
    internal sealed class LineSplits
    {
        // The most bytes in one vertex, and more vertices than any point makes on average.
        private const int VertexSize = 56;
        private const int MostVerticesPerPoint = 256;

        // The first line of each part, and the end of the last.
        private readonly List<int> starts = new List<int> { 0 };

        public int Count => starts.Count - 1;

        /// <summary>Finds the parts. It changes which lines are chosen, so <see cref="Choose"/> must follow.</summary>
        public void Find(ref LineData lines, in LineStyle.Frozen style, long bufferBytes)
        {
            starts.RemoveRange(1, Count);
            Split(ref lines, style, Math.Min(bufferBytes, int.MaxValue), 0, (int)lines.Offsets.PartCount());
        }

        /// <summary>Narrows the lines to one part, in place, since Mono is slow to copy so large a struct.</summary>
        public void Choose(ref LineData lines, int part)
        {
            lines.First = starts[part];
            lines.Count = starts[part + 1] - starts[part];
        }

        private void Split(ref LineData lines, in LineStyle.Frozen style, long limit, int first, int end)
        {
            lines.First = first;
            lines.Count = end - first;
            (long vertices, long indices) = (long)lines.Points.Length * MostVerticesPerPoint * VertexSize <= limit
                ? default
                : Streamlines.Size(lines, style);
            if (Math.Max(vertices * VertexSize, indices * sizeof(int)) <= limit)
            {
                starts.Add(end);
            }
            else if (end - first > 1)
            {
                int middle = first + ((end - first) / 2);
                Split(ref lines, style, limit, first, middle);
                Split(ref lines, style, limit, middle, end);
            }
            else
            {
                throw new MeshwrightException(MeshwrightError.LimitExceeded,
                    $"line {first} alone needs {vertices} vertices, more than one GPU buffer holds");
            }
        }
    }
}
