using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>How a build into a <see cref="MeshTarget"/> ended. After a failure the target is as it was.</summary>
    public enum BuildStatus
    {
        Ok = 0,

        /// <summary>An option, a coordinate, the target or its context is unusable.</summary>
        InvalidArgument = 1,

        /// <summary>The target needs more room, and its needed counts say how much.</summary>
        BufferTooSmall = 2,

        /// <summary>The target's 16-bit indices cannot reach every vertex.</summary>
        IndexOverflow = 3,

        /// <summary>A file is malformed.</summary>
        InvalidFormat = 4,

        /// <summary>The input passes a documented limit.</summary>
        LimitExceeded = 5,

        /// <summary>A fault inside the plugin.</summary>
        Panic = 6,
    }

    /// <summary>
    /// The optional arrays whose lengths are checked. A number stands for the name, as Burst has no strings.
    /// </summary>
    internal enum InputArray
    {
        AxisColors,
        AxisRanges,
        Colors,
        Heights,
        Knots,
        LineWidths,
        Loops,
        Mask,
        Materials,
        Measures,
        PointWidths,
        Ranges,
        Rolls,
        Scalars,
        SeriesColors,
        SeriesLooks,
        Sizes,
        Times,
        XPlanes,
        YPlanes,
        ZPlanes,
    }

    /// <summary>What C# can find wrong before it calls the plugin.</summary>
    internal enum CallFault
    {
        None,
        WrongLength,
        WrongFieldSize,
        UnevenValues,
        UnevenRows,
        SelectionOutside,
        StreamOutsideElement,
        ContextUnusable,
    }

    /// <summary>
    /// The outcome of a build into a <see cref="MeshTarget"/>. It is plain data, so a job can hand it back, and
    /// <see cref="MeshContext.Explain"/> puts it into words.
    /// </summary>
    public readonly struct BuildResult
    {
        private readonly CallFault fault;
        private readonly InputArray array;

        // The two numbers that the fault's message quotes.
        private readonly int given;
        private readonly int wanted;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal BuildResult(MwStatus status)
            : this() => Status = (BuildStatus)status;

        internal BuildResult(CallFault fault, int given = 0, int wanted = 0, InputArray array = default)
        {
            Status = BuildStatus.InvalidArgument;
            this.fault = fault;
            this.array = array;
            this.given = given;
            this.wanted = wanted;
        }

        public BuildStatus Status { get; }

        public bool Succeeded => Status == BuildStatus.Ok;

        internal static BuildResult Ok => default;

        /// <summary>The name of the status. <see cref="MeshContext.Explain"/> gives the cause.</summary>
        public override string ToString() => Status.ToString();

        /// <summary>
        /// Requires that an optional array is empty or has a count of entries. The first fault is kept.
        /// </summary>
        internal BuildResult Require(InputArray name, int length, int count)
        {
            bool isWrong = Succeeded && length != 0 && length != count;
            return isWrong ? new BuildResult(CallFault.WrongLength, length, count, name) : this;
        }

        /// <summary>
        /// Requires that a selection lies among some parts, and finds how many follow it. A count of null means all
        /// the rest.
        /// </summary>
        internal BuildResult RequireSelection(uint total, int first, int? count, out uint partsAfter)
        {
            long rest = total - (long)first;
            long selected = count ?? rest;
            bool fits = first >= 0 && selected >= 0 && selected <= rest;
            partsAfter = fits ? (uint)(rest - selected) : 0;
            return Succeeded && !fits ? new BuildResult(CallFault.SelectionOutside, first, (int)total) : this;
        }

        /// <param name="context">The context of the call, which holds the plugin's own messages.</param>
        internal unsafe string Explain(MwContext* context) => fault switch
        {
            CallFault.WrongLength => $"{array} has {given} entries, and needs {wanted} or none",
            CallFault.WrongFieldSize => $"the field has {given} vectors, and its size needs {wanted}",
            CallFault.UnevenValues => $"{given} values do not divide by {wanted} axes or charts",
            CallFault.UnevenRows => $"the ground's {given} heights are not rows of {wanted}",
            CallFault.SelectionOutside => $"the selection from {given} on is not among the {wanted} given",
            CallFault.StreamOutsideElement => $"{(MeshStream)given} do not fit in an element of their array",
            CallFault.ContextUnusable => "the context is disposed, was never created, or is in use on another thread",
            _ => Succeeded ? null : ExplainStatus(context),
        };

        internal unsafe void ThrowIfFailed(MwContext* context)
        {
            if (fault == CallFault.SelectionOutside)
            {
                throw new ArgumentOutOfRangeException(null, Explain(context));
            }

            if (!Succeeded)
            {
                throw new MeshwrightException((MeshwrightError)Status, Explain(context));
            }
        }

        // A target with no room at all only asks for sizes, which to the plugin is no failure and has no message.
        private unsafe string ExplainStatus(MwContext* context) => Status == BuildStatus.BufferTooSmall
            ? "the target is too small: its NeededVertices and NeededIndices say how much room the build takes"
            : Marshal.PtrToStringUTF8((IntPtr)NativeMethods.mw_context_error(context));
    }
}
