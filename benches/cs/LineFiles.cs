using System;
using System.Buffers.Binary;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

namespace Headless
{
    /// <summary>Writes lines of equal size in the binary formats, to time their readers.</summary>
    internal static class LineFiles
    {
        public static byte[] Tck(Vector3[] points, int size) => Write(file =>
        {
            file.Write(Encoding.ASCII.GetBytes("mrtrix tracks\ndatatype: Float32LE\nfile: . 64\nEND\n".PadRight(64)));
            for (int start = 0; start <= points.Length; start += size)
            {
                file.Write(MemoryMarshal.AsBytes(points.AsSpan(start, start < points.Length ? size : 0)));
                file.Write(MemoryMarshal.AsBytes<Vector3>(new[] { Vector3.one
                    * (start < points.Length ? float.NaN : float.PositiveInfinity) }));
            }
        });

        public static byte[] Trk(Vector3[] points, int size) => Write(file =>
        {
            file.Write(Encoding.ASCII.GetBytes("TRACK".PadRight(12, '\0')));
            file.Write(MemoryMarshal.AsBytes<Vector3>(new[] { Vector3.one }));
            file.Write(new byte[996 - 24]);
            file.Write(1000);
            for (int start = 0; start < points.Length; start += size)
            {
                file.Write(size);
                file.Write(MemoryMarshal.AsBytes(points.AsSpan(start, size)));
            }
        });

        public static byte[] Vtk(Vector3[] points, int size) => Write(file =>
        {
            file.Write(Encoding.ASCII.GetBytes(
                $"# vtk DataFile Version 4.2\nlines\nBINARY\nDATASET POLYDATA\nPOINTS {points.Length} float\n"));
            foreach (int bits in MemoryMarshal.Cast<Vector3, int>(points))
            {
                file.Write(BinaryPrimitives.ReverseEndianness(bits));
            }

            int lines = points.Length / size;
            file.Write(Encoding.ASCII.GetBytes($"\nLINES {lines} {lines + points.Length}\n"));
            for (int at = 0; at < lines + points.Length; at++)
            {
                file.Write(
                    BinaryPrimitives.ReverseEndianness(at % (size + 1) == 0 ? size : at - 1 - (at / (size + 1))));
            }
        });

        private static byte[] Write(Action<BinaryWriter> write)
        {
            using var stream = new MemoryStream();
            using var file = new BinaryWriter(stream);
            write(file);
            return stream.ToArray();
        }
    }
}
