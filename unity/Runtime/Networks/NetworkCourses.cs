using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A child's paths as its network draws them, in the child's own space and sizes.</summary>
    internal sealed class NetworkCourses : IDisposable
    {
        private readonly List<NetworkPoint> traced = new List<NetworkPoint>();
        private readonly List<Vector3> points = new List<Vector3>();
        private readonly List<Vector2> sizes = new List<Vector2>();
        private readonly List<float> rolls = new List<float>();
        private readonly List<int> offsets = new List<int> { 0 };
        private readonly List<int> loops = new List<int>();
        private readonly ChangeWatch contents = new ChangeWatch();
        private readonly MeasuredPaths measured = new MeasuredPaths();

        // The points have been cleaned and smoothed already.
        private readonly PathStyle style = new PathStyle { keepJitter = true };
        private NetworkWatch watch;
        private int childVersion;

        /// <summary>Changes whenever they do, and not when an edit elsewhere leaves them as they were.</summary>
        public int Version { get; private set; }

        public void Update(PathMesh child, int shapeVersion)
        {
            if (!watch.Update(child, Setter.Change(ref childVersion, shapeVersion)))
            {
                return;
            }

            points.Clear();
            sizes.Clear();
            rolls.Clear();
            offsets.RemoveRange(1, loops.Count);
            loops.Clear();
            NetworkMember member = watch.Network != null ? watch.Network.FindDrawn(child) : null;
            for (int path = 0; path < (member?.Place.PathCount ?? 0); path++)
            {
                Add(member, path);
            }

            PathStyle own = child.Style;
            style.profile = own.profile;
            style.width = own.width;
            style.height = own.height;
            style.centered = own.centered;
            style.offset = own.offset;
            style.join = own.join;
            style.Watch(contents);
            contents.Shape<Vector3>(points.ToSpan());
            contents.Shape<Vector2>(sizes.ToSpan());
            contents.Shape<float>(rolls.ToSpan());
            contents.Shape<int>(offsets.ToSpan());
            Version += contents.Finish() == MeshChange.None ? 0 : 1;
        }

        /// <summary>One of them, or null if the network draws nothing of it.</summary>
        public MeasuredPath Find(int path)
        {
            if ((uint)path >= loops.Count || offsets[path] == offsets[path + 1])
            {
                return null;
            }

            var data = new PathData
            {
                Points = points.ToSpan(),
                Offsets = offsets.ToSpan(),
                Sizes = sizes.ToSpan(),
                Rolls = rolls.ToSpan(),
                Loops = loops.ToSpan(),
            };
            return measured.Find(path, Version) ?? measured.Get(data, style, path, Version);
        }

        public void Dispose() => measured.Dispose();

        private void Add(NetworkMember member, int path)
        {
            watch.Network.Graph.Trace(member.Place.FirstPath + path, traced);
            Vector2 factors = PathList.SizeOf(member.Child.Style, member.Scale, watch.Network.Style);
            var inverse = new Vector2(factors.x > 0 ? 1 / factors.x : 1, factors.y > 0 ? 1 / factors.y : 1);
            foreach (NetworkPoint point in traced)
            {
                points.Add(watch.ToChild.Point(point.Position));
                sizes.Add(Vector2.Scale(point.Size, inverse));
                rolls.Add(point.Roll);
            }

            offsets.Add(points.Count);
            loops.Add(traced.Count > 2 && traced[0].Position.Equals(traced[traced.Count - 1].Position) ? 1 : 0);
        }
    }
}
