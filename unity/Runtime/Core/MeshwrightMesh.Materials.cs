using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <content>Supplying the renderer with materials.</content>
    public abstract partial class MeshwrightMesh
    {
        private readonly List<Material> materials = new List<Material>();

        // Gives each submesh a material, and never replaces one that the user chose. A bake brings its own.
        private void SupplyMaterials(int submeshCount, List<Material> ofBake = null)
        {
            if (OwnRenderer is not MeshRenderer target)
            {
                return;
            }

            target.GetSharedMaterials(materials);
            bool changes = false;
            for (int i = 0; i < Math.Max(submeshCount, 1); i++)
            {
                if (i == materials.Count)
                {
                    materials.Add(i > 0 && SubmeshesLookAlike ? materials[0] : null);
                    changes = true;
                }

                Material chosen = materials[i];
                if (IsReplaceable(chosen))
                {
                    chosen = ofBake != null ? ofBake[i] : SuppliedMaterialOf(i);
                }

                changes |= chosen != materials[i];
                materials[i] = chosen;
            }

            // A spare material would draw the last submesh again.
            while (materials.Count > Math.Max(submeshCount, 1) && WasSupplied(materials[materials.Count - 1]))
            {
                materials.RemoveAt(materials.Count - 1);
                changes = true;
            }

            if (changes)
            {
                target.sharedMaterials = materials.ToArray();
            }
        }

        // Whether a material after the first is one that SupplyMaterials would have put there.
        private bool WasSupplied(Material material) =>
            material == materials[0] || (!SubmeshesLookAlike && IsReplaceable(material));
    }
}
