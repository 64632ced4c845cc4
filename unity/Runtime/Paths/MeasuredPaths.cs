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

        /// <summary>The path, if it has been measured since the last change.</summary>
        public MeasuredPath Find(int path, int version) => (uint)path < paths.Count && versions[path] == version ? paths[path] : null;

        public MeasuredPath Get(in PathData data, PathStyle style, int path, int version)
        {
            if (path < 0 || path >= data.Offsets.PartCount())
            {
                throw new ArgumentOutOfRangeException(nameof(path), $"there is no path {path} among {data.Offsets.PartCount()}");
            }

            while (paths.Count <= path)
            {
                paths.Add(null);
                versions.Add(null);
            }

            if (versions[path] != version)
            {
                (paths[path] ??= new MeasuredPath()).Set(OnePath(data, path), style);
                versions[path] = version;
            }

            return paths[path];
        }

        public float GetGreatestLength(in PathData data, PathStyle style, int version)
        {
            if (greatestVersion != version)
            {
                greatestLength = 0;
                for (int i = 0; i < data.Offsets.PartCount(); i++)
                {
                    greatestLength = Math.Max(greatestLength, Paths.Sample(OnePath(data, i), style, default, default));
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
