using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// Where the pointer puts a point: on a collider or else on a plane, and on the grid if snapping is on.
    /// </summary>
    internal readonly struct Landing
    {
        // A snapped point looks for the ground again from this many grid cells above where it was.
        private const float CellsAbove = 2;

        private Landing(Vector3 position, GameObject surface)
        {
            Position = position;
            Surface = surface;
        }

        /// <summary>In the points' space.</summary>
        public Vector3 Position { get; }

        /// <summary>The object that it landed on, if any.</summary>
        public GameObject Surface { get; }

#if UNITY_6000_0_OR_NEWER
        private static bool Snaps => EditorSnapSettings.snapEnabled;
#else
        private static bool Snaps => EditorSnapSettings.gridSnapEnabled || EditorGUI.actionKey;
#endif

#if UNITY_2022_2_OR_NEWER
        private static Vector3 GridSize => EditorSnapSettings.gridSize;
#else
        private static Vector3 GridSize => EditorSnapSettings.move;
#endif

        /// <summary>The landing under the pointer, or null if that is on the sky.</summary>
        /// <param name="level">A local point of the plane, which is parallel to the object's ground or its canvas.</param>
        public static Landing? Find(PointSource source, Vector2 pointer, Vector3 level)
        {
            PointSpace space = source.Space;
            Vector3 normal = source.Owner.transform.rotation * (source.IsOnCanvas ? Vector3.forward : Vector3.up);
            Ray ray = HandleUtility.GUIPointToWorldRay(pointer);
            GameObject surface = Cast(source, ray, out float distance);
            if (surface == null && !new Plane(normal, space.ToWorld(level)).Raycast(ray, out distance))
            {
                return null;
            }

            Vector3 world = ray.GetPoint(distance);
            if (Snaps)
            {
                Vector3 shift = Snapping.Snap(world, GridSize) - world;
                world += shift - (normal * Vector3.Dot(shift, normal));
                var down = new Ray(world + (normal * (CellsAbove * GridSize.magnitude)), -normal);
                if (surface != null && Cast(source, down, out distance) != null)
                {
                    world = down.GetPoint(distance);
                }
            }

            // The ray's rounding must not lift a point off the plane.
            Vector3 local = space.FromWorld(world);
            int normalAxis = source.IsOnCanvas ? 2 : 1;
            local[normalAxis] = surface == null ? level[normalAxis] : local[normalAxis];
            return new Landing(local, surface);
        }

        /// <summary>The first object that a ray meets, other than the component's own.</summary>
        private static GameObject Cast(PointSource source, Ray ray, out float distance)
        {
            GameObject surface = null;
            distance = float.PositiveInfinity;
#if MESHWRIGHT_PHYSICS
            foreach (RaycastHit hit in Physics.RaycastAll(
                ray, float.PositiveInfinity, Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore))
            {
                if (!source.IsOnCanvas && hit.distance < distance && !source.Carries(hit.collider.transform))
                {
                    distance = hit.distance;
                    surface = hit.collider.gameObject;
                }
            }
#endif
            return surface;
        }
    }
}
