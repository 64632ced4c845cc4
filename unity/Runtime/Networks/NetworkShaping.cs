#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to networks.</summary>
    public static class NetworkShaping
    {
        // A junction's platform is a square that reaches two kerb radii beyond its roads' edges. Its bed is the circle round that.
        private const float PlatformKerbs = 2;
        private const float HalfDiagonal = 1.42f;

        // Junctions that are close leave the middle of the road between them free to climb.
        private const float MostOfALink = 0.3f;

        /// <summary>Gives every path a level bed, as for a single one. Those that meet do so at one height.</summary>
        /// <param name="network">The roads.</param>
        /// <param name="shoulder">The width, in the network's units, over which a bed blends into the land.</param>
        /// <param name="beforeChange">Is called with the data of each Terrain that is about to change, as Undo needs.</param>
        /// <returns>The number of Terrains that were shaped.</returns>
        public static int ShapeTerrain(this PathNetwork network, float shoulder, Action<TerrainData> beforeChange = null)
        {
            network.Refresh();
            PathData paths = CenterLines(network);
            paths.Ground = network.OnGround.Ground;
            PathStyle style = network.PathStyle;
            style.smoothing = 0;
            var local = new Corridor();
            local.Add(paths, style);
            if (network.Style.kind == NetworkKind.Roads && !paths.Ground.Heights.IsEmpty)
            {
                AddPlatforms(network, local);
            }

            var roads = new Corridor();
            roads.AddInWorld(local, network.transform);
            shoulder *= Corridor.WidthScale(network.transform);
            return TerrainShaping.Shape(TerrainShaping.FindTerrains(network.Ground), roads, shoulder, beforeChange);
        }

        // A level bed under each junction, at the height that its roads agree on, so that it is cut in as they are.
        private static void AddPlatforms(PathNetwork network, Corridor beds)
        {
            NetworkStyle style = network.Style;
            ReadOnlySpan<NetworkNode> nodes = network.Graph.Nodes;
            var halfWidths = new float[nodes.Length];
            var shortestLinks = new float[nodes.Length];
            Array.Fill(shortestLinks, float.MaxValue);
            foreach (NetworkLink link in network.Graph.Links)
            {
                if (!network.LiesOnGround(link.Path))
                {
                    continue;
                }

                foreach (int node in new[] { link.From, link.To })
                {
                    halfWidths[node] = Math.Max(halfWidths[node], network.GreatestSize(link.Path).x * style.width / 2);

                    // A dead end leaves all of its link.
                    if (nodes[link.From + link.To - node].ArmCount > 1)
                    {
                        shortestLinks[node] = Math.Min(shortestLinks[node], link.Length);
                    }
                }
            }

            for (int node = 0; node < nodes.Length; node++)
            {
                if (nodes[node].ArmCount > 2 && halfWidths[node] > 0)
                {
                    float radius = HalfDiagonal * (halfWidths[node] + (PlatformKerbs * style.kerbRadius));
                    radius = Math.Max(Math.Min(radius, MostOfALink * shortestLinks[node]), halfWidths[node]);
                    beds.Add(nodes[node].Position, nodes[node].Position, radius, style.maxGradient);
                }
            }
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
                if (!network.LiesOnGround(links[link].Path))
                {
                    continue;
                }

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
