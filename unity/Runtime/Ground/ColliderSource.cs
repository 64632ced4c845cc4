#if MESHWRIGHT_PHYSICS
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Colliders as a ground, which is sampled by a ray straight down at each node.</summary>
    internal sealed unsafe class ColliderSource : IGroundSource
    {
        private const long MostRays = 2049L * 2049;

        // A cell that nobody chose is doubled until the shape needs no more than this, so that a build does not stall.
        private const long MostAutomaticRays = 725 * 725;

        // The plugin finds a ridge from this many samples on each side.
        private const int RidgeReach = 3;

        private readonly List<Collider> colliders = new List<Collider>();
        private readonly List<Collider> onObject = new List<Collider>();
        private float[] hits = Array.Empty<float>();
        private float[] raised = Array.Empty<float>();

        public float PixelError => 0;

        public bool Collect(ReadOnlySpan<GameObject> objects, Transform owner, ChangeWatch watch, GroundPlaces places)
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
                        places.Add(source.transform.position);
                        GroundSurvey.WatchAxes(watch, source.transform);
                        watch.Shape(source.transform.position);
                        watch.Shape(collider.bounds);
                        watch.Shape(RuntimeHelpers.GetHashCode(collider));
                        watch.Shape(RuntimeHelpers.GetHashCode((collider as MeshCollider)?.sharedMesh));
                    }
                }
            }

            return colliders.Count > 0;
        }

        public void TakeEdits(Rect area, List<Rect> edits)
        {
        }

        public bool TakeDoubt() => false;

        public void Enclose(ref GroundExtent extent)
        {
            if (colliders.Count > 0)
            {
                // Physics otherwise sees a moved Transform only at its next step.
                Physics.SyncTransforms();
            }

            foreach (Collider collider in colliders)
            {
                Bounds bounds = collider.bounds;
                extent.Add(Footprint(bounds), bounds.min.y, bounds.max.y);
            }
        }

        public void CheckWork(List<GroundGrid> parts, bool isAutomatic)
        {
            long mostRays = isAutomatic ? MostAutomaticRays : MostRays;
            foreach (Collider collider in colliders)
            {
                long rays = 0;
                foreach (GroundGrid part in parts)
                {
                    GroundGrid nodes = part.Covering(Footprint(collider.bounds)).Within(part);
                    rays += nodes.HasCells ? (nodes.Columns - 1L) * (nodes.Rows - 1) : 0;
                }

                if (rays > mostRays)
                {
                    throw new MeshwrightException(MeshwrightError.LimitExceeded,
                        $"{collider.name} needs {rays} rays, beyond the limit of {mostRays}: raise the ground's cell size");
                }
            }
        }

        public void Read(in GroundGrid part, GroundStore store)
        {
            Span<float> heights = store.Heights;
            foreach (Collider collider in colliders)
            {
                GroundGrid under = part.Covering(Footprint(collider.bounds));
                GroundGrid nodes = under.Within(part);
                GroundGrid sampled = under.Within(part.Grown(RidgeReach));
                if (nodes.Columns < 1 || nodes.Rows < 1 || !sampled.HasCells)
                {
                    continue;
                }

                Sample(collider, sampled);
                for (int row = nodes.FirstRow; row <= nodes.LastRow; row++)
                {
                    for (int column = nodes.FirstColumn; column <= nodes.LastColumn; column++)
                    {
                        float found = raised[sampled.IndexOf(column, row)];
                        ref float height = ref heights[part.IndexOf(column, row)];
                        height = float.IsNaN(found) || height > found ? height : found;
                    }
                }
            }
        }

        // Fills `raised` with the collider's top at some nodes, clear of the ridges between them, or NaN where it has none.
        private void Sample(Collider collider, in GroundGrid nodes)
        {
            Capacity.Reserve(ref hits, nodes.Columns * nodes.Rows);
            Capacity.Reserve(ref raised, nodes.Columns * nodes.Rows);
            Bounds bounds = collider.bounds;
            float top = bounds.max.y + 1;
            for (int row = nodes.FirstRow; row <= nodes.LastRow; row++)
            {
                for (int column = nodes.FirstColumn; column <= nodes.LastColumn; column++)
                {
                    Vector2 node = nodes.Node(column, row);
                    var ray = new Ray(new Vector3(node.x, top, node.y), -Vector3.up);
                    bool isHit = collider.Raycast(ray, out RaycastHit hit, bounds.size.y + 2);
                    hits[nodes.IndexOf(column, row)] = isHit ? top - hit.distance : float.NaN;
                }
            }

            Context context = Context.ForThread;
            fixed (float* samples = hits, heights = raised)
            {
                context.Check(
                    NativeMethods.mw_ground_clear_ridges(context.Pointer, samples, (uint)nodes.Columns, (uint)nodes.Rows, heights));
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
