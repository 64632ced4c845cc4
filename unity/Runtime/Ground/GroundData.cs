using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>How each cell of a ground is split into two triangles.</summary>
    public enum GroundDiagonal
    {
        /// <summary>From its least x and z to its greatest, as in a Terrain.</summary>
        Rising = 0,
        Falling = 1,
    }

    /// <summary>
    /// A grid of heights for regions and paths to lie on, in their space. Beyond its edge, the ground carries on at the
    /// height of the edge. With no heights, there is no ground.
    /// </summary>
    public unsafe ref struct GroundData
    {
        /// <summary>Whole rows. Each runs along x, and the first has the least z.</summary>
        public ReadOnlySpan<float> Heights;

        /// <summary>The heights in a row.</summary>
        public int Columns;

        /// <summary>Where the first height is, if it is zero.</summary>
        public Vector3 Origin;

        /// <summary>The grid's extent in x and z. Its y multiplies each height.</summary>
        public Vector3 Size;

        /// <summary>The x and z of one unit along a row, if that is not (1, 0).</summary>
        public Vector2? XAxis;

        /// <summary>The x and z of one unit from row to row, if that is not (0, 1).</summary>
        public Vector2? ZAxis;
        public GroundDiagonal Diagonal;

        // The entries between the end of a row and the start of the next. Below zero, the rows overlap.
        internal int RowPadding;

        // Whether the heights' array goes on with a byte for each, which marks a hole.
        internal bool HolesFollow;

        internal readonly int Rows => Columns > 0 && Heights.Length >= Columns ? ((Heights.Length - Columns) / (Columns + RowPadding)) + 1 : 0;

        /// <summary>The height straight above or below a point, and the normal for shading there.</summary>
        public readonly float Sample(Vector3 point, out Vector3 normal)
        {
            Context context = Context.ForThread;
            context.Check(Check(BuildResult.Ok));
            float height;
            Vector3 found;
            fixed (float* heights = Heights)
            {
                MwGround native = ToNative(heights);
                context.Check(
                    NativeMethods.mw_ground_sample(context.Pointer, &native, (float*)&point, 1, &height, (float*)&found));
            }

            normal = found;
            return height;
        }

        /// <summary>Adds to a call's checks that the heights are whole rows.</summary>
        internal readonly BuildResult Check(BuildResult before)
        {
            bool isWrong = before.Succeeded && !Heights.IsEmpty && RowPadding == 0
                && (Columns <= 0 || Heights.Length % Columns != 0);
            return isWrong ? new BuildResult(CallFault.UnevenRows, Heights.Length, Columns) : before;
        }

        /// <param name="heights">The heights, pinned.</param>
        internal readonly MwGround ToNative(float* heights)
        {
            var native = new MwGround
            {
                heights = heights,
                columns = (uint)Columns,
                rows = (uint)Rows,
                row_padding = RowPadding,
                holes = HolesFollow ? (byte*)(heights + Heights.Length) : null,
                diagonal = (MwDiagonal)Diagonal,
            };
            *(Vector3*)native.origin = Origin;
            *(Vector3*)native.size = Size;
            ((Vector2*)native.axes)[0] = XAxis ?? new Vector2(1, 0);
            ((Vector2*)native.axes)[1] = ZAxis ?? new Vector2(0, 1);
            return native;
        }

        /// <summary>The same ground, which is in world space and not turned, in the space of an upright object.</summary>
        internal readonly GroundData InSpaceOf(Transform space)
        {
            Vector3 right = space.InverseTransformVector(new Vector3(1, 0, 0));
            Vector3 up = space.InverseTransformVector(Vector3.up);
            Vector3 forward = space.InverseTransformVector(Vector3.forward);
            GroundData local = this;
            local.Origin = space.InverseTransformPoint(Origin);
            local.Size.y = Size.y * up.y;
            local.XAxis = new Vector2(right.x, right.z);
            local.ZAxis = new Vector2(forward.x, forward.z);
            return local;
        }
    }
}
