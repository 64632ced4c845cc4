#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to a road.</summary>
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
        public static int ShapeTerrain(this PathMesh path, float shoulder, Action<TerrainData> beforeChange = null)
        {
            path.Refresh();
            PathData paths = path.OnGround;
            Rect area = GroundGrid.ToWorld(GroundGrid.Grow(PathArea.Of(paths, path.Style), shoulder), path.transform);

            // Every tile is computed before any is changed, so a refusal changes none.
            var shaped = new List<(TerrainTile Tile, GroundGrid Nodes, float[,] Heights)>();
            foreach (Terrain terrain in FindTerrains(path.Ground))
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
                {
                    var after = new Span<float>(data, heights.Length);
                    float[] before = after.ToArray();
                    GroundData target = nodes.Describe(before, tile.BaseHeight, tile.HeightScale).InSpaceOf(path.transform);
                    Paths.ShapeGround(paths, path.Style, target, shoulder, after);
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

        private static List<Terrain> FindTerrains(Ground ground)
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
