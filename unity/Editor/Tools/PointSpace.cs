using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// The space that points are kept in. It is their object's own, but for a map that is fitted to a size, whose x and z
    /// are scaled and moved first.
    /// </summary>
    internal readonly struct PointSpace
    {
        private readonly Transform transform;
        private readonly float scale;
        private readonly Vector2 offset;

        public PointSpace(Transform transform, float scale = 1, Vector2 offset = default)
        {
            this.transform = transform;
            this.scale = scale;
            this.offset = offset;
        }

        public Vector3 ToWorld(Vector3 point) =>
            transform.TransformPoint(new Vector3((point.x * scale) + offset.x, point.y, (point.z * scale) + offset.y));

        public Vector3 FromWorld(Vector3 world) =>
            Unscale(transform.InverseTransformPoint(world) - new Vector3(offset.x, 0, offset.y));

        public Vector3 VectorFromWorld(Vector3 world) => Unscale(transform.InverseTransformVector(world));

        private Vector3 Unscale(Vector3 local) => new Vector3(local.x / scale, local.y, local.z / scale);
    }
}
