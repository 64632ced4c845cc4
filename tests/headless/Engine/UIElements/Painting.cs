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

        internal ReadOnlySpan<T> View => Array.View(0, Array.Length);
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe class NativeSliceUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeSlice<T> nativeSlice) where T : struct => nativeSlice.Array.Data;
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
        internal static Vector2 AtlasCorner = new Vector2(32, 64);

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
        public Rect uvRegion => Texture != null ? new Rect(AtlasCorner, new Vector2(Texture.width, Texture.height)) : new Rect(0, 0, 1, 1);

        public void SetAllVertices(Vertex[] vertices) => Copy(vertices, vertexCount, ref Vertices, ref HasVertices);
        public void SetAllIndices(ushort[] indices) => Copy(indices, indexCount, ref Indices, ref HasIndices);
        public void SetAllVertices(NativeSlice<Vertex> vertices) => Copy(vertices.View, vertexCount, ref Vertices, ref HasVertices);
        public void SetAllIndices(NativeSlice<ushort> indices) => Copy(indices.View, indexCount, ref Indices, ref HasIndices);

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

            // Only what is clockwise on screen is drawn, which with y down is a positive area. Rounding may turn a sliver.
            float drawn = 0, culled = 0;
            for (int i = 0; i < indexCount; i += 3)
            {
                Vector3 corner = Vertices[Indices[i]].position;
                float area = Vector3.Cross(Vertices[Indices[i + 1]].position - corner, Vertices[Indices[i + 2]].position - corner).z;
                drawn += Math.Max(area, 0);
                culled += Math.Max(-area, 0);
            }

            Engine.Require(culled <= 1e-4 * drawn, "triangles are wound anticlockwise");
        }

        private static void Copy<T>(ReadOnlySpan<T> from, int count, ref T[] to, ref bool isSet) where T : struct
        {
            Engine.Require(!isSet && from.Length == count, "a slice is not as long as its allocation");
            to = to.Length < count ? new T[2 * count] : to;
            from.CopyTo(to);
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

#if UNITY_6000_0_OR_NEWER
        public void DrawMesh(NativeSlice<Vertex> vertices, NativeSlice<ushort> indices, Texture texture = null) =>
            drawn.Add((vertices, indices, texture));

        private readonly List<(NativeSlice<Vertex> Vertices, NativeSlice<ushort> Indices, Texture Texture)> drawn = new();

        // The slices are read only after the callback has returned.
        private void ReadDrawnMeshes()
        {
            foreach (var mesh in drawn)
            {
                MeshWriteData data = Allocate(mesh.Vertices.View.Length, mesh.Indices.View.Length, mesh.Texture);
                data.SetAllVertices(mesh.Vertices);
                data.SetAllIndices(mesh.Indices);
            }

            drawn.Clear();
        }
#endif

        internal void Clear() => Count = 0;

        internal void Check()
        {
#if UNITY_6000_0_OR_NEWER
            ReadDrawnMeshes();
#endif
            int total = 0;
            for (int i = 0; i < Count && Engine.Checks; i++)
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
