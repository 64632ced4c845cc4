using System;
using System.Collections.Generic;

namespace UnityEngine.UI
{
    public interface IMeshModifier { void ModifyMesh(VertexHelper verts); }

    /// <summary>It holds any number of vertices. Only FillMesh has a limit.</summary>
    public partial class VertexHelper : IDisposable
    {
        private readonly List<UIVertex> vertices = new List<UIVertex>();
        private readonly List<int> indices = new List<int>();

        public int currentVertCount => vertices.Count;
        public int currentIndexCount => indices.Count;

        public void Dispose() => Clear();
        public void Clear() { vertices.Clear(); indices.Clear(); }
        public void AddVert(UIVertex v) => vertices.Add(v);
        public void PopulateUIVertex(ref UIVertex vertex, int i) => vertex = vertices[i];
        public void SetUIVertex(UIVertex vertex, int i) => vertices[i] = vertex;

        public void AddVert(Vector3 position, Color32 color, Vector4 uv0) => AddVert(new UIVertex
        {
            position = position,
            color = color,
            uv0 = uv0,
            normal = -Vector3.forward,
            tangent = new Vector4(1, 0, 0, -1),
        });

        public void AddTriangle(int idx0, int idx1, int idx2)
        {
            indices.Add(idx0);
            indices.Add(idx1);
            indices.Add(idx2);
        }

        public void GetUIVertexStream(List<UIVertex> stream)
        {
            stream.Clear();
            foreach (int index in indices)
            {
                stream.Add(vertices[index]);
            }
        }

        public void AddUIVertexTriangleStream(List<UIVertex> verts)
        {
            Clear();
            foreach (UIVertex vertex in verts)
            {
                indices.Add(vertices.Count);
                vertices.Add(vertex);
            }
        }

        public void FillMesh(Mesh mesh)
        {
            mesh.Clear(true);
            if (vertices.Count >= 65000)
            {
                throw new ArgumentException("a VertexHelper fills a mesh with fewer than 65,000 vertices");
            }

            mesh.SetVertices(Channel<Vector3>.Of(vertices, vertex => vertex.position));
            mesh.SetColors(Channel<Color32>.Of(vertices, vertex => vertex.color));
            mesh.SetUVs(0, Channel<Vector2>.Of(vertices, vertex => new Vector2(vertex.uv0.x, vertex.uv0.y)));
            mesh.SetUVs(1, Channel<Vector4>.Of(vertices, vertex => vertex.uv1));
            mesh.SetTriangles(indices, 0);
        }

        private static class Channel<T>
        {
            private static readonly List<T> Values = new List<T>();

            public static List<T> Of(List<UIVertex> vertices, Func<UIVertex, T> read)
            {
                Values.Clear();
                foreach (UIVertex vertex in vertices)
                {
                    Values.Add(read(vertex));
                }

                return Values;
            }
        }
    }

    [ExecuteAlways]
    public abstract partial class BaseMeshEffect : EventSystems.UIBehaviour, IMeshModifier
    {
        public abstract void ModifyMesh(VertexHelper vh);

        protected override void OnEnable() => GetComponent<Graphic>()?.SetVerticesDirty();
        protected override void OnDisable() => GetComponent<Graphic>()?.SetVerticesDirty();
    }

    // Unshares every triangle, and puts shifted copies of them all first.
    public partial class Shadow : BaseMeshEffect
    {
        private static readonly Vector3[] Shifts =
        {
            new Vector3(1, -1, 0), new Vector3(1, 1, 0), new Vector3(-1, -1, 0), new Vector3(-1, 1, 0),
        };
        private static readonly List<UIVertex> Corners = new List<UIVertex>(), Output = new List<UIVertex>();

        private protected virtual int Copies => 1;

        public override void ModifyMesh(VertexHelper vh)
        {
            if (!IsActive())
            {
                return;
            }

            vh.GetUIVertexStream(Corners);
            Output.Clear();
            for (int copy = 0; copy <= Copies; copy++)
            {
                for (int i = 0; i < Corners.Count; i++)
                {
                    UIVertex corner = Corners[i];
                    if (copy < Copies)
                    {
                        corner.position += Shifts[copy];
                        corner.color = new Color32(0, 0, 0, (byte)(128 * corner.color.a / 255));
                    }

                    Output.Add(corner);
                }
            }

            vh.AddUIVertexTriangleStream(Output);
        }
    }

    public partial class Outline : Shadow { private protected override int Copies => 4; }
}
