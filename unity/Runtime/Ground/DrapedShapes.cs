#if MESHWRIGHT_TERRAIN
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Knows what may lie on a Terrain. Components and bakes report themselves. A mesh that has only a draped material is
    /// found by a search, after a scene has been loaded or edited.
    /// </summary>
    internal static class DrapedShapes
    {
        private static readonly Dictionary<Transform, DrapedShape> Known = new Dictionary<Transform, DrapedShape>();
        private static readonly List<Transform> Gone = new List<Transform>();

        /// <summary>Those that are shown and lie flat, as of the last <see cref="Locate"/>.</summary>
        public static List<DrapedShape> Shown { get; } = new List<DrapedShape>();

        public static bool IsEmpty => Known.Count == 0;

        /// <summary>Whether the next <see cref="Locate"/> searches. That makes garbage, so it is seldom done.</summary>
        public static bool IsSearchDue { get; set; } = true;

        /// <summary>Says what an object's component lies on.</summary>
        public static void SetGround(Transform space, Ground ground)
        {
            if (!ground.IsEmpty)
            {
                Add(space).Ground = ground;
            }
            else if (Known.Count > 0 && Known.TryGetValue(space, out DrapedShape shape))
            {
                shape.Ground = null;
            }
        }

        /// <summary>Adds a mesh if it has a draped material. A part that a component made counts with that component.</summary>
        public static void AddIfDraped(Component holder)
        {
            if (holder != null && holder.TryGetComponent(out MeshRenderer renderer) && DrapedShape.HasDraped(renderer)
                && !holder.TryGetComponent(out GeneratedPart _))
            {
                Add(holder.transform);
            }
        }

        /// <summary>Lists the shapes that are shown, and brings their footprints up to date.</summary>
        public static void Locate()
        {
            // With no Terrain, what it finds would not matter yet.
            if (IsSearchDue && TerrainRelief.Active.Count > 0)
            {
                Search();
            }

            Shown.Clear();
            foreach ((Transform space, DrapedShape shape) in Known)
            {
                if (space != null && shape.Locate())
                {
                    Shown.Add(shape);
                }
                else if (space == null || (shape.Ground == null && !MayBeDraped(space)))
                {
                    Gone.Add(space);
                }
            }

            Gone.ForEach(static space => Known.Remove(space));
            Gone.Clear();
        }

        // One that is only hidden is kept, since nothing would report that it is shown again.
        private static bool MayBeDraped(Transform space) => space.TryGetComponent(out MeshRenderer renderer) && DrapedShape.HasDraped(renderer);

        private static DrapedShape Add(Transform space)
        {
            if (!Known.TryGetValue(space, out DrapedShape shape))
            {
                TerrainClearance.Subscribe();
                shape = new DrapedShape(space);
                Known.Add(space, shape);
            }

            return shape;
        }

        // It finds inactive objects too, and loaded prefabs, which are never active.
        private static void Search()
        {
            IsSearchDue = false;
            foreach (MeshRenderer renderer in Resources.FindObjectsOfTypeAll<MeshRenderer>())
            {
                AddIfDraped(renderer);
            }
        }
    }
}
#endif
