using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The lines of a file, left in the plugin's memory until it is disposed. It is the quickest way from bytes to a
    /// mesh. To keep lines in a component or an asset, use a <see cref="LineSet"/>.
    /// </summary>
    public sealed unsafe class LineFile : IDisposable
    {
        private MwFile file;

        /// <summary>
        /// Reads line text, .tck, .trk or legacy VTK, on any thread. With no options the points are the file's own.
        /// </summary>
        public LineFile(ReadOnlySpan<byte> bytes, LineOptions options = null)
        {
            var native = new MwLineOptions
            {
                axes = (MwAxes)(options?.axes ?? LineAxes.Unity),
                center = (options?.center == true).ToNative(),
                scale = options?.scale ?? 1,
            };
            Context context = Context.ForThread;
            fixed (void* data = bytes, result = &file)
            {
                context.Check(NativeMethods.mw_file_read_lines(
                    context.Pointer, (byte*)data, (nuint)bytes.Length, &native, (MwFile*)result));
            }

            ScalarNames = Conversions.Decode(file.names, file.name_count);
            Origin = new Vector3((float)file.origin[0], (float)file.origin[1], (float)file.origin[2]);
        }

        ~LineFile() => Free();

        /// <summary>
        /// The name of each channel of scalars. They are the file's own text, so show them with rich text off.
        /// </summary>
        public string[] ScalarNames { get; }

        /// <summary>What centring took from every point, before scaling.</summary>
        public Vector3 Origin { get; }

        /// <summary>
        /// The lines, with one channel of scalars if they have it. They are valid until the file is disposed.
        /// </summary>
        public LineData GetData(int scalarChannel = 0)
        {
            int count = file.memory != null
                ? (int)file.point_count
                : throw new ObjectDisposedException(nameof(LineFile));
            return new LineData
            {
                Points = new ReadOnlySpan<Vector3>(file.points, count),
                Offsets = new ReadOnlySpan<int>(file.offsets, (int)file.line_count + 1),
                Colors = new ReadOnlySpan<Color32>(file.colors, file.colors == null ? 0 : count),
                Scalars = (uint)scalarChannel < file.name_count
                    ? new ReadOnlySpan<float>(file.scalars[scalarChannel], count)
                    : default,
                WasZUp = file.was_z_up != 0,
            };
        }

        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        private void Free()
        {
            if (file.memory != null)
            {
                fixed (MwFile* owned = &file)
                {
                    NativeMethods.mw_file_free(owned);
                }
            }
        }
    }
}
