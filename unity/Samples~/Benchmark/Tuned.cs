using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshwright.Benchmark
{
    /// <summary>
    /// The jobs in the quickest scalar C# that we could write: pointers, cached tables, no allocation, and no check of
    /// the input. It writes the same attributes, indices and bounds as the plugin.
    /// </summary>
    public sealed unsafe class Tuned : IDisposable
    {
        private const int MostAxes = 16;

        private static readonly float[] Tenths = { 1, 0.1f, 0.01f, 0.001f, 0.0001f, 0.00001f, 0.000001f };

        private readonly float* positions, normals, uvs, directions;
        private readonly int* colors, indices;
        private readonly int[] pattern;
        private int vertexCount, indexCount;
        private bool hasShortIndices;
        private Vector3 min, max;

        public Tuned(int vertices, int axes = 6)
        {
            positions = (float*)Marshal.AllocHGlobal((vertices * 12 * sizeof(float)) + (MostAxes * 2 * sizeof(float)));
            normals = positions + (3 * vertices);
            uvs = normals + (3 * vertices);
            colors = (int*)(uvs + (2 * vertices));
            indices = colors + vertices;
            directions = (float*)(indices + (3 * vertices));
            pattern = Plain.Radar(Enumerable.Repeat(1f, axes).ToArray(), new RadarStyle()).Indices;
            for (int i = 0; i < axes; i++)
            {
                (directions[2 * i], directions[(2 * i) + 1]) =
                    ((float)Math.Sin(2 * Math.PI * i / axes), (float)Math.Cos(2 * Math.PI * i / axes));
            }
        }

        /// <summary>Whether the indices are written once, and kept. The caller then never changes the topology.</summary>
        public bool KeepsIndices { get; set; }

        private bool WritesIndices => !KeepsIndices || indexCount == 0;

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)positions);

        public Arrays ToArrays() => new Arrays
        {
            Positions = new ReadOnlySpan<Vector3>(positions, vertexCount).ToArray(),
            Normals = new ReadOnlySpan<Vector3>(normals, vertexCount).ToArray(),
            Colors = new ReadOnlySpan<Color32>(colors, vertexCount).ToArray(),
            UVs = new ReadOnlySpan<Vector2>(uvs, vertexCount).ToArray(),
            Indices = Enumerable.Range(0, indexCount).Select(i => hasShortIndices ? ((ushort*)indices)[i] : indices[i])
                .ToArray(),
            Bounds = new Bounds((min + max) / 2, max - min),
        };

        public void Radars(float* values, int axes, Vector2* centers, int charts, RadarStyle style)
        {
            Color32 outlineColor = style.outlineColor, fillColor = style.fillColor;
            int outline = *(int*)&outlineColor, fill = *(int*)&fillColor, first = 0;
            float radius = style.radius, width = style.outlineWidth, uvScale = 0.5f / radius;
            float minX = float.MaxValue, minY = minX, maxX = -minX, maxY = -minX;
            float* points = stackalloc float[2 * (MostAxes + 1)];
            float* p = positions, uv = uvs;
            int* color = colors;
            var index = (ushort*)indices;
            bool writesIndices = WritesIndices;
            for (int chart = 0; chart < charts; chart++, values += axes)
            {
                for (int i = 0; i < axes; i++)
                {
                    float value = values[i], reach = (value < 0 ? 0 : value > 1 ? 1 : value) * radius;
                    points[2 * i] = directions[2 * i] * reach;
                    points[(2 * i) + 1] = directions[(2 * i) + 1] * reach;
                }

                float x = points[2 * axes] = points[0], y = points[(2 * axes) + 1] = points[1],
                    centerX = centers[chart].x, centerY = centers[chart].y;
                float beforeX = x - points[(2 * axes) - 2], beforeY = y - points[(2 * axes) - 1],
                    scale = 1 / (float)Math.Sqrt((beforeX * beforeX) + (beforeY * beforeY));
                beforeX *= scale;
                beforeY *= scale;
                for (int i = 0; i < axes; i++, p += 3, uv += 2, color++)
                {
                    float nextX = points[(2 * i) + 2], nextY = points[(2 * i) + 3], afterX = nextX - x,
                        afterY = nextY - y;
                    scale = 1 / (float)Math.Sqrt((afterX * afterX) + (afterY * afterY));
                    afterX *= scale;
                    afterY *= scale;
                    scale = width / (1 + (beforeX * afterX) + (beforeY * afterY));
                    float innerX = x + ((beforeY + afterY) * scale), innerY = y - ((beforeX + afterX) * scale),
                        placedX = x + centerX, placedY = y + centerY;
                    float* inner = p + (3 * axes), filled = inner + (3 * axes);
                    p[0] = placedX;
                    p[1] = placedY;
                    inner[0] = filled[0] = innerX + centerX;
                    inner[1] = filled[1] = innerY + centerY;
                    *(int*)(p + 2) = *(int*)(inner + 2) = *(int*)(filled + 2) = 0;
                    uv[0] = 0.5f + (x * uvScale);
                    uv[1] = 0.5f + (y * uvScale);
                    uv[2 * axes] = uv[4 * axes] = 0.5f + (innerX * uvScale);
                    uv[(2 * axes) + 1] = uv[(4 * axes) + 1] = 0.5f + (innerY * uvScale);
                    color[0] = color[axes] = outline;
                    color[2 * axes] = fill;
                    Stretch(placedX, ref minX, ref maxX);
                    Stretch(placedY, ref minY, ref maxY);
                    x = nextX;
                    y = nextY;
                    beforeX = afterX;
                    beforeY = afterY;
                }

                p += 6 * axes;
                uv += 4 * axes;
                color += 2 * axes;
                *p++ = centerX;
                *p++ = centerY;
                *p++ = 0;
                *uv++ = 0.5f;
                *uv++ = 0.5f;
                *color++ = fill;
                if (writesIndices)
                {
                    foreach (int corner in pattern)
                    {
                        *index++ = (ushort)(first + corner);
                    }
                }

                first += (3 * axes) + 1;
            }

            End(first, charts * pattern.Length, true, minX, minY, 0, maxX, maxY, 0);
        }

        /// <summary>A box along level points.</summary>
        public void Wall(Vector3* points, int count, float width, float height)
        {
            float x = points->x, y = points->y, z = points->z, top = y + height, dx = points[1].x - x,
                dz = points[1].z - z;
            float length = (float)Math.Sqrt((dx * dx) + (dz * dz)), half = width / 2, distance = 0, u1 = height,
                u2 = u1 + width, u3 = u2 + height, u4 = u3 + width;
            dx /= length;
            dz /= length;
            float lx = x - (dz * half), lz = z + (dx * half), rx = x + (dz * half), rz = z - (dx * half);
            float minX = Math.Min(lx, rx), maxX = Math.Max(lx, rx), minZ = Math.Min(lz, rz), maxZ = Math.Max(lz, rz);
            float* p = positions, n = normals, uv = uvs;
            Edge(p, lx, y, lz, lx, top, lz);
            Edge(p + 6, rx, top, rz, rx, y, rz);
            Shade(n, uv, -dx, 0, -dz, 0, width, 0, height);
            p += 12;
            n += 12;
            uv += 8;
            for (int i = 1; i < count; i++, p += 48, n += 48, uv += 32)
            {
                float nextDx = dx, nextDz = dz, next = distance + length;
                x = points[i].x;
                z = points[i].z;
                if (i + 1 < count)
                {
                    nextDx = points[i + 1].x - x;
                    nextDz = points[i + 1].z - z;
                    length = (float)Math.Sqrt((nextDx * nextDx) + (nextDz * nextDz));
                    float inverse = 1 / length;
                    nextDx *= inverse;
                    nextDz *= inverse;
                }

                float scale = half / (1 + (dx * nextDx) + (dz * nextDz)), sideX = (dz + nextDz) * scale,
                    sideZ = -(dx + nextDx) * scale;
                float nlx = x - sideX, nlz = z - sideZ, nrx = x + sideX, nrz = z + sideZ;
                Edge(p, lx, y, lz, nlx, y, nlz);
                Edge(p + 6, nlx, top, nlz, lx, top, lz);
                Edge(p + 12, lx, top, lz, nlx, top, nlz);
                Edge(p + 18, nrx, top, nrz, rx, top, rz);
                Edge(p + 24, rx, top, rz, nrx, top, nrz);
                Edge(p + 30, nrx, y, nrz, rx, y, rz);
                Edge(p + 36, rx, y, rz, nrx, y, nrz);
                Edge(p + 42, nlx, y, nlz, lx, y, lz);
                Shade(n, uv, -dz, 0, dx, 0, u1, distance, next);
                Shade(n + 12, uv + 8, 0, 1, 0, u1, u2, distance, next);
                Shade(n + 24, uv + 16, dz, 0, -dx, u2, u3, distance, next);
                Shade(n + 36, uv + 24, 0, -1, 0, u3, u4, distance, next);
                Stretch(lx = nlx, ref minX, ref maxX);
                Stretch(rx = nrx, ref minX, ref maxX);
                Stretch(lz = nlz, ref minZ, ref maxZ);
                Stretch(rz = nrz, ref minZ, ref maxZ);
                dx = nextDx;
                dz = nextDz;
                distance = next;
            }

            Edge(p, rx, y, rz, rx, top, rz);
            Edge(p + 6, lx, top, lz, lx, y, lz);
            Shade(n, uv, dx, 0, dz, 0, width, 0, height);

            // Two 16-bit indices go in each store.
            int quads = (4 * count) - 2;
            if (WritesIndices)
            {
                int* index = indices;
                for (int quad = 0, pair = 0; quad < quads; quad++, pair += 0x40004, index += 3)
                {
                    index[0] = pair + 0x00003;
                    index[1] = pair + 0x30001;
                    index[2] = pair + 0x20001;
                }
            }

            End(4 * quads, 6 * quads, true, minX, y, minZ, maxX, top, maxZ);
        }

        public void Lines(Vector3* points, Color32* pointColors, int* offsets, int lines)
        {
            int count = offsets[lines];
            Buffer.MemoryCopy(points, positions, 12L * count, 12L * count);
            Buffer.MemoryCopy(pointColors, colors, 4L * count, 4L * count);
            float minX = float.MaxValue, minY = minX, minZ = minX, maxX = -minX, maxY = -minX, maxZ = -minX;
            if (WritesIndices)
            {
                var pair = (long*)indices;
                for (int line = 0; line < lines; line++)
                {
                    long segment = offsets[line] + ((offsets[line] + 1L) << 32);
                    for (Vector3* point = points + offsets[line],
                        end = points + offsets[line + 1]; point < end; point++, segment += 0x1_0000_0001)
                    {
                        Stretch(point->x, ref minX, ref maxX);
                        Stretch(point->y, ref minY, ref maxY);
                        Stretch(point->z, ref minZ, ref maxZ);
                        *pair++ = segment;
                    }

                    pair--;
                }
            }
            else
            {
                for (Vector3* point = points, end = points + count; point < end; point++)
                {
                    Stretch(point->x, ref minX, ref maxX);
                    Stretch(point->y, ref minY, ref maxY);
                    Stretch(point->z, ref minZ, ref maxZ);
                }
            }

            End(count, 2 * (count - lines), false, minX, minY, minZ, maxX, maxY, maxZ);
        }

        /// <summary>Line text with single spaces, colours and no exponents.</summary>
        public void LineText(byte* text, int length)
        {
            float minX = float.MaxValue, minY = minX, minZ = minX, maxX = -minX, maxY = -minX, maxZ = -minX;
            var pair = (long*)indices;
            int count = 0, start = 0;
            fixed (float* tenths = Tenths)
            {
                for (byte* end = text + length; text < end;)
                {
                    if (*text == '=')
                    {
                        text += 4;
                        start = count;
                        continue;
                    }

                    float* p = positions + (3 * count);
                    for (int axis = 0; axis < 3; axis++, text++)
                    {
                        int sign = *text == '-' ? -1 : 1, digits = 0;
                        for (text -= sign >> 1; *text != '.'; text++)
                        {
                            digits = (10 * digits) + *text - '0';
                        }

                        byte* fraction = ++text;
                        for (; *text != ' '; text++)
                        {
                            digits = (10 * digits) + *text - '0';
                        }

                        p[axis] = sign * digits * tenths[text - fraction];
                    }

                    int color = 0xff << 24;
                    for (int shift = 0; shift < 24; shift += 8, text++)
                    {
                        int channel = 0;
                        for (; *text > ' '; text++)
                        {
                            channel = (10 * channel) + *text - '0';
                        }

                        color |= channel << shift;
                    }

                    Stretch(p[0], ref minX, ref maxX);
                    Stretch(p[1], ref minY, ref maxY);
                    Stretch(p[2], ref minZ, ref maxZ);
                    if (count > start)
                    {
                        *pair++ = count - 1 + ((long)count << 32);
                    }

                    colors[count++] = color;
                }
            }

            End(count, (int)((int*)pair - indices), false, minX, minY, minZ, maxX, maxY, maxZ);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static void Stretch(float value, ref float least, ref float greatest)
        {
            if (value < least)
            {
                least = value;
            }

            if (value > greatest)
            {
                greatest = value;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static void Edge(float* p, float x0, float y0, float z0, float x1, float y1, float z1)
        {
            p[0] = x0;
            p[1] = y0;
            p[2] = z0;
            p[3] = x1;
            p[4] = y1;
            p[5] = z1;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static void Shade(
            float* n, float* uv, float x, float y, float z, float u0, float u1, float v0, float v1)
        {
            n[0] = n[3] = n[6] = n[9] = x;
            n[1] = n[4] = n[7] = n[10] = y;
            n[2] = n[5] = n[8] = n[11] = z;
            uv[0] = uv[2] = u0;
            uv[4] = uv[6] = u1;
            uv[1] = uv[7] = v0;
            uv[3] = uv[5] = v1;
        }

        private void End(int vertices, int indexTotal, bool isShort, float minX, float minY, float minZ, float maxX,
            float maxY, float maxZ)
        {
            (vertexCount, indexCount, hasShortIndices) = (vertices, indexTotal, isShort);
            (min.x, min.y, min.z, max.x, max.y, max.z) = (minX, minY, minZ, maxX, maxY, maxZ);
        }
    }
}
