#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to networks.</summary>
    public static class NetworkShaping
    {
        // A road eases over the sharp foot of a ramp that has just been filled, and the second fill follows that.
        private const int Fills = 2;

        /// <summary>Gives every path a level bed, as for a single one. Those that meet do so at one height.</summary>
        /// <param name="network">The roads.</param>
        /// <param name="shoulder">The width, in the network's units, over which a bed blends into the land.</param>
        /// <param name="beforeChange">Is called with the data of each Terrain that is about to change, as Undo needs.</param>
        /// <returns>The number of Terrains that were shaped.</returns>
        public static int ShapeTerrain(this PathNetwork network, float shoulder, Action<TerrainData> beforeChange = null)
        {
            var shaped = new HashSet<TerrainData>();
            void Announce(TerrainData data)
            {
                if (shaped.Add(data))
                {
                    beforeChange?.Invoke(data);
                }
            }

            Shape(network, shoulder, isGraded: true, Announce);

            // A junction's platform clears the land beside the beds too, so it and its ramps need filling under.
            bool hasPlatforms = network.Style.groundFit == GroundFit.Road && !network.Ground.IsEmpty;
            for (int fill = 0; hasPlatforms && fill < Fills; fill++)
            {
                Shape(network, shoulder, isGraded: false, Announce);
            }

            return shaped.Count;
        }

        // Roads that are not graded over their ground keep the heights at which they are drawn.
        private static void Shape(PathNetwork network, float shoulder, bool isGraded, Action<TerrainData> beforeChange)
        {
            network.Refresh();
            PathData paths = CenterLines(network);
            paths.Ground = isGraded ? network.OnGround.Ground : default;
            PathStyle style = network.PathStyle;
            style.smoothing = 0;
            var roads = new Corridor();
            roads.Add(paths, style, network.transform);
            shoulder *= Corridor.WidthScale(network.transform);
            TerrainShaping.Shape(TerrainShaping.FindTerrains(network.Ground), roads, shoulder, beforeChange);
        }

        // The paths as they are drawn: snapped, and each with its own smoothing.
        private static PathData CenterLines(PathNetwork network)
        {
            var points = new List<Vector3>();
            var sizes = new List<Vector2>();
            var offsets = new List<int>();
            ReadOnlySpan<NetworkLink> links = network.Graph.Links;
            Vector2 size = default;
            for (int link = 0; link < links.Length; link++)
            {
                bool startsPath = link == 0 || links[link - 1].Path != links[link].Path;
                if (startsPath)
                {
                    offsets.Add(points.Count);
                    size = network.GreatestSize(links[link].Path);
                }

                foreach (Vector3 point in network.Graph.GetPoints(link).Slice(startsPath ? 0 : 1))
                {
                    points.Add(point);
                    sizes.Add(size);
                }
            }

            offsets.Add(points.Count);
            return new PathData { Points = points.ToArray(), Offsets = offsets.ToArray(), Sizes = sizes.ToArray() };
        }
    }
}
#endif
