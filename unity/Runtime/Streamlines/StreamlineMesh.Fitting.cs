using System;
using UnityEngine;

namespace Meshwright
{
    // Suiting a new component's width and scale to its data.
    public sealed partial class StreamlineMesh : ISerializationCallbackReceiver
    {
        private const float DefaultWidth = 1;

        // Lines wider than this share of their bounds' diagonal merge into one blob.
        private const float BlobShare = 0.25f;

        // The width of a field's lines, as a share of its diagonal. It holds still while the seeds are dragged.
        private const float FieldWidthShare = 0.003f;

        // In a long, narrow field it is at most this share of the second longest side, which a dozen lines may cross.
        private const float ChannelWidthShare = 0.04f;

        // Lines from a small shape are thinner: this share of the gap between its seeds, while they can still be seen.
        private const float SeedGapShare = 0.3f;
        private const float MostThinning = 6;

        // Data of a size between these needs no scale.
        private const float LeastPlainSize = 0.02f;
        private const float GreatestPlainSize = 20;

        // Lines that are this much wider than they are high are a map, which must stay in register with others.
        private const float MapFlatness = 20;

        private (Vector3 Size, float SuitedWidth)? measures;

        /// <summary>Whether a width that is the default, or so large that the lines would merge, is suited to them.</summary>
        public bool FitWidth
        {
            get => fitWidth;
            set => fitWidth = value;
        }

        /// <summary>The width that ribbons or tubes are drawn with.</summary>
        public float DrawnWidth
        {
            get
            {
                bool isInUnits = style.shape == LineShape.Ribbons || style.shape == LineShape.Tubes;
                if (!fitWidth || !isInUnits)
                {
                    return style.width;
                }

                // Factors that are given may be the widths themselves.
                LineData data = SourceData(0);
                bool isAlone = tracedField == null && data.Offsets.PartCount() < 2;
                if ((isAlone && Set == null) || !data.LineWidths.IsEmpty || !data.PointWidths.IsEmpty)
                {
                    return style.width;
                }

                (Vector3 size, float suited) = Measure();

                // One line has no other to merge with, but a file's can be lost inside its own width, as a GPS track is.
                bool isUnsuited = (style.width == DefaultWidth && !isAlone) || style.width > BlobShare * size.magnitude;
                return isUnsuited && suited > 0 ? suited : style.width;
            }
        }

        void ISerializationCallbackReceiver.OnBeforeSerialize() => knowsFitWidth = true;

        // A component that 0.1.0 saved keeps the width that it had.
        void ISerializationCallbackReceiver.OnAfterDeserialize()
        {
            fitWidth &= knowsFitWidth;
            knowsFitWidth = true;
        }

        // Only the editor sends it, to a component that is new.
        private void Reset()
        {
            fitWidth = true;
            knowsFitWidth = true;
            awaitsScale = true;
        }

        private (Vector3 Size, float SuitedWidth) Measure()
        {
            if (tracedField != null)
            {
                Vector3 size = tracedField.Bounds.size;
                float width = TraceData.Frame is SeedFrame frame ? SeedGapShare * SeedGap(frame) : float.PositiveInfinity;
                float widest = FieldWidthShare * size.magnitude;
                float across = Math.Clamp(size.z, Math.Min(size.x, size.y), Math.Max(size.x, size.y));
                widest = across > 0 ? Math.Min(widest, ChannelWidthShare * across) : widest;
                return (size, Math.Clamp(width, widest / MostThinning, widest));
            }

            return measures ??= Streamlines.Measure(SourceData(0));
        }

        /// <summary>About how far apart a shape's seeds are, seen along the flow.</summary>
        private float SeedGap(in SeedFrame frame)
        {
            int count = Math.Max(trace.seedCount, 1);
            float x = frame.X.magnitude;
            float y = trace.seeding == Seeding.Line ? 0 : frame.Y.magnitude;
            float z = trace.seeding is Seeding.Line or Seeding.Plane ? 0 : frame.Z.magnitude;
            Vector3Int points = tracedField.Size;
            bool isFlat = points.x == 1 || points.y == 1 || points.z == 1;
            float gapInRow = Mathf.Max(x, Mathf.Max(y, z)) / count;
            float largestFace = Mathf.Max(x * y, Mathf.Max(y * z, z * x));
            return isFlat ? gapInRow : Mathf.Max(gapInRow, MathF.Sqrt(largestFace / count));
        }

        /// <summary>Scales a new root object by a power of ten, once, if its first file is very large or very small.</summary>
        private void FitScale()
        {
            bool isFromFile = tracedField != null ? givenField == null && !tracedField.IsEmpty : Set?.PointCount > 0;
            if (!awaitsScale || !isFromFile)
            {
                return;
            }

            awaitsScale = false;
            Vector3 size = Measure().Size;
            float longest = Mathf.Max(size.x, Mathf.Max(size.y, size.z));
            bool isPlain = longest == 0 || (longest >= LeastPlainSize && longest <= GreatestPlainSize);
            bool isMap = tracedField == null && (SceneOrigin.IsOfAPlace || size.y * MapFlatness < longest);
            if (!isPlain && !isMap && transform.parent == null && transform.localScale == Vector3.one)
            {
                transform.localScale = Vector3.one * (float)Math.Pow(10, -Math.Floor(Math.Log10(longest)));
            }
        }
    }
}
