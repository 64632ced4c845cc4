using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The axes that a file's points are in. Converting them keeps what they show from being mirrored.</summary>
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

    /// <summary>The lines of a file.</summary>
    [Serializable]
    public sealed unsafe class LineSet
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

        public int LineCount => offsets.Length - 1;

        public int PointCount => points.Length;

        /// <summary>The name of each channel of scalars. They are the file's own text, so show them with rich text off.</summary>
        public ReadOnlySpan<string> ScalarNames => scalarNames;

        /// <summary>What centring took from every point, before scaling.</summary>
        public Vector3 Origin => origin;

        /// <summary>Reads line text, .tck, .trk or legacy VTK, on any thread. With no options the points are the file's own.</summary>
        public static LineSet Read(ReadOnlySpan<byte> bytes, LineOptions options = null)
        {
            var native = new MwLineOptions { axes = (MwAxes)(options?.axes ?? LineAxes.Unity), center = (options?.center == true).ToNative(), scale = options?.scale ?? 1 };
            Context context = Context.ForThread;
            MwFile file = default;
            try
            {
                fixed (byte* data = bytes)
                {
                    context.Check(NativeMethods.mw_file_read_lines(context.Pointer, data, (nuint)bytes.Length, &native, &file));
                }

                int count = (int)file.point_count;
                var set = new LineSet
                {
                    points = Conversions.Copy<Vector3>(file.points, file.point_count),
                    offsets = Conversions.Copy<int>(file.offsets, file.line_count + 1),
                    colors = Conversions.Copy<Color32>(file.colors, file.point_count),
                    scalarNames = Conversions.Decode(file.names, file.name_count),
                    scalars = new float[count * file.name_count],
                    origin = new Vector3((float)file.origin[0], (float)file.origin[1], (float)file.origin[2]),
                    wasZUp = file.was_z_up != 0,
                };
                for (int channel = 0; channel < file.name_count; channel++)
                {
                    new ReadOnlySpan<float>(file.scalars[channel], count).CopyTo(set.scalars.AsSpan(channel * count));
                }

                return set;
            }
            finally
            {
                NativeMethods.mw_file_free(&file);
            }
        }

        /// <summary>The lines, with one channel of scalars if they have it.</summary>
        public LineData GetData(int scalarChannel = 0) => new LineData
        {
            Points = points,
            Offsets = offsets,
            Colors = colors,
            Scalars = (uint)scalarChannel < scalarNames.Length ? scalars.AsSpan(scalarChannel * points.Length, points.Length) : default,
            WasZUp = wasZUp,
        };
    }
}
