using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Why a traced line ends.</summary>
    public enum LineEnd
    {
        /// <summary>It was not traced this way, so it ends at its seed.</summary>
        Seed = 0,
        Boundary = 1,

        /// <summary>It reached the style's length.</summary>
        Length = 2,

        /// <summary>The flow stops there, or turns back within one step, as at a sink.</summary>
        Still = 3,

        /// <summary>The next cell has a vector that is not finite.</summary>
        Missing = 4,

        /// <summary>It came back to a point of its own.</summary>
        Closed = 5,

        /// <summary>It came too near an evenly spaced line.</summary>
        Crowded = 6,

        /// <summary>It took the style's most steps.</summary>
        Steps = 7,

        /// <summary>Its seed is outside the field, so it has no points.</summary>
        Outside = 8,
    }

    /// <summary>
    /// A line for each seed, whose points run downstream. Tracing again reuses the arrays, so it allocates nothing
    /// once they are large enough. One thread may use it at a time.
    /// </summary>
    public sealed unsafe class TracedLines
    {
        /// <summary>The channels that come before the field's own: the speed, and the time from the seed.</summary>
        public const int OwnChannels = 2;

        private GrowingArray<Vector3> points;
        private GrowingArray<int> offsets;
        private GrowingArray<float> speeds;
        private GrowingArray<float> times;
        private GrowingArray<float> scalars;
        private GrowingArray<LineEnd> ends;
        private Vector2 speedRange;
        private Vector2 timeRange;
        private bool wasZUp;

        public int LineCount => ends.Span.Length / 2;

        public int PointCount => points.Span.Length;

        /// <summary>Replaces the lines with those of a field. After a failure they are as they were.</summary>
        public void Trace(VectorField field, TraceStyle style, ReadOnlySpan<Vector3> seeds = default) =>
            Trace(new TraceData { Field = field.GetData(), Seeds = seeds }, style);

        /// <summary>The same for a field in any memory, a shape of seeds or a range of them.</summary>
        public void Trace(in TraceData trace, TraceStyle style)
        {
            Argument.RequireStyle(style);
            Trace(trace, style.Freeze());
        }

        /// <summary>Why a line ends, at its first point and at its last.</summary>
        public (LineEnd Upstream, LineEnd Downstream) GetEnds(int line)
        {
            ReadOnlySpan<LineEnd> pair = ends.Span.Slice(checked(2 * line), 2);
            return (pair[0], pair[1]);
        }

        /// <summary>The lines, with one channel of scalars: the speed, the time, or then one of the field's.</summary>
        public LineData GetData(int scalarChannel = 0) => new LineData
        {
            Points = points.Span,
            Offsets = offsets.Span,
            Scalars = GetChannel(scalarChannel),
            Times = times.Span,
            WasZUp = wasZUp,
            PrefersScalars = true,
            ScalarRange = GetRange(scalarChannel),
        };

        internal void Trace(in TraceData trace, in TraceStyle.Frozen style)
        {
            MwTracedLines lines = Tracing.TraceWithWorkers(Context.ForThread, trace, style);
            int count = (int)lines.point_count;
            points.Set(new ReadOnlySpan<Vector3>(lines.points, count));
            offsets.Set(new ReadOnlySpan<int>(lines.offsets, (int)lines.line_count + 1));
            speeds.Set(new ReadOnlySpan<float>(lines.speeds, count));
            times.Set(new ReadOnlySpan<float>(lines.times, count));
            scalars.Set(new ReadOnlySpan<float>(lines.scalars, checked(count * trace.Field.ChannelCount)));
            ends.Set(new ReadOnlySpan<LineEnd>(lines.ends, 2 * (int)lines.line_count));
            speedRange = *(Vector2*)lines.speed_range;
            timeRange = *(Vector2*)lines.time_range;
            wasZUp = trace.Field.WasZUp;
        }

        /// <summary>Exchanges the lines with another's, and copies nothing.</summary>
        internal void Swap(TracedLines other)
        {
            (points, other.points) = (other.points, points);
            (offsets, other.offsets) = (other.offsets, offsets);
            (speeds, other.speeds) = (other.speeds, speeds);
            (times, other.times) = (other.times, times);
            (scalars, other.scalars) = (other.scalars, scalars);
            (ends, other.ends) = (other.ends, ends);
            (speedRange, other.speedRange) = (other.speedRange, speedRange);
            (timeRange, other.timeRange) = (other.timeRange, timeRange);
            (wasZUp, other.wasZUp) = (other.wasZUp, wasZUp);
        }

        // The field's own channels are shown from their least to their greatest.
        private Vector2 GetRange(int channel) => channel switch
        {
            0 => speedRange,
            1 => timeRange,
            _ => default,
        };

        private ReadOnlySpan<float> GetChannel(int channel)
        {
            long start = (channel - (long)OwnChannels) * PointCount;
            return channel switch
            {
                0 => speeds.Span,
                1 => times.Span,
                _ => start >= 0 && start < scalars.Span.Length ? scalars.Span.Slice((int)start, PointCount) : default,
            };
        }
    }
}
