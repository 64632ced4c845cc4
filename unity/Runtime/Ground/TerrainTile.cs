#if MESHWRIGHT_TERRAIN
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Where a Terrain's heights lie in the world. A Terrain ignores its rotation and scale.</summary>
    internal readonly struct TerrainTile
    {
        public readonly Terrain Terrain;
        public readonly TerrainData Data;
        public readonly GroundGrid Nodes;
        public readonly float BaseHeight;
        public readonly float HeightScale;

        public TerrainTile(Terrain terrain)
        {
            Terrain = terrain;
            Data = terrain.terrainData;
            Vector3 position = terrain.transform.position;
            Vector3 size = Data.size;
            int cells = Data.heightmapResolution - 1;
            Nodes = new GroundGrid
            {
                Origin = new Vector2(position.x, position.z),
                Cell = new Vector2(size.x, size.z) / cells,
                LastColumn = cells,
                LastRow = cells,
            };
            BaseHeight = position.y;
            HeightScale = size.y;
        }

        /// <summary>A point this near to its edge is on the edge, but for rounding.</summary>
        public float EdgeMargin => Nodes.Cell.x * GroundGrid.EdgeMargin;

        public Vector3 Position => new Vector3(Nodes.Origin.x, BaseHeight, Nodes.Origin.y);

        /// <summary>Lists its data and its size, but not its place.</summary>
        public void Watch(ChangeWatch watch)
        {
            watch.Shape(RuntimeHelpers.GetHashCode(Data));
            watch.Shape(Nodes.Cell);
            watch.Shape(Nodes.Columns);
            watch.Shape(HeightScale);
        }

        public float[,] GetHeights(in GroundGrid nodes) =>
            Data.GetHeights(nodes.FirstColumn, nodes.FirstRow, nodes.Columns, nodes.Rows);
    }
}
#endif
