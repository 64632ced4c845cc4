using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// A copy of a mesh, to bend along paths. Its z runs along the path, its x to the right and its y up.
    /// </summary>
    public sealed unsafe class BendableMesh
    {
        private readonly Vector3[] positions;
        private readonly Vector3[] normals;
        private readonly Vector4[] tangents;
        private readonly Color32[] colors;
        private readonly Vector2[] uvs;
        private readonly int[] indices;
        private readonly int[] submeshOffsets;

        public BendableMesh(Mesh mesh)
        {
            if (!mesh.isReadable)
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument,
                    $"the mesh {mesh.name} cannot be read: turn on Read/Write in its import settings");
            }

            positions = mesh.vertices;
            normals = mesh.normals;
            tangents = mesh.tangents;
            colors = mesh.colors32;
            uvs = mesh.uv;
            submeshOffsets = new int[mesh.subMeshCount + 1];
            var triangles = new List<int>();
            for (int i = 0; i < mesh.subMeshCount; i++)
            {
                triangles.AddRange(mesh.GetTriangles(i));
                submeshOffsets[i + 1] = triangles.Count;
            }

            indices = triangles.ToArray();
        }

        public int SubmeshCount => submeshOffsets.Length - 1;

        /// <summary>Adds copies end to end along a path, fitted to its ends and hard corners.</summary>
        /// <param name="spacing">About how long each copy is, or 0 for the mesh's own length.</param>
        /// <param name="offset">The copies run along this <see cref="MeasuredPath.SetLane">lane</see>.</param>
        /// <param name="submeshes">Empty, or takes the range of each submesh.</param>
        public void AddTo(
            MeshBuffer buffer,
            MeasuredPath path,
            float spacing = 0,
            Vector2 offset = default,
            Span<MeshRange> submeshes = default) => AddTo(buffer, path, spacing, offset, submeshes, default);

        /// <summary>The same in another space, given the path's three axes and its origin in that space, or nothing.</summary>
        internal void AddTo(
            MeshBuffer buffer,
            MeasuredPath path,
            float spacing,
            Vector2 offset,
            Span<MeshRange> submeshes,
            ReadOnlySpan<Vector3> pathSpace)
        {
            using MeshBuffer.Lease bufferLease = buffer.Use();
            using NativeHandle.Lease pathLease = path.Share();
            fixed (void* positionData = positions, normalData = normals, tangentData = tangents)
            fixed (void* colorData = colors, uvData = uvs, indexData = indices, offsetData = submeshOffsets)
            fixed (MeshRange* ranges = submeshes)
            fixed (Vector3* spaceData = pathSpace)
            {
                var native = new MwBentMesh
                {
                    path = ((PathSlot*)pathLease.Pointer)->Path,
                    positions = (float*)positionData,
                    normals = (float*)normalData,
                    tangents = (float*)tangentData,
                    colors = (MwColor*)colorData,
                    uvs = (float*)uvData,
                    indices = (uint*)indexData,
                    submesh_offsets = (uint*)offsetData,
                    ranges = (MwRange*)ranges,
                    path_space = (float*)spaceData,
                    vertex_count = (uint)positions.Length,
                    index_count = (uint)indices.Length,
                    submesh_count = (uint)SubmeshCount,
                    spacing = spacing,
                };
                *(Vector2*)native.offset = offset;
                BuildResult check = BuildResult.Ok.Require(InputArray.Ranges, submeshes.Length, SubmeshCount);
                while (buffer.MustRetry(check.Succeeded ? Build(ref buffer.Target, &native) : check))
                {
                }
            }
        }

        private static BuildResult Build(ref MeshTarget target, MwBentMesh* native)
        {
            fixed (MwMesh* mesh = &target.Mesh)
            {
                return target.TryBegin(out BuildResult refusal)
                    ? target.End(NativeMethods.mw_bent_mesh_build(target.Context, native, 1, mesh))
                    : refusal;
            }
        }
    }
}
