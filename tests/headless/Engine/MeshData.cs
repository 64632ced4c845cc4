using System;
using System.Linq;
using Headless;
using Unity.Collections;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum VertexAttribute { Position, Normal, Tangent, Color, TexCoord0, TexCoord1, TexCoord2 }
    public enum VertexAttributeFormat { Float32 = 0, UNorm8 = 2 }

    public partial struct VertexAttributeDescriptor
    {
        public VertexAttributeDescriptor(
            VertexAttribute attribute, VertexAttributeFormat format, int dimension, int stream)
        {
            (this.attribute, this.stream, Size) = (attribute, stream, dimension * (format == 0 ? 4 : 1));
        }

        public VertexAttribute attribute { get; }
        public int stream { get; }
        internal int Size { get; }
    }

    public partial struct SubMeshDescriptor
    {
        public SubMeshDescriptor(int indexStart, int indexCount, MeshTopology topology) : this()
        {
            (this.indexStart, this.indexCount, this.topology) = (indexStart, indexCount, topology);
        }

        public int indexStart { get; set; }
        public int indexCount { get; set; }
        public int vertexCount { get; set; }
        public MeshTopology topology { get; set; }
        public Bounds bounds { get; set; }
    }
}

namespace UnityEngine
{
    public sealed partial class Mesh
    {
        public static MeshDataArray AllocateWritableMeshData(int meshCount)
        {
            Engine.OpenMeshData++;
            return new MeshDataArray { Data = new MeshData { Contents = new Contents() } };
        }

        public static unsafe void ApplyAndDisposeWritableMeshData(MeshDataArray data, Mesh mesh, MeshUpdateFlags flags)
        {
            Contents from = data.Data.Contents;
            mesh.Clear(false);
            foreach (VertexAttributeDescriptor part in from.Layout)
            {
                int stride = from.Stride(part.stream, int.MaxValue),
                    offset = from.Stride(part.stream, (int)part.attribute);
                var source = new ReadOnlySpan<byte>(from.Streams[part.stream].Data, stride * from.Vertices);
                mesh.attributes[(int)part.attribute].Gather(source, offset, stride, part.Size);
            }

            (mesh.indexFormat, mesh.VertexUploads) = (IndexFormat.UInt32, mesh.VertexUploads + 1);
            mesh.subMeshCount = from.Submeshes.Length;
            for (int i = 0; i < from.Submeshes.Length; i++)
            {
                SubMeshDescriptor submesh = from.Submeshes[i];
                mesh.SetIndices(from.Indices.View(submesh.indexStart, submesh.indexCount), submesh.topology, i, false);
            }

            data.Dispose();
        }

        public partial struct MeshDataArray : IDisposable
        {
            internal MeshData Data;

            public MeshData this[int index] => Data;

            public void Dispose()
            {
                Engine.Require(Engine.OpenMeshData-- > 0, "mesh data is disposed twice");
                Data.Contents.Streams.Append(Data.Contents.Indices).ToList().ForEach(array => array.Dispose());
            }
        }

        public unsafe partial struct MeshData
        {
            internal Contents Contents;

            public int subMeshCount
            {
                get => Contents.Submeshes.Length;
                set => Contents.Submeshes = new SubMeshDescriptor[value];
            }

            public NativeArray<T> GetVertexData<T>(int stream = 0) where T : struct =>
                View<T>(Contents.Streams[stream]);
            public NativeArray<T> GetIndexData<T>() where T : struct => View<T>(Contents.Indices);
            public void SetIndexBufferParams(int indexCount, IndexFormat format) =>
                Contents.Indices = Uncleared(indexCount);

            public void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes)
            {
                Engine.Require(attributes.SequenceEqual(attributes.OrderBy(part => part.attribute)),
                    "the attributes are out of order");
                (Contents.Vertices, Contents.Layout) = (vertexCount, attributes);
                Contents from = Contents;
                from.Streams = Enumerable.Range(0, 4)
                    .Select(stream => Uncleared(vertexCount * from.Stride(stream, int.MaxValue) / 4)).ToArray();
            }

            public void SetSubMesh(int index, SubMeshDescriptor desc, MeshUpdateFlags flags)
            {
                Engine.Require(index < subMeshCount
                    && (desc.vertexCount > 0 || desc.indexCount == 0), "the submesh is not filled in");
                Contents.Submeshes[index] = desc;
            }

            // As floats these bits are NaN, so that anything left unwritten shows.
            private static NativeArray<int> Uncleared(int words)
            {
                var array = new NativeArray<int>
                {
                    Data = (void*)System.Runtime.InteropServices.Marshal.AllocHGlobal(4 * words),
                    Length = words,
                    HasSafety = true,
                };
                new Span<int>(array.Data, words).Fill(-1);
                return array;
            }

            private static NativeArray<T> View<T>(NativeArray<int> words) where T : struct =>
                (NativeArray<T>)(object)words;
        }

        internal sealed class Contents
        {
            public int Vertices;
            public VertexAttributeDescriptor[] Layout;
            public NativeArray<int>[] Streams;
            public NativeArray<int> Indices;
            public SubMeshDescriptor[] Submeshes = Array.Empty<SubMeshDescriptor>();

            /// <summary>The bytes of a stream's attributes that come before one.</summary>
            public int Stride(int stream, int before) =>
                Layout.Where(part => part.stream == stream && (int)part.attribute < before).Sum(part => part.Size);
        }
    }
}
