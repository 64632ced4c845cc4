using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Remembers which indices a buffer last gave to a mesh, so that the same need no second upload.</summary>
    internal sealed class UploadedIndices
    {
        private Mesh mesh;
        private ulong topologyKey;
        private GrowingArray<MeshRange> submeshes;

        public bool Matches(Mesh target, ulong key, ReadOnlySpan<MeshRange> ranges)
        {
            // A key of zero means that the plugin does not know its indices.
            return key != 0 && key == topologyKey && ReferenceEquals(target, mesh)
                && ranges.Length == submeshes.Length
                && (ranges.IsEmpty || MemoryMarshal.AsBytes(ranges).SequenceEqual(MemoryMarshal.AsBytes(submeshes.Span)));
        }

        public void Set(Mesh target, ulong key, ReadOnlySpan<MeshRange> ranges)
        {
            mesh = target;
            topologyKey = key;
            submeshes.Set(ranges);
        }

        public void Forget() => Set(null, 0, default);
    }
}
