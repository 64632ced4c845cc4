using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>
    /// A whole buffer after a graphic's mesh modifiers. It is cut into pages only then, so that a shadow lies under all
    /// of it, and a gradient runs across all of it.
    /// </summary>
    internal sealed unsafe class ModifiedMesh : IDisposable
    {
        // What a modifier leaves can be read only as separate triangles.
        private const int CornersPerPage = MeshPages.MostVertices / 3 * 3;

        private readonly VertexHelper helper = new VertexHelper();
        private readonly List<UIVertex> corners = new List<UIVertex>();

        /// <summary>Runs the modifiers, and returns the number of pages.</summary>
        public int Modify(MeshBuffer buffer, List<IMeshModifier> modifiers)
        {
            Read(buffer);
            foreach (IMeshModifier modifier in modifiers)
            {
                modifier.ModifyMesh(helper);
            }

            corners.Clear();
            if (helper.currentVertCount <= MeshPages.MostVertices)
            {
                return 1;
            }

            helper.GetUIVertexStream(corners);
            helper.Clear();
            return Math.Max((corners.Count + CornersPerPage - 1) / CornersPerPage, 1);
        }

        public void Upload(int page, Mesh mesh)
        {
            if (corners.Count > 0)
            {
                int first = page * CornersPerPage;
                int count = Math.Min(CornersPerPage, corners.Count - first);
                helper.Clear();
                for (int i = 0; i < count; i += 3)
                {
                    helper.AddVert(corners[first + i]);
                    helper.AddVert(corners[first + i + 1]);
                    helper.AddVert(corners[first + i + 2]);
                    helper.AddTriangle(i, i + 1, i + 2);
                }
            }

            helper.FillMesh(mesh);
        }

        public void Dispose() => helper.Dispose();

        private static int IndexAt(in MwMesh mesh, int position) =>
            mesh.index_size == sizeof(ushort) ? ((ushort*)mesh.indices)[position] : ((int*)mesh.indices)[position];

        private void Read(MeshBuffer buffer)
        {
            using MeshBuffer.Lease lease = buffer.Inspect();
            MwMesh mesh = buffer.Target.Mesh;
            var positions = (Vector3*)mesh.positions.data;
            var colors = (Color32*)mesh.colors.data;
            var uvs = (Vector2*)mesh.uvs.data;
            helper.Clear();
            for (int i = 0; i < mesh.vertex_count; i++)
            {
                helper.AddVert(positions[i], colors[i], uvs[i]);
            }

            for (int i = 0; i < mesh.index_count; i += 3)
            {
                helper.AddTriangle(IndexAt(mesh, i), IndexAt(mesh, i + 1), IndexAt(mesh, i + 2));
            }
        }
    }
}
