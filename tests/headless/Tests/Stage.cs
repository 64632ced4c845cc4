using System;
using System.Linq;
using Meshwright;
using UnityEngine;

namespace Headless
{
    internal static class Stage
    {
        /// <summary>
        /// A component on an object of its own. A graphic gets a canvas, and a rectangle of 200 by 200.
        /// </summary>
        public static Component Add(Type type)
        {
            var target = new GameObject(type.Name, type);
            if (target.TryGetComponent(out MeshwrightGraphic graphic))
            {
                Canvas canvas = new GameObject("Canvas", typeof(Canvas)).GetComponent<Canvas>();
                canvas.renderMode = RenderMode.ScreenSpaceOverlay;
                graphic.transform.SetParent(canvas.transform, false);
                graphic.rectTransform.sizeDelta = new Vector2(200, 200);
            }

            return target.Components.Find(type.IsInstanceOfType);
        }

        public static T Add<T>()
            where T : Component => (T)Add(typeof(T));

        /// <summary>Runs a frame, and returns what the component's object and its children draw, but for an overlay.</summary>
        public static Mesh[] AllDrawn(Component component)
        {
            Engine.Frame();
            return component.transform.Children.Prepend(component.transform)
                .Where(part => part.GetComponent<GeneratedPart>()?.Overlay == null)
                .Select(part => part.GetComponent<CanvasRenderer>()?.Mesh
                    ?? part.GetComponent<MeshFilter>()?.sharedMesh).Where(mesh => mesh != null).ToArray();
        }

        public static Mesh Drawn(Component component) => AllDrawn(component).Single();

        /// <summary>A grid of octagons, 12 vertices or more to each.</summary>
        public static RegionMap ManyRegions(int side) => new RegionMap(new RegionData
        {
            Points = Enumerable.Range(0, 8 * side * side)
                .Select(i => new Vector3((i / 8 % side * 3) + Mathf.Sin(i % 8 * Mathf.PI / 4), 0,
                (i / 8 / side * 3) + Mathf.Cos(i % 8 * Mathf.PI / 4))).ToArray(),
            RingOffsets = Enumerable.Range(0, (side * side) + 1).Select(i => 8 * i).ToArray(),
        });
    }
}
