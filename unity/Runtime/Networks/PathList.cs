using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Paths from several sources, end to end, with every optional array filled in.</summary>
    internal sealed class PathList
    {
        private static readonly Color32 White = new Color32(255, 255, 255, 255);

        private readonly List<int> offsets = new List<int> { 0 };
        private readonly List<int> loops = new List<int>();
        private readonly List<PathOpening> openings = new List<PathOpening>();
        private readonly List<int> openingNumbers = new List<int>();
        private Vector3[] points = Array.Empty<Vector3>();
        private Vector2[] sizes = Array.Empty<Vector2>();
        private float[] rolls = Array.Empty<float>();
        private Color32[] colors = Array.Empty<Color32>();
        private PathKnot[] knots = Array.Empty<PathKnot>();
        private NetworkPathOptions[] options = Array.Empty<NetworkPathOptions>();
        private int knotCount;

        public int PathCount => offsets.Count - 1;

        public Span<NetworkPathOptions> Options => options.AsSpan(0, PathCount);

        /// <summary>Where the next paths will go.</summary>
        public Place End => new Place { FirstPath = PathCount, FirstOpening = openings.Count };

        public PathData Data => new PathData
        {
            Points = points.AsSpan(0, PointCount),
            Offsets = offsets.ToSpan(),
            Sizes = sizes.AsSpan(0, PointCount),
            Rolls = rolls.AsSpan(0, PointCount),
            Colors = colors.AsSpan(0, PointCount),
            Knots = knots.AsSpan(0, knotCount),
            Loops = loops.ToSpan(),
            Openings = openings.ToSpan(),
        };

        private int PointCount => offsets[PathCount];

        /// <summary>What multiplies a network's width and height to give those of a child, which its space scales.</summary>
        public static Vector2 SizeOf(PathStyle own, Vector3 scale, NetworkStyle style) => new Vector2(
            style.width > 0 ? own.width * scale.z / style.width : 1,
            style.height > 0 ? own.height * scale.y / style.height : 1);

        /// <summary>Where all that was added after an earlier <see cref="End"/> is.</summary>
        public Place Since(Place start)
        {
            start.PathCount = PathCount - start.FirstPath;
            start.OpeningCount = openings.Count - start.FirstOpening;
            return start;
        }

        /// <summary>Copies another list over some paths, unless it has other numbers of points or openings.</summary>
        public bool TryOverwrite(Place place, PathList other)
        {
            int first = offsets[place.FirstPath];
            bool fits = other.PathCount == place.PathCount && other.openings.Count == place.OpeningCount
                && offsets[place.FirstPath + place.PathCount] - first == other.PointCount && (knotCount > 0 || other.knotCount == 0);
            if (!fits)
            {
                return false;
            }

            for (int path = 0; path < place.PathCount; path++)
            {
                offsets[place.FirstPath + path] = first + other.offsets[path];
                loops[place.FirstPath + path] = other.loops[path];
            }

            for (int i = 0; i < place.OpeningCount; i++)
            {
                PathOpening opening = other.openings[i];
                opening.path += place.FirstPath;
                openings[place.FirstOpening + i] = opening;
                openingNumbers[place.FirstOpening + i] = other.openingNumbers[i];
            }

            PathData data = other.Data;
            other.Options.CopyTo(options.AsSpan(place.FirstPath));
            data.Points.CopyTo(points.AsSpan(first));
            data.Sizes.CopyTo(sizes.AsSpan(first));
            data.Rolls.CopyTo(rolls.AsSpan(first));
            data.Colors.CopyTo(colors.AsSpan(first));
            if (knotCount > 0)
            {
                knots.AsSpan(first, other.PointCount).Clear();
                data.Knots.CopyTo(knots.AsSpan(first));
            }

            return true;
        }

        public void Clear()
        {
            offsets.RemoveRange(1, PathCount);
            loops.Clear();
            openings.Clear();
            openingNumbers.Clear();
            knotCount = 0;
        }

        /// <summary>Copies some paths, whose arrays must have the right lengths.</summary>
        public void Add(in PathData paths, bool isClosed = false)
        {
            int firstPath = PathCount;
            int first = PointCount;
            int skipped = paths.Offsets.IsEmpty ? 0 : paths.Offsets[0];
            for (int path = 0; path < paths.Offsets.PartCount(); path++)
            {
                offsets.Add(first + (paths.Offsets.IsEmpty ? paths.Points.Length : paths.Offsets[path + 1] - skipped));
                loops.Add(paths.Loops.IsEmpty ? (isClosed ? 1 : 0) : paths.Loops[path]);
            }

            Capacity.Reserve(ref options, PathCount);
            Options.Slice(firstPath).Fill(NetworkPathOptions.Default);
            Copy(paths.Points, skipped, ref points, first, default);
            Copy(paths.Sizes, skipped, ref sizes, first, Vector2.one);
            Copy(paths.Rolls, skipped, ref rolls, first, 0);
            Copy(paths.Colors, skipped, ref colors, first, White);
            if (knotCount > 0 || !paths.Knots.IsEmpty)
            {
                Copy(paths.Knots, skipped, ref knots, first, default);
                knots.AsSpan(knotCount, first - knotCount).Clear();
                knotCount = PointCount;
            }

            for (int i = 0; i < paths.Openings.Length; i++)
            {
                AddOpening(paths.Openings[i], i, firstPath);
            }
        }

        /// <summary>The index that one of the list's openings had in its source.</summary>
        public int NumberInSource(int opening) => openingNumbers[opening];

        /// <summary>The greatest factors of a path's width and height.</summary>
        public Vector2 GreatestSize(int path)
        {
            Vector2 greatest = Vector2.zero;
            for (int i = offsets[path]; i < offsets[path + 1]; i++)
            {
                greatest = Vector2.Max(greatest, sizes[i]);
            }

            return greatest;
        }

        /// <summary>Adds a component's paths, with its own size, colour, options and openings.</summary>
        /// <param name="space">Takes its points to the network's space.</param>
        /// <returns>How that space scales the child: along its paths, upwards and across them.</returns>
        public Vector3 Add(PathMesh child, in RelativeSpace space, NetworkStyle style)
        {
            PathStyle own = child.Style;
            PathData data = child.Collected;
            data.Openings = child.Openings.ToSpan();
            int first = PointCount;
            int firstOpening = openings.Count;
            int firstPath = PathCount;
            Add(data, own.closed);
            Vector3 scale = ScaleOf(data.Points, space);
            for (int i = firstOpening; i < openings.Count; i++)
            {
                openings[i] = Scaled(openings[i], scale);
            }

            Vector2 size = SizeOf(own, scale, style);
            Options.Slice(firstPath).Fill(OptionsOf(child, scale, style));
            for (int i = first; i < PointCount; i++)
            {
                points[i] = space.Point(points[i]);
                sizes[i] = Vector2.Scale(sizes[i], size);
                colors[i] = (Color)colors[i] * (Color)own.color;
                if (!data.Knots.IsEmpty)
                {
                    knots[i] = space.Knot(knots[i]);
                }
            }

            return scale;
        }

        /// <summary>Sets what multiplies the width along the whole of a path.</summary>
        public void SetWidthFactor(int path, float factor)
        {
            for (int i = offsets[path]; i < offsets[path + 1]; i++)
            {
                sizes[i].x = factor;
            }
        }

        /// <summary>Moves a point.</summary>
        public bool SetPoint(int path, int point, Vector3 position)
        {
            if ((uint)path >= PathCount || (uint)point >= offsets[path + 1] - offsets[path])
            {
                throw new ArgumentOutOfRangeException(nameof(point), $"there is no point {point} in path {path}");
            }

            return Setter.Change(ref points[offsets[path] + point], position);
        }

        // An offset grows with the size, which here holds the child's own width and height too.
        private static NetworkPathOptions OptionsOf(PathMesh child, Vector3 scale, NetworkStyle style)
        {
            PathStyle own = child.Style;
            Vector2 size = SizeOf(own, scale, style);
            bool isWall = style.kind == NetworkKind.Walls;
            float rise = (own.offset.y - (isWall && own.centered ? own.height / 2 : 0)) * scale.y;
            return new NetworkPathOptions
            {
                smoothing = own.smoothing,
                start = own.start * scale.x,
                end = Math.Min(child.DrawnEnd * scale.x, NetworkPathOptions.Default.end),
                offset = new Vector2(size.x > 0 ? own.offset.x * scale.z / size.x : 0, isWall && size.y > 0 ? rise / size.y : rise),
                join = own.join,
                layer = child.NetworkLayer,
            };
        }

        // An uneven scale is averaged over the legs, so it is exact for a straight path.
        private static Vector3 ScaleOf(ReadOnlySpan<Vector3> line, in RelativeSpace space)
        {
            double before = 0;
            double after = 0;
            for (int i = 1; i < line.Length; i++)
            {
                Vector3 leg = line[i] - line[i - 1];
                leg.y = 0;
                before += leg.magnitude;
                after += space.Vector(leg).magnitude;
            }

            float along = after > 0 ? (float)(after / before) : 1;
            float area = Vector3.Cross(space.Vector(Vector3.right), space.Vector(Vector3.forward)).magnitude;
            return new Vector3(along, space.Vector(Vector3.up).magnitude, area / along);
        }

        private static PathOpening Scaled(PathOpening opening, Vector3 scale)
        {
            opening.distance *= scale.x;
            opening.width *= scale.x;
            opening.spacing *= scale.x;
            opening.bottom *= scale.y;
            opening.top *= scale.y;
            return opening;
        }

        // Numbers an opening's path among all of them. One that is in every path stays in those of its own source.
        private void AddOpening(PathOpening opening, int number, int firstPath)
        {
            int own = opening.path;
            for (int path = firstPath; path < PathCount; path++)
            {
                if (own == PathOpening.EveryPath || own == path - firstPath)
                {
                    opening.path = path;
                    openings.Add(opening);
                    openingNumbers.Add(number);
                }
            }
        }

        private void Copy<T>(ReadOnlySpan<T> source, int skipped, ref T[] target, int first, T missing)
        {
            Capacity.Reserve(ref target, PointCount);
            Span<T> added = target.AsSpan(first, PointCount - first);
            if (source.IsEmpty)
            {
                added.Fill(missing);
            }
            else
            {
                source.Slice(skipped, added.Length).CopyTo(added);
            }
        }

        /// <summary>A run of the paths, and their openings.</summary>
        public struct Place
        {
            public int FirstPath;
            public int PathCount;
            public int FirstOpening;
            public int OpeningCount;
        }
    }
}
