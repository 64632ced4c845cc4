using System;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The lines of a file, left in the plugin's memory until it is disposed. Passing it to <c>AddLines</c> or
    /// <c>BuildInto</c> is the quickest way from bytes to a mesh. To keep lines in a component or an asset, use a
    /// <see cref="LineSet"/>.
    /// </summary>
    public sealed unsafe class LineFile : IDisposable
    {
        private static readonly LineOptions OwnAxes = new LineOptions { axes = LineAxes.Unity };

        private readonly NativeHandle handle;

        // What GetData has copied.
        private LineSet copy;

        /// <summary>
        /// Reads the lines of a file in any format, on any thread. With no options they keep the file's own axes.
        /// </summary>
        public LineFile(ReadOnlySpan<byte> bytes, LineOptions options = null)
            : this(new FileSource(bytes), options)
        {
        }

        /// <summary>Reads a file that may have others beside it, such as <c>FileSource.Open("a.shp")</c>.</summary>
        public LineFile(FileSource source, LineOptions options = null)
        {
            MwFile file = source.ReadLines((options ?? OwnAxes).ToNative());
            var owned = (MwFile*)Marshal.AllocHGlobal(sizeof(MwFile));
            *owned = file;
            handle = new NativeHandle(owned, Free, nameof(LineFile));

            using NativeHandle.Lease lease = Share();
            ScalarNames = Conversions.Decode(file.names, file.name_count);
            Origin = new Vector3((float)file.origin[0], (float)file.origin[1], (float)file.origin[2]);
            Placement = new Placement(file.placement, (options ?? OwnAxes).IsOriginAutomatic);
        }

        /// <summary>
        /// The name of each channel of scalars. They are the file's own text, so show them with rich text off.
        /// </summary>
        public string[] ScalarNames { get; }

        /// <summary>What was taken from every point, before scaling.</summary>
        public Vector3 Origin { get; }

        /// <summary>Converts any position between the file's coordinates and those of the lines.</summary>
        public Placement Placement { get; }

        /// <summary>
        /// The lines, with one channel of scalars if they have it. The first call copies them, so that they outlive
        /// the file.
        /// </summary>
        public LineData GetData(int scalarChannel = 0)
        {
            using NativeHandle.Lease lease = Share();
            return (copy ??= new LineSet(this)).GetData(scalarChannel);
        }

        public void Dispose() => handle.Dispose();

        /// <summary>The plugin's own memory, which must not be read once the lease has ended.</summary>
        internal static LineData View(NativeHandle.Lease lease, int scalarChannel)
        {
            var file = (MwFile*)lease.Pointer;
            int count = (int)file->point_count;
            return new LineData
            {
                Points = new ReadOnlySpan<Vector3>(file->points, count),
                Offsets = new ReadOnlySpan<int>(file->offsets, (int)file->line_count + 1),
                Colors = new ReadOnlySpan<Color32>(file->colors, file->colors == null ? 0 : count),
                Scalars = (uint)scalarChannel < file->name_count
                    ? new ReadOnlySpan<float>(file->scalars[scalarChannel], count)
                    : default,
                WasZUp = file->was_z_up != 0,
            };
        }

        internal NativeHandle.Lease Share() => handle.Share();

        private static void Free(IntPtr file)
        {
            NativeMethods.mw_file_free((MwFile*)file);
            Marshal.FreeHGlobal(file);
        }
    }
}
