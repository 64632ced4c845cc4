using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A ground that has been sampled again along the Y axis of a tilted object, in that object's space.</summary>
    internal sealed unsafe class TiltedGround
    {
        // A tilt of this sine moves a point by a ten-thousandth of its distance from the object.
        private const float LeastTilt = 1e-4f;

        // The plugin refuses a tilt of over 60 degrees, whose cosine this is.
        private const float LeastUpright = 0.5f;
        private const int MostCellsOnASide = 4096;

        private readonly GroundStore store = new GroundStore();
        private GroundGrid nodes;
        private bool isSampled;

        public GroundData Data => store.Describe(nodes, nodes.Columns);

        public static bool IsTilted(Transform space)
        {
            Vector3 up = space.TransformVector(Vector3.up).normalized;
            return !(up.y > 0 && Math.Abs(up.x) + Math.Abs(up.z) <= LeastTilt);
        }

        /// <summary>The box in the world's XZ plane that an area of the object's can fall on, between two heights.</summary>
        public static Rect Shadow(Rect area, Transform space, float lowest, float highest)
        {
            Vector3 up = space.TransformVector(Vector3.up).normalized;
            Span<Vector3> corners = stackalloc Vector3[8];
            for (int i = 0; i < corners.Length; i++)
            {
                Vector3 corner = space.TransformPoint(
                    new Vector3((i & 1) == 0 ? area.min.x : area.max.x, 0, (i & 2) == 0 ? area.min.y : area.max.y));
                corners[i] = corner + (up * ((((i & 4) == 0 ? lowest : highest) - corner.y) / Math.Max(up.y, LeastUpright)));
            }

            return GroundGrid.Around(corners);
        }

        public void Forget() => isSampled = false;

        public bool Covers(Rect area) => isSampled && nodes.Contains(nodes.Covering(area));

        /// <summary>Samples a ground in world space under an area of the object's XZ plane.</summary>
        public void Sample(in GroundData world, Rect area, Transform space)
        {
            Context context = Context.ForThread;
            context.Check(world.Check(BuildResult.Ok));
            float worldCell = Math.Min(Math.Abs(world.Size.x / (world.Columns - 1)), Math.Abs(world.Size.z / (world.Rows - 1)));
            float cell = Math.Max(worldCell / 2 / Corridor.WidthScale(space), Math.Max(area.size.x, area.size.y) / MostCellsOnASide);

            // The outermost samples have no neighbours to tell a ridge by.
            isSampled = false;
            nodes = new GroundGrid { Cell = Vector2.one * cell }.Covering(area).RoundedOut(2).RoundedOut(2);
            store.Reset(nodes.Columns * nodes.Rows);
            Span<byte> holes = world.HolesFollow ? store.MakeHoles() : default;
            Vector3* toWorld = stackalloc Vector3[]
            {
                space.TransformVector(new Vector3(1, 0, 0)),
                space.TransformVector(Vector3.up),
                space.TransformVector(Vector3.forward),
                space.position,
            };
            Vector2* extent = stackalloc Vector2[] { nodes.Area.min, nodes.Area.max };
            fixed (float* worldHeights = world.Heights, heights = store.Heights)
            fixed (byte* pinnedHoles = holes)
            {
                MwGround native = world.ToNative(worldHeights);
                context.Check(NativeMethods.mw_ground_resample(
                    context.Pointer, &native, (float*)toWorld, (float*)extent, (uint)nodes.Columns, (uint)nodes.Rows, heights, pinnedHoles));
            }

            isSampled = true;
        }
    }
}
