#if MESHWRIGHT_PHYSICS
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Colliders as a ground, which is sampled by a ray straight down at each node.</summary>
    internal sealed class ColliderSource : IGroundSource
    {
        private const long MostRays = 2049L * 2049;

        private readonly List<Collider> colliders = new List<Collider>();
        private readonly List<Collider> onObject = new List<Collider>();

        public bool Collect(ReadOnlySpan<GameObject> objects, Transform owner, ChangeWatch watch)
        {
            colliders.Clear();
            foreach (GameObject source in objects)
            {
                // A shape that lay on its own collider would climb with every rebuild.
                if (source == null || !source.activeInHierarchy || source.transform == owner || IsTerrain(source))
                {
                    continue;
                }

                source.transform.GetComponents(onObject);
                foreach (Collider collider in onObject)
                {
                    if (collider.enabled && !collider.isTrigger)
                    {
                        colliders.Add(collider);
                        GroundSurvey.WatchPlace(watch, source.transform);
                        watch.Shape(collider.bounds);
                        watch.Shape(RuntimeHelpers.GetHashCode(collider));
                        watch.Shape(RuntimeHelpers.GetHashCode((collider as MeshCollider)?.sharedMesh));
                    }
                }
            }

            return colliders.Count > 0;
        }

        public Rect? TakeEdits(Rect area) => null;

        public void Enclose(ref Rect? extent, ref GroundGrid? grid)
        {
            if (colliders.Count > 0)
            {
                // Physics otherwise sees a moved Transform only at its next step.
                Physics.SyncTransforms();
            }

            foreach (Collider collider in colliders)
            {
                Rect area = Footprint(collider.bounds);
                extent = GroundGrid.Union(extent ?? area, area);
            }
        }

        public void Read(in GroundGrid window, in GroundGrid part, Span<float> heights)
        {
            foreach (Collider collider in colliders)
            {
                Bounds bounds = collider.bounds;
                GroundGrid nodes = window.Covering(Footprint(bounds)).Within(part);
                if (nodes.Columns > 0 && (long)nodes.Columns * nodes.Rows > MostRays)
                {
                    throw new MeshwrightException(MeshwrightError.LimitExceeded,
                        $"{collider.name} needs {nodes.Columns} by {nodes.Rows} rays, beyond the limit of {MostRays}: raise the ground's cell size");
                }

                float top = bounds.max.y + 1;
                for (int row = nodes.FirstRow; row <= nodes.LastRow; row++)
                {
                    int rowStart = ((row - window.FirstRow) * window.Columns) - window.FirstColumn;
                    for (int column = nodes.FirstColumn; column <= nodes.LastColumn; column++)
                    {
                        Vector2 node = window.Node(column, row);
                        var ray = new Ray(new Vector3(node.x, top, node.y), -Vector3.up);
                        ref float height = ref heights[rowStart + column];
                        if (collider.Raycast(ray, out RaycastHit hit, bounds.size.y + 2) && !(height > top - hit.distance))
                        {
                            height = top - hit.distance;
                        }
                    }
                }
            }
        }

        private static Rect Footprint(Bounds bounds) => new Rect(bounds.min.x, bounds.min.z, bounds.size.x, bounds.size.z);

#if MESHWRIGHT_TERRAIN
        private static bool IsTerrain(GameObject source) => source.TryGetComponent(out Terrain _);
#else
        private static bool IsTerrain(GameObject _) => false;
#endif
    }
}
#endif
