using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>Makes a component's children draw and collide as its own object does.</summary>
    internal sealed class PartSettings
    {
        private readonly ChangeWatch watch = new ChangeWatch();
        private readonly List<Material> current = new List<Material>();
        private Material[] materials = System.Array.Empty<Material>();
#if MESHWRIGHT_PHYSICS
        // Its class is PhysicMaterial up to Unity 2022, and PhysicsMaterial after.
        private Object physicsMaterial;
#endif

        public void Copy(GameObject model, List<GeneratedPart> parts, bool evenIfUnchanged)
        {
            if (parts.Count == 0)
            {
                return;
            }

            bool hasChanged = HasChanged(model);
            if (!hasChanged && !evenIfUnchanged)
            {
                return;
            }

            foreach (GeneratedPart part in parts)
            {
                if (part != null)
                {
                    part.gameObject.layer = model.layer;
                    CopyRenderer(model, part);
                    CopyCollider(model, part);
                }
            }
        }

        private void CopyRenderer(GameObject model, GeneratedPart part)
        {
            if (model.TryGetComponent(out MeshRenderer from) && part.TryGetComponent(out MeshRenderer to))
            {
                to.enabled = from.enabled;
                to.sharedMaterial = part.Overlay != null ? part.Overlay : from.sharedMaterial;
                if (part.Overlay == null && !HasTheMaterials(to))
                {
                    to.sharedMaterials = materials;
                }

                to.shadowCastingMode = part.Overlay != null ? ShadowCastingMode.Off : from.shadowCastingMode;
                to.receiveShadows = from.receiveShadows;
                to.sortingLayerID = from.sortingLayerID;
                to.sortingOrder = from.sortingOrder;
                to.renderingLayerMask = from.renderingLayerMask;
                to.lightProbeUsage = from.lightProbeUsage;
                to.reflectionProbeUsage = from.reflectionProbeUsage;
            }
        }

        private static void CopyCollider(GameObject model, GeneratedPart part)
        {
#if MESHWRIGHT_PHYSICS
            if (model.TryGetComponent(out MeshCollider from) && part.TryGetComponent(out MeshCollider to))
            {
                to.enabled = from.enabled;
                to.sharedMaterial = from.sharedMaterial;

                // Each of these makes the collider cook again. Only a convex one may be a trigger, even for a moment.
                if (to.convex != from.convex || to.cookingOptions != from.cookingOptions)
                {
                    to.isTrigger = false;
                    to.convex = from.convex;
                    to.cookingOptions = from.cookingOptions;
                }

                to.isTrigger = from.isTrigger;
            }
#endif
        }

        // It leaves the renderer's own in the list of current ones.
        private bool HasTheMaterials(MeshRenderer renderer)
        {
            renderer.GetSharedMaterials(current);
            bool areSame = current.Count == materials.Length;
            for (int i = 0; areSame && i < materials.Length; i++)
            {
                areSame = ReferenceEquals(current[i], materials[i]);
            }

            return areSame;
        }

        // Returns whether they differ from last time.
        private bool TakeMaterials(MeshRenderer renderer)
        {
            bool areSame = HasTheMaterials(renderer);
            materials = areSame ? materials : current.ToArray();
            return !areSame;
        }

        private bool HasChanged(GameObject model)
        {
            bool hasNewMaterial = false;
            watch.Shape(model.layer);
            if (model.TryGetComponent(out MeshRenderer renderer))
            {
                hasNewMaterial |= TakeMaterials(renderer);
                watch.Shape(renderer.enabled);
                watch.Shape(renderer.shadowCastingMode);
                watch.Shape(renderer.receiveShadows);
                watch.Shape(renderer.sortingLayerID);
                watch.Shape(renderer.sortingOrder);
                watch.Shape(renderer.renderingLayerMask);
                watch.Shape(renderer.lightProbeUsage);
                watch.Shape(renderer.reflectionProbeUsage);
            }

#if MESHWRIGHT_PHYSICS
            if (model.TryGetComponent(out MeshCollider collider))
            {
                hasNewMaterial |= Setter.Change(ref physicsMaterial, collider.sharedMaterial);
                watch.Shape(collider.enabled);
                watch.Shape(collider.convex);
                watch.Shape(collider.isTrigger);
                watch.Shape(collider.cookingOptions);
            }
#endif
            return watch.Finish() != MeshChange.None || hasNewMaterial;
        }
    }
}
