using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The lines of a file, in arrays that Unity can save.</summary>
    [Serializable]
    public sealed partial class LineSet
    {
        [SerializeField]
        private Vector3[] points = Array.Empty<Vector3>();

        [SerializeField]
        private int[] offsets = { 0 };

        [SerializeField]
        private Color32[] colors = Array.Empty<Color32>();

        [SerializeField]
        private string[] scalarNames = Array.Empty<string>();

        // Channel after channel.
        [SerializeField]
        private float[] scalars = Array.Empty<float>();

        [SerializeField]
        private Vector3 origin;

        [SerializeField]
        private bool wasZUp;

        [SerializeField]
        private Placement placement;

        // A feature is some lines with one name. These are the line at which each starts, and one more entry.
        [SerializeField]
        private int[] featureOffsets = Array.Empty<int>();

        [SerializeField]
        private string[] names = Array.Empty<string>();

        [SerializeField]
        private string[] ids = Array.Empty<string>();

        // Keys and values in turn, and where those of each feature start.
        [SerializeField]
        private string[] properties = Array.Empty<string>();

        [SerializeField]
        private int[] propertyOffsets = { 0 };

        /// <summary>A set with no lines.</summary>
        public LineSet()
        {
        }

        internal unsafe LineSet(LineFile file)
        {
            using NativeHandle.Lease lease = file.Share();
            LineData data = LineFile.View(lease, 0);
            points = data.Points.ToArray();
            offsets = data.Offsets.ToArray();
            colors = data.Colors.ToArray();
            scalarNames = file.ScalarNames;
            origin = file.Origin;
            wasZUp = data.WasZUp;
            scalars = new float[points.Length * scalarNames.Length];
            for (int channel = 0; channel < scalarNames.Length; channel++)
            {
                LineFile.View(lease, channel).Scalars.CopyTo(scalars.AsSpan(channel * points.Length));
            }

            var native = (MwFile*)lease.Pointer;
            uint features = native->feature_count;
            placement = file.Placement;
            featureOffsets = Conversions.Copy<int>(native->feature_offsets, features + 1);
            names = Conversions.Decode(native->feature_names, features);
            ids = Conversions.Decode(native->feature_ids, features);
            properties = Conversions.Decode(native->properties, native->property_offsets[features]);
            propertyOffsets = Conversions.Copy<int>(native->property_offsets, features + 1);
        }

        public int LineCount => offsets.Length - 1;

        public int PointCount => points.Length;

        /// <summary>
        /// The name of each channel of scalars. They are the file's own text, so show them with rich text off.
        /// </summary>
        public ReadOnlySpan<string> ScalarNames => scalarNames;

        /// <summary>What was taken from every point, before scaling.</summary>
        public Vector3 Origin => origin;

        /// <summary>Converts any position between the file's coordinates and those of the lines.</summary>
        public Placement Placement => placement;

        /// <summary>
        /// Reads the lines of a file in any format, on any thread. With no options they keep the file's own axes.
        /// </summary>
        public static LineSet Read(ReadOnlySpan<byte> bytes, LineOptions options = null) =>
            Read(new FileSource(bytes), options);

        /// <summary>Reads a file that may have others beside it, such as <c>FileSource.Open("a.shp")</c>.</summary>
        public static LineSet Read(FileSource source, LineOptions options = null)
        {
            using var file = new LineFile(source, options);
            return new LineSet(file);
        }

        /// <summary>
        /// The channel with a name, in any letter case, or -1. A table's columns for a path are width, height and roll.
        /// </summary>
        public int FindScalar(string name)
        {
            for (int channel = 0; channel < scalarNames.Length; channel++)
            {
                if (string.Equals(scalarNames[channel], name, StringComparison.OrdinalIgnoreCase))
                {
                    return channel;
                }
            }

            return -1;
        }

        /// <summary>
        /// The line's name, or an empty string. It is the file's own text, so show it with rich text off.
        /// </summary>
        public string GetName(int line) => FeatureProperties.TextAt(names, FeatureOf(line));

        /// <summary>The line's id, or an empty string.</summary>
        public string GetId(int line) => FeatureProperties.TextAt(ids, FeatureOf(line));

        /// <summary>A property of the line, or null. A value that is not a string comes as JSON.</summary>
        public string GetProperty(int line, string key) =>
            FeatureProperties.Find(properties, propertyOffsets, ids, FeatureOf(line), key);

        /// <summary>Every key that any line has.</summary>
        public string[] GetPropertyKeys() => FeatureProperties.Keys(properties);

        /// <summary>The lines, with one channel of scalars if they have it.</summary>
        public LineData GetData(int scalarChannel = 0) => new LineData
        {
            Points = points,
            Offsets = offsets,
            Colors = colors,
            Scalars = (uint)scalarChannel < scalarNames.Length
                ? scalars.AsSpan(scalarChannel * points.Length, points.Length)
                : default,
            WasZUp = wasZUp,
        };

        private int FeatureOf(int line)
        {
            int found = Array.BinarySearch(featureOffsets, line);
            return found >= 0 ? found : ~found - 1;
        }
    }
}
