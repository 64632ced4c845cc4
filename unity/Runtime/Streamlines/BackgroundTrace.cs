using UnityEngine;

namespace Meshwright
{
    /// <summary>A trace for a worker, with copies of its seeds and its style, and lines of its own.</summary>
    // The field is not copied. Whoever writes to it meanwhile marks it as changed, and it is then traced again.
    internal sealed class BackgroundTrace
    {
        private VectorField source;
        private GrowingArray<Vector3> seeds;
        private SeedFrame? frame;
        private TraceStyle.Frozen style;

        public TracedLines Lines { get; } = new TracedLines();

        /// <summary>Whether it has been given something to trace.</summary>
        public bool IsDue => source != null;

        /// <summary>The <see cref="FieldTracer"/>'s count of changes when it was given that.</summary>
        public int Version { get; private set; }

        /// <summary>The number of the lines that these will replace.</summary>
        public int LineCountBefore { get; private set; }

        public void Set(VectorField field, in TraceData trace, TraceStyle options, int version, int lineCountBefore)
        {
            source = field;
            seeds.Set(trace.Seeds);
            frame = trace.Frame;
            style = options.Freeze();
            Version = version;
            LineCountBefore = lineCountBefore;
        }

        public void Forget() => source = null;

        public void RunIfDue()
        {
            if (IsDue)
            {
                Lines.Trace(new TraceData { Field = source.GetData(), Seeds = seeds.Span, Frame = frame }, style);
            }
        }
    }
}
