#if MESHWRIGHT_TERRAIN
using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Whether a camera sees a box of the world, and how many pixels a unit covers there.</summary>
    /// <remarks>Each answer changes smoothly as the camera moves, and a box's answers bound those of any box within it.</remarks>
    internal readonly struct CameraView
    {
        // A box fades from view over this part of its distance, which is about 15 degrees. So turning the camera makes no
        // jump, and an eye of a headset that sees a little further round is still served.
        private const float FadeShare = 0.25f;

        // It stands for the depth of a box that holds the camera, and is below any usual near plane.
        private const float LeastDepth = 1e-3f;

        private readonly Vector3 position;
        private readonly Vector3 right;
        private readonly Vector3 up;
        private readonly Vector3 forward;
        private readonly bool isOrthographic;

        // Half of the picture's width and height, and the pixels in a unit. In perspective they are those at a depth of 1.
        private readonly Vector2 halfSize;
        private readonly float pixelsInUnit;

        // The depth of a point in the picture is at least this part of its distance.
        private readonly float cornerCosine;

        public CameraView(Camera camera)
        {
            Transform eye = camera.transform;
            position = eye.position;
            right = eye.TransformDirection(Vector3.right);
            up = eye.TransformDirection(Vector3.up);
            forward = eye.TransformDirection(Vector3.forward);
            isOrthographic = camera.orthographic;

            // A picture that is off centre is widened until it is centred.
            Matrix4x4 projection = camera.projectionMatrix;
            halfSize = new Vector2(
                (1 + Math.Abs(isOrthographic ? projection.m03 : projection.m02)) / Math.Abs(projection.m00),
                (1 + Math.Abs(isOrthographic ? projection.m13 : projection.m12)) / Math.Abs(projection.m11));
            pixelsInUnit = PixelsInUnit(camera);
            cornerCosine = 1 / new Vector3(halfSize.x, halfSize.y, 1).magnitude;
        }

        /// <summary>The pixels that a unit covers. In perspective that is at a depth of 1.</summary>
        public static float PixelsInUnit(Camera camera) => Math.Abs(camera.projectionMatrix.m11) * camera.pixelHeight / 2;

        /// <summary>The most pixels that a unit covers anywhere in a box, as far as that is in the picture.</summary>
        public float MostPixels(in Bounds box)
        {
            if (isOrthographic)
            {
                return pixelsInUnit;
            }

            float distance = Vector3.Max(Abs(box.center - position) - box.extents, Vector3.zero).magnitude;
            float depth = Math.Max(LeastAlong(forward, box), distance * cornerCosine);
            return pixelsInUnit / Math.Max(depth, LeastDepth);
        }

        /// <summary>The fewest pixels that a Terrain may take a unit to cover anywhere in a box, when it chooses a level.</summary>
        /// <remarks>Unity does not say how it chooses for an orthographic camera, so there an error may count for nothing.</remarks>
        public float FewestPixels(in Bounds box) => isOrthographic ? 0 : pixelsInUnit / Farthest(box);

        /// <summary>It is 1 if any of a box may be in the picture, and falls to 0 as the box leaves it.</summary>
        public float Visibility(in Bounds box)
        {
            float outside = Math.Max(
                Math.Max(Beyond(right, halfSize.x, box), Beyond(-right, halfSize.x, box)),
                Math.Max(Beyond(up, halfSize.y, box), Beyond(-up, halfSize.y, box)));
            return Mathf.Clamp01(1 - (outside / (FadeShare * (isOrthographic ? halfSize.y : Farthest(box)))));
        }

        private static Vector3 Abs(Vector3 vector) => new Vector3(Math.Abs(vector.x), Math.Abs(vector.y), Math.Abs(vector.z));

        private float Farthest(in Bounds box) => (Abs(box.center - position) + box.extents).magnitude;

        // How far a box's first corner is from the camera, along a direction.
        private float LeastAlong(Vector3 direction, in Bounds box) =>
            Vector3.Dot(direction, box.center - position) - Vector3.Dot(Abs(direction), box.extents);

        // How far a box is beyond one side of the picture.
        private float Beyond(Vector3 side, float half, in Bounds box) =>
            isOrthographic ? LeastAlong(side, box) - half : LeastAlong((side - (forward * half)).normalized, box);
    }
}
#endif
