using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>A component's paths, each measured when it is first asked for after a change.</summary>
    internal sealed class MeasuredPaths : IDisposable
    {
        private readonly List<MeasuredPath> paths = new List<MeasuredPath>();
        private readonly List<int?> versions = new List<int?>();
        private float greatestLength;
        private int? greatestVersion;

        public MeasuredPath Get(PathPoints points, PathStyle style, int path, int version)
        {
            if (path < 0 || path >= points.PathCount)
            {
                throw new ArgumentOutOfRangeException(nameof(path), $"there is no path {path} among {points.PathCount}");
            }

            while (paths.Count <= path)
            {
                paths.Add(null);
                versions.Add(null);
            }

            if (versions[path] != version)
            {
                (paths[path] ??= new MeasuredPath()).Set(OnePath(points.Data, path), style);
                versions[path] = version;
            }

            return paths[path];
        }

        public float GetGreatestLength(PathPoints points, PathStyle style, int version)
        {
            if (greatestVersion != version)
            {
                greatestLength = 0;
                for (int i = 0; i < points.PathCount; i++)
                {
                    greatestLength = Math.Max(greatestLength, Paths.Sample(OnePath(points.Data, i), style, default, default));
                }

                greatestVersion = version;
            }

            return greatestLength;
        }

        public void Dispose()
        {
            paths.ForEach(path => path?.Dispose());
            paths.Clear();
            versions.Clear();
        }

        // The plugin checks every offset that it is given, so giving it all of them for each path would be quadratic.
        private static PathData OnePath(PathData data, int path)
        {
            data.Offsets = data.Offsets.Slice(path, 2);
            data.Loops = data.Loops.IsEmpty ? default : data.Loops.Slice(path, 1);
            return data;
        }
    }
}
