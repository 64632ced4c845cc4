#if MESHWRIGHT_TERRAIN
using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// A square of a Terrain, and how far each level of detail strays from the true heights in each of its blocks. Level L
    /// has cells of 2^L. Heights are kept as the Terrain keeps them, from 0 to 1, so moving it outdates nothing.
    /// </summary>
    internal sealed class TerrainChunk
    {
        /// <summary>The cells along a block's side, as the plugin measures them.</summary>
        public const int Block = 16;

        // Pixel Error is documented as an approximation. So a level is ruled out gradually, and wholly only where it would
        // stray by this many times as much. That also keeps a shape from jumping.
        private const float RuledOutAt = 1.5f;

        // Nobody sees a move of so few pixels. Once shapes must move at all, a chunk that cannot ask for more than this is
        // granted its bound, which spares looking at every block of a wide, gentle land.
        private const float UnseenPixels = 0.25f;

        private readonly TerrainRelief relief;
        private readonly int firstColumn;
        private readonly int firstRow;

        // Each block has its least and greatest height, and then each level's rise and error.
        private Vector2[] figures;
        private Vector2 range;
        private float greatestRise;

        public TerrainChunk(TerrainRelief relief, int firstColumn, int firstRow)
        {
            this.relief = relief;
            this.firstColumn = firstColumn;
            this.firstRow = firstRow;
        }

        public TerrainRelief Relief => relief;

        public bool IsMeasured { get; set; }

        /// <summary>The blocks along its side.</summary>
        public int Blocks => relief.ChunkCells / Block;

        public unsafe void Measure()
        {
            int side = relief.ChunkCells + 1;
            int stride = relief.Levels + 1;
            figures ??= new Vector2[Blocks * Blocks * stride];
            Context context = Context.ForThread;
            fixed (float* heights = relief.Tile.Data.GetHeights(firstColumn, firstRow, side, side))
            fixed (Vector2* pairs = figures)
            {
                context.Check(NativeMethods.mw_ground_measure_levels(context.Pointer, heights, (uint)side, (uint)relief.Levels, (float*)pairs));
            }

            range = figures[0];
            greatestRise = 0;
            for (int at = 0; at < figures.Length; at++)
            {
                if (at % stride == 0)
                {
                    range = new Vector2(Math.Min(range.x, figures[at].x), Math.Max(range.y, figures[at].y));
                }
                else
                {
                    greatestRise = Math.Max(greatestRise, figures[at].x);
                }
            }

            IsMeasured = true;
        }

        /// <summary>The most pixels by which a camera may see the land drawn above a shape, up to the Pixel Error.</summary>
        /// <param name="view">The camera.</param>
        /// <param name="isCovered">Whether the shape lies on each block.</param>
        /// <param name="clearance">How far the shape is above the true heights, in world units.</param>
        /// <param name="worst">What is needed elsewhere. It returns no less, and skips whatever cannot need more.</param>
        public float FindRise(in CameraView view, ReadOnlySpan<bool> isCovered, float clearance, float worst)
        {
            float excess = (greatestRise * relief.Tile.HeightScale) - clearance;
            if (excess <= 0 || worst >= relief.PixelError)
            {
                return worst;
            }

            Bounds whole = BoxOf(0, 0, Blocks, range);
            float most = Math.Min(excess * view.MostPixels(whole), relief.PixelError) * view.Visibility(whole);
            if (worst > 0 && most <= UnseenPixels)
            {
                return Math.Max(worst, most);
            }

            for (int block = 0; block < isCovered.Length && worst < most; block++)
            {
                if (isCovered[block])
                {
                    worst = FindBlockRise(view, block, clearance, worst);
                }
            }

            return worst;
        }

        private float FindBlockRise(in CameraView view, int block, float clearance, float worst)
        {
            int first = block * (relief.Levels + 1);
            Bounds box = BoxOf(block % Blocks, block / Blocks, 1, figures[first]);
            float mostPixels = view.MostPixels(box);
            float fewestPixels = view.FewestPixels(box);
            float scale = relief.Tile.HeightScale;
            float pixels = 0;
            for (int level = 1; level <= relief.Levels; level++)
            {
                float rise = ((figures[first + level].x * scale) - clearance) * mostPixels;
                float error = figures[first + level].y * scale * fewestPixels;
                float allowed = level <= relief.FinestLevel ? 1 : Mathf.Clamp01((RuledOutAt - (error / relief.PixelError)) / (RuledOutAt - 1));
                pixels = Math.Max(pixels, Math.Min(rise, relief.PixelError) * allowed);
            }

            return pixels > worst ? Math.Max(worst, pixels * view.Visibility(box)) : worst;
        }

        // The box in the world round a square of blocks, between two heights.
        private Bounds BoxOf(int column, int row, int blocks, Vector2 heights)
        {
            ref readonly TerrainTile tile = ref relief.Tile;
            Vector2 corner = tile.Nodes.Node(firstColumn + (column * Block), firstRow + (row * Block));
            Vector2 plan = tile.Nodes.Cell * (blocks * Block);
            var min = new Vector3(corner.x, tile.BaseHeight + (heights.x * tile.HeightScale), corner.y);
            var size = new Vector3(plan.x, (heights.y - heights.x) * tile.HeightScale, plan.y);
            return new Bounds(min + (size / 2), size);
        }
    }
}
#endif
