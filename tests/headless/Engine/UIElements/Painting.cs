using System;
using System.Collections.Generic;
using Headless;
using Unity.Collections;

namespace Unity.Collections
{
    public struct NativeSlice<T> where T : struct
    {
        internal NativeArray<T> Array;

        public NativeSlice(NativeArray<T> array) => Array = array;
    }
}

namespace UnityEngine.UIElements
{
    public struct Vertex
    {
        // Not Unity's value, so that a vertex left at zero is caught.
        public static readonly float nearZ = -1;

        public Vector3 position;
        public Color32 tint;
        public Vector2 uv;

        // Stands for the renderer's own fields.
        internal Vector4 Reserved;
    }

    public class MeshWriteData
    {
        internal Vertex[] Vertices = Array.Empty<Vertex>();
        internal ushort[] Indices = Array.Empty<ushort>();
        internal Texture Texture;
        internal bool HasVertices, HasIndices;

        internal MeshWriteData() { }

        public int vertexCount { get; internal set; }
        public int indexCount { get; internal set; }

        // Every texture is taken to be in the atlas, where the region is in texels.
#if UNITY_2023_1_OR_NEWER
        [Obsolete("The renderer remaps UVs itself.")]
#endif
        public Rect uvRegion => Texture != null ? new Rect(32, 64, Texture.width, Texture.height) : new Rect(0, 0, 1, 1);

        public void SetAllVertices(NativeSlice<Vertex> vertices) => Copy(vertices, vertexCount, ref Vertices, ref HasVertices);
        public void SetAllIndices(NativeSlice<ushort> indices) => Copy(indices, indexCount, ref Indices, ref HasIndices);

        internal void Check()
        {
            Engine.Require(HasVertices && HasIndices && indexCount % 3 == 0, "an allocation was not filled with triangles");
            for (int i = 0; i < vertexCount; i++)
            {
                Vector4 reserved = Vertices[i].Reserved;
                Engine.Require(Vertices[i].position.z == Vertex.nearZ, "a vertex is not at nearZ");
                Engine.Require(
                    reserved.x == 0 && reserved.y == 0 && reserved.z == 0 && reserved.w == 0, "a vertex was not cleared");
            }

            for (int i = 0; i < indexCount; i++)
            {
                Engine.Require(Indices[i] < vertexCount, "an index is outside its allocation");
            }
        }

        private static void Copy<T>(NativeSlice<T> from, int count, ref T[] to, ref bool isSet) where T : struct
        {
            Engine.Require(!isSet && from.Array.Length == count, "a slice is not as long as its allocation");
            to = to.Length < count ? new T[2 * count] : to;
            from.Array.View(0, count).CopyTo(to);
            isSet = true;
        }
    }

    public class MeshGenerationContext
    {
        private const int MostVertices = 65535;

        internal readonly List<MeshWriteData> Pool = new List<MeshWriteData>();
        internal int Count;

        internal MeshGenerationContext() { }

        public MeshWriteData Allocate(int vertexCount, int indexCount, Texture texture = null)
        {
            Engine.Require(vertexCount <= MostVertices, "an allocation has too many vertices");
            if (Count == Pool.Count)
            {
                Pool.Add(new MeshWriteData());
            }

            MeshWriteData data = Pool[Count++];
            (data.vertexCount, data.indexCount, data.Texture) = (vertexCount, indexCount, texture);
            data.HasVertices = data.HasIndices = false;
            return data;
        }

        internal void Clear() => Count = 0;

        internal void Check()
        {
            int total = 0;
            for (int i = 0; i < Count; i++)
            {
                Pool[i].Check();
                total += Pool[i].vertexCount;
            }

#if !UNITY_6000_0_OR_NEWER
            Engine.Require(total <= MostVertices, "an element has too many vertices");
#endif
        }
    }
}
