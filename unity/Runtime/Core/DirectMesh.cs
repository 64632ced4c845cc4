using System;
using System.Collections.Generic;
using Meshwright.Native;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>
    /// Lets the plugin write straight into a mesh's own memory, for large meshes that are built once.
    /// </summary>
    internal sealed unsafe class DirectMesh : IDisposable
    {
        private const MeshUpdateFlags Unchecked = MeshUpdateFlags.DontValidateIndices
            | MeshUpdateFlags.DontRecalculateBounds;

        private Mesh.MeshDataArray array;
        private MwMesh native;
        private bool isApplied;

        /// <param name="channels">
        /// Positions, colours, UVs and indices, with either normals or ribbons or neither.
        /// </param>
        public DirectMesh(MeshChannels channels, int vertices, int indices)
        {
            bool hasNormals = (channels & MeshChannels.Normals) != 0,
                hasRibbons = (channels & MeshChannels.Ribbons) != 0;
            var layout = new List<VertexAttributeDescriptor> { Floats(VertexAttribute.Position, 3, 0) };
            if (hasNormals)
            {
                layout.Add(Floats(VertexAttribute.Normal, 3, 3));
            }

            layout.Add(new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4, 1));
            layout.Add(Floats(VertexAttribute.TexCoord0, 2, 2));
            if (hasRibbons)
            {
                // A mesh has four streams, so these two share the last.
                layout.Add(Floats(VertexAttribute.TexCoord1, 4, 3));
                layout.Add(Floats(VertexAttribute.TexCoord2, 4, 3));
            }

            array = Mesh.AllocateWritableMeshData(1);
            Mesh.MeshData data = array[0];
            data.SetVertexBufferParams(vertices, layout.ToArray());
            data.SetIndexBufferParams(indices, IndexFormat.UInt32);
            native = new MwMesh
            {
                positions = Stream(0, 12, 0),
                colors = Stream(1, 4, 0),
                uvs = Stream(2, 8, 0),
                normals = hasNormals ? Stream(3, 12, 0) : default,
                uv1 = hasRibbons ? Stream(3, 32, 0) : default,
                uv2 = hasRibbons ? Stream(3, 32, 16) : default,
                indices = (byte*)data.GetIndexData<int>().GetUnsafePtr(),
                index_size = sizeof(int),
                vertex_capacity = (uint)vertices,
                index_capacity = (uint)indices,
            };
        }

        /// <summary>The description to build into.</summary>
        public ref MwMesh Native => ref native;

        /// <summary>Hands the memory to a mesh.</summary>
        public void ApplyTo(Mesh mesh)
        {
            // Gaps leave room unused. Unity may still read it, so it repeats the first position.
            var positions = new Span<Vector3>(native.positions.data, (int)native.vertex_capacity);
            positions.Slice((int)native.vertex_count).Fill(native.vertex_count > 0 ? positions[0] : default);
            new Span<int>(native.indices, (int)native.index_capacity).Slice((int)native.index_count).Clear();
            MwMesh built = native;
            Bounds bounds = Conversions.BoundsOf(&built);
            Mesh.MeshData data = array[0];
            data.subMeshCount = 1;
            var all = new SubMeshDescriptor(0, (int)native.index_count, Conversions.TopologyOf(&built));
            (all.bounds, all.vertexCount) = (bounds, (int)native.vertex_count);
            data.SetSubMesh(0, all, Unchecked);
            isApplied = true;
            Mesh.ApplyAndDisposeWritableMeshData(array, mesh, Unchecked);
            mesh.bounds = bounds;
        }

        public void Dispose()
        {
            if (!isApplied)
            {
                array.Dispose();
            }
        }

        private static VertexAttributeDescriptor Floats(VertexAttribute attribute, int count, int stream)
        {
            return new VertexAttributeDescriptor(attribute, VertexAttributeFormat.Float32, count, stream);
        }

        private MwStream Stream(int number, uint stride, int offset)
        {
            return new MwStream
            {
                data = (byte*)array[0].GetVertexData<int>(number).GetUnsafePtr() + offset,
                stride = stride,
            };
        }
    }
}
