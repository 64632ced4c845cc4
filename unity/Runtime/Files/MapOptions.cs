using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>How to read a map. Files of one place line up in a scene if they have the same projection.</summary>
    [Serializable]
    public struct MapOptions
    {
        [Tooltip("Project degrees to Web Mercator metres.")]
        public bool webMercator;

        [Tooltip("Project degrees to true metres from a nearby origin, for a town.")]
        public bool localMeters;

        [Tooltip("Move the middle of the bounds to the origin. The file then no longer lines up with those before it.")]
        public bool center;

        [Tooltip("Take the origin below from every point. In local metres it is a longitude and a latitude.")]
        public bool sharedOrigin;
        public double originX;
        public double originZ;

        [Tooltip("The file's y runs down the page, as in us-atlas. Turn this on if the map comes out upside down.")]
        public bool yDown;

        [Tooltip("The object of a TopoJSON file, or the layer of a zip. Empty takes the first with regions.")]
        public string objectName;

        [Tooltip("The property that holds each region's name. Empty takes the one that looks most like a name.")]
        public string nameProperty;

        [Tooltip("Make no region of a bitmap's background colour, such as the sea's.")]
        public bool hasBackground;
        public Color32 background;

        [Tooltip("Keep the stairs of a bitmap's borders.")]
        public bool keepPixelEdges;

        [Tooltip("Make regions of a bitmap's colours that look like anti-aliasing, which is otherwise an error.")]
        public bool keepStrayColors;

        // Set in a map's aligned options if the reader chose that map's origin, so that a scene treats both files alike.
        [NonSerialized]
        internal bool isOriginInherited;

        internal readonly bool IsOriginAutomatic => sharedOrigin ? isOriginInherited : !center;

        /// <summary>The options that read lines in the same way.</summary>
        internal readonly LineOptions ForLines() => new LineOptions
        {
            axes = yDown ? LineAxes.YDown : LineAxes.ByFormat,
            center = center,
            webMercator = webMercator,
            localMeters = localMeters,
            sharedOrigin = sharedOrigin,
            isOriginInherited = isOriginInherited,
            originX = originX,
            originZ = originZ,
            objectName = objectName,
        };

        internal readonly unsafe MwMapOptions ToNative()
        {
            var native = new MwMapOptions
            {
                projection = FileSource.ProjectionToNative(webMercator, localMeters),
                center = center.ToNative(),
                has_origin = sharedOrigin.ToNative(),
                y_down = yDown.ToNative(),
                @object = FileSource.NameToNative(objectName),
                name_property = FileSource.NameToNative(nameProperty),
                has_background = hasBackground.ToNative(),
                background = background.ToNative(),
                keep_pixel_edges = keepPixelEdges.ToNative(),
                keep_stray_colors = keepStrayColors.ToNative(),
            };
            native.origin[0] = originX;
            native.origin[1] = originZ;
            return native;
        }
    }
}
