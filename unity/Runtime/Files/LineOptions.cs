using System;
using Meshwright.Native;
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

        /// <summary>
        /// Right-handed with z up for tracks and VTK, LPS where a VTK file says so, and Unity's for text.
        /// </summary>
        ByFormat = 1,

        /// <summary>As RAS is: y and z swap.</summary>
        RightHandedZUp = 2,

        /// <summary>As glTF is: x is negated.</summary>
        RightHandedYUp = 3,

        /// <summary>As 3D Slicer saves: x and y are negated, and then y and z swap.</summary>
        Lps = 4,

        /// <summary>As SVG is: y is negated, and then y and z swap.</summary>
        YDown = 5,
    }

    /// <summary>How to bring a file's lines into the scene. Those of one place and projection line up.</summary>
    [Serializable]
    public sealed class LineOptions
    {
        [Tooltip("The file's axes. The lines of a map always lie in X and Z.")]
        public LineAxes axes = LineAxes.ByFormat;

        [Tooltip("Move the middle of the bounds to the origin. The file then no longer lines up with those before it.")]
        public bool center;

        [Tooltip("Multiplies every point: 0.001 turns millimetres into metres.")]
        public float scale = 1;

        [Tooltip("Project degrees to Web Mercator metres.")]
        public bool webMercator;

        [Tooltip("Project degrees to true metres from a nearby origin, for a town or a GPS track.")]
        public bool localMeters;

        [Tooltip("Take the origin below from every point. In local metres, X and Z are a longitude and a latitude.")]
        public bool sharedOrigin;
        public double originX;
        public double originY;
        public double originZ;

        [Tooltip("The column of a table whose values part the lines. Empty finds line, track or path, and - is none.")]
        public string lineColumn = "";

        [Tooltip("A blank row of text ends a line.")]
        public bool blankRowsPartLines;

        [Tooltip("The object of a TopoJSON file, or the layer of a zip. Empty takes the first with lines.")]
        public string objectName = "";

        [Tooltip("The property that holds each line's name. Empty takes the one that looks most like a name.")]
        public string nameProperty = "";

        [Tooltip("Keep a VTK file's channels in its own order, and take no notice of SPACE=LPS.")]
        public bool literalVtk;

        // Set in a map's aligned options if the reader chose that map's origin, so that a scene treats both files alike.
        [NonSerialized]
        internal bool isOriginInherited;

        internal bool IsOriginAutomatic => sharedOrigin ? isOriginInherited : !center;

        internal unsafe MwLineOptions ToNative()
        {
            var native = new MwLineOptions
            {
                axes = (MwAxes)axes,
                center = center.ToNative(),
                scale = scale,
                projection = FileSource.ProjectionToNative(webMercator, localMeters),
                has_origin = sharedOrigin.ToNative(),
                line_column = FileSource.NameToNative(lineColumn),
                blank_rows_part_lines = blankRowsPartLines.ToNative(),
                @object = FileSource.NameToNative(objectName),
                name_property = FileSource.NameToNative(nameProperty),
                literal_vtk = literalVtk.ToNative(),
            };
            native.origin[0] = originX;
            native.origin[1] = originY;
            native.origin[2] = originZ;
            return native;
        }
    }
}
