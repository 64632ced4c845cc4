using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object. It traces a changing flow every frame, and colours it by speed. Drag, turn or scale
    /// its child "Seeds" to move where the lines start.
    /// </summary>
    [RequireComponent(typeof(StreamlineMesh))]
    public sealed class FlowField : MonoBehaviour
    {
        private const int Side = 25;

        private readonly Vector3[] vectors = new Vector3[Side * Side * Side];
        private readonly float[] sines = new float[Side];
        private readonly float[] cosines = new float[Side];
        private VectorField field;

        private void Start()
        {
            for (int i = 0; i < Side; i++)
            {
                float angle = ((i / (Side - 1f)) - 0.5f) * 2 * Mathf.PI;
                sines[i] = Mathf.Sin(angle);
                cosines[i] = Mathf.Cos(angle);
            }

            var bounds = new Bounds(Vector3.zero, Vector3.one * (2 * Mathf.PI));
            field = new VectorField(vectors, new Vector3Int(Side, Side, Side), bounds);

            Transform seeds = new GameObject("Seeds").transform;
            seeds.SetParent(transform, false);
            seeds.localScale = Vector3.one * 3;

            StreamlineMesh streamlines = GetComponent<StreamlineMesh>();
            streamlines.SetField(field);
            streamlines.SeedShape = seeds;
            streamlines.Style.shape = LineShape.PixelRibbons;
            streamlines.Style.width = 3;
        }

        // The Arnold-Beltrami-Childress flow, with one coefficient that drifts.
        private void Update()
        {
            float drift = 0.6f + (0.4f * Mathf.Sin(Time.time / 2));
            for (int point = 0; point < vectors.Length; point++)
            {
                int x = point % Side;
                int y = point / Side % Side;
                int z = point / (Side * Side);
                vectors[point] = new Vector3(
                    sines[z] + (drift * cosines[y]),
                    (0.8f * sines[x]) + cosines[z],
                    (drift * sines[y]) + (0.8f * cosines[x]));
            }

            field.MarkChanged();
        }
    }
}
