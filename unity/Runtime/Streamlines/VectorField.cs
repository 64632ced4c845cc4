using System;
using Meshwright.Native;
using UnityEngine;
using UnityEngine.Experimental.Rendering;

namespace Meshwright
{
    /// <summary>
    /// Vectors at the points of an axis-aligned grid, which run along x first and along z last, in arrays that Unity
    /// can save. A vector that is not finite is missing. With one point along an axis the field is 2D.
    /// </summary>
    [Serializable]
    public sealed class VectorField
    {
        [SerializeField]
        private Vector3[] vectors = Array.Empty<Vector3>();

        [SerializeField]
        private Vector3Int size;

        [SerializeField]
        private Vector3 origin;

        [SerializeField]
        private Vector3 spacing;

        // Each is empty along an even axis.
        [SerializeField]
        private float[] xPlanes = Array.Empty<float>();

        [SerializeField]
        private float[] yPlanes = Array.Empty<float>();

        [SerializeField]
        private float[] zPlanes = Array.Empty<float>();

        [SerializeField]
        private string[] scalarNames = { "speed", "time" };

        // Channel after channel, without the two that tracing makes.
        [SerializeField]
        private float[] scalars = Array.Empty<float>();

        [SerializeField]
        private Placement placement;

        [SerializeField]
        private bool wasZUp;

        [NonSerialized]
        private bool hasCallersArray;

        /// <summary>A field with no points, which has no lines.</summary>
        public VectorField()
        {
        }

        /// <summary>An even grid whose outermost points lie on some bounds. It keeps the array, and makes no copy.</summary>
        public VectorField(Vector3[] vectors, Vector3Int size, Bounds bounds)
        {
            if (vectors.Length != (double)size.x * size.y * size.z)
            {
                throw new ArgumentException(
                    $"{vectors.Length} vectors are not {size.x} by {size.y} by {size.z}", nameof(vectors));
            }

            this.vectors = vectors;
            this.size = size;
            hasCallersArray = true;
            for (int axis = 0; axis < 3; axis++)
            {
                origin[axis] = size[axis] > 1 ? bounds.min[axis] : bounds.center[axis];
                spacing[axis] = size[axis] > 1 ? bounds.size[axis] / (size[axis] - 1) : 0;
            }
        }

        /// <summary>An uneven grid, from the rising coordinates of its planes. It keeps the arrays.</summary>
        public VectorField(Vector3[] vectors, float[] x, float[] y, float[] z)
            : this(vectors, new Vector3Int(x.Length, y.Length, z.Length), default(Bounds))
        {
            xPlanes = x;
            yPlanes = y;
            zPlanes = z;
        }

        private unsafe VectorField(in MwFieldFile file)
        {
            MwField field = file.field;
            size = *(Vector3Int*)field.size;
            origin = *(Vector3*)field.origin;
            spacing = *(Vector3*)field.spacing;
            vectors = Conversions.Copy<Vector3>(field.vectors, (uint)(size.x * size.y * size.z));
            scalars = Conversions.Copy<float>(field.scalars, (uint)vectors.Length * field.channel_count);
            xPlanes = Conversions.Copy<float>(field.x_planes, (uint)size.x);
            yPlanes = Conversions.Copy<float>(field.y_planes, (uint)size.y);
            zPlanes = Conversions.Copy<float>(field.z_planes, (uint)size.z);
            Array.Resize(ref scalarNames, TracedLines.OwnChannels + (int)field.channel_count);
            Conversions.Decode(file.names, field.channel_count).CopyTo(scalarNames, TracedLines.OwnChannels);
            placement = new Placement(file.placement);
            wasZUp = file.placement.axes is MwAxes.RightHandedZUp or MwAxes.Lps or MwAxes.YDown;
        }

        /// <summary>The number of points along each axis.</summary>
        public Vector3Int Size => size;

        /// <summary>The box of the outermost points.</summary>
        public Bounds Bounds
        {
            get
            {
                Vector3 min = origin;
                Vector3 max = origin + Vector3.Scale(spacing, new Vector3(size.x - 1, size.y - 1, size.z - 1));
                for (int axis = 0; axis < 3; axis++)
                {
                    float[] planes = axis == 0 ? xPlanes : axis == 1 ? yPlanes : zPlanes;
                    if (planes.Length > 0)
                    {
                        min[axis] = planes[0];
                        max[axis] = planes[planes.Length - 1];
                    }
                }

                return new Bounds((min + max) / 2, max - min);
            }
        }

        /// <summary>
        /// The channels that its lines carry: "speed", "time", and then its own. Those are a file's text, so show them
        /// with rich text off.
        /// </summary>
        public ReadOnlySpan<string> ScalarNames => scalarNames;

        /// <summary>Converts any position between a file's coordinates and those of the field.</summary>
        public Placement Placement => placement;

        internal bool IsEmpty => vectors.Length == 0;

        /// <summary>Whether a script holds its vectors, or has set its scalars.</summary>
        internal bool MayChange => hasCallersArray || Version > 0;

        /// <summary>It goes up with each change.</summary>
        internal int Version { get; private set; }

        /// <summary>
        /// Reads a VTK grid, legacy or XML, on any thread. With no options it keeps the file's own axes.
        /// </summary>
        public static VectorField Read(ReadOnlySpan<byte> bytes, LineOptions options = null) =>
            ReadIfField(bytes, options)
            ?? throw new MeshwrightException(MeshwrightError.InvalidFormat, "the file has no vector field");

