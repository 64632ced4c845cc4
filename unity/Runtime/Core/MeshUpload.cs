using System;
using Meshwright.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>Copies a <see cref="MeshBuffer"/> into a Unity mesh, on the main thread.</summary>
    public static unsafe class MeshUpload
    {
        /// <summary>Replaces the mesh's contents with the buffer's.</summary>
        /// <param name="keepIndices">
        /// Promises that nothing else has changed the mesh since this buffer was last applied to it, so that indices
        /// that are still the same need no upload.
        /// </param>
        public static void ApplyTo(this MeshBuffer buffer, Mesh mesh, bool keepIndices = false)
        {
            buffer.ApplyTo(mesh, ReadOnlySpan<MeshRange>.Empty, keepIndices);
        }

        /// <summary>Replaces the mesh's contents with the buffer's, with a submesh for each range.</summary>
        public static void ApplyTo(
            this MeshBuffer buffer, Mesh mesh, ReadOnlySpan<MeshRange> submeshes, bool keepIndices = false)
        {
            RequireMesh(mesh);
            const MeshChannels Needed = MeshChannels.Positions | MeshChannels.Indices;
            if ((buffer.Channels & Needed) != Needed)
            {
                throw new InvalidOperationException("a mesh needs a buffer with positions and indices");
            }

            using MeshBuffer.Lease lease = buffer.Inspect();
            ref MeshTarget source = ref buffer.Target;
            int count = source.VertexCount;
            ulong key = source.Mesh.topology_key;
            bool hasIndices = keepIndices && buffer.Uploaded.Matches(mesh, key, submeshes)
                && mesh.vertexCount == count && mesh.subMeshCount == Math.Max(submeshes.Length, 1);
            if (!hasIndices)
            {
                mesh.Clear(false);
                buffer.Uploaded.Forget();
            }

            if (count == 0)
            {
                return;
            }

            mesh.SetVertices(
                Wrap<Vector3>(source.Mesh.positions.data, count), 0, count, MeshUpdateFlags.DontRecalculateBounds);
            SetAttributes(source.Mesh, mesh, count);
            if (!hasIndices)
            {
                SetSubmeshes(source, mesh, submeshes);
                buffer.Uploaded.Set(mesh, key, submeshes);
            }

            mesh.bounds = source.Bounds;
        }

        /// <summary>Replaces only the colours of a mesh with the same vertices.</summary>
        public static void ApplyColorsTo(this MeshBuffer buffer, Mesh mesh)
        {
            RequireMesh(mesh);
            using MeshBuffer.Lease lease = buffer.Inspect();
            byte* colors = buffer.Target.Mesh.colors.data;
            int count = buffer.Target.VertexCount;
            if (colors != null && count > 0)
            {
                mesh.SetColors(Wrap<Color32>(colors, count), 0, count);
            }
        }

        private static void SetAttributes(in MwMesh native, Mesh mesh, int count)
        {
            if (native.normals.data != null)
            {
                mesh.SetNormals(Wrap<Vector3>(native.normals.data, count), 0, count);
            }

            if (native.tangents.data != null)
            {
                mesh.SetTangents(Wrap<Vector4>(native.tangents.data, count), 0, count);
            }

            if (native.colors.data != null)
            {
                mesh.SetColors(Wrap<Color32>(native.colors.data, count), 0, count);
            }

            if (native.uvs.data != null)
            {
                mesh.SetUVs(0, Wrap<Vector2>(native.uvs.data, count), 0, count);
            }

            if (native.uv1.data != null)
            {
                mesh.SetUVs(1, Wrap<Vector4>(native.uv1.data, count), 0, count);
                mesh.SetUVs(2, Wrap<Vector4>(native.uv2.data, count), 0, count);
            }
        }

        private static void SetSubmeshes(in MeshTarget source, Mesh mesh, ReadOnlySpan<MeshRange> submeshes)
        {
            bool isWide = source.Mesh.index_size == sizeof(int);
            mesh.indexFormat = isWide ? IndexFormat.UInt32 : IndexFormat.UInt16;
            mesh.subMeshCount = Math.Max(submeshes.Length, 1);
            for (int i = 0; i < mesh.subMeshCount; i++)
            {
                int first = submeshes.IsEmpty ? 0 : submeshes[i].FirstIndex;
                int count = submeshes.IsEmpty ? source.IndexCount : submeshes[i].IndexCount;
                if (isWide)
                {
                    NativeArray<int> indices = Wrap<int>(source.Mesh.indices, source.IndexCount);
                    mesh.SetIndices(indices, first, count, source.Topology, i, calculateBounds: false);
                }
                else
                {
                    NativeArray<ushort> indices = Wrap<ushort>(source.Mesh.indices, source.IndexCount);
                    mesh.SetIndices(indices, first, count, source.Topology, i, calculateBounds: false);
                }
            }
        }

        internal static NativeArray<T> Wrap<T>(void* data, int count)
            where T : struct
        {
            NativeArray<T> array =
                NativeArrayUnsafeUtility.ConvertExistingDataToNativeArray<T>(data, count, Allocator.None);
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            NativeArrayUnsafeUtility.SetAtomicSafetyHandle(ref array, AtomicSafetyHandle.GetTempUnsafePtrSliceHandle());
#endif
            return array;
        }

        private static void RequireMesh(Mesh mesh)
        {
            if (mesh == null)
            {
                throw new ArgumentNullException(nameof(mesh), "the mesh is null or has been destroyed");
            }
        }
    }
}
