#if MESHWRIGHT_TERRAIN
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>An object that may lie flat on a Terrain: a component with a ground, or any mesh with a draped material.</summary>
    internal sealed class DrapedShape
    {
        private static readonly int ClearTerrainId = Shader.PropertyToID("_ClearTerrain");
        private static readonly List<Material> Materials = new List<Material>();

        public DrapedShape(Transform space) => Space = space;

        public Transform Space { get; }

        /// <summary>What its component lies on, or null.</summary>
        public Ground Ground { get; set; }

        /// <summary>Its component, if that was enabled and lay flat on a ground at the last <see cref="Locate"/>.</summary>
        public MeshwrightMesh Component { get; private set; }

        /// <summary>Whether it then had a material that keeps itself clear of a Terrain.</summary>
        public bool HasDrapedMaterial { get; private set; }

        public Footprint Footprint { get; } = new Footprint();

        /// <summary>Whether a material's shader makes the moves that keep it clear of a Terrain.</summary>
        public static bool IsDraped(Material material) =>
            material != null && material.HasProperty(ClearTerrainId) && material.GetFloat(ClearTerrainId) > 0;

        public static bool HasDraped(Renderer renderer)
        {
            renderer.GetSharedMaterials(Materials);
            bool hasDraped = Materials.Exists(static material => IsDraped(material));
            Materials.Clear();
            return hasDraped;
        }

        /// <summary>Brings its footprint up to date. Returns false, and does not, if it is not shown or does not lie flat.</summary>
        public bool Locate()
        {
            Component = null;
            HasDrapedMaterial = false;
            if (!Space.gameObject.activeInHierarchy || !Space.TryGetComponent(out MeshRenderer renderer))
            {
                return false;
            }

            bool isBuilt = Space.TryGetComponent(out MeshwrightMesh mesh) && mesh.isActiveAndEnabled;
            Component = isBuilt && Ground != null && mesh.IsDraped ? mesh : null;
            HasDrapedMaterial = renderer.enabled && HasDraped(renderer);
            if (Component == null && !HasDrapedMaterial)
            {
                return false;
            }

            if (Component != null && Ground.Needed.Corridor != null && !TiltedGround.IsTilted(Space))
            {
                // The plugin keeps a surface half of its lift clear of the heights that it was laid on.
                Footprint.Clearance = Ground.LiesOnTerrain ? Ground.Lift / 2 * Space.TransformVector(Vector3.up).y : 0;
                Footprint.Cover(Ground.Needed.Area, Ground.Needed.Corridor, Ground.Needed.Margin, Space);
            }
            else
            {
                Footprint.Clearance = 0;
                Footprint.Cover(isBuilt ? AreaWithParts(renderer, mesh) : AreaOf(renderer));
            }

            return true;
        }

        private static Rect AreaOf(Renderer renderer)
        {
            Bounds box = renderer.bounds;
            return new Rect(box.min.x, box.min.z, box.size.x, box.size.z);
        }

        private static Rect AreaWithParts(Renderer renderer, MeshwrightMesh mesh)
        {
            Rect area = AreaOf(renderer);
            foreach (GeneratedPart part in mesh.Output.Parts)
            {
                if (part != null && part.TryGetComponent(out MeshRenderer partRenderer))
                {
                    area = GroundGrid.Union(area, AreaOf(partRenderer));
                }
            }

            return area;
        }
    }
}
#endif
