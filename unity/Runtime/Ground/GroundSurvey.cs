using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The heights of some Terrains and colliders as one grid in world space. It reads only the blocks of that grid
    /// that a shape needs, and reads again only what has been edited.
    /// </summary>
    internal sealed unsafe class GroundSurvey
    {
        // Shading reads a node beyond a shape, and a measured path keeps the ground in chunks of 8 cells.
        private const int MarginCells = 10;

        // With no cell size, this is halved until the colliders are enough cells long.
        private const float UsualCell = 0.5f;
        private const int LeastCellsAlong = 128;

        // A window of up to so many nodes is read whole to bridge a gap.
        private const long MostBridgedNodes = 1025 * 1025;

        // It stands for no end, and still leaves a float the precision to tell one cell from the next.
        private const int CellsBeyond = 1 << 20;

        private readonly ChangeWatch watch = new ChangeWatch();
        private readonly List<IGroundSource> sources = new List<IGroundSource>
        {
#if MESHWRIGHT_TERRAIN
            new TerrainSource(),
#endif
#if MESHWRIGHT_PHYSICS
            new ColliderSource(),
#endif
        };

#if MESHWRIGHT_TERRAIN
        private readonly TerrainWatch terrains = new TerrainWatch();
#endif
        private readonly GroundPlaces places = new GroundPlaces();
        private readonly GroundWindow window = new GroundWindow();
        private readonly GroundStore spare = new GroundStore();
        private readonly List<Rect> edits = new List<Rect>();

        // The parts of the window that are to be read.
        private readonly List<GroundGrid> stale = new List<GroundGrid>();
        private bool isRead;
        private float cellSize;
        private bool isAutomatic;

        // What an automatic cell is multiplied by, to bring a large shape within the limits.
        private int coarsening = 1;

        // Whether any height in the window bridges a gap, and so depends on the heights beside that.
        private bool hasBridges;

        // The nodes that shapes have asked for. They reach beyond the window where a shape is off the ground.
        private GroundGrid asked;

        // The ground's height when the window was begun. The window's heights are those that the ground would have there.
        private float firstHeight;

        public bool IsEmpty { get; private set; } = true;

        /// <summary>The greatest Pixel Error of its Terrains, or 0.</summary>
        public float PixelError { get; private set; }

        /// <summary>
        /// The areas of the world in which the last <see cref="Poll"/> found that shapes may be laid differently. There are
        /// none if it found no change, or one that may be anywhere.
        /// </summary>
        public List<Rect> Edited { get; } = new List<Rect>();

        /// <summary>The nodes that it holds some of.</summary>
        public GroundGrid Nodes => window.Nodes;

        // How far the ground has been carried upwards since the window was begun.
        private float Rise => places.Height - firstHeight;

        /// <summary>Lists how an object is turned and scaled in the world.</summary>
        public static void WatchAxes(ChangeWatch watch, Transform space)
        {
            watch.Shape(space.TransformVector(new Vector3(1, 0, 0)));
            watch.Shape(space.TransformVector(Vector3.up));
            watch.Shape(space.TransformVector(Vector3.forward));
        }

        /// <summary>Looks at the objects, and returns whether anything in the window may have changed, as their owner sees it.</summary>
        public bool Poll(ReadOnlySpan<GameObject> objects, float newCellSize, Transform owner)
        {
            Edited.Clear();
            if (objects.IsEmpty && IsEmpty)
            {
                return false;
            }

            Vector3 position = owner.position;
#if MESHWRIGHT_TERRAIN
            if (newCellSize == cellSize && position.Equals(places.Owner) && terrains.IsUnchanged(objects))
            {
                return TakeEdits();
            }
#endif

            cellSize = newCellSize;
            watch.Shape(cellSize);
            IsEmpty = true;
            PixelError = 0;
            places.Clear();
            foreach (IGroundSource source in sources)
            {
                IsEmpty &= !source.Collect(objects, owner, watch, places);
                PixelError = Math.Max(PixelError, source.PixelError);
            }

            places.Compare(position);
            bool hasChanged = watch.Finish() != MeshChange.None || (places.HaveMoved && places.HaveSlipped);
            if (hasChanged)
            {
                Forget();
            }
            else if (places.HaveSlipped)
            {
                ForgetCorridor();
            }
            else if (places.HaveMoved)
            {
                CarryWindow();
            }

#if MESHWRIGHT_TERRAIN
            // A change may be newer than the shared look, and could be taken back before the next.
            if (hasChanged || places.HaveMoved || places.HaveSlipped)
            {
                terrains.Forget();
            }
            else
            {
                terrains.Remember(objects);
            }
#endif

            bool wasEdited = TakeEdits();
            if (places.HaveSlipped)
            {
                Edited.Clear();
            }

            return hasChanged || places.HaveSlipped || wasEdited;
        }

        public void Forget()
        {
            isRead = false;
            coarsening = 1;
        }

        /// <summary>Says that the shape's object has moved.</summary>
        public void ForgetCorridor() => window.ForgetCorridor();

        public GroundExtent FindExtent()
        {
            GroundExtent extent = default;
            foreach (IGroundSource source in sources)
            {
                source.Enclose(ref extent);
            }

            return extent;
        }

        /// <summary>The ground under an area of the world, and perhaps more.</summary>
        /// <param name="area">The box round the shape.</param>
        /// <param name="corridor">If it is not null, only the heights within the margin of it are sure to be right.</param>
        /// <param name="margin">In world units.</param>
        /// <param name="space">The upright object whose space the corridor is in, or null for the world.</param>
        public GroundData Cover(Rect area, Corridor corridor, float margin, Transform space)
        {
            GroundExtent extent = FindExtent();
            isAutomatic = extent.Grid == null && cellSize == 0;
            while (true)
            {
                GroundGrid all = FindGrid(extent);
                try
                {
                    Read(all, extent.Lowest, area, corridor, margin, space);
                    GroundData data = window.Data;
                    data.Origin.y = Rise;
                    return data;
                }
                catch (MeshwrightException error)
                    when (isAutomatic && error.Error == MeshwrightError.LimitExceeded && coarsening < int.MaxValue / 2)
                {
                    // Each limit is checked before any ray is cast.
                    coarsening *= 2;
                }
            }
        }

        /// <summary>The nodes that cover every source. A Terrain's own are used, so that its heights are copied exactly.</summary>
        public GroundGrid FindGrid(in GroundExtent extent)
        {
            Rect area = extent.Area.Value;
            return (extent.Grid ?? new GroundGrid { Cell = Vector2.one * ChooseCell(area) }).Covering(area);
        }

        // The NaN that marks a gap is found by its bits.
        private static bool HasGaps(ReadOnlySpan<float> heights) =>
            MemoryMarshal.Cast<float, int>(heights).IndexOf(BitConverter.SingleToInt32Bits(float.NaN)) >= 0;

        private static bool IsAllGap(ReadOnlySpan<float> heights)
        {
            foreach (float height in heights)
            {
                if (!float.IsNaN(height))
                {
                    return false;
                }
            }

            return true;
        }

        private static void Lower(Span<float> heights, float drop)
        {
            for (int i = 0; i < heights.Length && drop != 0; i++)
            {
                heights[i] -= drop;
            }
        }

        private static void FillGaps(Span<float> heights, in GroundGrid nodes)
        {
            Context context = Context.ForThread;
            fixed (float* pinned = heights)
            {
                context.Check(NativeMethods.mw_ground_fill_gaps(context.Pointer, pinned, (uint)nodes.Columns, (uint)nodes.Rows));
            }
        }

        // Only Terrains are carried, because a collider's place is part of its state. So the grid is a Terrain's.
        private void CarryWindow()
        {
            Vector2 origin = FindExtent().Grid.Value.Origin;
            window.Carry(origin);
            for (int i = 0; i < stale.Count; i++)
            {
                GroundGrid part = stale[i];
                part.Origin = origin;
                stale[i] = part;
            }
        }

        // Notes which parts of the window have been edited, and returns whether any have.
        private bool TakeEdits()
        {
            edits.Clear();
            foreach (IGroundSource source in sources)
            {
                source.TakeEdits(window.Nodes.Area, edits);
                if (source.TakeDoubt() && isRead)
                {
                    FindUnreportedEdits();
                }
            }

            int staleBefore = stale.Count;
            for (int i = 0; i < edits.Count && isRead; i++)
            {
                int staleSoFar = stale.Count;
                GroundGrid cells = window.Nodes.Covering(edits[i]);
                window.ListRead(cells, stale);
                if (hasBridges && MeetsGap(staleSoFar))
                {
                    // A bridge may reach right across the window.
                    Forget();
                    Edited.Clear();
                }
                else if (stale.Count > staleSoFar)
                {
                    Edited.Add(AffectedBy(cells));
                }
            }

            return stale.Count > staleBefore;
        }

        // Reads again all that the window holds, and lists each part that differs as an edit. A gap differs from its bridge.
        private void FindUnreportedEdits()
        {
            var parts = new List<GroundGrid>();
            window.ListRead(window.Nodes, parts);
            foreach (GroundGrid part in parts)
            {
                ReadToSpare(part);
                Lower(spare.Heights, Rise);
                if (!window.Matches(part, spare))
                {
                    edits.Add(part.Area);
                }
            }
        }

        // Whether any stale part, from the given one on, has a gap. An edit's cells take in the nodes beside it, so they
        // have one if a bridge starts from a height that was edited.
        private bool MeetsGap(int firstPart)
        {
            for (int i = firstPart; i < stale.Count; i++)
            {
                ReadToSpare(stale[i]);
                if (HasGaps(spare.Heights))
                {
                    return true;
                }
            }

            return false;
        }

        // An edit can change how the cells of its blocks are merged. At the ground's edge, it changes all the land beyond.
        private Rect AffectedBy(in GroundGrid cells)
        {
            GroundGrid blocks = window.WholeBlocks(cells.Grown(1));
            GroundGrid furthest = Nodes.Including(asked).Within(Nodes.Grown(CellsBeyond));
            GroundGrid affected = blocks;
            affected.FirstColumn = blocks.FirstColumn == Nodes.FirstColumn ? furthest.FirstColumn : blocks.FirstColumn;
            affected.FirstRow = blocks.FirstRow == Nodes.FirstRow ? furthest.FirstRow : blocks.FirstRow;
            affected.LastColumn = blocks.LastColumn == Nodes.LastColumn ? furthest.LastColumn : blocks.LastColumn;
            affected.LastRow = blocks.LastRow == Nodes.LastRow ? furthest.LastRow : blocks.LastRow;
            return affected.Grown(1).Area;
        }

        private float ChooseCell(Rect colliders)
        {
            if (!(cellSize >= 0))
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, $"the ground's cell size is {cellSize}, and must not be below zero");
            }

            float length = Math.Max(colliders.size.x, colliders.size.y);
            float cell = UsualCell;
            while (length > 0 && cell * LeastCellsAlong > length)
            {
                cell /= 2;
            }

            return cellSize > 0 ? cellSize : cell * coarsening;
        }

        private void Read(in GroundGrid all, float lowest, Rect area, Corridor corridor, float margin, Transform space)
        {
            GroundGrid needed = all.Covering(area).RoundedOut(GroundWindow.Block).HeldTo(all);
            bool staysPut = isRead && window.Nodes.Contains(needed);
            isRead = false;
            if (!staysPut)
            {
                window.MoveTo(needed);
                stale.Clear();
                hasBridges = false;
                asked = needed;
                firstHeight = places.Height;
            }

            asked = asked.Including(all.Covering(area));
            if (corridor == null)
            {
                window.Want(needed);
            }
            else
            {
                window.WantAlong(corridor, margin + (MarginCells * Math.Max(all.Cell.x, all.Cell.y)), space);
            }

            if (ReadStale(lowest))
            {
                window.Want(window.Nodes);
                ReadStale(lowest);
                FillGaps(window.Store.Heights, window.Nodes);
            }

            isRead = true;
        }

        // Reads what is wanted or has been edited. Returns whether that has gaps, which take the whole window to bridge.
        private bool ReadStale(float lowest)
        {
            window.TakeUnread(stale);
            foreach (IGroundSource source in sources)
            {
                source.CheckWork(stale, isAutomatic);
            }

            bool bridgesEachPart = (long)window.Nodes.Columns * window.Nodes.Rows > MostBridgedNodes;
            bool leavesGaps = false;
            foreach (GroundGrid part in stale)
            {
                ReadToSpare(part);
                bool hasGaps = HasGaps(spare.Heights);
                hasBridges |= hasGaps;
                if (!bridgesEachPart)
                {
                    leavesGaps |= hasGaps;
                }
                else if (IsAllGap(spare.Heights))
                {
                    spare.Heights.Fill(lowest);
                }
                else if (hasGaps)
                {
                    FillGaps(spare.Heights, part);
                }

                Lower(spare.Heights, Rise);
                window.Paste(part, spare, part);
            }

            stale.Clear();
            return leavesGaps;
        }

        // Reads a part into the spare store, with NaN wherever there is no ground.
        private void ReadToSpare(in GroundGrid part)
        {
            spare.Reset(part.Columns * part.Rows);
            spare.Heights.Fill(float.NaN);
            foreach (IGroundSource source in sources)
            {
                source.Read(part, spare);
            }
        }
    }
}
