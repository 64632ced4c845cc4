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

        private readonly GroundWindow window = new GroundWindow();
        private readonly GroundStore spare = new GroundStore();
        private readonly List<Rect> edits = new List<Rect>();

        // The parts of the window that are to be read.
        private readonly List<GroundGrid> stale = new List<GroundGrid>();
        private bool isRead;
        private float cellSize;

        public bool IsEmpty { get; private set; } = true;

        /// <summary>Lists all that places an object in the world.</summary>
        public static void WatchPlace(ChangeWatch watch, Transform space)
        {
            watch.Shape(space.position);
            watch.Shape(space.TransformVector(new Vector3(1, 0, 0)));
            watch.Shape(space.TransformVector(Vector3.up));
            watch.Shape(space.TransformVector(Vector3.forward));
        }

        /// <summary>Looks at the objects, and returns whether anything in the window may have changed.</summary>
        public bool Poll(ReadOnlySpan<GameObject> objects, float newCellSize, Transform owner)
        {
            if (objects.IsEmpty && IsEmpty)
            {
                return false;
            }

            cellSize = newCellSize;
            watch.Shape(cellSize);
            IsEmpty = true;
            edits.Clear();
            foreach (IGroundSource source in sources)
            {
                IsEmpty &= !source.Collect(objects, owner, watch);
                source.TakeEdits(window.Nodes.Area, edits);
            }

            bool hasChanged = watch.Finish() != MeshChange.None;
            isRead &= !hasChanged;
            int staleBefore = stale.Count;
            for (int i = 0; i < edits.Count && isRead; i++)
            {
                window.ListRead(window.Nodes.Covering(edits[i]), stale);
            }

            return hasChanged || stale.Count > staleBefore;
        }

        public void Forget() => isRead = false;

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
        public GroundData Cover(Rect area, Corridor corridor = null, float margin = 0)
        {
            GroundGrid all = FindGrid();
            GroundGrid needed = all.Covering(area).RoundedOut(GroundWindow.Block).HeldTo(all);
            bool staysPut = isRead && window.Nodes.Contains(needed);
            isRead = false;
            if (!staysPut)
            {
                window.MoveTo(needed);
                stale.Clear();
            }

            if (corridor == null)
            {
                window.Want(needed);
            }
            else
            {
                corridor.WantFrom(window, margin + (MarginCells * Math.Max(all.Cell.x, all.Cell.y)));
            }

            if (ReadStale())
            {
                // A gap is bridged from the heights beside it, however far away those are.
                window.Want(window.Nodes);
                ReadStale();
                FillGaps();
            }

            isRead = true;
            return window.Data;
        }

        // The nodes that cover every source. A Terrain's own are used, so that its heights are copied exactly.
        private GroundGrid FindGrid()
        {
            GroundExtent extent = FindExtent();
            if (extent.Grid == null && !(cellSize > 0))
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, $"the ground's cell size is {cellSize}, and must be above zero");
            }

            return (extent.Grid ?? new GroundGrid { Cell = Vector2.one * cellSize }).Covering(extent.Area.Value);
        }

        // Reads what is wanted or has been edited. Returns whether that has gaps.
        private bool ReadStale()
        {
            window.TakeUnread(stale);
            foreach (IGroundSource source in sources)
            {
                source.CheckWork(stale);
            }

            bool hasGaps = false;
            foreach (GroundGrid part in stale)
            {
                spare.Reset(part.Columns * part.Rows);
                spare.Heights.Fill(float.NaN);
                foreach (IGroundSource source in sources)
                {
                    source.Read(part, spare);
                }

                // The NaN that was filled in is found by its bits.
                hasGaps |= MemoryMarshal.Cast<float, int>(spare.Heights).IndexOf(BitConverter.SingleToInt32Bits(float.NaN)) >= 0;
                window.Paste(part, spare);
            }

            stale.Clear();
            return hasGaps;
        }

        private void FillGaps()
        {
            Context context = Context.ForThread;
            fixed (float* heights = window.Store.Heights)
            {
                context.Check(
                    NativeMethods.mw_ground_fill_gaps(context.Pointer, heights, (uint)window.Nodes.Columns, (uint)window.Nodes.Rows));
            }
        }
    }
}
