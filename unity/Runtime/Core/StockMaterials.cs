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

        /// <summary>Thin lines that are lit by their direction.</summary>
        LitHairlines,
        LitRibbons,
        FadedLitHairlines,
        FadedLitRibbons,

        /// <summary>A surface that lies on a Terrain, kept clear of the coarser one that is drawn far away.</summary>
        Draped,

        /// <summary>Ribbons that lie on such a surface.</summary>
        DrapedBorders,

        /// <summary>As Borders, each a place later in the queue, for the layers of a map that is in many meshes.</summary>
        MapLines,
        MapBorders,
        MapOwners,
        MapSelection,

        /// <summary>The same on a Terrain.</summary>
        DrapedMapLines,
        DrapedMapBorders,
        DrapedMapOwners,
        DrapedMapSelection,

        /// <summary>Hairlines that lie on a surface.</summary>
        MapHairlines,

        /// <summary>The same, writing no depth.</summary>
        FadedMapHairlines,
    }

    internal static class StockMaterials
    {
        // Being under Resources keeps the shader from being stripped from a build.
        private static readonly string[] Paths =
            Enum.GetNames(typeof(StockMaterial)).Select(name => "Meshwright/" + name).ToArray();

        private static readonly Material[] Loaded = new Material[Paths.Length];
        private static readonly int RibbonsId = Shader.PropertyToID("_Ribbons");

        public static Material Get(StockMaterial kind)
        {
            if (Loaded[(int)kind] == null)
            {
                Loaded[(int)kind] = Resources.Load<Material>(Paths[(int)kind]);
            }

            return Loaded[(int)kind];
        }

        /// <summary>Whether a material turns ribbons, whose vertices all lie on the centre line, into surfaces.</summary>
        public static bool WidensRibbons(Material material) =>
            material.HasProperty(RibbonsId) && material.GetFloat(RibbonsId) > 0.5f;

        /// <summary>The bits that all the colours have: 255 in a channel only if it is 255 in every one.</summary>
        public static unsafe Color32 CommonBits(ReadOnlySpan<Color32> colors)
        {
            uint common = uint.MaxValue;
            fixed (Color32* first = colors)
            {
                for (int i = 0; i < colors.Length; i++)
                {
                    common &= ((uint*)first)[i];
                }
            }

            return *(Color32*)&common;
        }

        public static bool Contains(Material material)
        {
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
