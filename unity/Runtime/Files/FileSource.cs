using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>A file's bytes, with any of those that lie beside a Shapefile's .shp.</summary>
    public readonly unsafe ref struct FileSource
    {
        internal static readonly string[] SidecarExtensions = { "dbf", "cpg" };

        private readonly ReadOnlySpan<byte> bytes;
        private readonly ReadOnlySpan<byte> dbf;
        private readonly ReadOnlySpan<byte> cpg;
        private readonly ReadProgress progress;

        /// <param name="dbf">A Shapefile's properties.</param>
        /// <param name="cpg">The name of their encoding.</param>
        public FileSource(ReadOnlySpan<byte> bytes, ReadOnlySpan<byte> dbf = default, ReadOnlySpan<byte> cpg = default)
        {
            this.bytes = bytes;
            this.dbf = dbf;
            this.cpg = cpg;
            progress = null;
        }

        /// <summary>The same file, whose reads report to another thread.</summary>
        internal FileSource(FileSource source, ReadProgress progress)
        {
            this = source;
            this.progress = progress;
        }

        internal ReadOnlySpan<byte> Bytes => bytes;

        /// <summary>Loads a file, and the .dbf and .cpg beside a .shp.</summary>
        public static FileSource Open(string path)
        {
            byte[] Beside(string extension) =>
                IsShapefile(path) && File.Exists(SidecarPath(path, extension))
                    ? File.ReadAllBytes(SidecarPath(path, extension))
                    : null;
            return new FileSource(File.ReadAllBytes(path), Beside("dbf"), Beside("cpg"));
        }

        internal static bool IsShapefile(string path) => path.EndsWith(".shp", StringComparison.OrdinalIgnoreCase);

        /// <summary>Where a file beside a .shp is, or would be.</summary>
        internal static string SidecarPath(string path, string extension)
        {
            string lower = Path.ChangeExtension(path, extension);
            string upper = Path.ChangeExtension(path, extension.ToUpperInvariant());
            return !File.Exists(lower) && File.Exists(upper) ? upper : lower;
        }

        internal static MwName NameToNative(string text)
        {
            MwName name = default;
            if (string.IsNullOrEmpty(text))
            {
                return name;
            }

            if (Encoding.UTF8.GetByteCount(text) > sizeof(MwName))
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, $"a name takes at most {sizeof(MwName)} bytes");
            }

            Encoding.UTF8.GetBytes(text, new Span<byte>(name.text, sizeof(MwName)));
            return name;
        }

        internal static MwProjection ProjectionToNative(bool webMercator, bool localMeters)
        {
            if (webMercator && localMeters)
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, "choose Web Mercator or local metres, and not both");
            }

            return webMercator ? MwProjection.WebMercator : localMeters ? MwProjection.LocalMeters : MwProjection.None;
        }

        /// <summary>The caller frees the result.</summary>
        internal MwFile ReadRegions(MwMapOptions options) => Read(&options, null);

        /// <summary>The caller frees the result.</summary>
        internal MwFile ReadLines(MwLineOptions options) => Read(null, &options);

        private MwFile Read(MwMapOptions* mapOptions, MwLineOptions* lineOptions)
        {
            Context context = Context.ForThread;
            MwFile file = default;
            fixed (byte* main = bytes, table = dbf, codePage = cpg)
            fixed (MwProgress* watched = progress == null ? default : MemoryMarshal.CreateSpan(ref progress.Native, 1))
            {
                var source = new MwSource
                {
                    bytes = main,
                    length = (nuint)bytes.Length,
                    dbf = table,
                    dbf_length = (nuint)dbf.Length,
                    cpg = codePage,
                    cpg_length = (nuint)cpg.Length,
                    progress = watched,
                };
                context.Check(mapOptions != null
                    ? NativeMethods.mw_source_read_regions(context.Pointer, &source, mapOptions, &file)
                    : NativeMethods.mw_source_read_lines(context.Pointer, &source, lineOptions, &file));
            }

            return file;
        }
    }
}
