using System;
using System.Linq;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The package's materials, which all use its one shader. Each is named as its file is.</summary>
    internal enum StockMaterial
    {
        VertexColor,

        /// <summary>Unshaded, and drawn in the order of its triangles, for layers in one plane.</summary>
        Overlay,
        Hairlines,
        Ribbons,

        /// <summary>Ribbons that write no depth, and so hide nothing behind them.</summary>
        FadedRibbons,

        /// <summary>A shaded surface that writes no depth.</summary>
        FadedTubes,

        /// <summary>Ribbons that lie on a surface, drawn after it and pulled clear of it.</summary>
        Borders,
    }

    internal static class StockMaterials
    {
        // Being under Resources keeps the shader from being stripped from a build.
        private static readonly string[] Paths =
            Enum.GetNames(typeof(StockMaterial)).Select(name => "Meshwright/" + name).ToArray();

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
            if (material == Get(wanted))
            {
                return false;
            }

            for (int kind = 0; kind < Paths.Length; kind++)
            {
                if (material == Get((StockMaterial)kind))
                {
                    return true;
                }
            }

            return false;
        }
    }
}
