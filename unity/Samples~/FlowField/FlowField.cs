using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>Add it to an empty object. It traces a changing flow every frame, and colours it by speed.</summary>
    [RequireComponent(typeof(StreamlineMesh))]
    public sealed class FlowField : MonoBehaviour
    {
        private const int Lines = 144, Steps = 60;

        private readonly Vector3[] points = new Vector3[Lines * Steps];
        private readonly float[] speeds = new float[Lines * Steps];
        private readonly int[] offsets = new int[Lines + 1];
        private StreamlineMesh streamlines;

        // The Arnold-Beltrami-Childress flow, with one coefficient that drifts.
        private static Vector3 Velocity(Vector3 at, float drift)
        {
            return new Vector3(Mathf.Sin(at.z) + (drift * Mathf.Cos(at.y)), (0.8f * Mathf.Sin(at.x)) + Mathf.Cos(at.z),
                (drift * Mathf.Sin(at.y)) + (0.8f * Mathf.Cos(at.x)));
        }

        private void Start()
        {
            streamlines = GetComponent<StreamlineMesh>();
            (streamlines.Style.shape, streamlines.Style.width, streamlines.Style.coloring) =
                (LineShape.PixelRibbons, 3, LineColoring.Scalar);
        }

        private void Update()
        {
            float drift = 0.6f + (0.4f * Mathf.Sin(Time.time / 2));
            for (int line = 0; line < Lines; line++)
            {
                var at = new Vector3((line % 12 / 2f) - 3, 0, (line / 12 / 2f) - 3);
                for (int i = line * Steps; i < (line + 1) * Steps; i++)
                {
                    Vector3 velocity = Velocity(at, drift);
                    (points[i], speeds[i]) = (at, velocity.magnitude);
                    at += velocity * 0.06f;
                }

                offsets[line + 1] = (line + 1) * Steps;
            }

            streamlines.SetLines(new LineData { Points = points, Offsets = offsets, Scalars = speeds });
        }
    }
}
