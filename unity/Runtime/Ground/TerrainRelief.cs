#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>How coarsely an active Terrain may be drawn, and the chunks of it that shapes lie on.</summary>
    internal sealed class TerrainRelief
    {
        // Unity does not publish how it divides a Terrain. This takes it to draw patches of 16 by 16 cells of any level, so
        // that the coarsest cell is a 16th of its side. A small Terrain is allowed cells of 16 all the same.
        private const int PatchCells = 16;

        // A chunk holds whole cells of every level. Smaller ones than this would only be more to look through.
        private const int LeastChunkCells = 64;

        private static readonly List<Terrain> Terrains = new List<Terrain>();

        private readonly TerrainChunk[] chunks;
        private TerrainTile tile;

        private TerrainRelief(in TerrainTile tile)
        {
            this.tile = tile;
            int cells = tile.Nodes.LastColumn;
            int coarsestCell = Math.Max(cells / PatchCells, PatchCells);
            while (1 << Levels < coarsestCell)
            {
                Levels++;
            }

            ChunkCells = Math.Min(Math.Max(coarsestCell, LeastChunkCells), cells);
            chunks = new TerrainChunk[ChunksAcross * ChunksAcross];
        }

        /// <summary>One for each active Terrain that is not level, as of the last <see cref="Refresh"/>.</summary>
        public static List<TerrainRelief> Active { get; } = new List<TerrainRelief>();

        /// <summary>It changes whenever one comes, goes or moves in plan.</summary>
        public static int LayoutVersion { get; private set; }

        public ref readonly TerrainTile Tile => ref tile;

        /// <summary>The number of its coarsest level.</summary>
        public int Levels { get; }

        public int ChunkCells { get; }

        public float PixelError { get; private set; }

        /// <summary>The level that is drawn however near the camera is.</summary>
        public int FinestLevel { get; private set; }

        public int Layer { get; private set; }

        private int ChunksAcross => tile.Nodes.LastColumn / ChunkCells;

        /// <summary>Looks at the active Terrains. One that was inactive starts afresh, as Unity reported no edits of it.</summary>
        public static void Refresh()
        {
            Terrain.GetActiveTerrains(Terrains);
            int kept = 0;
            foreach (Terrain terrain in Terrains)
            {
                float pixelError = TerrainError.Of(terrain);
                if (pixelError > 0)
                {
                    var tile = new TerrainTile(terrain);
                    MoveTo(kept, tile);
                    Active[kept++].Update(tile, pixelError);
                }
            }

            LayoutVersion += kept < Active.Count ? 1 : 0;
            Active.RemoveRange(kept, Active.Count - kept);
            Terrains.Clear();
        }

        /// <summary>Has a Terrain's chunks measured again: those that hold some nodes, or all of them.</summary>
        public static void Outdate(Terrain terrain, RectInt? nodes = null)
        {
            foreach (TerrainRelief relief in Active)
            {
                if (relief.tile.Terrain == terrain)
                {
                    relief.OutdateChunks(nodes ?? new RectInt(0, 0, relief.tile.Nodes.Columns, relief.tile.Nodes.Rows));
                }
            }
        }

        public static void OutdateAll() => Active.ForEach(static relief => Outdate(relief.tile.Terrain));

        /// <summary>The chunk that holds a cell.</summary>
        public TerrainChunk ChunkAt(int column, int row) =>
            chunks[(row / ChunkCells * ChunksAcross) + (column / ChunkCells)]
                ??= new TerrainChunk(this, column - (column % ChunkCells), row - (row % ChunkCells));

        // Puts a tile's relief at a place in the list. It is either there or further on, or else is made.
        private static void MoveTo(int place, in TerrainTile tile)
        {
            int found = place;
            while (found < Active.Count && !Active[found].IsOf(tile))
            {
                found++;
            }

            if (found == Active.Count)
            {
                Active.Add(new TerrainRelief(tile));
                LayoutVersion++;
            }

            (Active[place], Active[found]) = (Active[found], Active[place]);
        }

        private bool IsOf(in TerrainTile other) =>
            tile.Terrain == other.Terrain && tile.Data == other.Data && tile.Nodes.Columns == other.Nodes.Columns;

        private void Update(in TerrainTile now, float pixelError)
        {
            LayoutVersion += now.Nodes.Area.Equals(tile.Nodes.Area) ? 0 : 1;
            tile = now;
            PixelError = pixelError;
            FinestLevel = now.Terrain.heightmapMaximumLOD;
            Layer = now.Terrain.gameObject.layer;
        }

        private void OutdateChunks(RectInt nodes)
        {
            // A node on the edge between two chunks is in both.
            int last = ChunksAcross - 1;
            int lastColumn = Math.Min((nodes.x + nodes.width - 1) / ChunkCells, last);
            int lastRow = Math.Min((nodes.y + nodes.height - 1) / ChunkCells, last);
            for (int row = Math.Max(nodes.y - 1, 0) / ChunkCells; row <= lastRow; row++)
            {
                for (int column = Math.Max(nodes.x - 1, 0) / ChunkCells; column <= lastColumn; column++)
                {
                    if (chunks[(row * ChunksAcross) + column] is TerrainChunk chunk)
                    {
                        chunk.IsMeasured = false;
                    }
                }
            }
        }
    }
}
#endif
