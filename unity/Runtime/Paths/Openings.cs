using System;
using System.Collections.Generic;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>Finds where doors go. To cut the openings, give them to <see cref="PathData.Openings"/>.</summary>
    public static unsafe class Openings
    {
        /// <summary>Fills a list with the frame of each copy of each opening that is in a path, in the order given.</summary>
        /// <param name="measured">The path, measured with the wall's style.</param>
        /// <param name="openings">The openings.</param>
        /// <param name="frames">Takes the frames, in the space of the path's points.</param>
        /// <param name="path">The number that the openings know this path by.</param>
        public static void GetFrames(
            this MeasuredPath measured, ReadOnlySpan<PathOpening> openings, List<OpeningFrame> frames, int path = 0)
        {
            Context context = Context.ForThread;
            using NativeHandle.Lease lease = measured.Share();
            MwMeasuredPath* native = ((PathSlot*)lease.Pointer)->Path;
            while (true)
            {
                uint count;
                int capacity = frames.Count;
                fixed (PathOpening* given = openings)
                fixed (OpeningFrame* found = frames.ToSpan())
                {
                    context.Check(NativeMethods.mw_measured_path_frame_openings(
                        context.Pointer, native, (uint)path, (MwOpening*)given, (uint)openings.Length,
                        (MwOpeningFrame*)found, (uint)capacity, &count));
                }

                if (count <= capacity)
                {
                    frames.RemoveRange((int)count, capacity - (int)count);
                    return;
                }

                while (frames.Count < count)
                {
                    frames.Add(default);
                }
            }
        }
    }
}
