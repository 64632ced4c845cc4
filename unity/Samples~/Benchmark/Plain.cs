using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using UnityEngine;

namespace Meshwright.Benchmark
{
    /// <summary>What a baseline builds.</summary>
    public sealed class Arrays
    {
        public Vector3[] Positions;
        public Vector3[] Normals;
        public Color32[] Colors;
        public Vector2[] UVs;
        public int[] Indices;
        public Bounds Bounds;
    }

    /// <summary>
    /// The jobs in C# as most projects write it: lists, vector arithmetic, and new arrays for each rebuild.
    /// Given the indices of an earlier build of the same topology, a job keeps them.
    /// </summary>
    public static class Plain
    {
        public static Arrays Radar(ReadOnlySpan<float> values, RadarStyle style, int[] keptIndices = null)
        {
            int count = values.Length;
            var outer = new List<Vector3>();
            for (int i = 0; i < count; i++)
            {
                float angle = 2 * Mathf.PI * i / count;
                outer.Add(
                    new Vector3(Mathf.Sin(angle), Mathf.Cos(angle), 0) * (Mathf.Clamp01(values[i]) * style.radius));
            }

            var inner = new List<Vector3>();
            for (int i = 0; i < count; i++)
            {
                Vector3 before = (outer[i] - outer[(i + count - 1) % count]).normalized,
                    after = (outer[(i + 1) % count] - outer[i]).normalized;
                inner.Add(outer[i] + (Vector3.Cross(before + after, Vector3.forward)
                    * (style.outlineWidth / (1 + Vector3.Dot(before, after)))));
            }

            var (positions, colors, uvs, indices) =
                (new List<Vector3>(outer), new List<Color32>(), new List<Vector2>(), new List<int>());
            positions.AddRange(inner);
            positions.AddRange(inner);
            positions.Add(Vector3.zero);
            for (int i = 0; i < positions.Count; i++)
            {
                colors.Add(i < 2 * count ? style.outlineColor : style.fillColor);
                uvs.Add(new Vector2(0.5f, 0.5f) + ((Vector2)positions[i] / (2 * style.radius)));
            }

            for (int i = 0; keptIndices == null && i < count; i++)
            {
                int next = (i + 1) % count;
                AddTriangle(indices, count + i, i, next);
                AddTriangle(indices, count + i, next, count + next);
            }

            for (int i = 0; keptIndices == null && i < count; i++)
            {
                AddTriangle(indices, 3 * count, (2 * count) + i, (2 * count) + ((i + 1) % count));
            }

            return new Arrays
            {
                Positions = positions.ToArray(),
                Colors = colors.ToArray(),
                UVs = uvs.ToArray(),
                Indices = keptIndices ?? indices.ToArray(),
                Bounds = Enclose(positions),
            };
        }

