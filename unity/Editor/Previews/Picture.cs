using System;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// A small image that is drawn without the graphics card, so that a preview needs no camera and is the same in every
    /// render pipeline. Positions are x to the right, y upwards, and z away from the viewer, which hides what is behind.
    /// </summary>
    internal sealed class Picture
    {
        public static readonly Color32 Background = new Color32(40, 40, 40, 255);

        // The share of each side that is left empty.
        private const float Margin = 0.06f;

        private readonly int width;
        private readonly int height;
        private readonly Color32[] pixels;
        private readonly float[] depths;
        private Vector2 center;
        private float pixelsPerUnit = 1;

        public Picture(int width, int height)
        {
            this.width = width;
            this.height = height;
            pixels = new Color32[width * height];
            depths = new float[width * height];
            Array.Fill(pixels, Background);
            Array.Fill(depths, float.PositiveInfinity);
        }

        /// <summary>Makes an area fill the picture, keeping its proportions. Nothing is drawn far outside it.</summary>
        public void Frame(Vector2 min, Vector2 max)
        {
            center = (min + max) / 2;
            float unitsPerPixel = Mathf.Max((max.x - min.x) / width, (max.y - min.y) / height) / (1 - (2 * Margin));
            pixelsPerUnit = unitsPerPixel > 0 ? 1 / unitsPerPixel : 1;
        }

        /// <summary>Draws a line one pixel wide, by stepping along its longer axis.</summary>
        public void DrawLine(Vector3 from, Vector3 to, Color32 color)
        {
            Vector3 start = ToPixels(from);
            Vector3 run = ToPixels(to) - start;
            float length = Mathf.Max(Math.Abs(run.x), Math.Abs(run.y));
            if (!(length <= width + height))
            {
                return;
            }

            int steps = (int)length + 1;
            for (int step = 0; step <= steps; step++)
            {
                float share = (float)step / steps;
                Plot((int)(start.x + (run.x * share)), (int)(start.y + (run.y * share)), start.z + (run.z * share),
                    color);
            }
        }

        /// <summary>
        /// Fills the pixels whose centres are in a triangle, row by row, at the depth of its first corner.
        /// </summary>
        public void FillTriangle(Vector3 a, Vector3 b, Vector3 c, Color32 color)
        {
            Span<Vector3> corners = stackalloc Vector3[] { ToPixels(a), ToPixels(b), ToPixels(c) };
            int bottom = Math.Max((int)Mathf.Min(corners[0].y, Mathf.Min(corners[1].y, corners[2].y)), 0);
            int top = Math.Min((int)Mathf.Max(corners[0].y, Mathf.Max(corners[1].y, corners[2].y)), height - 1);
            for (int y = bottom; y <= top; y++)
            {
                float row = y + 0.5f;
                float left = width;
                float right = 0;
                for (int edge = 0; edge < 3; edge++)
                {
                    Vector3 start = corners[edge];
                    Vector3 end = corners[(edge + 1) % 3];
                    if (start.y <= row != end.y <= row)
                    {
                        float crossing = start.x + ((end.x - start.x) * (row - start.y) / (end.y - start.y));
                        left = Mathf.Min(left, crossing);
                        right = Mathf.Max(right, crossing);
                    }
                }

                for (int x = (int)(left + 0.5f); x <= right - 0.5f; x++)
                {
                    Plot(x, y, corners[0].z, color);
                }
            }
        }

        /// <summary>A new texture, which the caller destroys.</summary>
        public Texture2D ToTexture(HideFlags flags)
        {
            var texture = new Texture2D(width, height) { hideFlags = flags };
            texture.SetPixels32(pixels);
            texture.Apply();
            return texture;
        }

        private Vector3 ToPixels(Vector3 position) => new Vector3(
            ((position.x - center.x) * pixelsPerUnit) + (width / 2f),
            ((position.y - center.y) * pixelsPerUnit) + (height / 2f),
            position.z);

        private void Plot(int x, int y, float depth, Color32 color)
        {
            int at = (y * width) + x;
            if ((uint)x < width && (uint)y < height && depth <= depths[at])
            {
                depths[at] = depth;
                pixels[at] = new Color32(color.r, color.g, color.b, 255);
            }
        }
    }
}
