#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to roads.</summary>
    public static unsafe class TerrainShaping
    {
        /// <summary>
        /// Gives a path a level bed in the Terrains of its ground, on a course that keeps to its style's gradient. A path
        /// with no ground keeps its own heights, and shapes every active Terrain that it crosses.
        /// </summary>
        /// <param name="path">The road.</param>
        /// <param name="shoulder">The width, in the path's units, over which the bed blends into the land on each side.</param>
        /// <param name="beforeChange">Is called with the data of each Terrain that is about to change, as Undo needs.</param>
        /// <returns>The number of Terrains that were shaped.</returns>
        public static int ShapeTerrain(this PathMesh path, float shoulder, Action<TerrainData> beforeChange = null) =>
            ShapeTerrain(new[] { path }, shoulder * Corridor.WidthScale(path.transform), beforeChange);

        /// <summary>The same for several roads at once. Those that have a ground meet at one height where they cross.</summary>
        /// <param name="paths">The roads.</param>
        /// <param name="shoulder">In world units.</param>
        /// <param name="beforeChange">Is called with the data of each Terrain that is about to change, as Undo needs.</param>
        /// <returns>The number of Terrains that were shaped.</returns>
        public static int ShapeTerrain(IEnumerable<PathMesh> paths, float shoulder, Action<TerrainData> beforeChange = null)
        {
            var roads = new Corridor();
            var terrains = new List<Terrain>();
            foreach (PathMesh path in paths)
            {
                path.Refresh();
                roads.Add(path.OnGround, path.Style, path.transform);
                terrains.AddRange(FindTerrains(path.Ground));
            }

            return Shape(terrains.Distinct(), roads, shoulder, beforeChange);
        }

        /// <summary>Shapes some Terrains to roads that have been graded.</summary>
        internal static int Shape(IEnumerable<Terrain> terrains, Corridor roads, float shoulder, Action<TerrainData> beforeChange)
        {
            Context context = Context.ForThread;
            Rect area = GroundGrid.Grow(roads.Area, shoulder);

            // Every tile is computed before any is changed, so a refusal changes none.
            var shaped = new List<(TerrainTile Tile, GroundGrid Nodes, float[,] Heights)>();
            foreach (Terrain terrain in terrains)
            {
                var tile = new TerrainTile(terrain);

                // The bed is a cell's diagonal wider than the road.
                GroundGrid nodes = tile.NodesOver(GroundGrid.Grow(area, tile.Nodes.Cell.magnitude));
                if (!nodes.HasCells)
                {
                    continue;
                }

                float[,] heights = tile.GetHeights(nodes);
                fixed (float* data = heights)
                fixed (MwRoadLeg* legs = roads.Legs)
                {
                    var after = new Span<float>(data, heights.Length);
                    float[] before = after.ToArray();
                    MwGround target = nodes.Describe(after, tile.BaseHeight, tile.HeightScale).ToNative(data);
                    context.Check(NativeMethods.mw_ground_shape(context.Pointer, &target, legs, (uint)roads.Legs.Length, shoulder, data));
                    if (!after.SequenceEqual(before))
                    {
                        shaped.Add((tile, nodes, heights));
                    }
                }
            }

            foreach ((TerrainTile tile, GroundGrid nodes, float[,] heights) in shaped)
            {
                beforeChange?.Invoke(tile.Data);
                tile.Data.SetHeights(nodes.FirstColumn, nodes.FirstRow, heights);
            }

            return shaped.Count;
        }

        internal static List<Terrain> FindTerrains(Ground ground)
        {
            List<Terrain> terrains = ground.IsEmpty
                ? new List<Terrain>(Terrain.activeTerrains)
                : ground.Objects.ConvertAll(source => source != null && source.TryGetComponent(out Terrain found) ? found : null);
            terrains.RemoveAll(terrain => terrain == null || terrain.terrainData == null);
            return terrains;
        }
    }
}
#endif
