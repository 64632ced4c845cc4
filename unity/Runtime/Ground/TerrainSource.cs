#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Terrains as a ground.</summary>
    internal sealed unsafe class TerrainSource : IGroundSource
    {
        // Every shape looks at every edit, so those beyond this many in a frame are merged with the earlier ones.
        private const int MostUnreadEdits = 64;

        // The latest edits of any Terrain. Each source reads them in its own time, so none has to unsubscribe.
        private static readonly (Terrain Terrain, RectInt Nodes)[] Edits = new (Terrain, RectInt)[2 * MostUnreadEdits];
        private static long editCount;

        // No source has read the edits from this one on, so they can still be changed.
        private static long firstUnread;
        private static bool isListening;
#if UNITY_EDITOR
        private static int undoCount;
#endif

        private readonly List<TerrainTile> tiles = new List<TerrainTile>();
        private long editsSeen;
#if UNITY_EDITOR
        private int undosSeen;
#endif

        public float PixelError { get; private set; }

        /// <summary>Tells every ground that some of a Terrain's heights have changed.</summary>
        public static void NoteEdit(Terrain terrain, RectInt nodes)
        {
            if (editCount - firstUnread < MostUnreadEdits || !TryMerge(terrain, nodes))
            {
                Edits[editCount++ % Edits.Length] = (terrain, nodes);
            }

            TerrainRelief.Outdate(terrain, nodes);
#if UNITY_EDITOR
            UnityEditor.EditorApplication.QueuePlayerLoopUpdate();
#endif
        }

        /// <summary>Starts to hear of edits, unless it has.</summary>
        public static void Listen()
        {
            if (!isListening)
            {
                isListening = true;
                TerrainCallbacks.heightmapChanged += OnHeightmapChanged;
                TerrainCallbacks.textureChanged += OnTextureChanged;
#if UNITY_EDITOR
                UnityEditor.Undo.undoRedoPerformed += OnUndo;
#endif
            }
        }

        public bool Collect(ReadOnlySpan<GameObject> objects, Transform owner, ChangeWatch watch, GroundPlaces places)
        {
            Listen();
            tiles.Clear();
            PixelError = 0;
            foreach (GameObject source in objects)
            {
                if (source != null && source.TryGetComponent(out Terrain terrain) && terrain.terrainData != null)
                {
                    var tile = new TerrainTile(terrain);
                    tiles.Add(tile);
                    PixelError = Math.Max(PixelError, TerrainError.Of(terrain));
                    tile.Watch(watch);
                    places.Add(tile.Position);
                }
            }

            return tiles.Count > 0;
        }

        public void TakeEdits(Rect area, List<Rect> edits)
        {
            if (editCount - editsSeen > Edits.Length && tiles.Count > 0)
            {
                edits.Add(area);
                editsSeen = editCount;
            }

            for (long number = Math.Max(editsSeen, editCount - Edits.Length); number < editCount; number++)
            {
                (Terrain terrain, RectInt nodes) = Edits[number % Edits.Length];
                foreach (TerrainTile tile in tiles)
                {
                    if (tile.Terrain == terrain)
                    {
                        // A height also shapes the cells before it.
                        Vector2 corner = tile.Nodes.Node(nodes.x - 1, nodes.y - 1);
                        edits.Add(new Rect(corner, tile.Nodes.Node(nodes.x + nodes.width, nodes.y + nodes.height) - corner));
                    }
                }
            }

            editsSeen = editCount;
            firstUnread = editCount;
        }

#if UNITY_EDITOR
        public bool TakeDoubt() => Setter.Change(ref undosSeen, undoCount) && tiles.Count > 0;
#else
        public bool TakeDoubt() => false;
#endif

        public void Enclose(ref GroundExtent extent)
        {
            foreach (TerrainTile tile in tiles)
            {
                extent.Add(tile.Nodes.Area, tile.BaseHeight, tile.BaseHeight + tile.HeightScale);
                if (extent.Grid == null || tile.Nodes.Cell.x < extent.Grid.Value.Cell.x)
                {
                    extent.Grid = tile.Nodes;
                }
            }
        }

        public void CheckWork(List<GroundGrid> parts, bool isAutomatic)
        {
        }

        public void Read(in GroundGrid part, GroundStore store)
        {
            Context context = Context.ForThread;
            foreach (TerrainTile tile in tiles)
            {
                GroundGrid nodes = tile.Nodes.Covering(part.Area).Within(tile.Nodes);
                if (nodes.Columns < 1 || nodes.Rows < 1)
                {
                    continue;
                }

                nodes = nodes.HeldTo(tile.Nodes);
                float[,] read = tile.GetHeights(nodes);
                fixed (float* tileHeights = read, partHeights = store.Heights)
                {
                    var span = new ReadOnlySpan<float>(tileHeights, read.Length);
                    MwGround whole = part.Describe(store.Heights, 0, 1).ToNative(null);
                    MwGround native = nodes.Describe(span, tile.BaseHeight, tile.HeightScale).ToNative(tileHeights);
                    context.Check(NativeMethods.mw_ground_paste(context.Pointer, &whole, &native, partHeights));
                }

                ReadHoles(tile.Data, nodes, part, store);
            }
        }

        // Adds some nodes to whichever unread edit of their Terrain grows least by that. Returns false if there is none.
        private static bool TryMerge(Terrain terrain, RectInt nodes)
        {
            long best = -1;
            int leastGrowth = int.MaxValue;
            for (long number = Math.Max(firstUnread, editCount - Edits.Length); number < editCount; number++)
            {
                (Terrain edited, RectInt before) = Edits[number % Edits.Length];
                RectInt after = Union(before, nodes);
                int growth = after.width + after.height - before.width - before.height;
                if (ReferenceEquals(edited, terrain) && growth < leastGrowth)
                {
                    best = number % Edits.Length;
                    leastGrowth = growth;
                }
            }

            if (best >= 0)
            {
                Edits[best].Nodes = Union(Edits[best].Nodes, nodes);
            }

            return best >= 0;
        }

        private static RectInt Union(RectInt first, RectInt second)
        {
            int left = Math.Min(first.x, second.x);
            int near = Math.Min(first.y, second.y);
            int right = Math.Max(first.x + first.width, second.x + second.width);
            int far = Math.Max(first.y + first.height, second.y + second.height);
            return new RectInt(left, near, right - left, far - near);
        }

        private static void ReadHoles(TerrainData data, in GroundGrid nodes, in GroundGrid part, GroundStore store)
        {
            // Despite its name, it is true where there is a surface.
            bool[,] isSolid = data.GetHoles(nodes.FirstColumn, nodes.FirstRow, nodes.Columns - 1, nodes.Rows - 1);
            fixed (bool* flags = isSolid)
            {
                if (new ReadOnlySpan<byte>(flags, isSolid.Length).IndexOf((byte)0) < 0)
                {
                    return;
                }
            }

            Span<byte> holes = store.MakeHoles();
            for (int row = 0; row < part.Rows - 1; row++)
            {
                for (int column = 0; column < part.Columns - 1; column++)
                {
                    Vector2 middle = part.Node(part.FirstColumn + column, part.FirstRow + row) + (part.Cell / 2);
                    GroundGrid cell = nodes.Covering(new Rect(middle, default));
                    int x = cell.FirstColumn - nodes.FirstColumn;
                    int z = cell.FirstRow - nodes.FirstRow;
                    if ((uint)x < nodes.Columns - 1 && (uint)z < nodes.Rows - 1 && !isSolid[z, x])
                    {
                        holes[(row * part.Columns) + column] = 1;
                    }
                }
            }
        }

#if UNITY_EDITOR
        // Undo puts a heightmap back without saying where, or whether it did.
        private static void OnUndo()
        {
            undoCount++;
            TerrainRelief.OutdateAll();
        }
#endif

        private static void OnTextureChanged(Terrain terrain, string texture, RectInt cells, bool isSynced)
        {
            if (texture == TerrainData.HolesTextureName)
            {
                OnHeightmapChanged(terrain, cells, isSynced);
            }
        }

        // While a brush is down, the new heights are only on the GPU. Another call follows when they have been copied.
        // Unity promises no such call after a script's SetHeightsDelayLOD, so in a game every edit counts.
        private static void OnHeightmapChanged(Terrain terrain, RectInt nodes, bool isSynced)
        {
            if (isSynced || Application.isPlaying)
            {
                NoteEdit(terrain, nodes);
            }
        }
    }
}
#endif
