using System;
using Meshwright.Native;
using UnityEngine;
using UnityEngine.Experimental.Rendering;

namespace Meshwright
{
    // Maps from files and bitmaps.
    public sealed unsafe partial class RegionMap
    {
        /// <summary>Whether the file that was just read may hold lines as well.</summary>
        internal bool MayHaveLines { get; private set; }

        /// <summary>
        /// Reads GeoJSON, TopoJSON, a Shapefile's zip, SVG, a province bitmap's PNG or region text, on any thread.
        /// </summary>
        public static RegionMap Read(ReadOnlySpan<byte> bytes, MapOptions options = default) =>
            Read(new FileSource(bytes), options);

        /// <summary>Reads a file that may have others beside it, such as <c>FileSource.Open("a.shp")</c>.</summary>
        public static RegionMap Read(FileSource source, MapOptions options = default) =>
            Take(source.ReadRegions(options.ToNative()), options);

        /// <summary>
        /// Makes a region of each colour of a province bitmap. The texture must be readable and not compressed.
        /// </summary>
        public static RegionMap FromBitmap(Texture2D texture, MapOptions options = default)
        {
            if (texture == null)
            {
                throw new ArgumentNullException(nameof(texture));
            }

            if (!texture.isReadable || GraphicsFormatUtility.IsCompressedFormat(texture.graphicsFormat))
            {
                throw new MeshwrightException(MeshwrightError.InvalidArgument,
                    $"{texture.name} must keep its exact pixels. In its import settings, turn on Read/Write, and set "
                    + "Compression and Non-Power of 2 to None");
            }

            return FromBitmap(texture.GetPixels32(), texture.width, texture.height, options);
        }

        /// <summary>Makes a region of each colour, on any thread. The bottom row comes first.</summary>
        public static RegionMap FromBitmap(
            ReadOnlySpan<Color32> pixels, int width, int height, MapOptions options = default)
        {
            if (width < 0 || height < 0 || (long)width * height != pixels.Length)
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, $"{pixels.Length} pixels are not {width} by {height}");
            }

            MwMapOptions native = options.ToNative();
            Context context = Context.ForThread;
            MwFile file = default;
            fixed (Color32* data = pixels)
            {
                context.Check(NativeMethods.mw_bitmap_read_regions(
                    context.Pointer, (MwColor*)data, (uint)width, (uint)height, &native, &file));
            }

            return Take(file, options);
        }

        /// <summary>Copies a file that the plugin has read, and frees it.</summary>
        private static RegionMap Take(MwFile file, MapOptions options)
        {
            try
            {
                return new RegionMap
                {
                    points = Conversions.Copy<Vector3>(file.points, file.point_count),
                    ringOffsets = Conversions.Copy<int>(file.offsets, file.line_count + 1),
                    regionOffsets = Conversions.Copy<int>(file.region_offsets, file.region_count + 1),
                    names = Conversions.Decode(file.feature_names, file.feature_count),
                    ids = Conversions.Decode(file.feature_ids, file.feature_count),
                    properties = Conversions.Decode(file.properties, file.property_offsets[file.feature_count]),
                    propertyOffsets = Conversions.Copy<int>(file.property_offsets, file.feature_count + 1),
                    colors = Conversions.Copy<Color32>(file.region_colors, file.region_count),
                    objectNames = Conversions.Decode(file.objects, file.object_count),
                    placement = new Placement(file.placement, options.IsOriginAutomatic),
                    options = new MapOptions
                    {
                        webMercator = options.webMercator,
                        localMeters = options.localMeters,
                        yDown = options.yDown,
                        sharedOrigin = true,
                        originX = file.origin[0],
                        originZ = file.origin[2],
                    },
                    skippedCount = (int)file.skipped_count,
                    MayHaveLines = file.other_count > 0 || file.object_count > 1,
                };
            }
            finally
            {
                NativeMethods.mw_file_free(&file);
            }
        }
    }
}
