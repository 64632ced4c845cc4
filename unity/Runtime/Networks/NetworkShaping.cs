#if MESHWRIGHT_TERRAIN
using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to networks.</summary>
    public static class NetworkShaping
    {
        /// <summary>
        /// Gives every path a level bed, as for a single one. Those that meet do so at one height. Ramps get banks or
        /// cuttings, and the land under a bridge or over a tunnel is left alone.
        /// </summary>
        /// <param name="network">The roads.</param>
        /// <param name="shoulder">The width, in the network's units, over which a bed blends into the land.</param>
        /// <param name="beforeChange">Is called with the data of each Terrain that is about to change, as Undo needs.</param>
        /// <returns>The number of Terrains that were shaped.</returns>
        public static int ShapeTerrain(this PathNetwork network, float shoulder, Action<TerrainData> beforeChange = null)
        {
            shoulder *= Corridor.WidthScale(network.transform);
            return TerrainShaping.ShapeUntilSettled(new[] { network.Ground }, () => FindBeds(network), shoulder, beforeChange);
        }

        // The beds that the network asks of its ground as that is now, in world space.
        private static Corridor FindBeds(PathNetwork network)
        {
            network.Refresh();
            var local = new Corridor();
            foreach (MwRoadLeg leg in network.Graph.Grade(network.OnGround.Ground))
            {
                local.Add(leg);
            }

            var beds = new Corridor();
            beds.AddInWorld(local, network.transform);
            return beds;
        }
    }
}
#endif
