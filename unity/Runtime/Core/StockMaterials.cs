using UnityEngine;

namespace Meshwright
{
    /// <summary>The package's materials, which all use its one shader.</summary>
    internal enum StockMaterial
    {
        VertexColor,
        Overlay,
        Hairlines,
        Ribbons,
    }

    internal static class StockMaterials
    {
        // Being under Resources keeps the shader from being stripped from a build.
        private static readonly string[] Paths =
        {
            "Meshwright/VertexColor", "Meshwright/Overlay", "Meshwright/Hairlines", "Meshwright/Ribbons",
        };
        private static readonly Material[] Loaded = new Material[Paths.Length];

        public static Material Get(StockMaterial kind)
        {
            if (Loaded[(int)kind] == null)
            {
                Loaded[(int)kind] = Resources.Load<Material>(Paths[(int)kind]);
            }

            return Loaded[(int)kind];
        }

        /// <summary>Whether a material is one of the package's, but not the one that is wanted.</summary>
        public static bool IsWrongKind(Material material, StockMaterial wanted)
        {
            for (var kind = StockMaterial.VertexColor; kind <= StockMaterial.Ribbons; kind++)
            {
                if (material == Get(kind))
                {
                    return kind != wanted;
                }
            }

            return false;
        }
    }
}
