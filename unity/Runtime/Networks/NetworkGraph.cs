using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Paths that have been joined: their nodes and links, and the chunks of their mesh. It works in the space of its
    /// points. Nothing here makes garbage once it is warm, and each span is valid until the next <c>Set</c>.
    /// </summary>
    public sealed unsafe class NetworkGraph : IDisposable
    {
        private readonly NativeHandle handle;
        private MwNetworkCounts counts;
        private NetworkChunk[] chunks = Array.Empty<NetworkChunk>();

        // These are copied from the plugin when they are first asked for.
        private NetworkNode[] nodes = Array.Empty<NetworkNode>();
        private NetworkLink[] links = Array.Empty<NetworkLink>();
        private NetworkArm[] arms = Array.Empty<NetworkArm>();
        private Vector3[] points = Array.Empty<Vector3>();
        private int[] offsets = new int[1];
        private volatile bool isCopied = true;

        /// <summary>An empty network, to be <c>Set</c>.</summary>
        public NetworkGraph()
        {
            // The context checks that the plugin is there, and says what is wrong if it is not.
            _ = Context.ForThread;
            handle = new NativeHandle(NativeMethods.mw_network_create(), Free, nameof(NetworkGraph));
        }

        public ReadOnlySpan<NetworkNode> Nodes => Copied().nodes.AsSpan(0, (int)counts.nodes);

        public ReadOnlySpan<NetworkLink> Links => Copied().links.AsSpan(0, (int)counts.links);

        /// <summary>The chunks that have anything in them.</summary>
        public ReadOnlySpan<NetworkChunk> Chunks => chunks.AsSpan(0, (int)counts.chunks);

        /// <summary>
        /// Finds where some paths meet. It compares them with those that it had, and works only on what lies round the
        /// differences. After an error the network may be empty.
        /// </summary>
        /// <param name="paths">The paths. Their profile and end are not used.</param>
        /// <param name="style">How they join.</param>
        /// <param name="options">Empty, or the options of each path.</param>
        /// <param name="groundVersion">Zero, or a number that changes whenever the ground's heights do. It saves reading them.</param>
        public void Set(in PathData paths, NetworkStyle style, ReadOnlySpan<NetworkPathOptions> options = default, int groundVersion = 0) =>
            SetFrozen(paths, style.Freeze(), options, groundVersion);

        /// <summary>The ways to leave a node.</summary>
        public ReadOnlySpan<NetworkArm> GetArms(int node)
        {
            NetworkNode found = Nodes[Require(node, counts.nodes, nameof(node))];
            return arms.AsSpan(found.FirstArm, found.ArmCount);
        }

        /// <summary>A link's centre line as it is drawn, from its start to its end.</summary>
        public ReadOnlySpan<Vector3> GetPoints(int link)
        {
            int start = Copied().offsets[Require(link, counts.links, nameof(link))];
            return points.AsSpan(start, offsets[link + 1] - start);
        }

        /// <summary>Fills a list with the centre line of a route.</summary>
        public void GetPoints(List<NetworkArm> route, List<Vector3> line)
        {
            line.Clear();
            foreach (NetworkArm step in route)
            {
                // Each link starts where the last one ended.
                ReadOnlySpan<Vector3> own = GetPoints(step.Link);
                for (int i = line.Count == 0 ? 0 : 1; i < own.Length; i++)
                {
                    line.Add(own[step.IsReversed ? own.Length - 1 - i : i]);
                }
            }
        }

        /// <summary>The node that is nearest to a point, or -1 if there is none. It looks at every node.</summary>
        public int NearestNode(Vector3 point)
        {
            ReadOnlySpan<NetworkNode> all = Nodes;
            int nearest = -1;
            float least = float.PositiveInfinity;
            for (int i = 0; i < all.Length; i++)
            {
                float distanceSquared = (all[i].Position - point).sqrMagnitude;
                if (distanceSquared < least)
                {
                    least = distanceSquared;
                    nearest = i;
                }
            }

            return nearest;
        }

        /// <summary>Fills a list with the shortest route between two nodes. Returns false if nothing joins them.</summary>
        public bool TryRoute(int from, int to, List<NetworkArm> route, out float length)
        {
            Context context = Context.ForThread;
            using NativeHandle.Lease lease = handle.Share();
            var start = (uint)Require(from, counts.nodes, nameof(from));
            var goal = (uint)Require(to, counts.nodes, nameof(to));
            uint count = (uint)route.Capacity;
            float found;
            do
            {
                while (route.Count < count)
                {
                    route.Add(default);
                }

                fixed (NetworkArm* steps = route.ToSpan())
                {
                    context.Check(NativeMethods.mw_network_route(
                        context.Pointer, (MwNetwork*)lease.Pointer, start, goal, (MwNetworkArm*)steps, (uint)route.Count, &count, &found));
                }
            }
            while (count > route.Count);

            route.RemoveRange((int)count, route.Count - (int)count);
            length = found;
            return !float.IsPositiveInfinity(found);
        }

        /// <summary>Fills a list with the frame of each copy of each opening in one path, as it is drawn.</summary>
        public void GetOpeningFrames(int path, List<OpeningFrame> frames)
        {
            Context context = Context.ForThread;
            using NativeHandle.Lease lease = handle.Share();
            var network = (MwNetwork*)lease.Pointer;
            uint count;
            context.Check(NativeMethods.mw_network_frame_openings(context.Pointer, network, (uint)path, null, 0, &count));
            frames.Clear();
            while (frames.Count < count)
            {
                frames.Add(default);
            }

            fixed (OpeningFrame* found = frames.ToSpan())
            {
                context.Check(NativeMethods.mw_network_frame_openings(
                    context.Pointer, network, (uint)path, (MwOpeningFrame*)found, count, &count));
            }
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Fills a list with the line along which one path is drawn, from its own start.</summary>
        internal void Trace(int path, List<NetworkPoint> line)
        {
            Context context = Context.ForThread;
            using NativeHandle.Lease lease = handle.Share();
            uint count = (uint)line.Count;
            do
            {
                while (line.Count < count)
                {
                    line.Add(default);
                }

                fixed (NetworkPoint* found = line.ToSpan())
                {
                    context.Check(NativeMethods.mw_network_trace_path(
                        context.Pointer, (MwNetwork*)lease.Pointer, (uint)path, (MwNetworkPoint*)found, (uint)line.Count, &count));
                }
            }
            while (count > line.Count);

            line.RemoveRange((int)count, line.Count - (int)count);
        }

        /// <summary>The legs of the beds that the network needs, in the ground that it was set with.</summary>
        internal ReadOnlySpan<MwRoadLeg> Grade(in GroundData ground)
        {
            Context context = Context.ForThread;
            using NativeHandle.Lease lease = handle.Share();
            MwRoadLeg[] legs;
            uint count = counts.points;
            do
            {
                legs = new MwRoadLeg[count];
                fixed (MwRoadLeg* found = legs)
                fixed (float* heights = ground.Heights)
                {
                    MwGround native = heights == null ? default : ground.ToNative(heights);
                    context.Check(NativeMethods.mw_network_grade(
                        context.Pointer, (MwNetwork*)lease.Pointer, heights == null ? null : &native, found, count, &count));
                }
            }
            while (count > legs.Length);

            return legs.AsSpan(0, (int)count);
        }

        internal void SetFrozen(in PathData paths, in NetworkStyle.Frozen style, ReadOnlySpan<NetworkPathOptions> options, int groundVersion)
        {
            Context context = Context.ForThread;
            int count = paths.Points.Length;
            int pathCount = (int)paths.Offsets.PartCount();
            context.Check(paths.Ground.Check(BuildResult.Ok)
                .Require(InputArray.Sizes, paths.Sizes.Length, count)
                .Require(InputArray.Rolls, paths.Rolls.Length, count)
                .Require(InputArray.Colors, paths.Colors.Length, count)
                .Require(InputArray.Knots, paths.Knots.Length, count)
                .Require(InputArray.Loops, paths.Loops.Length, pathCount));
            if (!options.IsEmpty && options.Length != pathCount)
            {
                throw new ArgumentException($"{pathCount} paths have {options.Length} options", nameof(options));
            }

            using NativeHandle.Lease lease = handle.Use();
            var network = (MwNetwork*)lease.Pointer;
            int* onePath = stackalloc int[] { 0, count };
            MwNetworkCounts found = counts;
            MwStatus status;
            fixed (void* positions = paths.Points, starts = paths.Offsets, knots = paths.Knots, loops = paths.Loops)
            fixed (void* sizes = paths.Sizes, rolls = paths.Rolls, colors = paths.Colors, openings = paths.Openings)
            fixed (float* heights = paths.Ground.Heights)
            fixed (NetworkPathOptions* own = options)
            {
                MwGround ground = heights == null ? default : paths.Ground.ToNative(heights);
                var native = new MwNetworkPaths
                {
                    points = (float*)positions,
                    offsets = (uint*)(starts == null ? onePath : starts),
                    sizes = (float*)sizes,
                    rolls = (float*)rolls,
                    colors = (MwColor*)colors,
                    knots = (MwBezierKnot*)knots,
                    options = (MwNetworkPathOptions*)own,
                    loops = (uint*)loops,
                    openings = (MwOpening*)openings,
                    ground = heights == null ? null : &ground,
                    point_count = (uint)count,
                    path_count = (uint)pathCount,
                    opening_count = (uint)paths.Openings.Length,
                    ground_version = (uint)groundVersion,
                    style = style.Native,
                };
                status = NativeMethods.mw_network_set(context.Pointer, network, &native, &found);
            }

            counts = found;
            isCopied = false;
            context.Check(status);
            Capacity.Reserve(ref chunks, (int)counts.chunks);
            fixed (NetworkChunk* data = chunks)
            {
                var arrays = new MwNetworkArrays { chunks = (MwNetworkChunk*)data };
                context.Check(NativeMethods.mw_network_read(context.Pointer, network, &arrays));
            }
        }

        /// <summary>Exchanges the contents with another's, and copies nothing.</summary>
        internal void Swap(NetworkGraph other)
        {
            using NativeHandle.Lease lease = handle.Use();
            using NativeHandle.Lease otherLease = other.handle.Use();
            lease.Swap(otherLease);
            (counts, other.counts) = (other.counts, counts);
            (chunks, other.chunks) = (other.chunks, chunks);
            isCopied = false;
            other.isCopied = false;
        }

        internal NativeHandle.Lease Share() => handle.Share();

        private static void Free(IntPtr network) => NativeMethods.mw_network_destroy((MwNetwork*)network);

        private static int Require(int number, uint count, string name) =>
            (uint)number < count ? number : throw new ArgumentOutOfRangeException(name, $"there is no number {number} among {count}");

        private NetworkGraph Copied()
        {
            if (isCopied)
            {
                return this;
            }

            Context context = Context.ForThread;
            using NativeHandle.Lease lease = handle.Use();
            Capacity.Reserve(ref nodes, (int)counts.nodes);
            Capacity.Reserve(ref links, (int)counts.links);
            Capacity.Reserve(ref arms, 2 * (int)counts.links);
            Capacity.Reserve(ref points, (int)counts.points);
            Capacity.Reserve(ref offsets, (int)counts.links + 1);
            fixed (void* nodeData = nodes, linkData = links, armData = arms, pointData = points, offsetData = offsets)
            {
                var arrays = new MwNetworkArrays
                {
                    nodes = (MwNetworkNode*)nodeData,
                    links = (MwNetworkLink*)linkData,
                    arms = (MwNetworkArm*)armData,
                    points = (float*)pointData,
                    offsets = (uint*)offsetData,
                };
                context.Check(NativeMethods.mw_network_read(context.Pointer, (MwNetwork*)lease.Pointer, &arrays));
            }

            isCopied = true;
            return this;
        }
    }
}
