#if MESHWRIGHT_TERRAIN
using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to networks.</summary>
    public static class NetworkShaping
    {
        /// <summary>Gives every path a level bed, as for a single one. Those that meet do so at one height.</summary>
        /// <param name="network">The roads.</param>
        /// <param name="shoulder">The width, in the network's units, over which a bed blends into the land.</param>
        /// <param name="beforeChange">Is called with the data of each Terrain that is about to change, as Undo needs.</param>
        /// <returns>The number of Terrains that were shaped.</returns>
        public static int ShapeTerrain(this PathNetwork network, float shoulder, Action<TerrainData> beforeChange = null)
        {
            network.Refresh();
            var roads = new Corridor();
            PathData paths = network.OnGround;
            roads.Add(paths, network.PathStyle, network.transform);
            shoulder *= Corridor.WidthScale(network.transform);
            return TerrainShaping.Shape(TerrainShaping.FindTerrains(network.Ground), roads, shoulder, beforeChange);
        }
    }
}
#endif
