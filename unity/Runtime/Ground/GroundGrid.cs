using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A rectangle of the nodes of a grid in the world's XZ plane. It includes both its first and its last.</summary>
    internal struct GroundGrid
    {
        /// <summary>A node this many cells outside an area is on its edge, but for rounding.</summary>
        /// <remarks>
        /// A float's step reaches a 64th of a cell only 131,072 cells or more from the origin, which is 32 of the largest
        /// Terrains. Yet a 64th is far less than any gap that is left between tiles on purpose.
        /// </remarks>
        public const float EdgeMargin = 1f / 64;

        /// <summary>Where node (0, 0) is.</summary>
        public Vector2 Origin;
        public Vector2 Cell;
        public int FirstColumn;
        public int FirstRow;
        public int LastColumn;
        public int LastRow;

        public readonly int Columns => LastColumn - FirstColumn + 1;

        public readonly int Rows => LastRow - FirstRow + 1;

        public readonly bool HasCells => Columns > 1 && Rows > 1;

        public readonly Rect Area => new Rect(Node(FirstColumn, FirstRow), Vector2.Scale(Cell, new Vector2(Columns - 1, Rows - 1)));

        /// <summary>The box round some points, seen from above.</summary>
        public static Rect Around(ReadOnlySpan<Vector3> points)
        {
            Vector3 min = points.IsEmpty ? default : points[0];
            Vector3 max = min;
            foreach (Vector3 point in points)
            {
                min = Vector3.Min(min, point);
                max = Vector3.Max(max, point);
            }

            return new Rect(min.x, min.z, max.x - min.x, max.z - min.z);
        }

        public static Rect Grow(Rect area, float margin) =>
            new Rect(area.min - (Vector2.one * margin), area.size + (Vector2.one * (2 * margin)));

        /// <summary>Whether two areas overlap or touch.</summary>
        public static bool Meet(Rect a, Rect b) => a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;

        public static Rect Union(Rect a, Rect b)
        {
            Vector2 min = Vector2.Min(a.min, b.min);
            return new Rect(min, Vector2.Max(a.max, b.max) - min);
        }

        public readonly Vector2 Node(int column, int row) => Origin + Vector2.Scale(Cell, new Vector2(column, row));

        /// <summary>Where a node is among its rows.</summary>
        public readonly int IndexOf(int column, int row) => ((row - FirstRow) * Columns) + column - FirstColumn;

        /// <summary>Moves each side outwards by some cells.</summary>
        public readonly GroundGrid Grown(int cells)
        {
            GroundGrid grown = this;
            grown.FirstColumn -= cells;
            grown.FirstRow -= cells;
            grown.LastColumn += cells;
            grown.LastRow += cells;
            return grown;
        }

        /// <summary>The nodes of the cells that an area covers, among all those of the endless grid.</summary>
        public readonly GroundGrid Covering(Rect area)
        {
            GroundGrid covering = this;
            covering.FirstColumn = Floor(((area.min.x - Origin.x) / Cell.x) + EdgeMargin);
            covering.FirstRow = Floor(((area.min.y - Origin.y) / Cell.y) + EdgeMargin);
            covering.LastColumn = -Floor(((Origin.x - area.max.x) / Cell.x) + EdgeMargin);
            covering.LastRow = -Floor(((Origin.y - area.max.y) / Cell.y) + EdgeMargin);
            return covering;
        }

        /// <summary>Moves each side outwards by at least a cell, to a multiple of a power of two.</summary>
        public readonly GroundGrid RoundedOut(int step)
        {
            GroundGrid rounded = this;
            rounded.FirstColumn = (FirstColumn - 1) & -step;
            rounded.FirstRow = (FirstRow - 1) & -step;
            rounded.LastColumn = (LastColumn + step) & -step;
            rounded.LastRow = (LastRow + step) & -step;
            return rounded;
        }

        /// <summary>The nodes that are in both. There may be none.</summary>
        public readonly GroundGrid Within(in GroundGrid limits)
        {
            GroundGrid both = this;
            both.FirstColumn = Math.Max(FirstColumn, limits.FirstColumn);
            both.FirstRow = Math.Max(FirstRow, limits.FirstRow);
            both.LastColumn = Math.Min(LastColumn, limits.LastColumn);
            both.LastRow = Math.Min(LastRow, limits.LastRow);
            return both;
        }

        /// <summary>The box round the nodes of both.</summary>
        public readonly GroundGrid Including(in GroundGrid other)
        {
            GroundGrid either = this;
            either.FirstColumn = Math.Min(FirstColumn, other.FirstColumn);
            either.FirstRow = Math.Min(FirstRow, other.FirstRow);
            either.LastColumn = Math.Max(LastColumn, other.LastColumn);
            either.LastRow = Math.Max(LastRow, other.LastRow);
            return either;
        }

        /// <summary>The same nodes as <see cref="Within"/>, but where they do not overlap it keeps the nearest cells of the limits.</summary>
        public readonly GroundGrid HeldTo(in GroundGrid limits)
        {
            GroundGrid held = Within(limits);
            held.FirstColumn = Math.Min(held.FirstColumn, limits.LastColumn - 1);
            held.FirstRow = Math.Min(held.FirstRow, limits.LastRow - 1);
            held.LastColumn = Math.Max(held.LastColumn, held.FirstColumn + 1);
            held.LastRow = Math.Max(held.LastRow, held.FirstRow + 1);
            return held;
        }

        public readonly bool Contains(in GroundGrid other) => FirstColumn <= other.FirstColumn
            && FirstRow <= other.FirstRow && LastColumn >= other.LastColumn && LastRow >= other.LastRow;

        /// <summary>Describes heights at these nodes, in world space.</summary>
        public readonly GroundData Describe(ReadOnlySpan<float> heights, float baseHeight, float scale)
        {
            Rect area = Area;
            return new GroundData
            {
                Heights = heights,
                Columns = Columns,
                Origin = new Vector3(area.min.x, baseHeight, area.min.y),
                Size = new Vector3(area.size.x, scale, area.size.y),
            };
        }

        // It is held to where sums of two cannot overflow. A NaN gives the least, and the build then names its point.
        private static int Floor(float value) => value > -1e8f ? (int)Math.Floor(Math.Min(value, 1e8f)) : -100_000_000;
    }
}
