using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Regions with their names and properties. A map never changes: each edit makes a new one.</summary>
    [Serializable]
    public sealed unsafe partial class RegionMap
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

        [SerializeField]
        private string[] ids = Array.Empty<string>();

        [SerializeField]
        private Color32[] colors = Array.Empty<Color32>();

        [SerializeField]
        private string[] objectNames = Array.Empty<string>();

        [SerializeField]
        private Placement placement;

        [SerializeField]
        private Rect fitArea;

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

        /// <summary>
        /// A map with a copy of the given rings, and an entry of each list that is given for each region.
        /// </summary>
        public RegionMap(in RegionData regions, IReadOnlyList<string> names, IReadOnlyList<string> ids = null,
            IReadOnlyList<IReadOnlyDictionary<string, string>> properties = null)
            : this(regions)
        {
            this.names = CopyTexts(names, nameof(names));
            this.ids = CopyTexts(ids, nameof(ids));
            RequireOneEach(properties?.Count, nameof(properties));
            var entries = new List<string>();
            propertyOffsets = new int[RegionCount + 1];
            for (int region = 0; region < RegionCount; region++)
            {
                if (properties?[region] != null)
                {
                    foreach (KeyValuePair<string, string> property in properties[region])
                    {
                        entries.Add(property.Key);
                        entries.Add(property.Value ?? "");
                    }
                }

                propertyOffsets[region + 1] = entries.Count;
            }

            this.properties = entries.ToArray();
        }

        public int RegionCount => regionOffsets.Length - 1;

        /// <summary>The number of geometries that were not polygons, or were empty.</summary>
        public int SkippedCount => skippedCount;

        /// <summary>The options that read another file so that it lines up with this one.</summary>
        public MapOptions AlignedOptions
        {
            get
            {
                MapOptions aligned = options;
                aligned.isOriginInherited = placement.IsAutomatic;
                return aligned;
            }
        }

        /// <summary>The options that read rivers or roads so that they line up with this map.</summary>
        public LineOptions AlignedLineOptions => AlignedOptions.ForLines();

        /// <summary>What a mesh fitted to its size when the map was edited, or nothing. Keeping to it holds the map still.</summary>
        internal Rect FitArea => fitArea;

        /// <summary>Converts any position between the file's coordinates and the map's.</summary>
        public Placement Placement => placement.IsSet || names.Length == 0 || !options.sharedOrigin
            ? placement
            : PlacementOfSavedGeoJson();

        /// <summary>The colour of each region in an SVG or a bitmap. Other maps have none.</summary>
        public ReadOnlySpan<Color32> Colors => colors;

        /// <summary>The objects of a TopoJSON file, or the layers of a zip.</summary>
        public ReadOnlySpan<string> ObjectNames => objectNames;

        public RegionData Data => new RegionData
        {
            Points = points,
            RingOffsets = ringOffsets,
            RegionOffsets = regionOffsets,
        };

        /// <summary>
        /// The region's name, or an empty string, as for the -1 of a pick that missed. It is the file's own text, so
        /// show it with rich text off.
        /// </summary>
        public string GetName(int region) => FeatureProperties.TextAt(names, region);

        /// <summary>The region's id, or an empty string. That of a bitmap's region is its colour, as #RRGGBB.</summary>
        public string GetId(int region) => FeatureProperties.TextAt(ids, region);

        /// <summary>The first region with a name, or else with that id, or -1.</summary>
        public int Find(string name)
        {
            int region = Array.IndexOf(names, name);
            return region >= 0 ? region : FindById(name);
        }

        /// <summary>The first region with an id, or -1.</summary>
        public int FindById(string id) => string.IsNullOrEmpty(id) ? -1 : Array.IndexOf(ids, id);

        /// <summary>The first region that has a colour in its bitmap or SVG, or -1.</summary>
        public int Find(Color32 color)
        {
            for (int region = 0; region < colors.Length; region++)
            {
                Color32 own = colors[region];
                if (own.a == color.a && (own.a == 0 || (own.r == color.r && own.g == color.g && own.b == color.b)))
                {
                    return region;
                }
            }

            return -1;
        }

        /// <summary>
        /// A property, or null. A value that is not a string comes as JSON. The key "id" also finds the region's id.
        /// </summary>
        public string GetProperty(int region, string key) =>
            FeatureProperties.Find(properties, propertyOffsets, ids, region, key);

        /// <summary>Every key that any region has.</summary>
        public string[] GetPropertyKeys() => FeatureProperties.Keys(properties);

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
        internal RegionMap WithRings(Vector3[] newPoints, int[] newRingOffsets, Rect newFitArea)
        {
            var map = (RegionMap)MemberwiseClone();
            (map.points, map.ringOffsets) = (newPoints, newRingOffsets);
            map.fitArea = newFitArea;
            Array.Resize(ref map.regionOffsets, regionOffsets.Length + newRingOffsets.Length - ringOffsets.Length);
            for (int i = regionOffsets.Length; i < map.regionOffsets.Length; i++)
            {
                map.regionOffsets[i] = map.regionOffsets[i - 1] + 1;
            }

            return map;
        }

        /// <summary>Whether it has another's regions, names and placement, whatever its rings.</summary>
        internal bool IsEditOf(RegionMap other) =>
            RegionCount == other.RegionCount && names == other.names && !Placement.NeedsConversionTo(other.Placement);

        /// <summary>Whether one region has the very same rings in another map.</summary>
        internal bool HasSameRings(RegionMap other, int region)
        {
            int ring = regionOffsets[region];
            int otherRing = other.regionOffsets[region];
            bool isSame = regionOffsets[region + 1] - ring == other.regionOffsets[region + 1] - otherRing;
            while (isSame && ring < regionOffsets[region + 1])
            {
                isSame = BytesOfRing(ring++).SequenceEqual(other.BytesOfRing(otherRing++));
            }

            return isSame;
        }

        private ReadOnlySpan<byte> BytesOfRing(int ring) =>
            MemoryMarshal.AsBytes(points.AsSpan(ringOffsets[ring], ringOffsets[ring + 1] - ringOffsets[ring]));

        /// <summary>0.1.0 saved no placement, but its options say the same.</summary>
        private Placement PlacementOfSavedGeoJson()
        {
            var native = new MwPlacement
            {
                axes = MwAxes.RightHandedZUp,
                projection = options.webMercator ? MwProjection.WebMercator : MwProjection.None,
                scale = 1,
            };
            native.origin[0] = options.originX;
            native.origin[2] = options.originZ;
            return new Placement(native);
        }

        private string[] CopyTexts(IReadOnlyList<string> texts, string parameter)
        {
            RequireOneEach(texts?.Count, parameter);
            var copy = new string[RegionCount];
            for (int region = 0; region < copy.Length; region++)
            {
                copy[region] = texts?[region] ?? "";
            }

            return copy;
        }

        private void RequireOneEach(int? count, string parameter)
        {
            if (count != null && count != RegionCount)
            {
                throw new ArgumentException($"{parameter} has {count} entries, and needs one for each of the {RegionCount} regions", parameter);
            }
        }
    }
}
