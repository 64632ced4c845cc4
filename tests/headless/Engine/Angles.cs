using System;

namespace UnityEngine
{
    public partial struct Quaternion
    {
        public static Quaternion AngleAxis(float angle, Vector3 axis)
        {
            Vector3 unit = axis.normalized;
            var about = new System.Numerics.Vector3(unit.x, unit.y, unit.z);
            return new Quaternion { value = System.Numerics.Quaternion.CreateFromAxisAngle(about, angle * Mathf.Deg2Rad) };
        }
    }

    public partial struct Vector3
    {
        public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) =>
            MathF.Atan2(Cross(from, to).magnitude, Dot(from, to)) / Mathf.Deg2Rad * (Dot(axis, Cross(from, to)) < 0 ? -1 : 1);
    }
}
