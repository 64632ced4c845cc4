using System.Collections.Generic;
using UnityEngine;

namespace Unity.Mathematics
{
    public struct float3
    {
        private Vector3 value;

        public static implicit operator Vector3(float3 v) => v.value;
        public static implicit operator float3(Vector3 v) => new float3 { value = v };
    }

    public struct quaternion
    {
        private Quaternion value;

        public static implicit operator Quaternion(quaternion q) => q.value;
        public static implicit operator quaternion(Quaternion q) => new quaternion { value = q };
    }
}

namespace UnityEngine.Splines
{
    using Unity.Mathematics;

    public partial struct BezierKnot
    {
        public float3 Position;
        public float3 TangentIn;
        public float3 TangentOut;
        public quaternion Rotation;
    }

    public partial class Spline
    {
        private readonly List<BezierKnot> knots = new List<BezierKnot>();

        public bool Closed { get; set; }
        public int Count => knots.Count;

        public BezierKnot this[int index] { get => knots[index]; set => knots[index] = value; }

        public void Add(BezierKnot item) => knots.Add(item);
    }

    public sealed partial class SplineContainer : MonoBehaviour
    {
        public IReadOnlyList<Spline> Splines { get; set; } = new[] { new Spline() };
        public Spline Spline => Splines.Count > 0 ? Splines[0] : null;
    }
}
