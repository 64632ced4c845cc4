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
            const MeshChannels Needed = MeshChannels.Positions | MeshChannels.Indices;
            if ((buffer.Channels & Needed) != Needed)
            {
                throw new InvalidOperationException("a mesh needs a buffer with positions and indices");
            }

            MwMesh* native = buffer.Native;
            int count = buffer.VertexCount, submeshCount = Math.Max(submeshes.Length, 1);
            bool hasIndices = keepIndices && native->topology_key != 0 && ReferenceEquals(buffer.Uploaded.Mesh, mesh)
                && buffer.Uploaded.Key == native->topology_key && mesh.vertexCount == count
                    && mesh.subMeshCount == submeshCount;
            if (!hasIndices)
            {
                mesh.Clear(false);
                buffer.Uploaded = default;
            }

            if (count == 0)
            {
                return;
            }

            mesh.SetVertices(
                Wrap<Vector3>(native->positions.data, count), 0, count, MeshUpdateFlags.DontRecalculateBounds);
            SetAttributes(native, mesh, count);
            if (!hasIndices)
            {
                mesh.indexFormat = buffer.HasWideIndices ? IndexFormat.UInt32 : IndexFormat.UInt16;
                mesh.subMeshCount = submeshCount;
                for (int i = 0; i < submeshCount; i++)
                {
                    SetIndices(buffer, mesh, i, submeshes.IsEmpty
                        ? (0, buffer.IndexCount)
                        : (submeshes[i].FirstIndex, submeshes[i].IndexCount));
                }
            }

            mesh.bounds = buffer.Bounds;
            buffer.Uploaded = (mesh, native->topology_key);
        }

        /// <summary>Replaces only the colours of a mesh with the same vertices.</summary>
        public static void ApplyColorsTo(this MeshBuffer buffer, Mesh mesh)
        {
            int count = buffer.Colors.Length;
            if (count > 0)
            {
                mesh.SetColors(Wrap<Color32>(buffer.Native->colors.data, count), 0, count);
            }

            GC.KeepAlive(buffer);
        }

        private static void SetAttributes(MwMesh* native, Mesh mesh, int count)
        {
            if (native->normals.data != null)
            {
                mesh.SetNormals(Wrap<Vector3>(native->normals.data, count), 0, count);
            }

            if (native->tangents.data != null)
            {
                mesh.SetTangents(Wrap<Vector4>(native->tangents.data, count), 0, count);
            }

            if (native->colors.data != null)
            {
                mesh.SetColors(Wrap<Color32>(native->colors.data, count), 0, count);
            }

            if (native->uvs.data != null)
            {
                mesh.SetUVs(0, Wrap<Vector2>(native->uvs.data, count), 0, count);
            }

            if (native->uv1.data != null)
            {
                mesh.SetUVs(1, Wrap<Vector4>(native->uv1.data, count), 0, count);
                mesh.SetUVs(2, Wrap<Vector4>(native->uv2.data, count), 0, count);
            }
        }

        private static void SetIndices(MeshBuffer buffer, Mesh mesh, int submesh, (int First, int Count) range)
        {
            if (buffer.HasWideIndices)
            {
                mesh.SetIndices(Wrap<int>(buffer.Native->indices, buffer.IndexCount), range.First, range.Count,
                    buffer.Topology, submesh, false);
            }
            else
            {
                mesh.SetIndices(Wrap<ushort>(buffer.Native->indices, buffer.IndexCount), range.First, range.Count,
                    buffer.Topology, submesh, false);
            }
        }

        private static NativeArray<T> Wrap<T>(void* data, int count)
            where T : struct
        {
            NativeArray<T> array =
                NativeArrayUnsafeUtility.ConvertExistingDataToNativeArray<T>(data, count, Allocator.None);
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            NativeArrayUnsafeUtility.SetAtomicSafetyHandle(ref array, AtomicSafetyHandle.GetTempUnsafePtrSliceHandle());
#endif
            return array;
        }
    }
}
