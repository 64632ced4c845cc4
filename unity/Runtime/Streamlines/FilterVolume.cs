using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>What a volume asks of a line.</summary>
    public enum FilterRule
    {
        /// <summary>To pass through it.</summary>
        Include = 0,

        /// <summary>To keep out of it.</summary>
        Exclude = 1,

        /// <summary>To pass through at least one of the volumes that have this rule.</summary>
        IncludeAny = 2,
    }

    /// <summary>A volume that selects streamlines, in their own units. It is laid out as the plugin's is.</summary>
    [Serializable]
    public struct FilterVolume
    {
        public LineFilter shape;
        public FilterRule rule;
        public Vector3 center;

        [Tooltip("The full size. A sphere's diameter is the x.")]
        public Vector3 size;

        public static FilterVolume Sphere(Vector3 center, float diameter, FilterRule rule = FilterRule.Include) =>
            new FilterVolume { shape = LineFilter.Sphere, rule = rule, center = center, size = Vector3.one * diameter };

        public static FilterVolume Box(Vector3 center, Vector3 size, FilterRule rule = FilterRule.Include) =>
            new FilterVolume { shape = LineFilter.Box, rule = rule, center = center, size = size };
    }
}
