using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>
    /// Deals a buffer's triangles, in order, into meshes that a canvas and its mesh modifiers can take.
    /// </summary>
    internal sealed class CanvasPages
    {
        public const int MostVertices = 64999;

        // Outline unshares each triangle and draws it five times, and Shadow twice.
        private const int MostModifiedTriangles = MostVertices / (3 * 5 * 2);

        private readonly List<Vector3> positions = new List<Vector3>();
        private readonly List<Color32> colors = new List<Color32>();
        private readonly List<Vector2> uvs = new List<Vector2>();
        private readonly List<int> sources = new List<int>();
        private readonly List<int> indices = new List<int>();
        private VertexHelper helper;

        // For each vertex of the buffer, one more than its number on the current page.
        private int[] numbers = Array.Empty<int>();

        /// <summary>
        /// Fills a mesh from the index <paramref name="start"/> on, and returns where the next page starts.
        /// </summary>
        public int Fill(MeshBuffer buffer, int start, List<IMeshModifier> modifiers, Mesh mesh)
        {
            int end = Gather(buffer, start, modifiers.Count > 0 ? 3 * MostModifiedTriangles : int.MaxValue);
            buffer.Uploaded.Forget();
            mesh.Clear(false);
            mesh.indexFormat = UnityEngine.Rendering.IndexFormat.UInt16;
            if (modifiers.Count == 0)
            {
                mesh.SetVertices(positions);
                mesh.SetColors(colors);
                mesh.SetUVs(0, uvs);
                mesh.SetTriangles(indices, 0);
                return end;
            }

            helper ??= new VertexHelper();
            helper.Clear();
            for (int i = 0; i < positions.Count; i++)
            {
                helper.AddVert(positions[i], colors[i], uvs[i]);
            }

            for (int i = 0; i < indices.Count; i += 3)
            {
                helper.AddTriangle(indices[i], indices[i + 1], indices[i + 2]);
            }

            foreach (IMeshModifier modifier in modifiers)
            {
                modifier.ModifyMesh(helper);
            }

            helper.FillMesh(mesh);
            return end;
        }

        private int Gather(MeshBuffer buffer, int start, int mostIndices)
        {
            ReadOnlySpan<Vector3> allPositions = buffer.Positions;
            ReadOnlySpan<Color32> allColors = buffer.Colors;
            ReadOnlySpan<Vector2> allUVs = buffer.UVs;
            Capacity.Reserve(ref numbers, buffer.VertexCount);
            foreach (int source in sources)
            {
                numbers[source] = 0;
            }

            positions.Clear();
            colors.Clear();
            uvs.Clear();
            sources.Clear();
            indices.Clear();
            int at = start, end = buffer.IndexCount;
            for (; at < end
                && (at % 3 != 0 || (sources.Count + 3 <= MostVertices && indices.Count < mostIndices)); at++)
            {
                int source = buffer.GetIndex(at);
                if (numbers[source] == 0)
                {
                    positions.Add(allPositions[source]);
                    colors.Add(allColors[source]);
                    uvs.Add(allUVs[source]);
                    sources.Add(source);
                    numbers[source] = sources.Count;
                }

                indices.Add(numbers[source] - 1);
            }

            return at;
        }
    }
}
