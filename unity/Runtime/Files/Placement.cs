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

        internal Placement(MwPlacement native)
        {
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

        internal readonly bool IsSet => scale != 0;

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
        internal readonly bool NeedsConversionTo(in Placement other)
        {
            bool isSame = originX == other.originX && originY == other.originY && originZ == other.originZ
                && axes == other.axes && projection == other.projection && scale == other.scale;
            return IsSet && other.IsSet && !isSame && (axes == LineAxes.Unity) == (other.axes == LineAxes.Unity);
        }

        private readonly MwPlacement ToNative()
        {
            var native = new MwPlacement
            {
                axes = (MwAxes)axes,
                projection = (MwProjection)projection,
                scale = IsSet ? scale : 1,
            };
            native.origin[0] = originX;
            native.origin[1] = originY;
            native.origin[2] = originZ;
            return native;
        }
    }
}
