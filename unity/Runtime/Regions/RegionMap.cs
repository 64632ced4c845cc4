using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>How to read GeoJSON.</summary>
    [Serializable]
    public struct MapOptions
    {
        [Tooltip("Project degrees to Web Mercator metres.")]
        public bool webMercator;

        [Tooltip("Use the origin below, so that several files line up. Otherwise it is the middle of the file's own bounds.")]
        public bool sharedOrigin;
        public double originX;
        public double originZ;
    }

    /// <summary>Regions with their names and properties. A map never changes: each edit makes a new one.</summary>
    [Serializable]
    public sealed unsafe class RegionMap
    {
        [SerializeField]
        private Vector3[] points = Array.Empty<Vector3>();

        [SerializeField]
        private int[] ringOffsets = { 0 };

        [SerializeField]
        private int[] regionOffsets = { 0 };

        [SerializeField]
        private string[] names = Array.Empty<string>();

        // Keys and values in turn, and where those of each named region start.
        [SerializeField]
        private string[] properties = Array.Empty<string>();

        [SerializeField]
        private int[] propertyOffsets = { 0 };

        [SerializeField]
        private MapOptions options;

        [SerializeField]
        private int skippedCount;

        /// <summary>An empty map.</summary>
        public RegionMap()
        {
        }

        /// <summary>A map with a copy of the given rings.</summary>
        public RegionMap(in RegionData regions)
        {
            points = regions.Points.ToArray();
            ringOffsets = regions.RingOffsets.IsEmpty ? new[] { 0, points.Length } : regions.RingOffsets.ToArray();
            regionOffsets = regions.RegionOffsets.IsEmpty
                ? new int[ringOffsets.Length]
                : regions.RegionOffsets.ToArray();
            for (int i = 0; i < regionOffsets.Length && regions.RegionOffsets.IsEmpty; i++)
            {
                regionOffsets[i] = i;
            }
        }

        public int RegionCount => regionOffsets.Length - 1;

        /// <summary>The number of GeoJSON geometries that were not polygons.</summary>
        public int SkippedCount => skippedCount;

        /// <summary>The options that read another file so that it lines up with this one.</summary>
        public MapOptions AlignedOptions => options;

        public RegionData Data => new RegionData
        {
            Points = points,
            RingOffsets = ringOffsets,
            RegionOffsets = regionOffsets,
        };

        /// <summary>Reads region text or GeoJSON, on any thread.</summary>
        public static RegionMap Read(ReadOnlySpan<byte> bytes, MapOptions options = default)
        {
            var native = new MwMapOptions
            {
                has_origin = options.sharedOrigin.ToNative(),
                projection = options.webMercator ? MwProjection.WebMercator : MwProjection.None,
            };
            native.origin[0] = options.originX;
            native.origin[1] = options.originZ;
            Context context = Context.ForThread;
            MwFile file = default;
            try
            {
                fixed (byte* data = bytes)
                {
                    context.Check(NativeMethods.mw_file_read_regions(
                        context.Pointer, data, (nuint)bytes.Length, &native, &file));
                }

                return new RegionMap
                {
                    points = Conversions.Copy<Vector3>(file.points, file.point_count),
                    ringOffsets = Conversions.Copy<int>(file.offsets, file.line_count + 1),
                    regionOffsets = Conversions.Copy<int>(file.region_offsets, file.region_count + 1),
                    names = Conversions.Decode(file.names, file.name_count),
                    properties = Conversions.Decode(file.properties, file.property_offsets[file.name_count]),
                    propertyOffsets = Conversions.Copy<int>(file.property_offsets, file.name_count + 1),
                    options = new MapOptions
                    {
                        webMercator = options.webMercator,
                        sharedOrigin = true,
                        originX = file.origin[0],
                        originZ = file.origin[2],
                    },
                    skippedCount = (int)file.skipped_count,
                };
            }
            finally
            {
                NativeMethods.mw_file_free(&file);
            }
        }

        /// <summary>
        /// The region's name, or an empty string, as for the -1 of a pick that missed. It is the file's own text, so
        /// show it with rich text off.
        /// </summary>
        public string GetName(int region) => (uint)region < names.Length ? names[region] : "";

        /// <summary>The first region with a name, or -1.</summary>
        public int Find(string name) => Array.IndexOf(names, name);

        /// <summary>A GeoJSON property, or null. A value that is not a string comes as JSON.</summary>
        public string GetProperty(int region, string key)
        {
            if ((uint)region >= names.Length)
            {
                return null;
            }

            for (int i = propertyOffsets[region]; i < properties.Length && i < propertyOffsets[region + 1]; i += 2)
            {
                if (properties[i] == key)
                {
                    return properties[i + 1];
                }
            }

            return null;
        }

        /// <summary>
        /// Region text that reads back as exactly these points. It cannot hold a region of several rings.
        /// </summary>
        public string ToRegionText()
        {
            for (int region = 0; region < RegionCount; region++)
            {
                if (regionOffsets[region + 1] - regionOffsets[region] != 1)
                {
                    throw new MeshwrightException(MeshwrightError.InvalidArgument,
                        $"region {region} has holes or islands, which region text cannot hold");
                }
            }

            using var context = new Context();
            fixed (void* pointData = points, offsetData = ringOffsets)
            {
                MwText text;
                context.Check(NativeMethods.mw_region_text_write(context.Pointer, (float*)pointData,
                    (uint)points.Length, (uint*)offsetData, (uint)ringOffsets.Length - 1, &text));
                return Conversions.Decode(&text, 1)[0];
            }
        }

        /// <summary>The same regions with other points. Rings past the old ones become regions of their own.</summary>
        internal RegionMap WithRings(Vector3[] newPoints, int[] newRingOffsets)
        {
            var map = (RegionMap)MemberwiseClone();
            (map.points, map.ringOffsets) = (newPoints, newRingOffsets);
            Array.Resize(ref map.regionOffsets, regionOffsets.Length + newRingOffsets.Length - ringOffsets.Length);
            for (int i = regionOffsets.Length; i < map.regionOffsets.Length; i++)
            {
                map.regionOffsets[i] = map.regionOffsets[i - 1] + 1;
            }

            return map;
        }
    }
}
