using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The memory for a rectangle of a ground's nodes, of which only some blocks are read. Its rows overlap as far as
    /// those blocks allow, so a diagonal band takes no more room than a straight one, and scattered patches take little.
    /// </summary>
    internal sealed class GroundWindow
    {
        /// <summary>The plugin merges cells within blocks of this side. Windows that keep to them agree where they overlap.</summary>
        public const int Block = 64;

        private const long MostNodes = 8193L * 8193;

        private readonly GroundStore store = new GroundStore();
        private BlockState[] blocks = Array.Empty<BlockState>();
        private int stride;

        // For each block's width of the stride, the column of blocks that has it.
        private int[] lanes = Array.Empty<int>();

        // The corridor that has been asked for. A map's has thousands of legs, and comes with every query.
        private (Corridor Corridor, int Version, float Margin) followed;
        private int followedLegs;

        private enum BlockState : byte
        {
            Unwanted,
            Wanted,
            Read,
        }

        public GroundGrid Nodes { get; private set; }

        public GroundStore Store => store;

        public GroundData Data => store.Describe(Nodes, stride);

        private int BlockColumns => ((Nodes.Columns - 2) / Block) + 1;

        private int BlockRows => ((Nodes.Rows - 2) / Block) + 1;

        private Span<BlockState> Blocks => blocks.AsSpan(0, BlockColumns * BlockRows);

        /// <summary>Forgets all that it holds.</summary>
        public void MoveTo(in GroundGrid nodes)
        {
            if (Math.Max(nodes.Columns, nodes.Rows) > Native.NativeMethods.MW_MAX_GROUND_SIDE
                || (long)nodes.Columns * nodes.Rows > Native.NativeMethods.MW_MAX_POINTS)
            {
                throw TooLarge(nodes);
            }

            Nodes = nodes;
            stride = 0;
            ForgetCorridor();
            Capacity.Reserve(ref blocks, BlockColumns * BlockRows);
            Blocks.Clear();
        }

        /// <summary>Keeps what it holds, on a grid that has moved to a new origin.</summary>
        public void Carry(Vector2 origin)
        {
            GroundGrid moved = Nodes;
            moved.Origin = origin;
            Nodes = moved;
        }

        /// <summary>Has the blocks that hold some cells read again, if they have been read.</summary>
        public void Outdate(in GroundGrid cells) => Replace(cells, BlockState.Read, BlockState.Wanted);

        /// <summary>Asks for some nodes. Those beyond its edge stand for the edge.</summary>
        public void Want(in GroundGrid nodes) => Replace(nodes, BlockState.Unwanted, BlockState.Wanted);

        /// <summary>Asks for the nodes along a corridor, as <see cref="Corridor.WantFrom"/> does, but for each leg only once.</summary>
        public void WantAlong(Corridor corridor, float margin, Transform space)
        {
            bool isSame = followed == (corridor, corridor.Version, margin);
            corridor.WantFrom(this, margin, space, isSame ? followedLegs : 0);
            followed = (corridor, corridor.Version, margin);
            followedLegs = corridor.Legs.Length;
        }

        /// <summary>Has every leg of the next corridor asked for, after its object has moved.</summary>
        public void ForgetCorridor() => followed = default;

        /// <summary>The nodes of the whole blocks that hold some cells.</summary>
        public GroundGrid WholeBlocks(in GroundGrid cells)
        {
            GroundGrid span = BlocksOf(cells.HeldTo(Nodes));
            GroundGrid whole = Nodes;
            whole.FirstColumn = Nodes.FirstColumn + (span.FirstColumn * Block);
            whole.FirstRow = Nodes.FirstRow + (span.FirstRow * Block);
            whole.LastColumn = Nodes.FirstColumn + ((span.LastColumn + 1) * Block);
            whole.LastRow = Nodes.FirstRow + ((span.LastRow + 1) * Block);
            return whole.Within(Nodes);
        }

        /// <summary>Makes room for what is wanted, and lists the parts that must now be read.</summary>
        public void TakeUnread(List<GroundGrid> parts)
        {
            if (!Has(BlockState.Wanted))
            {
                return;
            }

            if (!Fits(stride))
            {
                int newStride = FindStride();
                if (((long)newStride * (Nodes.Rows - 1)) + Nodes.Columns > MostNodes)
                {
                    throw TooLarge(Nodes);
                }

                stride = newStride;
                store.Reset((stride * (Nodes.Rows - 1)) + Nodes.Columns);
                Replace(Nodes, BlockState.Read, BlockState.Wanted);
                parts.Clear();
            }

            ListRuns(BlockState.Wanted, Nodes, parts);
            Replace(Nodes, BlockState.Wanted, BlockState.Read);
        }

        /// <summary>Lists the parts of some nodes that it holds.</summary>
        public void ListRead(in GroundGrid nodes, List<GroundGrid> parts) => ListRuns(BlockState.Read, nodes, parts);

        /// <summary>The heights in one row of a part that it holds, counted from the part's first.</summary>
        public Span<float> Row(in GroundGrid part, int row) => store.Heights.Slice(StartOf(part, row), part.Columns);

        /// <summary>Where that row starts among the store's heights.</summary>
        public int StartOf(in GroundGrid part, int row) =>
            ((part.FirstRow + row - Nodes.FirstRow) * stride) + part.FirstColumn - Nodes.FirstColumn;

        /// <summary>Overwrites a part with the same part of another store, which has the rows of some nodes.</summary>
        public void Paste(in GroundGrid part, GroundStore from, in GroundGrid fromNodes)
        {
            for (int row = 0; row < part.Rows; row++)
            {
                int start = fromNodes.IndexOf(part.FirstColumn, part.FirstRow + row);
                from.Heights.Slice(start, part.Columns).CopyTo(Row(part, row));

                // The last row and column start no cell of the part.
                if (row < part.Rows - 1 && (from.HasHoles || store.HasHoles))
                {
                    from.MakeHoles().Slice(start, part.Columns - 1).CopyTo(store.MakeHoles().Slice(StartOf(part, row)));
                }
            }
        }

        /// <summary>Whether a part has the same heights and holes as another store, which has just that part's rows.</summary>
        public bool Matches(in GroundGrid part, GroundStore other)
        {
            bool matches = true;
            for (int row = 0; row < part.Rows && matches; row++)
            {
                int start = row * part.Columns;
                matches = MemoryMarshal.AsBytes(other.Heights.Slice(start, part.Columns)).SequenceEqual(MemoryMarshal.AsBytes(Row(part, row)));
                if (row < part.Rows - 1 && (other.HasHoles || store.HasHoles))
                {
                    int cells = part.Columns - 1;
                    matches &= other.MakeHoles().Slice(start, cells).SequenceEqual(store.MakeHoles().Slice(StartOf(part, row), cells));
                }
            }

            return matches;
        }

        private static MeshwrightException TooLarge(in GroundGrid nodes) => new MeshwrightException(
            MeshwrightError.LimitExceeded,
            $"the shape spans {nodes.Columns} by {nodes.Rows} heights of its ground, beyond the limit of {MostNodes}");

        private bool Has(BlockState state) => MemoryMarshal.AsBytes(Blocks).IndexOf((byte)state) >= 0;

        private void Replace(in GroundGrid nodes, BlockState before, BlockState after)
        {
            GroundGrid span = BlocksOf(nodes.HeldTo(Nodes));
            for (int row = span.FirstRow; row <= span.LastRow; row++)
            {
                foreach (ref BlockState block in Blocks.Slice((row * BlockColumns) + span.FirstColumn, span.Columns))
                {
                    block = block == before ? after : block;
                }
            }
        }

        // The columns and rows of the blocks that hold some of its cells.
        private GroundGrid BlocksOf(in GroundGrid cells) => new GroundGrid
        {
            FirstColumn = (cells.FirstColumn - Nodes.FirstColumn) / Block,
            FirstRow = (cells.FirstRow - Nodes.FirstRow) / Block,
            LastColumn = (cells.LastColumn - 1 - Nodes.FirstColumn) / Block,
            LastRow = (cells.LastRow - 1 - Nodes.FirstRow) / Block,
        };

        // Lists each run of blocks in one state along a row of blocks, as far as it lies within some nodes.
        private void ListRuns(BlockState state, in GroundGrid within, List<GroundGrid> parts)
        {
            GroundGrid cells = within.Within(Nodes);
            if (!cells.HasCells)
            {
                return;
            }

            GroundGrid span = BlocksOf(cells);
            for (int row = span.FirstRow; row <= span.LastRow; row++)
            {
                Span<BlockState> states = Blocks.Slice(row * BlockColumns, span.LastColumn + 1);
                for (int end = span.FirstColumn; end < states.Length; end++)
                {
                    int start = end;
                    while (end < states.Length && states[end] == state)
                    {
                        end++;
                    }

                    if (end > start)
                    {
                        GroundGrid run = Nodes;
                        run.FirstColumn = Nodes.FirstColumn + (start * Block);
                        run.LastColumn = Nodes.FirstColumn + (end * Block);
                        run.FirstRow = Nodes.FirstRow + (row * Block);
                        run.LastRow = run.FirstRow + Block;
                        parts.Add(run.Within(cells));
                    }
                }
            }
        }

        // It tries each number of blocks at first, and then steps of an eighth. At the least of them, no row overlaps
        // another that is a whole block away.
        private int FindStride()
        {
            for (int width = (BlockColumns / Block) + 1; width * Block < Nodes.Columns; width += 1 + (width / 8))
            {
                if (Fits(width * Block))
                {
                    return width * Block;
                }
            }

            return Nodes.Columns;
        }

        // Two nodes share an entry only if their columns differ by a multiple of the stride. So it is enough that, in
        // any two neighbouring rows of blocks, no two columns of wanted blocks leave the same remainder.
        private bool Fits(int candidate)
        {
            if (candidate == 0 || candidate == Nodes.Columns)
            {
                return candidate > 0;
            }

            int width = candidate / Block;
            int columns = BlockColumns;
            Span<BlockState> states = Blocks;
            Capacity.Reserve(ref lanes, width);
            for (int first = 0; first < states.Length; first += columns)
            {
                lanes.AsSpan(0, width).Fill(-1);
                for (int at = first; at < Math.Min(first + (2 * columns), states.Length); at++)
                {
                    // A block's last nodes are in the next column.
                    if (states[at] != BlockState.Unwanted && !(TakeLane(at % columns, width) && TakeLane((at % columns) + 1, width)))
                    {
                        return false;
                    }
                }
            }

            return true;
        }

        private bool TakeLane(int column, int width)
        {
            ref int holder = ref lanes[column % width];
            holder = holder < 0 ? column : holder;
            return holder == column;
        }
    }
}
