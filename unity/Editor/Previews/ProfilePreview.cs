using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// Shows a custom profile from behind, at its style's size and offset. A cross marks the path, dots mark the corners,
    /// and on an open profile a tick stands on the side of each edge that faces out.
    /// </summary>
    internal static class ProfilePreview
    {
        public const float Height = 120;

        // In screen points.
        private const float Margin = 12;
        private const float MarkSize = 6;
        private const float DotSize = 5;

        private static readonly Color Faint = new Color(0.5f, 0.5f, 0.5f, 1);

        public static void Draw(Rect area, PathStyle style)
        {
            if (Event.current.type != EventType.Repaint)
            {
                return;
            }

            EditorGUI.DrawRect(area, Picture.Background);
            Vector2[] corners = Fit(area, style, out Vector2 path);
            Color before = Handles.color;
            Handles.color = Faint;
            DrawLine(path - (Vector2.right * MarkSize), path + (Vector2.right * MarkSize));
            DrawLine(path - (Vector2.up * MarkSize), path + (Vector2.up * MarkSize));
            for (int i = 0; i < corners.Length - (style.closedProfile ? 0 : 1); i++)
            {
                Vector2 start = corners[i];
                Vector2 end = corners[(i + 1) % corners.Length];
                Handles.color = Color.white;
                DrawLine(start, end);
                if (!style.closedProfile)
                {
                    Vector2 along = (end - start).normalized;
                    Vector2 middle = (start + end) / 2;
                    Handles.color = Faint;
                    DrawLine(middle, middle + (new Vector2(along.y, -along.x) * MarkSize));
                }
            }

            Handles.color = before;
            for (int i = 0; i < corners.Length; i++)
            {
                EditorGUI.DrawRect(ScreenPoints.Around(corners[i], DotSize / 2),
                    style.customProfile[i].smooth ? Color.cyan : Color.yellow);
            }
        }

        /// <summary>Where the corners and the path lie in an area whose y runs downwards.</summary>
        private static Vector2[] Fit(Rect area, PathStyle style, out Vector2 path)
        {
            Rect bounds = PathSection.BoundsOf(style);
            Vector2 min = Vector2.Min(bounds.min, Vector2.zero);
            Vector2 max = Vector2.Max(bounds.max, Vector2.zero);
            float unitsPerPoint = Mathf.Max(
                (max.x - min.x) / (area.width - (2 * Margin)), (max.y - min.y) / (area.height - (2 * Margin)));
            float scale = unitsPerPoint > 0 ? 1 / unitsPerPoint : 1;
            Vector2 ToArea(Vector2 point) =>
                area.center + Vector2.Scale(point - ((min + max) / 2), new Vector2(scale, -scale));

            path = ToArea(Vector2.zero);
            var size = new Vector2(style.width, style.height);
            return style.customProfile.Select(point => ToArea(Vector2.Scale(point.position, size) + style.offset))
                .ToArray();
        }

        private static void DrawLine(Vector2 from, Vector2 to) => Handles.DrawAAPolyLine(2, (Vector3)from, (Vector3)to);
    }
}
