using System.Linq;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>The plane of a path's profile at one place, in world space.</summary>
    internal readonly struct PathSection
    {
        /// <param name="sample">In the path's local space.</param>
        public PathSection(PathMesh path, in PathSample sample)
        {
            Vector3 right = Vector3.Cross(sample.Up, sample.Forward);

            // An upright profile banks, but does not lean with a slope.
            var heading = new Vector3(sample.Forward.x, 0, sample.Forward.z);
            bool isUpright = path.Style.frame == PathFrame.Upright && path.Style.profile != PathProfile.Circle;
            Vector3 up = isUpright && heading != Vector3.zero ? Vector3.Cross(heading, right).normalized : sample.Up;
            Origin = path.transform.TransformPoint(sample.Position);
            Right = path.transform.TransformVector(right);
            Up = path.transform.TransformVector(up);
        }

        public Vector3 Origin { get; }

        /// <summary>One local unit to the path's right.</summary>
        public Vector3 Right { get; }

        /// <summary>One local unit above the path.</summary>
        public Vector3 Up { get; }

        /// <summary>The box round a style's profile, with its offset, before any point makes it grow.</summary>
        public static Rect BoundsOf(PathStyle style)
        {
            var size = new Vector2(style.width, style.profile switch
            {
                PathProfile.Ribbon => 0,
                PathProfile.Circle => style.width,
                _ => style.height,
            });
            var min = new Vector2(-0.5f, style.centered || style.profile == PathProfile.Circle ? -0.5f : 0);
            Vector2 max = min + Vector2.one;
            if (style.profile == PathProfile.Custom && style.customProfile?.Length > 0)
            {
                min = style.customProfile.Select(point => point.position).Aggregate(Vector2.Min);
                max = style.customProfile.Select(point => point.position).Aggregate(Vector2.Max);
            }

            return new Rect(Vector2.Scale(min, size) + style.offset, Vector2.Scale(max - min, size));
        }

        public Vector3 ToWorld(float x, float y) => Origin + (Right * x) + (Up * y);
    }
}
