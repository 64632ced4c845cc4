using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The legs of some roads: the strip of ground that they need, or the bed that they ask for.</summary>
    /// <remarks>A map's needs are told in the same way, with a wide leg for the box round each ring.</remarks>
    internal sealed unsafe class Corridor
    {
        // A ground of one cell, so large that grading on it adds no stations.
        private const float LevelSide = 1e8f;
        private static readonly float[] Level = new float[4];

        // A Terrain is at most 256 blocks long, so more boxes along one leg would fit it little better.
        private const int MostBoxes = 512;

        private MwRoadLeg[] legs = Array.Empty<MwRoadLeg>();
        private int count;

        public ReadOnlySpan<MwRoadLeg> Legs => legs.AsSpan(0, count);

        /// <summary>It changes whenever the legs are cleared.</summary>
        public int Version { get; private set; }

        /// <summary>The box round the roads, with their widths.</summary>
        public Rect Area
        {
            get
            {
                Rect? area = null;
                foreach (MwRoadLeg leg in Legs)
                {
                    Rect box = BoxOf(leg, 0, 1);
                    area = GroundGrid.Union(area ?? box, box);
                }

                return area ?? default;
            }
        }

        /// <summary>The most that an object stretches a width.</summary>
        public static float WidthScale(Transform space) =>
            Math.Max(space.TransformVector(new Vector3(1, 0, 0)).magnitude, space.TransformVector(Vector3.forward).magnitude);

        public void Clear()
        {
            count = 0;
            Version++;
        }

        /// <summary>Adds the graded legs of some paths, in their own space.</summary>
        public void Add(in PathData paths, PathStyle style)
        {
            var call = new GradeCall { Corridor = this, Context = Context.ForThread };
            call.Context.Check(Paths.Call(Paths.WithProfile(paths, style), style.Freeze(), call));
        }

        /// <summary>Adds the legs that some paths have in plan, with no more stations than their curves need.</summary>
        public void AddPlan(PathData paths, PathStyle style)
        {
            paths.Ground = new GroundData { Heights = Level, Columns = 2, Size = Vector3.one * LevelSide };
            Add(paths, style);
        }

        /// <summary>Adds the legs of another, which is in an object's space, in world space.</summary>
        public void AddInWorld(Corridor local, Transform space)
        {
            int first = count;
            Capacity.Reserve(ref legs, count + local.count);
            local.Legs.CopyTo(legs.AsSpan(first));
            count += local.count;

            float widthScale = WidthScale(space);
            float gradientScale = space.TransformVector(Vector3.up).magnitude / widthScale;
            fixed (MwRoadLeg* all = legs)
            {
                for (MwRoadLeg* leg = all + first; leg < all + count; leg++)
                {
                    *(Vector3*)leg->start = space.TransformPoint(*(Vector3*)leg->start);
                    *(Vector3*)leg->end = space.TransformPoint(*(Vector3*)leg->end);
                    *(Vector2*)leg->half_widths *= widthScale;
                    leg->max_gradient *= gradientScale;
                }
            }
        }

        /// <summary>Adds a leg of no length.</summary>
        public void Add(Vector3 point) => Add(point, point, 0);

        /// <summary>Adds a leg whose box is the given one.</summary>
        public void Add(Rect box)
        {
            float halfWidth = Math.Min(box.size.x, box.size.y) / 2;
            Rect middle = GroundGrid.Grow(box, -halfWidth);
            Add(new Vector3(middle.min.x, 0, middle.min.y), new Vector3(middle.max.x, 0, middle.max.y), halfWidth);
        }

        public void Add(Vector3 start, Vector3 end, float halfWidth)
        {
            MwRoadLeg leg = default;
            *(Vector3*)leg.start = start;
            *(Vector3*)leg.end = end;
            *(Vector2*)leg.half_widths = Vector2.one * halfWidth;
            Add(leg);
        }

        public void Add(in MwRoadLeg leg)
        {
            Capacity.Reserve(ref legs, count + 1);
            legs[count++] = leg;
        }

        /// <summary>Asks a window for the ground within a margin of the roads.</summary>
        /// <param name="window">The ground.</param>
        /// <param name="margin">In the window's units.</param>
        /// <param name="space">If it is not null, the legs are in this upright object's space, and the window in the world.</param>
        /// <param name="firstLeg">The legs before this one are left out.</param>
        public void WantFrom(GroundWindow window, float margin, Transform space = null, int firstLeg = 0)
        {
            GroundGrid nodes = window.Nodes;
            bool isLocal = space != null;
            PlanPlacement placement = isLocal ? new PlanPlacement(space) : default;
            float step = Math.Min(nodes.Cell.x, nodes.Cell.y) * GroundWindow.Block / 2 / (isLocal ? WidthScale(space) : 1);
            foreach (MwRoadLeg leg in Legs.Slice(firstLeg))
            {
                // A leg that runs far off the ground needs no more parts than the window has nodes on its sides.
                float length = (*(Vector3*)leg.end - *(Vector3*)leg.start).magnitude;
                int parts = 1 + (int)Math.Min(length / step, nodes.Columns + nodes.Rows);
                for (int part = 0; part < parts; part++)
                {
                    Rect box = BoxOf(leg, (float)part / parts, (part + 1f) / parts);
                    window.Want(nodes.Covering(GroundGrid.Grow(isLocal ? placement.ToWorld(box) : box, margin)));
                }
            }
        }

        /// <summary>Lists boxes that hold the roads. A long leg has one for about each step, or each width if that is more.</summary>
        public void ListBoxes(float step, List<Rect> boxes)
        {
            foreach (MwRoadLeg leg in Legs)
            {
                float length = (*(Vector3*)leg.end - *(Vector3*)leg.start).magnitude;
                float steps = length / Math.Max(step, 2 * leg.half_widths[0]);
                int parts = steps < MostBoxes ? 1 + (int)steps : MostBoxes;
                for (int part = 0; part < parts; part++)
                {
                    boxes.Add(BoxOf(leg, (float)part / parts, (part + 1f) / parts));
                }
            }
        }

        // The box round the part of a leg between two fractions.
        private static Rect BoxOf(MwRoadLeg leg, float from, float to)
        {
            Vector3 start = *(Vector3*)leg.start;
            Vector3 travel = *(Vector3*)leg.end - start;
            Rect box = GroundGrid.Around(stackalloc[] { start + (travel * from), start + (travel * to) });
            return GroundGrid.Grow(box, Math.Max(leg.half_widths[0], leg.half_widths[1]));
        }

        private struct GradeCall : IPluginCall<MwPaths>
        {
            public Corridor Corridor;
            public Context Context;

            public readonly BuildResult Invoke(MwPaths* description)
            {
                while (true)
                {
                    int room = Corridor.legs.Length - Corridor.count;
                    uint found = 0;
                    BuildResult result;
                    fixed (MwRoadLeg* all = Corridor.legs)
                    {
                        result = new BuildResult(
                            NativeMethods.mw_paths_grade(Context.Pointer, description, all + Corridor.count, (uint)room, &found));
                    }

                    if (found <= room)
                    {
                        Corridor.count += (int)found;
                        return result;
                    }

                    Capacity.Reserve(ref Corridor.legs, checked(Corridor.count + (int)found));
                }
            }
        }
    }
}