        /// <summary>A copy of 2D vectors. It lies in x and y, or on the ground if the bounds have depth and no height.</summary>
        public static VectorField From2D(ReadOnlySpan<Vector2> vectors, int width, int height, Bounds bounds)
        {
            bool isOnGround = IsOnGround(bounds);
            var copy = new Vector3[vectors.Length];
            for (int i = 0; i < copy.Length; i++)
            {
                copy[i] = isOnGround ? new Vector3(vectors[i].x, 0, vectors[i].y) : (Vector3)vectors[i];
            }

            var size = new Vector3Int(width, isOnGround ? 1 : height, isOnGround ? height : 1);
            return new VectorField(copy, size, bounds) { hasCallersArray = false };
        }

        /// <summary>
        /// A copy of a readable Texture3D or Texture2D that fills some bounds, with red, green and blue as x, y and z.
        /// A format that holds only 0 to 1 stands for -1 to 1, as a flow map does. A Texture2D lies as in
        /// <see cref="From2D"/>.
        /// </summary>
        public static VectorField FromTexture(Texture texture, Bounds bounds)
        {
            var volume = texture as Texture3D;
            if (!(texture is Texture3D || texture is Texture2D) || !texture.isReadable)
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, "a field needs a Texture3D or a Texture2D, with Read/Write on");
            }

            Color[] pixels = volume != null ? volume.GetPixels() : ((Texture2D)texture).GetPixels();
            GraphicsFormat format = texture.graphicsFormat;
            bool isUnsigned = GraphicsFormatUtility.IsUNormFormat(format) || GraphicsFormatUtility.IsSRGBFormat(format);
            bool isOnGround = volume == null && IsOnGround(bounds);
            var vectors = new Vector3[pixels.Length];
            for (int i = 0; i < vectors.Length; i++)
            {
                var vector = new Vector3(pixels[i].r, pixels[i].g, pixels[i].b);
                vector = isUnsigned ? new Vector3(Signed(vector.x), Signed(vector.y), Signed(vector.z)) : vector;
                vectors[i] = isOnGround ? new Vector3(vector.x, 0, vector.y) : vector;
            }

            Vector3Int size = isOnGround
                ? new Vector3Int(texture.width, 1, texture.height)
                : new Vector3Int(texture.width, texture.height, volume != null ? volume.depth : 1);

            // A texel's value belongs to its middle.
            var texel = new Vector3(bounds.size.x / size.x, bounds.size.y / size.y, bounds.size.z / size.z);
            return new VectorField(vectors, size, new Bounds(bounds.center, bounds.size - texel)) { hasCallersArray = false };
        }

        /// <summary>Adds a channel with a value for each point, or replaces the one of that name. It makes a copy.</summary>
        public void SetScalars(string name, ReadOnlySpan<float> values)
        {
            if (values.Length != vectors.Length)
            {
                throw new ArgumentException($"{values.Length} values are not one for each of {vectors.Length} points");
            }

            int channel = Array.IndexOf(scalarNames, name, TracedLines.OwnChannels);
            if (channel < 0)
            {
                channel = scalarNames.Length;
                Array.Resize(ref scalarNames, channel + 1);
                Array.Resize(ref scalars, scalars.Length + vectors.Length);
                scalarNames[channel] = name;
            }

            values.CopyTo(scalars.AsSpan((channel - TracedLines.OwnChannels) * vectors.Length));
            MarkChanged();
        }

        /// <summary>Makes components trace it again, after you have written to its array.</summary>
        public void MarkChanged() => Version++;

        public FieldData GetData() => new FieldData
        {
            Vectors = vectors,
            Scalars = scalars,
            Size = size,
            Origin = origin,
            Spacing = spacing,
            XPlanes = xPlanes,
            YPlanes = yPlanes,
            ZPlanes = zPlanes,
            WasZUp = wasZUp,
        };

        /// <summary>Null for a file of lines or regions.</summary>
        internal static unsafe VectorField ReadIfField(ReadOnlySpan<byte> bytes, LineOptions options)
        {
            MwLineOptions native = options?.ToNative() ?? default;
            Context context = Context.ForThread;
            MwFieldFile file = default;
            fixed (byte* data = bytes)
            {
                context.Check(NativeMethods.mw_file_read_field(
                    context.Pointer, data, (nuint)bytes.Length, options != null ? &native : null, &file));
            }

            try
            {
                return file.memory == null ? null : new VectorField(file);
            }
            finally
            {
                NativeMethods.mw_field_file_free(&file);
            }
        }

        // No level of 8 or 16 bits is exactly a half, so the two beside it, such as 127 and 128, stand for no flow.
        private static float Signed(float level)
        {
            const float Rounding = 1e-6f;
            float signed = (2 * level) - 1;
            float size = Math.Abs(signed);
            bool isNeutral = Math.Abs(size - (1f / byte.MaxValue)) < Rounding || size < (1f / ushort.MaxValue) + Rounding;
            return isNeutral ? 0 : signed;
        }

        private static bool IsOnGround(Bounds bounds) => bounds.size.y == 0 && bounds.size.z > 0;
    }
}
