#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to networks.</summary>
    public static class NetworkShaping
    {
        // Beds that lie close together move each other, and the ramps that depend on them. They settle in a few rounds.
        private const int MostRounds = 16;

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
            var shaped = new HashSet<TerrainData>();
            void NoteChange(TerrainData data)
            {
                if (shaped.Add(data))
                {
                    beforeChange?.Invoke(data);
                }
            }

            shoulder *= Corridor.WidthScale(network.transform);
            for (int round = 0; round < MostRounds; round++)
            {
                if (TerrainShaping.Shape(TerrainShaping.FindTerrains(network.Ground), FindBeds(network), shoulder, NoteChange) == 0)
                {
                    break;
                }
            }

            return shaped.Count;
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
