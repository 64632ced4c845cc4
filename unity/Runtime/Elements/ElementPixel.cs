#if !UNITY_6000_1_OR_NEWER
using System;
using System.Reflection;
#endif
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>The size of one physical pixel in an element's local units.</summary>
    internal static class ElementPixel
    {
        // A scale is measured over this length, so that the rounding of a distant position does not spoil it.
        private const float Baseline = 100;

#if UNITY_6000_1_OR_NEWER
        private static float PixelsPerPoint(VisualElement element) => element.scaledPixelsPerPoint;
#else
        // Every release has this property, but it became public only in the course of 6000.0.
        private static readonly Func<VisualElement, float> PixelsPerPoint = (Func<VisualElement, float>)typeof(VisualElement)
            .GetProperty("scaledPixelsPerPoint", BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
            .GetMethod.CreateDelegate(typeof(Func<VisualElement, float>));
#endif

        /// <summary>For an element in a panel. Where it cannot be measured, the result is the fallback.</summary>
        public static float Measure(VisualElement element, float fallback)
        {
            // The root of a world-space document is scaled to metres, so only what lies inside that root counts.
            VisualElement root = element;
            while (root.parent?.parent != null)
            {
                root = root.parent;
            }

            Vector2 origin = element.ChangeCoordinatesTo(root, Vector2.zero);
            float across = Vector2.Distance(origin, element.ChangeCoordinatesTo(root, new Vector2(Baseline, 0)));
            float down = Vector2.Distance(origin, element.ChangeCoordinatesTo(root, new Vector2(0, Baseline)));
            return ScreenPixel.FromDensity(PixelsPerPoint(element) * (across + down) / (2 * Baseline), fallback);
        }
    }
}
