#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Terrains as a ground. Their holes are ignored, so a shape bridges a hole at the heights that it hides.</summary>
    internal sealed unsafe class TerrainSource : IGroundSource
    {
        // The latest edits of any Terrain. Each source reads them in its own time, so none has to unsubscribe.
        private static readonly (Terrain Terrain, RectInt Nodes)[] Edits = new (Terrain, RectInt)[64];
        private static long editCount;
        private static bool isListening;

        private readonly List<TerrainTile> tiles = new List<TerrainTile>();
        private long editsSeen;

        public bool Collect(ReadOnlySpan<GameObject> objects, Transform owner, ChangeWatch watch)
        {
            Listen();
            tiles.Clear();
            foreach (GameObject source in objects)
            {
                if (source != null && source.TryGetComponent(out Terrain terrain) && terrain.terrainData != null)
                {
                    var tile = new TerrainTile(terrain);
                    tiles.Add(tile);
                    watch.Shape(RuntimeHelpers.GetHashCode(tile.Data));
                    watch.Shape(tile.Nodes);
                    watch.Shape(tile.BaseHeight);
                    watch.Shape(tile.HeightScale);
                }
            }

            return tiles.Count > 0;
        }

        public Rect? TakeEdits(Rect area)
        {
            Rect? edited = editCount - editsSeen > Edits.Length && tiles.Count > 0 ? area : (Rect?)null;
            for (long number = Math.Max(editsSeen, editCount - Edits.Length); number < editCount; number++)
            {
                (Terrain terrain, RectInt nodes) = Edits[number % Edits.Length];
                foreach (TerrainTile tile in tiles)
                {
                    // A height also shapes the cells before it.
                    Vector2 corner = tile.Nodes.Node(nodes.x - 1, nodes.y - 1);
                    var cells = new Rect(corner, tile.Nodes.Node(nodes.x + nodes.width, nodes.y + nodes.height) - corner);
                    if (tile.Terrain == terrain && cells.Overlaps(area, false))
                    {
                        edited = GroundGrid.Union(edited ?? cells, cells);
                    }
                }
            }

            editsSeen = editCount;
            return edited;
        }

        public void Enclose(ref Rect? extent, ref GroundGrid? grid)
        {
            foreach (TerrainTile tile in tiles)
            {
                extent = GroundGrid.Union(extent ?? tile.Nodes.Area, tile.Nodes.Area);
                if (grid == null || tile.Nodes.Cell.x < grid.Value.Cell.x)
                {
                    grid = tile.Nodes;
                }
            }
        }

        public void Read(in GroundGrid window, in GroundGrid part, Span<float> heights)
        {
            Context context = Context.ForThread;
            MwGround whole = window.Describe(heights, 0, 1).ToNative(null);
            foreach (TerrainTile tile in tiles)
            {
                GroundGrid nodes = tile.Nodes.Covering(part.Area).Within(tile.Nodes);
                if (nodes.Columns < 1 || nodes.Rows < 1)
                {
                    continue;
                }

                nodes = nodes.HeldTo(tile.Nodes);
                float[,] read = tile.GetHeights(nodes);
                fixed (float* tileHeights = read, wholeHeights = heights)
                {
                    var span = new ReadOnlySpan<float>(tileHeights, read.Length);
                    MwGround native = nodes.Describe(span, tile.BaseHeight, tile.HeightScale).ToNative(tileHeights);
                    context.Check(NativeMethods.mw_ground_paste(context.Pointer, &whole, &native, wholeHeights));
                }
            }
        }

        private static void Listen()
        {
            if (!isListening)
            {
                isListening = true;
                TerrainCallbacks.heightmapChanged += OnHeightmapChanged;
#if UNITY_EDITOR
                // Undo puts a heightmap back without saying where. More edits than are kept count as one of everything.
                UnityEditor.Undo.undoRedoPerformed += () => editCount += Edits.Length + 1;
#endif
            }
        }

        // While a brush is down, the new heights are only on the GPU. Another call follows when they have been copied.
        private static void OnHeightmapChanged(Terrain terrain, RectInt nodes, bool isSynced)
        {
            if (isSynced)
            {
                Edits[editCount++ % Edits.Length] = (terrain, nodes);
#if UNITY_EDITOR
                UnityEditor.EditorApplication.QueuePlayerLoopUpdate();
#endif
            }
        }
    }
}
#endif
