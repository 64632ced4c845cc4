using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The heights of some Terrains and colliders as one grid in world space. It holds only the window of that grid
    /// that a shape needs, and reads again only what has been edited.
    /// </summary>
    internal sealed unsafe class GroundSurvey
    {
        // The plugin merges cells within blocks of this side. Windows that keep to them agree where they overlap.
        private const int Block = 64;
        private const long MostNodes = 8193L * 8193;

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

        private float[] heights = Array.Empty<float>();
        private GroundGrid window;
        private bool isRead;

        // The part of the window that has been edited since it was read.
        private Rect? edited;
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
            bool isEdited = false;
            foreach (IGroundSource source in sources)
            {
                IsEmpty &= !source.Collect(objects, owner, watch);
                if (source.TakeEdits(window.Area) is Rect area && isRead)
                {
                    edited = GroundGrid.Union(edited ?? area, area);
                    isEdited = true;
                }
            }

            bool hasChanged = watch.Finish() != MeshChange.None;
            isRead &= !hasChanged;
            return hasChanged || isEdited;
        }

        /// <summary>The ground under an area of the world, and perhaps more.</summary>
        public GroundData Cover(Rect area)
        {
            GroundGrid all = FindGrid();
            GroundGrid needed = all.Covering(area).RoundedOut(Block).HeldTo(all);
            if (!isRead || !window.Contains(needed))
            {
                if ((long)needed.Columns * needed.Rows > MostNodes)
                {
                    throw new MeshwrightException(MeshwrightError.LimitExceeded,
                        $"the shape spans {needed.Columns} by {needed.Rows} heights of its ground, beyond the limit of {MostNodes}");
                }

                window = needed;
                Capacity.Reserve(ref heights, window.Columns * window.Rows);
                Read(window);
            }
            else if (edited is Rect part)
            {
                Read(window.Covering(part).Within(window));
            }

            return window.Describe(heights.AsSpan(0, window.Columns * window.Rows), 0, 1);
        }

        // The nodes that cover every source. A Terrain's own are used, so that its heights are copied exactly.
        private GroundGrid FindGrid()
        {
            Rect? extent = null;
            GroundGrid? grid = null;
            foreach (IGroundSource source in sources)
            {
                source.Enclose(ref extent, ref grid);
            }

            if (grid == null && !(cellSize > 0))
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, $"the ground's cell size is {cellSize}, and must be above zero");
            }

            return (grid ?? new GroundGrid { Cell = Vector2.one * cellSize }).Covering(extent.Value);
        }

        private void Read(in GroundGrid part)
        {
            isRead = false;
            edited = null;
            Span<float> all = heights.AsSpan(0, window.Columns * window.Rows);
            for (int row = part.FirstRow; row <= part.LastRow && part.Columns > 0; row++)
            {
                int first = ((row - window.FirstRow) * window.Columns) + part.FirstColumn - window.FirstColumn;
                all.Slice(first, part.Columns).Fill(float.NaN);
            }

            foreach (IGroundSource source in sources)
            {
                source.Read(window, part, all);
            }

            Context context = Context.ForThread;
            fixed (float* data = all)
            {
                context.Check(
                    NativeMethods.mw_ground_fill_gaps(context.Pointer, data, (uint)window.Columns, (uint)window.Rows));
            }

            isRead = true;
        }
    }
}
