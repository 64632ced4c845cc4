using System;
using System.Text;
using UnityEngine;

namespace Meshwright.Benchmark
{
    /// <summary>Seeded inputs.</summary>
    public static class Inputs
    {
        public static float[] Values(int count, float least)
        {
            var random = new System.Random(1);
            return Array.ConvertAll(new float[count], _ => least + ((1 - least) * (float)random.NextDouble()));
        }

        /// <summary>A walk in steps of 1 to 2 that turns by up to <paramref name="turn"/> radians at each.</summary>
        public static Vector3[] Walk(int count, int seed, float turn, float climb, int restartEvery = int.MaxValue)
        {
            var random = new System.Random(seed);
            float Signed() => (2 * (float)random.NextDouble()) - 1;
            var points = new Vector3[count];
            float heading = 0;
            for (int i = 1; i < count; i++)
            {
                heading += turn * Signed();
                Vector3 step =
                    new Vector3(Mathf.Cos(heading), climb * Signed(), Mathf.Sin(heading)) * (1.5f + (0.5f * Signed()));
                points[i] = i % restartEvery == 0 ? step : points[i - 1] + step;
            }

            return points;
        }

        public static int[] Offsets(int parts, int size)
        {
            var offsets = new int[parts + 1];
            for (int i = 0; i <= parts; i++)
            {
                offsets[i] = i * size;
            }

            return offsets;
        }

        public static Color32[] Colors(int count)
        {
            var random = new System.Random(2);
            return Array.ConvertAll(new Color32[count],
                _ => new Color32((byte)random.Next(256), (byte)random.Next(256), (byte)random.Next(256), 255));
        }

        public static byte[] LineText(Vector3[] points, Color32[] colors, int pointsPerLine)
        {
            var text = new StringBuilder();
            for (int i = 0; i < points.Length; i++)
            {
                text.Append(FormattableString.Invariant($"{points[i].x:F3} {points[i].y:F3} {points[i].z:F3} {colors[i].r} {colors[i].g} {colors[i].b}\n"));
                text.Append((i + 1) % pointsPerLine == 0 ? "===\n" : "");
            }

            return Encoding.UTF8.GetBytes(text.ToString());
        }

        /// <summary>The same line text with a break after its second point, which moves every later index.</summary>
        public static byte[] WithFirstLineSplit(byte[] text)
        {
            string rows = Encoding.UTF8.GetString(text);
            int thirdRow = rows.IndexOf('\n', rows.IndexOf('\n') + 1) + 1;
            return Encoding.UTF8.GetBytes(rows.Insert(thirdRow, "===\n"));
        }
    }
}
