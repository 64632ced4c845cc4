using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The axes that a file's points are in. Converting them keeps what they show from being mirrored.
    /// </summary>
    public enum LineAxes
    {
        /// <summary>No change.</summary>
        Unity = 0,

        /// <summary>Right-handed with z up for .tck, .trk and VTK, and Unity's for line text.</summary>
        ByFormat = 1,

        /// <summary>As RAS is: y and z swap.</summary>
        RightHandedZUp = 2,

        /// <summary>As glTF is: x is negated.</summary>
        RightHandedYUp = 3,
    }

    /// <summary>How to bring a file's lines into the scene.</summary>
    [Serializable]
    public sealed class LineOptions
    {
        public LineAxes axes = LineAxes.ByFormat;

        [Tooltip("Move the middle of the bounds to the origin. Turn it off for files that must line up.")]
        public bool center = true;

        [Tooltip("Multiplies every point: 0.001 turns millimetres into metres.")]
        public float scale = 1;
    }

    /// <summary>The lines of a file, in arrays that Unity can save.</summary>
    [Serializable]
    public sealed class LineSet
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

        /// <summary>A set with no lines.</summary>
        public LineSet()
        {
        }

        internal LineSet(LineFile file)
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
        }

        public int LineCount => offsets.Length - 1;

        public int PointCount => points.Length;

        /// <summary>
        /// The name of each channel of scalars. They are the file's own text, so show them with rich text off.
        /// </summary>
        public ReadOnlySpan<string> ScalarNames => scalarNames;

        /// <summary>What centring took from every point, before scaling.</summary>
        public Vector3 Origin => origin;

        /// <summary>
        /// Reads line text, .tck, .trk or legacy VTK, on any thread. With no options the points are the file's own.
        /// </summary>
        public static LineSet Read(ReadOnlySpan<byte> bytes, LineOptions options = null)
        {
            using var file = new LineFile(bytes, options);
            return new LineSet(file);
        }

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
    }
}
