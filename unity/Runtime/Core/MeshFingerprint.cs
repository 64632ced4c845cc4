using UnityEngine;

namespace Meshwright
{
    /// <summary>What tells two builds apart, colours aside, without reading their vertices.</summary>
    internal readonly struct MeshFingerprint
    {
        private readonly int vertexCount;
        private readonly int indexCount;
        private readonly ulong topologyKey;
        private readonly Bounds bounds;

        public MeshFingerprint(in MeshTarget target)
        {
            vertexCount = target.VertexCount;
            indexCount = target.IndexCount;
            topologyKey = target.Mesh.topology_key;
            bounds = target.Bounds;
        }

        public bool Matches(in MeshFingerprint other)
        {
            return vertexCount == other.vertexCount && indexCount == other.indexCount
                && topologyKey == other.topologyKey
                && bounds.center.Equals(other.bounds.center) && bounds.size.Equals(other.bounds.size);
        }
    }
}
