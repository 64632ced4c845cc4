using System;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>What one path of a network has of its own. Start from <see cref="Default"/>, which draws all of it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct NetworkPathOptions
    {
        /// <summary>The greater of this and the style's applies.</summary>
        public float smoothing;

        /// <summary>The distance along the path at which it starts to be drawn. On a ground it is measured in plan.</summary>
        public float start;

        /// <summary>The distance at which it ends, at most 1e12. On a loop it may be less than the start.</summary>
        public float end;

        /// <summary>Moves the profile to the right and upwards. It grows with the size at each point.</summary>
        public Vector2 offset;

        /// <summary>The outside of its hard corners.</summary>
        public Join join;

        /// <summary>From -5 to 5. A road passes over those of lower layers, and meets them only at an end.</summary>
        public int layer;

        public static NetworkPathOptions Default => new NetworkPathOptions { end = NativeMethods.MW_MAX_MAGNITUDE };

        internal static int ClampLayer(float layer) =>
            (int)Math.Max(Math.Min(layer, NativeMethods.MW_MAX_NETWORK_LAYER), -(float)NativeMethods.MW_MAX_NETWORK_LAYER);
    }
}
