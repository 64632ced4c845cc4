using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Turns the lines of a path's file into points of its own, which can be edited.</summary>
    internal static class PathConversion
    {
        private const string Name = "Convert to Points";

        public static bool CanConvert(PathMesh path) => path.Source == PathSource.File && path.PathCount > 0;

        /// <summary>A path holds one line of points, so each line after the first goes to a copy of the object.</summary>
        public static void Convert(PathMesh path)
        {
            var lines = new PathPoint[path.PathCount][];
            for (int line = 0; line < lines.Length; line++)
            {
                lines[line] = PointsOf(path.Collected, line);
            }

            Undoable.Change(path, Name, () =>
            {
                path.SetPoints(lines[0]);
                path.Source = PathSource.Points;
            });
            for (int line = 1; line < lines.Length; line++)
            {
                GameObject copy = Object.Instantiate(path.gameObject);
                copy.name = $"{path.name} ({line})";
                copy.transform.SetParent(path.transform.parent, false);
                copy.transform.localPosition = path.transform.localPosition;
                copy.transform.localRotation = path.transform.localRotation;
                copy.transform.localScale = path.transform.localScale;
                if (path.transform.parent == null)
                {
                    UnityEngine.SceneManagement.SceneManager.MoveGameObjectToScene(copy, path.gameObject.scene);
                }

                copy.GetComponent<PathMesh>().SetPoints(lines[line]);
                Undo.RegisterCreatedObjectUndo(copy, Name);
            }
        }

        private static PathPoint[] PointsOf(PathData data, int line)
        {
            int first = data.Offsets[line];
            var points = new PathPoint[data.Offsets[line + 1] - first];
            for (int i = 0; i < points.Length; i++)
            {
                Color tint = data.Colors[first + i];
                points[i] = new PathPoint(data.Points[first + i])
                {
                    growth = data.Sizes[first + i] - Vector2.one,
                    roll = data.Rolls[first + i],
                    tinted = !tint.Equals(Color.white),
                    tint = tint,
                };
            }

            return points;
        }
    }
}
