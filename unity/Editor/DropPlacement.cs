using System;
using System.Linq;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Sets the Transforms of the files of one drop, so that they are seen where they were dropped.</summary>
    internal sealed class DropPlacement
    {
        // How far a flat map lies above what it was dropped on, in world units. It is a new RegionMesh's own lift.
        private const float Clearance = 0.02f;

        // Maps of a size between these need no scale. One in metres needs none until it is as large as a county.
        private const float LeastPlainSize = 1;
        private const float GreatestPlainSize = 20;
        private const float GreatestSizeInMeters = 50_000;

        private readonly Vector3 position;

        // Files that are dropped together and are of no place are taken to share their coordinates.
        private MeshwrightMesh firstOfNoPlace;

        public DropPlacement(Vector3 position) => this.position = position;

        /// <summary>Two files of one place share an origin, and line up only if their Transforms agree too.</summary>
        public static bool TryJoinItsPlace(MeshwrightMesh made)
        {
            if (OriginOf(made) is not Placement origin)
            {
                return false;
            }

            MeshwrightMesh topmost = StageUtility.GetCurrentStageHandle().FindComponentsOfType<MeshwrightMesh>()
                .Where(each => each != made && each.gameObject.scene == made.gameObject.scene)
                .Where(each => OriginOf(each)?.IsSameAs(origin) == true)
                .OrderByDescending(LiftOf).FirstOrDefault();
            if (topmost != null)
            {
                Join(made, topmost);
            }

            return topmost != null;
        }

        public void Settle(MeshwrightMesh made)
        {
            if (TryJoinItsPlace(made))
            {
                return;
            }

            bool isOfNoPlace = OriginOf(made) == null;
            if (isOfNoPlace && firstOfNoPlace != null)
            {
                Join(made, firstOfNoPlace);
                return;
            }

            StandAtPosition(made);
            firstOfNoPlace ??= isOfNoPlace ? made : null;
        }

        private static void Join(MeshwrightMesh made, MeshwrightMesh other)
        {
            // Nothing may be put beside the root of an open prefab.
            bool isRoot = other.gameObject == PrefabStageUtility.GetCurrentPrefabStage()?.prefabContentsRoot;
            Transform model = other.transform;
            made.transform.SetParent(isRoot ? model : model.parent, false);
            made.transform.localPosition = isRoot ? Vector3.zero : model.localPosition;
            made.transform.localRotation = isRoot ? Quaternion.identity : model.localRotation;
            made.transform.localScale = isRoot ? Vector3.one : model.localScale;

            // Lines lie in a map's surface, since their material pulls them clear of it. A second map lies above.
            if (made is RegionMesh regions)
            {
                regions.Layer.Style.lift = other is StreamlineMesh ? 0 : LiftOf(other) + LocalClearance(made);
            }
            else
            {
                made.transform.position = model.TransformPoint(Vector3.up * LiftOf(other));
            }
        }

        private static float LiftOf(MeshwrightMesh component) => (component as RegionMesh)?.Layer.Style.lift ?? 0;

        private static float LocalClearance(MeshwrightMesh made)
        {
            float unit = made.transform.TransformVector(Vector3.up).magnitude;
            return unit > 0 ? Clearance / unit : Clearance;
        }

        /// <summary>Scales a map by a power of ten, if it is in units such as degrees or pixels.</summary>
        private static void FitScale(MeshwrightMesh made, Vector3 size)
        {
            // A path's width says that its units are the scene's, and lines that are no map scale themselves.
            Placement? origin = OriginOf(made);
            bool isMap = made is RegionMesh || (made is StreamlineMesh && (origin != null || size.y == 0));
            float longest = Math.Max(size.x, size.z);
            float greatest = origin?.IsInDegrees == false ? GreatestSizeInMeters : GreatestPlainSize;
            if (isMap && longest > 0 && (longest < LeastPlainSize || longest > greatest))
            {
                made.transform.localScale = Vector3.one * (float)Math.Pow(10, -Math.Floor(Math.Log10(longest)));
            }
        }

        /// <summary>The placement with which a component draws a file of a place on the earth.</summary>
        private static Placement? OriginOf(MeshwrightMesh component) => component switch
        {
            IHasSceneOrigin { SceneOrigin: { IsOfAPlace: false } } => null,
            RegionMesh regions => regions.Layer.Map.Placement,
            PathMesh path => path.Placement,
            StreamlineMesh lines => lines.Placement,
            _ => null,
        };

        /// <summary>Puts the middle of the mesh's underside at the position. A file's own zero may be far from it.</summary>
        private void StandAtPosition(MeshwrightMesh made)
        {
            Mesh mesh = made.GetComponent<MeshFilter>().sharedMesh;
            Bounds bounds = mesh != null ? mesh.bounds : default;
            var foot = new Vector3(bounds.center.x, bounds.min.y - LiftOf(made), bounds.center.z);
            FitScale(made, bounds.size);
            if (made is RegionMesh regions)
            {
                regions.Layer.Style.lift = LocalClearance(made);
            }
            else if (bounds.size.y == 0)
            {
                foot.y -= LocalClearance(made);
            }

            made.transform.position = position - made.transform.TransformVector(foot);
        }
    }
}
