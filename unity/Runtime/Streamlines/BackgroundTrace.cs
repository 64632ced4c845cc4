using UnityEngine;

namespace Meshwright
{
    /// <summary>A trace for a worker, with copies of its seeds and its style, and lines of its own.</summary>
    internal sealed class BackgroundTrace
    {
        private VectorField source;

        // The values of a field that a script may write to meanwhile. They are copied once for each change of it.
        private (VectorField Field, int Version) copied;
        private GrowingArray<Vector3> vectors;
        private GrowingArray<float> scalars;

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
            if (!field.MayChange)
            {
                copied = default;
            }
            else if (copied != (field, field.Version))
            {
                copied = (field, field.Version);
                FieldData data = field.GetData();
                vectors.Set(data.Vectors);
                scalars.Set(data.Scalars);
            }

            seeds.Set(trace.Seeds);
            frame = trace.Frame;
            style = options.Freeze();
            Version = version;
            LineCountBefore = lineCountBefore;
        }

        public void Forget() => source = null;

        public void RunIfDue()
        {
            if (!IsDue)
            {
                return;
            }

            FieldData field = source.GetData();
            if (copied.Field == source)
            {
                field.Vectors = vectors.Span;
                field.Scalars = scalars.Span;
            }

            Lines.Trace(new TraceData { Field = field, Seeds = seeds.Span, Frame = frame }, style);
        }
    }
}
