using System;
using System.Linq;
using UnityEngine;

namespace Meshwright.Tests
{
    public static class Measures
    {
        public static Vector3[][] Triangles(Mesh mesh)
        {
            Vector3[] vertices = mesh.vertices;
            int[] indices =
                Enumerable.Range(0, mesh.subMeshCount).SelectMany(submesh => mesh.GetIndices(submesh)).ToArray();
            return Enumerable.Range(0, indices.Length / 3)
                .Select(i => new[] { vertices[indices[3 * i]], vertices[indices[(3 * i) + 1]],
                vertices[indices[(3 * i) + 2]] }).ToArray();
        }

        public static double Area(Mesh mesh) =>
            Triangles(mesh).Sum(t => (double)Vector3.Cross(t[1] - t[0], t[2] - t[0]).magnitude) / 2;

        public static double Volume(Mesh mesh) =>
            Triangles(mesh).Sum(t => (double)Vector3.Dot(t[0], Vector3.Cross(t[1], t[2]))) / 6;

        public static float[] Ones(int count) => Enumerable.Repeat(1f, count).ToArray();

        /// <summary>Points in the ground plane, from their x and z in turn.</summary>
        public static Vector3[] Ground(params float[] plan) =>
            Enumerable.Range(0, plan.Length / 2).Select(i => new Vector3(plan[2 * i], 0, plan[(2 * i) + 1])).ToArray();

        public static Vector3[] Zigzag(int count) =>
            Enumerable.Range(0, count).Select(i => new Vector3(4 * i, 0, i % 2)).ToArray();

        public static byte[] Bytes(string text) => System.Text.Encoding.UTF8.GetBytes(text);

        /// <summary>Two squares of side 2, side by side.</summary>
        public static RegionMap Squares() =>
            RegionMap.Read(Bytes("4\n0,0,0\n0,0,2\n2,0,2\n2,0,0\n4\n2,0,0\n2,0,2\n4,0,2\n4,0,0\n"));

        public static string Failure(Action action) =>
            NUnit.Framework.Assert.Throws<MeshwrightException>(() => action()).Message;
    }
}
