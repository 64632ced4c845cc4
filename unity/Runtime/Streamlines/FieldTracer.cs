using UnityEngine;

namespace Meshwright
{
    /// <summary>A component's traced lines, which are traced again only when what they come from has changed.</summary>
    internal sealed class FieldTracer
    {
        private readonly ChangeWatch watch = new ChangeWatch();
        private VectorField watched;

        // The changes that have been noticed, and how many of them the lines show.
        private int version;
        private int tracedVersion;

        private Texture texture;
        private uint textureUpdates;
        private VectorField textureField;

        public TracedLines Lines { get; } = new TracedLines();

        /// <summary>The field of a texture, which is a unit across and is copied again after each Apply.</summary>
        public VectorField FieldOf(Texture source)
        {
            if (textureField == null || texture != source || textureUpdates != source.updateCount)
            {
                var size = new Vector3(source.width, source.height, source is Texture3D volume ? volume.depth : 0);
                size /= Mathf.Max(size.x, Mathf.Max(size.y, size.z));
                textureField = VectorField.FromTexture(source, new Bounds(Vector3.zero, size));
                texture = source;
                textureUpdates = source.updateCount;
            }

            return textureField;
        }

        /// <summary>Whether anything differs from the last call.</summary>
        public bool Notice(VectorField field, in TraceData trace, TraceStyle style)
        {
            style.Watch(watch);
            watch.Shape(field.Version);
            watch.Shape(trace.Seeds);
            watch.Shape(trace.Frame.HasValue);
            watch.Shape(trace.Frame.GetValueOrDefault());
            bool hasChanged = (watch.Finish() != MeshChange.None) | Setter.Change(ref watched, field);
            version += hasChanged ? 1 : 0;
            return hasChanged;
        }

        public void TraceIfStale(in TraceData trace, TraceStyle style)
        {
            if (tracedVersion != version)
            {
                Lines.Trace(trace, style);
                tracedVersion = version;
            }
        }

        /// <summary>The same, but leaves the tracing to a worker. <see cref="Take"/> follows if there was any.</summary>
        public void Capture(BackgroundTrace background, in TraceData trace, TraceStyle style)
        {
            if (tracedVersion != version)
            {
                background.Set(watched, trace, style, version, Lines.LineCount);
            }
        }

        public void Take(BackgroundTrace background)
        {
            Lines.Swap(background.Lines);
            tracedVersion = background.Version;
        }
    }
}
