using System;
using Meshwright.Native;
using Unity.Collections.LowLevel.Unsafe;

namespace Meshwright
{
    /// <summary>A shape in a buffer, and the one in another buffer that is to take its place.</summary>
    internal struct Splice
    {
        public MeshRange Old;
        public MeshRange Source;

        /// <summary>Where it lies afterwards. <see cref="MeshBuffer.Replace"/> sets this.</summary>
        public MeshRange New;

        /// <summary>How far the vertices that follow it have moved.</summary>
        public readonly int VertexShift => New.FirstVertex + New.VertexCount - Old.FirstVertex - Old.VertexCount;

        public readonly int IndexShift => New.FirstIndex + New.IndexCount - Old.FirstIndex - Old.IndexCount;
    }

    // Replacing some of a buffer's shapes without building the others again.
    public sealed unsafe partial class MeshBuffer
    {
        /// <summary>
        /// Replaces shapes, given in the order in which they lie. The bounds only grow. Returns whether each took just the
        /// room of the old one, so that nothing else has moved.
        /// </summary>
        /// <param name="source">A buffer with the same channels.</param>
        internal bool Replace(Span<Splice> splices, MeshBuffer source)
        {
            using Lease lease = Use();
            using Lease sourceLease = source.Inspect();
            ref MwMesh mesh = ref Target.Mesh;
            int vertexShift = 0;
            int indexShift = 0;
            bool isInPlace = true;
            foreach (ref Splice splice in splices)
            {
                splice.New = new MeshRange(
                    splice.Old.FirstVertex + vertexShift, splice.Source.VertexCount,
                    splice.Old.FirstIndex + indexShift, splice.Source.IndexCount);
                vertexShift = splice.VertexShift;
                indexShift = splice.IndexShift;
                isInPlace &= vertexShift == 0 && indexShift == 0;
            }

            if (!isInPlace)
            {
                Reserve(mesh.vertex_count + (long)vertexShift, mesh.index_count + (long)indexShift);
                MoveWhatIsKept(splices);
            }

            foreach (ref Splice splice in splices)
            {
                CopyVertices(source, splice.Source.FirstVertex, splice.New.FirstVertex, splice.New.VertexCount);
                CopyIndices(source, splice.Source.FirstIndex, splice.New.FirstIndex, splice.New.IndexCount);
                ShiftIndices(splice.New.FirstIndex, splice.New.IndexCount, splice.New.FirstVertex - splice.Source.FirstVertex);
            }

            EncloseBoundsOf(source);
            mesh.vertex_count = (uint)(mesh.vertex_count + vertexShift);
            mesh.index_count = (uint)(mesh.index_count + indexShift);

            // The plugin no longer knows these indices.
            mesh.topology_key = 0;
            mesh.held_topology_key = 0;
            Uploaded.Forget();
            return isInPlace;
        }

        private void Reserve(long vertices, long indices)
        {
            if (vertices > NativeMethods.MW_MAX_VERTICES || indices > NativeMethods.MW_MAX_INDICES)
            {
                throw new MeshwrightException(
                    MeshwrightError.LimitExceeded, $"{vertices} vertices and {indices} indices pass the limit of one mesh");
            }

            Target.Mesh.needed_vertices = (uint)vertices;
            Target.Mesh.needed_indices = (uint)indices;
            GrowStreams();
            GrowIndices();
        }

        // Runs that move down go first to last, and those that move up go last to first, so none overwrites another.
        private void MoveWhatIsKept(ReadOnlySpan<Splice> splices)
        {
            for (int i = 0; i < splices.Length; i++)
            {
                MoveRun(splices, i, direction: -1);
            }

            for (int i = splices.Length - 1; i >= 0; i--)
            {
                MoveRun(splices, i, direction: 1);
            }

            for (int i = 0; i < splices.Length; i++)
            {
                MeshRange run = RunAfter(splices, i);
                ShiftIndices(run.FirstIndex + splices[i].IndexShift, run.IndexCount, splices[i].VertexShift);
            }
        }

        private void MoveRun(ReadOnlySpan<Splice> splices, int number, int direction)
        {
            MeshRange run = RunAfter(splices, number);
            Splice splice = splices[number];
            if (Math.Sign(splice.VertexShift) == direction)
            {
                CopyVertices(this, run.FirstVertex, run.FirstVertex + splice.VertexShift, run.VertexCount);
            }

            if (Math.Sign(splice.IndexShift) == direction)
            {
                CopyIndices(this, run.FirstIndex, run.FirstIndex + splice.IndexShift, run.IndexCount);
            }
        }

        /// <summary>What lay between one replaced shape and the next.</summary>
        private MeshRange RunAfter(ReadOnlySpan<Splice> splices, int number)
        {
            MeshRange old = splices[number].Old;
            MeshRange next = number + 1 < splices.Length
                ? splices[number + 1].Old
                : new MeshRange(Target.VertexCount, 0, Target.IndexCount, 0);
            int firstVertex = old.FirstVertex + old.VertexCount;
            int firstIndex = old.FirstIndex + old.IndexCount;
            return new MeshRange(firstVertex, next.FirstVertex - firstVertex, firstIndex, next.FirstIndex - firstIndex);
        }

        private void CopyVertices(MeshBuffer source, int from, int to, int count)
        {
            for (int i = 0; i < MeshTarget.StreamCount && count > 0; i++)
            {
                MwStream stream = StreamAt((MeshStream)i);
                if (stream.data != null)
                {
                    long stride = stream.stride;
                    byte* start = source.StreamAt((MeshStream)i).data + (from * stride);
                    UnsafeUtility.MemMove(stream.data + (to * stride), start, count * stride);
                }
            }
        }

        private void CopyIndices(MeshBuffer source, int from, int to, int count)
        {
            long size = Target.Mesh.index_size;
            long sourceSize = source.Target.Mesh.index_size;
            byte* start = source.Target.Mesh.indices + (from * sourceSize);
            byte* place = Target.Mesh.indices + (to * size);
            if (size == sourceSize)
            {
                UnsafeUtility.MemMove(place, start, count * size);
                return;
            }

            // Narrowing may wrap an index round, and the shift that follows wraps it back.
            for (int i = 0; i < count; i++)
            {
                if (size == sizeof(int))
                {
                    ((int*)place)[i] = ((ushort*)start)[i];
                }
                else
                {
                    ((ushort*)place)[i] = (ushort)((int*)start)[i];
                }
            }
        }

        private void ShiftIndices(int first, int count, int shift)
        {
            if (shift == 0)
            {
                return;
            }

            if (Target.Mesh.index_size == sizeof(int))
            {
                for (int* index = (int*)Target.Mesh.indices + first, end = index + count; index < end; index++)
                {
                    *index += shift;
                }
            }
            else
            {
                for (ushort* index = (ushort*)Target.Mesh.indices + first, end = index + count; index < end; index++)
                {
                    *index = (ushort)(*index + shift);
                }
            }
        }

        private void EncloseBoundsOf(MeshBuffer source)
        {
            ref MwMesh mesh = ref Target.Mesh;
            ref MwMesh other = ref source.Target.Mesh;
            bool isEmpty = mesh.vertex_count == 0;
            for (int axis = 0; axis < 3 && other.vertex_count > 0; axis++)
            {
                mesh.bounds_min[axis] = Math.Min(isEmpty ? float.MaxValue : mesh.bounds_min[axis], other.bounds_min[axis]);
                mesh.bounds_max[axis] = Math.Max(isEmpty ? float.MinValue : mesh.bounds_max[axis], other.bounds_max[axis]);
            }
        }
    }
}
