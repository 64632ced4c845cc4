using System.Collections.Generic;
using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object. It lays the provinces of five nations over hills. For a Terrain of your own, call
    /// <c>Ground.Add(terrain)</c> in place of <c>SetHeights</c>.
    /// </summary>
    [RequireComponent(typeof(RegionMesh))]
    public sealed class HillNations : MonoBehaviour
    {
        private const int Columns = 12;
        private const int Rows = 9;
        private const float ProvinceSize = 10;
        private const int HeightsPerSide = 161;

        private static readonly Vector2[] Capitals =
        {
            new Vector2(2, 2), new Vector2(2.5f, 7), new Vector2(6, 4.2f), new Vector2(9.5f, 7), new Vector2(9.7f, 1.5f),
        };

        private static bool IsLand(Vector2 cell) =>
            new Vector2(((cell.x + 0.5f) / Columns) - 0.5f, ((cell.y + 0.5f) / Rows) - 0.5f).magnitude < 0.54f;

        private static int NearestCapital(Vector2 cell)
        {
            int nearest = 0;
            for (int nation = 1; nation < Capitals.Length; nation++)
            {
                if (Vector2.Distance(cell, Capitals[nation]) < Vector2.Distance(cell, Capitals[nearest]))
                {
                    nearest = nation;
                }
            }

            return nearest;
        }

        /// <summary>A square of the grid, bent by one warp for all, so that neighbours share their points.</summary>
        private static void AddProvince(Vector2 cell, List<Vector3> points)
        {
            const int StepsPerSide = 8;
            Vector2[] corners = { Vector2.zero, Vector2.up, Vector2.one, Vector2.right, Vector2.zero };
            for (int side = 0; side < 4; side++)
            {
                for (int step = 0; step < StepsPerSide; step++)
                {
                    Vector2 point = cell + corners[side] + ((corners[side + 1] - corners[side]) * step / StepsPerSide);
                    float x = point.x + (0.35f * Mathf.Sin((1.4f * point.y) + point.x)) + (0.07f * Mathf.Sin(7 * point.y));
                    float z = point.y + (0.35f * Mathf.Sin((1.2f * point.x) - point.y)) + (0.07f * Mathf.Sin(8 * point.x));
                    points.Add(new Vector3(x, 0, z) * ProvinceSize);
                }
            }
        }

        /// <summary>Waves of falling size, which run in different directions.</summary>
        private static float[] MakeHills()
        {
            float[] heights = new float[HeightsPerSide * HeightsPerSide];
            for (int i = 0; i < heights.Length; i++)
            {
                float x = i % HeightsPerSide / (HeightsPerSide - 1f);
                float z = i / HeightsPerSide / (HeightsPerSide - 1f);
                float ranges = 0.5f + (0.5f * Mathf.Sin((13 * x) + (2 * Mathf.Sin(7 * z))) * Mathf.Cos((12 * z) - (3 * x)));
                float crags = Mathf.Sin((41 * x) + (17 * z)) * Mathf.Sin((37 * z) - (13 * x));
                heights[i] = ranges * ranges * (0.85f + (0.15f * crags));
            }

            return heights;
        }

        private void Start()
        {
            var points = new List<Vector3>();
            var ringOffsets = new List<int> { 0 };
            var owners = new List<int>();
            for (int i = 0; i < Columns * Rows; i++)
            {
                var cell = new Vector2(i % Columns, i / Columns);
                if (IsLand(cell))
                {
                    AddProvince(cell, points);
                    ringOffsets.Add(points.Count);
                    owners.Add(NearestCapital(cell));
                }
            }

            RegionMesh map = GetComponent<RegionMesh>();
            map.Layer.Map = new RegionMap(new RegionData { Points = points.ToArray(), RingOffsets = ringOffsets.ToArray() });
            map.Layer.SetOwners(owners.ToArray());
            map.Layer.MapStyle.bandWidth = 2.5f;

            // The ground is in world space, and reaches a province beyond the map on each side.
            Vector3 corner = transform.position - (new Vector3(1, 0, 1) * ProvinceSize);
            var size = new Vector3((Columns + 2) * ProvinceSize, 14, (Rows + 2) * ProvinceSize);
            map.Ground.SetHeights(MakeHills(), HeightsPerSide, corner, size);
        }
    }
}
