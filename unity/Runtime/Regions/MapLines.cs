using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Rivers, roads or other lines, drawn in register over a map's fills and under its borders.</summary>
    [Serializable]
    public sealed class MapLines
    {
        private static readonly BorderStyle River = new BorderStyle(1.5f, new Color32(0x2a, 0x64, 0xb8, 0xff));

        [Tooltip("Imported lines. They line up with the map whatever the import settings of either.")]
        public LineAsset asset;
        public BorderStyle style = River;

        [NonSerialized]
        private object drawn;

        // The points in the map's space, if the lines' own are not, and the lines and the map for which they were found.
        [NonSerialized]
        private Vector3[] registered;

        [NonSerialized]
        private LineSet registeredLines;

        [NonSerialized]
        private RegionMap registeredMap;

        /// <summary>Lines from code, which are drawn in place of the asset's. They are not saved.</summary>
        [field: NonSerialized]
        public LineSet Lines { get; set; }

        internal LineSet Current => Lines ?? (asset != null ? asset.Lines : null);

        /// <summary>The current lines, taken back to their file's coordinates and then placed as the map was.</summary>
        internal LineData InRegisterWith(RegionMap map)
        {
            LineSet set = Current;
            LineData data = set.GetData();
            if (set != registeredLines || map != registeredMap)
            {
                // A GPS track keeps its shape over a map in degrees, unless the map has such heights itself.
                Placement target = map.Placement;
                if (target.IsInDegrees && FileSite.Of(data.Points, set.Placement).IsTall)
                {
                    target = target.WithHeightsInDegrees(
                        target.HasHeightsInDegrees || !FileSite.Of(map.Data.Points, target).IsTall);
                }

                registered = set.Placement.NeedsConversionTo(target) ? set.Placement.Convert(data.Points, target) : null;
                registeredLines = set;
                registeredMap = map;
            }

            data.Points = registered ?? data.Points;
            return data;
        }

        /// <summary>Whether the lines are others than at the last call.</summary>
        internal bool Poll() => Setter.Change(ref drawn, Lines ?? (asset != null ? asset.Revision : null));

        /// <summary>The inspector's "+" makes an element of zeros, which would draw nothing.</summary>
        internal void FillBlank()
        {
            if (style.width == 0 && style.color.a == 0)
            {
                style = River;
            }
        }
    }
}
