using UnityEngine;

namespace Meshwright
{
    /// <summary>A component's traced lines, which are traced again only when what they come from has changed.</summary>
    internal sealed class FieldTracer
    {
        private readonly ChangeWatch watch = new ChangeWatch();
        private VectorField watched;
        private bool isStale;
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
            isStale |= hasChanged;
            return hasChanged;
        }

        public void TraceIfStale(in TraceData trace, TraceStyle style)
        {
            if (isStale)
            {
                Lines.Trace(trace, style);
                isStale = false;
            }
        }
    }
}
