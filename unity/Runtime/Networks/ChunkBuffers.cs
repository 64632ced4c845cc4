using System;
using System.Collections.Generic;
using System.Threading;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Builds some of a network's chunks, each into a buffer of its own, with the workers if this thread can.</summary>
    internal sealed unsafe class ChunkBuffers : ManagedJob, IDisposable
    {
        private readonly List<Entry> entries = new List<Entry>();
        private int count;
        private int taken;

        // These are pinned or leased while Build runs.
        private void* network;
        private MwGround* ground;

        /// <summary>Replaces the contents with these chunks. It throws the fault of the first that fails.</summary>
        public void Build(NetworkGraph graph, ReadOnlySpan<int> chunks, MeshChannels channels, in GroundData land)
        {
            for (int i = 0; i < chunks.Length; i++)
            {
                if (i == entries.Count)
                {
                    entries.Add(new Entry { Buffer = new MeshBuffer(channels) });
                }

                entries[i].Chunk = chunks[i];
                entries[i].Fault = null;
            }

            count = chunks.Length;
            taken = 0;
            using NativeHandle.Lease shared = graph.Share();
            fixed (float* heights = land.Heights)
            {
                MwGround native = heights == null ? default : land.ToNative(heights);
                network = shared.Pointer;
                ground = heights == null ? null : &native;
                Workers.Share(this, mostThreads: count);
            }

            for (int i = 0; i < count; i++)
            {
                if (entries[i].Fault != null)
                {
                    throw entries[i].Fault;
                }
            }
        }

        /// <summary>Gives a mesh the chunk at a place in the last list.</summary>
        public void ApplyTo(int place, Mesh mesh) => entries[place].Buffer.ApplyTo(mesh, entries[place].Materials);

        /// <summary>Frees the buffers. It may be used again afterwards.</summary>
        public void Dispose()
        {
            entries.ForEach(entry => entry.Buffer.Dispose());
            entries.Clear();
        }

        protected override void Execute(int index)
        {
            int place;
            while ((place = Interlocked.Increment(ref taken) - 1) < count)
            {
                Entry entry = entries[place];
                try
                {
                    entry.Buffer.Clear();
                    Networks.Add(entry.Buffer, network, entry.Chunk, 1, entry.Materials, ground);
                }
                catch (MeshwrightException fault)
                {
                    entry.Fault = fault;
                }
            }
        }

        private sealed class Entry
        {
            public readonly MeshRange[] Materials = new MeshRange[Networks.MaterialCount];
            public MeshBuffer Buffer;
            public int Chunk;
            public MeshwrightException Fault;
        }
    }
}
