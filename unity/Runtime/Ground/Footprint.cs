#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The blocks of the active Terrains that one shape lies on.</summary>
    internal sealed class Footprint
    {
        // The edge of a patch is bent to meet a coarser neighbour, so the block beside a shape counts if it is this near.
        private const int MarginCells = 2;

        private static readonly List<Rect> Boxes = new List<Rect>();
        private static readonly Dictionary<TerrainChunk, int> Starts = new Dictionary<TerrainChunk, int>();

        private readonly ChangeWatch watch = new ChangeWatch();

        // Each chunk, and where the flags of its blocks start.
        private readonly List<(TerrainChunk Chunk, int Start)> pieces = new List<(TerrainChunk, int)>();
        private bool[] isCovered = Array.Empty<bool>();
        private int flagCount;
        private Corridor followed;

        /// <summary>How far the shape is sure to be above the true heights, in world units.</summary>
        public float Clearance { get; set; }

        /// <summary>Covers the blocks under a box in the world.</summary>
        public void Cover(Rect area)
        {
            watch.Shape(area);
            if (IsOutdated(null))
            {
                Boxes.Add(area);
                MarkBoxes(area);
            }
        }

        /// <summary>Covers the blocks within a margin of a corridor, which lies within an area of an upright object's plane.</summary>
        public void Cover(Rect area, Corridor corridor, float margin, Transform space)
        {
            var placement = new PlanPlacement(space);
            watch.Shape(placement);
            watch.Shape(area);
            watch.Shape(corridor.Version);
            watch.Shape(corridor.Legs.Length);
            watch.Shape(margin);
            if (!IsOutdated(corridor))
            {
                return;
            }

            corridor.ListBoxes(LeastBlockSide() / Corridor.WidthScale(space), Boxes);
            for (int i = 0; i < Boxes.Count; i++)
            {
                Boxes[i] = placement.ToWorld(GroundGrid.Grow(Boxes[i], margin));
            }

            MarkBoxes(placement.ToWorld(area));
        }

        /// <summary>Measures its chunks that are new or edited, while there are cells left to spend on that.</summary>
        public void Measure(ref int cellsLeft)
        {
            foreach ((TerrainChunk chunk, _) in pieces)
            {
                if (!chunk.IsMeasured && cellsLeft > 0)
                {
                    chunk.Measure();
                    cellsLeft -= chunk.Relief.ChunkCells * chunk.Relief.ChunkCells;
                }
            }
        }

        /// <summary>The most pixels by which a camera may see land drawn above the shape, or else the worst so far.</summary>
        public float FindRise(in CameraView view, int cullingMask, float worst)
        {
            foreach ((TerrainChunk chunk, int start) in pieces)
            {
                if ((cullingMask & (1 << chunk.Relief.Layer)) != 0)
                {
                    // Land that waits to be measured may do its worst.
                    worst = chunk.IsMeasured
                        ? chunk.FindRise(view, isCovered.AsSpan(start, chunk.Blocks * chunk.Blocks), Clearance, worst)
                        : Math.Max(worst, chunk.Relief.PixelError);
                }
            }

            return worst;
        }

        private static float LeastBlockSide()
        {
            float least = float.PositiveInfinity;
            foreach (TerrainRelief relief in TerrainRelief.Active)
            {
                least = Math.Min(least, Math.Min(relief.Tile.Nodes.Cell.x, relief.Tile.Nodes.Cell.y));
            }

            return least * TerrainChunk.Block;
        }

        private bool IsOutdated(Corridor corridor)
        {
            watch.Shape(TerrainRelief.LayoutVersion);
            return Setter.Change(ref followed, corridor) | (watch.Finish() != MeshChange.None);
        }

        // Covers the blocks under the listed boxes and no others, and empties the list. The area holds all the boxes.
        private void MarkBoxes(Rect area)
        {
            pieces.Clear();
            flagCount = 0;
            foreach (TerrainRelief relief in TerrainRelief.Active)
            {
                GroundGrid all = relief.Tile.Nodes;
                bool isNear = all.Covering(area).Grown(MarginCells).Within(all).HasCells;
                for (int i = 0; i < Boxes.Count && isNear; i++)
                {
                    Mark(relief, all.Covering(Boxes[i]).Grown(MarginCells).Within(all));
                }
            }

            Boxes.Clear();
            Starts.Clear();
        }

        private void Mark(TerrainRelief relief, in GroundGrid cells)
        {
            const int Block = TerrainChunk.Block;
            int blocks = relief.ChunkCells / Block;
            for (int row = cells.FirstRow / Block; cells.HasCells && row * Block < cells.LastRow; row++)
            {
                for (int column = cells.FirstColumn / Block; column * Block < cells.LastColumn; column++)
                {
                    int start = StartOf(relief.ChunkAt(column * Block, row * Block));
                    isCovered[start + (row % blocks * blocks) + (column % blocks)] = true;
                }
            }
        }

        // A chunk that is new to it is given flags, which are all false.
        private int StartOf(TerrainChunk chunk)
        {
            if (!Starts.TryGetValue(chunk, out int start))
            {
                start = flagCount;
                flagCount += chunk.Blocks * chunk.Blocks;
                Capacity.Reserve(ref isCovered, flagCount);
                isCovered.AsSpan(start, flagCount - start).Clear();
                Starts.Add(chunk, start);
                pieces.Add((chunk, start));
            }

            return start;
        }
    }
}
#endif
