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
}

namespace UnityEngine.Splines
{
    using Unity.Mathematics;

    public partial struct BezierCurve { public float3 P0, P1, P2, P3; }

    public partial class Spline
    {
        internal readonly List<BezierCurve> Curves = new List<BezierCurve>();

        public bool Closed { get; set; }
        public int Count => Curves.Count + (Closed ? 0 : 1);

        public BezierCurve GetCurve(int index) => Curves[index];
    }

    public sealed partial class SplineContainer : MonoBehaviour { public Spline Spline { get; set; } = new Spline(); }

    public static partial class CurveUtility
    {
        public static float3 EvaluatePosition(BezierCurve curve, float t)
        {
            float s = 1 - t;
            return (Vector3)curve.P0 * (s * s * s) + (Vector3)curve.P1 * (3 * s * s * t)
                + (Vector3)curve.P2 * (3 * s * t * t) + (Vector3)curve.P3 * (t * t * t);
        }
    }
}
