using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The size of one screen pixel in an object's local units.</summary>
    internal static class ScreenPixel
    {
        // A feather may be this far from one pixel before it is rebuilt, so that a moving camera rarely does it.
        private const float Tolerance = 0.05f;

        // Outside these the object is scaled to nothing, as a pop-up starts, or is at the camera.
        private const float LeastPixelsPerUnit = 1e-3f;
        private const float MostPixelsPerUnit = 1e6f;

        /// <summary>Whether what was built for one size of pixel should be built again for another.</summary>
        public static bool Differs(float built, float measured) => Math.Abs(measured - built) > Tolerance * built;

        /// <summary>For an object on a canvas. Where it cannot be measured, the result is the fallback.</summary>
        public static float Measure(Transform target, Canvas canvas, float fallback)
        {
            if (canvas == null)
            {
                return fallback;
            }

            Canvas root = canvas.rootCanvas;
            return root.renderMode switch
            {
                RenderMode.WorldSpace => Measure(target, root.worldCamera != null ? root.worldCamera : Camera.main, fallback),

                // An overlay's world units are pixels.
                RenderMode.ScreenSpaceOverlay => InLocalUnits(target, 1, fallback),
                _ => InLocalUnits(target, root.scaleFactor / MeanScale(root.transform), fallback),
            };
        }

        /// <summary>For an object in the scene, at its origin.</summary>
        public static float Measure(Transform target, Camera viewer, float fallback)
        {
            if (viewer == null)
            {
                return fallback;
            }

            Vector3 origin = target.position;
            float pixelsPerWorldUnit = Vector2.Distance(
                viewer.WorldToScreenPoint(origin), viewer.WorldToScreenPoint(origin + viewer.transform.up));
            return InLocalUnits(target, pixelsPerWorldUnit, fallback);
        }

        /// <summary>For a known number of pixels in one local unit.</summary>
        public static float FromDensity(float pixelsPerUnit, float fallback) =>
            pixelsPerUnit > LeastPixelsPerUnit && pixelsPerUnit < MostPixelsPerUnit ? 1 / pixelsPerUnit : fallback;

        private static float InLocalUnits(Transform target, float pixelsPerWorldUnit, float fallback) =>
            FromDensity(pixelsPerWorldUnit * MeanScale(target), fallback);

        private static float MeanScale(Transform target)
        {
            Vector3 scale = target.lossyScale;
            return (Math.Abs(scale.x) + Math.Abs(scale.y)) / 2;
        }
    }
}
