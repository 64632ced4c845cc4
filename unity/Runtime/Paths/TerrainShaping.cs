#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Cuts and fills Terrains to roads.</summary>
    public static unsafe class TerrainShaping
    {
        // A Terrain rounds each height to one of 32,767 levels from 0 to 1. This is a little over half of a step.
        private const float LeastChange = 1.6e-5f;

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
                var road = new Corridor();
                road.Add(path.OnGround, path.Style);
                roads.AddInWorld(road, path.transform);
                terrains.AddRange(FindTerrains(path.Ground));
            }

            return Shape(terrains.Distinct(), roads, shoulder, beforeChange);
        }

        /// <summary>Shapes some Terrains to roads that have been graded.</summary>
        internal static int Shape(IEnumerable<Terrain> terrains, Corridor roads, float shoulder, Action<TerrainData> beforeChange)
        {
            // Every tile is computed before any is changed, so a refusal changes none.
            var window = new GroundWindow();
            var shaped = terrains.Select(terrain => new TerrainTile(terrain))
                .Select(tile => (Tile: tile, Parts: FindChanges(tile, roads, shoulder, window)))
                .Where(change => change.Parts.Count > 0).ToList();
            foreach ((TerrainTile tile, List<(GroundGrid Nodes, float[,] Heights)> parts) in shaped)
            {
                beforeChange?.Invoke(tile.Data);
                GroundGrid all = parts[0].Nodes;
                foreach ((GroundGrid nodes, float[,] heights) in parts)
                {
                    tile.Data.SetHeightsDelayLOD(nodes.FirstColumn, nodes.FirstRow, heights);
                    all.FirstColumn = Math.Min(all.FirstColumn, nodes.FirstColumn);
                    all.LastColumn = Math.Max(all.LastColumn, nodes.LastColumn);
                    all.LastRow = nodes.LastRow;
                }

                // Unity does not promise a callback for this.
                tile.Data.SyncHeightmap();
                TerrainSource.NoteEdit(tile.Terrain, new RectInt(all.FirstColumn, all.FirstRow, all.Columns, all.Rows));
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

        // The parts of a tile that the roads change, from its first row to its last. Only the blocks along them are read.
        private static List<(GroundGrid Nodes, float[,] Heights)> FindChanges(
            TerrainTile tile, Corridor roads, float shoulder, GroundWindow window)
        {
            var changes = new List<(GroundGrid, float[,])>();

            // The bed is a cell's diagonal wider than the road. As much again allows for rounding.
            float margin = Math.Max(shoulder, 0) + (2 * tile.Nodes.Cell.magnitude);
            GroundGrid nodes = tile.NodesOver(GroundGrid.Grow(roads.Area, margin));
            if (!nodes.HasCells || roads.Legs.IsEmpty)
            {
                return changes;
            }

            var parts = new List<GroundGrid>();
            window.MoveTo(nodes);
            roads.WantFrom(window, margin);
            window.TakeUnread(parts);
            List<float[,]> read = parts.ConvertAll(part => tile.GetHeights(part));
            for (int i = 0; i < parts.Count; i++)
            {
                for (int row = 0; row < parts[i].Rows; row++)
                {
                    RowOf(read[i], row).CopyTo(window.Row(parts[i], row));
                }
            }

            ShapeInPlace(window, tile, roads, shoulder);
            for (int i = 0; i < parts.Count; i++)
            {
                bool hasChanged = false;
                for (int row = 0; row < parts[i].Rows; row++)
                {
                    Span<float> after = window.Row(parts[i], row);
                    hasChanged = hasChanged || Differ(RowOf(read[i], row), after);
                    after.CopyTo(RowOf(read[i], row));
                }

                if (hasChanged)
                {
                    changes.Add((parts[i], read[i]));
                }
            }

            return changes;
        }

        private static bool Differ(ReadOnlySpan<float> before, ReadOnlySpan<float> after)
        {
            for (int i = 0; i < before.Length; i++)
            {
                if (Math.Abs(Mathf.Clamp01(after[i]) - before[i]) > LeastChange)
                {
                    return true;
                }
            }

            return false;
        }

        private static Span<float> RowOf(float[,] heights, int row) => MemoryMarshal.CreateSpan(ref heights[row, 0], heights.GetLength(1));

        private static void ShapeInPlace(GroundWindow window, in TerrainTile tile, Corridor roads, float shoulder)
        {
            Context context = Context.ForThread;
            GroundData ground = window.Data;
            ground.Origin.y = tile.BaseHeight;
            ground.Size.y = tile.HeightScale;
            fixed (float* heights = window.Store.Heights)
            fixed (MwRoadLeg* legs = roads.Legs.ToArray())
            {
                // A bed that the Terrain cannot reach would drag its shoulders further each time.
                for (MwRoadLeg* leg = legs; leg < legs + roads.Legs.Length; leg++)
                {
                    leg->start[1] = Math.Clamp(leg->start[1], tile.BaseHeight, tile.BaseHeight + tile.HeightScale);
                    leg->end[1] = Math.Clamp(leg->end[1], tile.BaseHeight, tile.BaseHeight + tile.HeightScale);
                }

                MwGround target = ground.ToNative(heights);
                context.Check(NativeMethods.mw_ground_shape(context.Pointer, &target, legs, (uint)roads.Legs.Length, shoulder, heights));
            }
        }
    }
}
#endif
