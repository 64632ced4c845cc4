using UnityEngine;

namespace Meshwright
{
    /// <summary>Takes points from one Transform's space to another's, and notices when that changes.</summary>
    internal struct RelativeSpace
    {
        /// <summary>Going through world space rounds a point by this part of its distance from the origin.</summary>
        public const float Rounding = 2e-6f;

        private Vector3 origin;
        private Vector3 right;
        private Vector3 up;
        private Vector3 forward;

        /// <summary>Returns whether it changed by more than rounding, which moving both together does not.</summary>
        public bool Update(Transform from, Transform to)
        {
            Vector3 world = from.position;
            float slack = to.InverseTransformVector(Vector3.one * (Rounding * world.magnitude)).magnitude;
            return Follow(ref origin, to.InverseTransformPoint(world), slack)
                | Follow(ref right, to.InverseTransformVector(from.TransformVector(Vector3.right)), 0)
                | Follow(ref up, to.InverseTransformVector(from.TransformVector(Vector3.up)), 0)
                | Follow(ref forward, to.InverseTransformVector(from.TransformVector(Vector3.forward)), 0);
        }

        public readonly Vector3 Point(Vector3 point) => origin + Vector(point);

        public readonly Vector3 Vector(Vector3 vector) => (right * vector.x) + (up * vector.y) + (forward * vector.z);

        public readonly PathKnot Knot(in PathKnot knot) =>
            new PathKnot(Vector(knot.HandleIn), Vector(knot.HandleOut), Vector(knot.Up));

        private static bool Follow(ref Vector3 kept, Vector3 current, float slack)
        {
            bool isSame = (current - kept).magnitude <= slack + (Rounding * current.magnitude);
            return !isSame && Setter.Change(ref kept, current);
        }
    }
}