        public static Arrays Wall(Vector3[] points, float width, float height, int[] keptIndices = null)
        {
            var (positions, normals, uvs, indices) =
                (new List<Vector3>(), new List<Vector3>(), new List<Vector2>(), new List<int>());
            void AddQuad(Vector3 a, Vector3 b, Vector3 c, Vector3 d, Vector3 normal, Vector2 least, Vector2 greatest)
            {
                if (keptIndices == null)
                {
                    AddTriangle(indices, positions.Count + 3, positions.Count, positions.Count + 1);
                    AddTriangle(indices, positions.Count + 3, positions.Count + 1, positions.Count + 2);
                }

                positions.Add(a);
                positions.Add(b);
                positions.Add(c);
                positions.Add(d);
                uvs.Add(least);
                uvs.Add(new Vector2(least.x, greatest.y));
                uvs.Add(greatest);
                uvs.Add(new Vector2(greatest.x, least.y));
                for (int i = 0; i < 4; i++)
                {
                    normals.Add(normal);
                }
            }

            Vector3 up = Vector3.up * height, before = (points[1] - points[0]).normalized,
                side = Vector3.Cross(Vector3.up, before) * (width / 2);
            Vector3 left = points[0] - side, right = points[0] + side;
            float distance = 0;
            AddQuad(left, left + up, right + up, right, -before, Vector2.zero, new Vector2(width, height));
            for (int i = 1; i < points.Length; i++)
            {
                Vector3 after = i + 1 < points.Length
                    ? (points[i + 1] - points[i]).normalized
                    : before, normal = Vector3.Cross(Vector3.up, before);
                side = Vector3.Cross(Vector3.up, before + after) * (width / 2 / (1 + Vector3.Dot(before, after)));
                Vector3 nextLeft = points[i] - side, nextRight = points[i] + side;
                float next = distance + Vector3.Distance(points[i - 1], points[i]);
                AddQuad(left, nextLeft, nextLeft + up, left + up, -normal, new Vector2(0, distance),
                    new Vector2(height, next));
                AddQuad(left + up, nextLeft + up, nextRight + up, right + up, Vector3.up, new Vector2(height, distance),
                    new Vector2(height + width, next));
                AddQuad(right + up, nextRight + up, nextRight, right, normal, new Vector2(height + width, distance),
                    new Vector2((2 * height) + width, next));
                AddQuad(right, nextRight, nextLeft, left, -Vector3.up, new Vector2((2 * height) + width, distance),
                    new Vector2(2 * (height + width), next));
                (left, right, before, distance) = (nextLeft, nextRight, after, next);
            }

            AddQuad(right, right + up, left + up, left, before, Vector2.zero, new Vector2(width, height));
            return new Arrays
            {
                Positions = positions.ToArray(),
                Normals = normals.ToArray(),
                UVs = uvs.ToArray(),
                Indices = keptIndices ?? indices.ToArray(),
                Bounds = Enclose(positions),
            };
        }

        public static Arrays Lines(Vector3[] points, Color32[] pointColors, int[] offsets, int[] keptIndices = null)
        {
            var (positions, colors, indices) = (new List<Vector3>(), new List<Color32>(), new List<int>());
            for (int line = 0; line + 1 < offsets.Length; line++)
            {
                for (int i = offsets[line], start = i, end = offsets[line + 1]; i < end; i++)
                {
                    if (keptIndices == null && i > start)
                    {
                        indices.Add(positions.Count - 1);
                        indices.Add(positions.Count);
                    }

                    positions.Add(points[i]);
                    colors.Add(pointColors[i]);
                }
            }

            return new Arrays
            {
                Positions = positions.ToArray(),
                Colors = colors.ToArray(),
                Indices = keptIndices ?? indices.ToArray(),
                Bounds = Enclose(positions),
            };
        }

        public static Arrays LineText(byte[] bytes)
        {
            var (points, colors, offsets) = (new List<Vector3>(), new List<Color32>(), new List<int> { 0 });
            CultureInfo culture = CultureInfo.InvariantCulture;
            foreach (string row in Encoding.UTF8.GetString(bytes).Split('\n', StringSplitOptions.RemoveEmptyEntries))
            {
                if (row[0] == '=')
                {
                    offsets.Add(points.Count);
                    continue;
                }

                string[] fields = row.Split(' ');
                points.Add(new Vector3(float.Parse(fields[0], culture), float.Parse(fields[1], culture),
                    float.Parse(fields[2], culture)));
                colors.Add(new Color32(byte.Parse(fields[3], culture), byte.Parse(fields[4], culture),
                    byte.Parse(fields[5], culture), 255));
            }

            return Lines(points.ToArray(), colors.ToArray(), offsets.ToArray());
        }

        private static void AddTriangle(List<int> indices, int a, int b, int c)
        {
            indices.Add(a);
            indices.Add(b);
            indices.Add(c);
        }

        private static Bounds Enclose(List<Vector3> positions)
        {
            Vector3 min = positions[0], max = min;
            foreach (Vector3 position in positions)
            {
                min = Vector3.Min(min, position);
                max = Vector3.Max(max, position);
            }

            return new Bounds((min + max) / 2, max - min);
        }
    }
}
