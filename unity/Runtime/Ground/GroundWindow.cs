using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Meshwright
{
    /// <summary>
    /// The memory for a rectangle of a ground's nodes, of which only some blocks are read. Its rows overlap as far as
    /// those blocks allow, so a diagonal band takes no more room than a straight one.
    /// </summary>
    internal sealed class GroundWindow
    {
        /// <summary>The plugin merges cells within blocks of this side. Windows that keep to them agree where they overlap.</summary>
        public const int Block = 64;

        private const long MostNodes = 8193L * 8193;

        private readonly GroundStore store = new GroundStore();
        private BlockState[] blocks = Array.Empty<BlockState>();
        private int stride;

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
            Capacity.Reserve(ref blocks, BlockColumns * BlockRows);
            Blocks.Clear();
        }

        /// <summary>Asks for some nodes. Those beyond its edge stand for the edge.</summary>
        public void Want(in GroundGrid nodes)
        {
            GroundGrid span = BlocksOf(nodes.HeldTo(Nodes));
            for (int row = span.FirstRow; row <= span.LastRow; row++)
            {
                foreach (ref BlockState block in Blocks.Slice((row * BlockColumns) + span.FirstColumn, span.Columns))
                {
                    block = block == BlockState.Unwanted ? BlockState.Wanted : block;
                }
            }
        }

        /// <summary>Makes room for what is wanted, and lists the parts that must now be read.</summary>
        public void TakeUnread(List<GroundGrid> parts)
        {
            if (!Has(BlockState.Wanted))
            {
                return;
            }

            int leastStride = FindLeastStride();
            if (leastStride > stride)
            {
                // With a block to spare, dragging a point seldom starts it afresh.
                int newStride = Math.Min(leastStride + Block, Nodes.Columns);
                if (((long)newStride * (Nodes.Rows - 1)) + Nodes.Columns > MostNodes)
                {
                    throw TooLarge(Nodes);
                }

                stride = newStride;
                store.Reset((stride * (Nodes.Rows - 1)) + Nodes.Columns);
                Replace(BlockState.Read, BlockState.Wanted);
                parts.Clear();
            }

            ListRuns(BlockState.Wanted, Nodes, parts);
            Replace(BlockState.Wanted, BlockState.Read);
        }

        /// <summary>Lists the parts of some nodes that it holds.</summary>
        public void ListRead(in GroundGrid nodes, List<GroundGrid> parts) => ListRuns(BlockState.Read, nodes, parts);

        /// <summary>Overwrites a part with the rows of another store.</summary>
        public void Paste(in GroundGrid part, GroundStore from)
        {
            for (int row = 0; row < part.Rows; row++)
            {
                int first = ((part.FirstRow + row - Nodes.FirstRow) * stride) + part.FirstColumn - Nodes.FirstColumn;
                from.Heights.Slice(row * part.Columns, part.Columns).CopyTo(store.Heights.Slice(first));

                // The last row and column start no cell of the part.
                if (row < part.Rows - 1 && (from.HasHoles || store.HasHoles))
                {
                    from.MakeHoles().Slice(row * part.Columns, part.Columns - 1).CopyTo(store.MakeHoles().Slice(first));
                }
            }
        }

        private static MeshwrightException TooLarge(in GroundGrid nodes) => new MeshwrightException(
            MeshwrightError.LimitExceeded,
            $"the shape spans {nodes.Columns} by {nodes.Rows} heights of its ground, beyond the limit of {MostNodes}");

        private bool Has(BlockState state) => MemoryMarshal.AsBytes(Blocks).IndexOf((byte)state) >= 0;

        private void Replace(BlockState before, BlockState after)
        {
            foreach (ref BlockState block in Blocks)
            {
                block = block == before ? after : block;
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

        // No two wanted nodes share an entry if each row's end comes before the next row's start. Neighbouring rows
        // of blocks share a row of nodes, and an empty one must outlast the window's whole width.
        private int FindLeastStride()
        {
            int widest = BlockColumns / Block;
            for (int row = 0; row < BlockRows; row++)
            {
                int first = int.MaxValue;
                int last = 0;
                for (int at = row * BlockColumns; at < Math.Min(row + 2, BlockRows) * BlockColumns; at++)
                {
                    if (blocks[at] != BlockState.Unwanted)
                    {
                        first = Math.Min(first, at % BlockColumns);
                        last = Math.Max(last, at % BlockColumns);
                    }
                }

                widest = Math.Max(widest, last - first);
            }

            return Math.Min(((widest + 1) * Block) + 1, Nodes.Columns);
        }
    }
}
