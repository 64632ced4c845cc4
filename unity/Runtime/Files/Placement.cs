using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// How a file's coordinates became local points. It converts any other position the same way, and back. A map's
    /// position is its longitude or x, its latitude or y, and then its height.
    /// </summary>
    [Serializable]
    public unsafe struct Placement
    {
        [SerializeField]
        private double originX;

        [SerializeField]
        private double originY;

        [SerializeField]
        private double originZ;

        [SerializeField]
        private LineAxes axes;

        [SerializeField]
        private int projection;

        // Zero in a placement that was never set, which changes nothing.
        [SerializeField]
        private double scale;

        [SerializeField]
        private bool isAutomatic;

        [SerializeField]
        private bool isGeographic;

        [SerializeField]
        private bool heightsInDegrees;

        internal Placement(MwPlacement native, bool isOriginAutomatic = false)
        {
            isAutomatic = isOriginAutomatic;
            isGeographic = native.is_geographic != 0;
            heightsInDegrees = native.heights_in_degrees != 0;
            originX = native.origin[0];
            originY = native.origin[1];
            originZ = native.origin[2];
            axes = (LineAxes)native.axes;
            projection = (int)native.projection;
            scale = native.scale;
        }

        /// <summary>
        /// What was taken from every point, in Unity's axes. In local metres, x and z are a longitude and a latitude.
        /// </summary>
        public readonly (double x, double y, double z) Origin => (originX, originY, originZ);

        internal readonly double Scale => scale;

        internal readonly bool IsSet => scale != 0;

        /// <summary>Whether the reader chose the origin, so that a scene may choose another. Never so in 0.1.0's files.</summary>
        internal readonly bool IsAutomatic => isAutomatic;

        /// <summary>Whether the file's own x and y are a longitude and a latitude.</summary>
        internal readonly bool IsGeographic => isGeographic;

        /// <summary>Whether local points are degrees across.</summary>
        internal readonly bool IsInDegrees => isGeographic && !IsProjected;

        internal readonly bool HasHeightsInDegrees => heightsInDegrees;

        internal readonly bool IsProjected => projection != (int)MwProjection.None;

        internal readonly bool IsInLocalMeters => projection == (int)MwProjection.LocalMeters;

        private readonly bool IsYUp => axes is LineAxes.Unity or LineAxes.ByFormat or LineAxes.RightHandedYUp;

        /// <summary>The local point for a position as the file would write it.</summary>
        public readonly Vector3 ToLocal(double x, double y, double z = 0)
        {
            Span<Vector3> point = stackalloc Vector3[1];
            ToLocal(stackalloc double[] { x, y, z }, point);
            return point[0];
        }

        /// <summary>The local point for each position, of three numbers each.</summary>
        public readonly void ToLocal(ReadOnlySpan<double> positions, Span<Vector3> points)
        {
            if (positions.Length != 3L * points.Length)
            {
                throw new ArgumentException($"{positions.Length} numbers are not 3 for each of {points.Length} points");
            }

            MwPlacement native = ToNative();
            Context context = Context.ForThread;
            fixed (void* from = positions, to = points)
            {
                context.Check(NativeMethods.mw_placement_to_local(
                    context.Pointer, &native, (double*)from, (uint)points.Length, (float*)to));
            }
        }

        /// <summary>The position that the file would write for a local point.</summary>
        public readonly (double x, double y, double z) ToFile(Vector3 point)
        {
            MwPlacement native = ToNative();
            Context context = Context.ForThread;
            double* position = stackalloc double[3];
            context.Check(NativeMethods.mw_placement_to_file(context.Pointer, &native, (float*)&point, 1, position));
            return (position[0], position[1], position[2]);
        }

        /// <summary>
        /// Whether points placed by this must be placed again to line up with another's. A file in Unity's own axes
        /// orders its coordinates differently from a map, so nothing converts between those two.
        /// </summary>
        internal readonly bool NeedsConversionTo(in Placement other) =>
            IsSet && other.IsSet && !IsSameAs(other) && (axes == LineAxes.Unity) == (other.axes == LineAxes.Unity);

        internal readonly bool IsSameAs(in Placement other) =>
            Origin == other.Origin && heightsInDegrees == other.heightsInDegrees && DiffersOnlyInOriginFrom(other);

        internal readonly bool DiffersOnlyInOriginFrom(in Placement other) =>
            axes == other.axes && projection == other.projection && scale == other.scale;

        /// <summary>The placement of this file's points once they are converted to another's.</summary>
        internal readonly Placement MovedTo(in Placement target)
        {
            Placement moved = target;
            moved.isAutomatic = isAutomatic;
            moved.isGeographic = isGeographic;
            return moved;
        }

        /// <summary>The same, with heights that are turned from metres into degrees, or are not.</summary>
        internal readonly Placement WithHeightsInDegrees(bool areInDegrees)
        {
            Placement changed = this;
            changed.heightsInDegrees = areInDegrees && IsInDegrees;
            return changed;
        }

        /// <summary>The same in local metres, from a longitude and a latitude.</summary>
        internal readonly Placement InMetersFrom(Vector2 origin)
        {
            Placement projected = this;
            projected.projection = (int)MwProjection.LocalMeters;
            projected.originX = origin.x;
            projected.originZ = origin.y;
            return projected;
        }

        internal readonly Placement WithOrigin(double x, double z)
        {
            Placement moved = this;
            moved.originX = x;
            moved.originZ = z;
            return moved;
        }

        /// <summary>The local point for what <see cref="ToFilePlan"/> gave.</summary>
        internal readonly Vector3 FromFilePlan(Vector2 plan) => IsYUp ? ToLocal(plan.x, 0, plan.y) : ToLocal(plan.x, plan.y);

        /// <summary>The two of the file's coordinates that are not a local point's height.</summary>
        internal readonly Vector2 ToFilePlan(Vector3 point)
        {
            (double x, double y, double z) = ToFile(point);
            return new Vector2((float)x, (float)(IsYUp ? z : y));
        }

        /// <summary>Takes local points back to the file's coordinates, and places them as another file was.</summary>
        internal readonly Vector3[] Convert(ReadOnlySpan<Vector3> points, in Placement target)
        {
            const int BatchSize = 256;
            var converted = new Vector3[points.Length];
            Span<double> positions = stackalloc double[3 * BatchSize];
            MwPlacement native = ToNative();
            Context context = Context.ForThread;
            for (int first = 0; first < points.Length; first += BatchSize)
            {
                int count = Math.Min(BatchSize, points.Length - first);
                fixed (void* from = points.Slice(first), to = positions)
                {
                    context.Check(NativeMethods.mw_placement_to_file(
                        context.Pointer, &native, (float*)from, (uint)count, (double*)to));
                }

                target.ToLocal(positions.Slice(0, 3 * count), converted.AsSpan(first, count));
            }

            return converted;
        }

        private readonly MwPlacement ToNative()
        {
            var native = new MwPlacement
            {
                axes = (MwAxes)axes,
                projection = (MwProjection)projection,
                scale = IsSet ? scale : 1,
                heights_in_degrees = heightsInDegrees.ToNative(),
            };
            native.origin[0] = originX;
            native.origin[1] = originY;
            native.origin[2] = originZ;
            return native;
        }
    }
}
