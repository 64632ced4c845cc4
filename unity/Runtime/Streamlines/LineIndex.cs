using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Makes picking quick for lines whose points stay the same. It holds none of them, and takes about a byte for
    /// each. Any number of threads may pick at once.
    /// </summary>
    public sealed unsafe class LineIndex : IDisposable
    {
        private readonly NativeHandle handle;

        public LineIndex(in LineData lines)
        {
            MwLineIndex* index = null;
            Streamlines.Query(lines, Streamlines.Defaults.Style, new CreateCall { Index = &index });
            handle = new NativeHandle(index, Free, nameof(LineIndex));
        }

        /// <summary>
        /// What <see cref="Streamlines.Pick(in LineData, LineStyle, Ray, float)"/> gives. The points and offsets must be those that the index was made
        /// from. The style, the mask and the filters may differ.
        /// </summary>
        public LineHit Pick(in LineData lines, LineStyle style, Ray ray, float radius)
        {
            using NativeHandle.Lease lease = handle.Share();
            return Streamlines.Pick((MwLineIndex*)lease.Pointer, lines, style, ray, radius);
        }

        public void Dispose() => handle.Dispose();

        private static void Free(IntPtr index) => NativeMethods.mw_line_index_destroy((MwLineIndex*)index);

        private struct CreateCall : IPluginCall<MwLines>
        {
            public MwLineIndex** Index;

            public BuildResult Invoke(MwLines* description) =>
                new BuildResult(NativeMethods.mw_line_index_create(Context.ForThread.Pointer, description, Index));
        }
    }
}
