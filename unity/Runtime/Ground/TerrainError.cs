#if MESHWRIGHT_TERRAIN
using UnityEngine;

namespace Meshwright
{
    /// <summary>How far a Terrain's settings let it be drawn from its true heights.</summary>
    internal static class TerrainError
    {
        // Land whose heights span no more than half a map's default lift cannot reach a shape, however coarsely it is drawn.
        private const float LevelSpan = 0.01f;

        /// <summary>How many pixels a Terrain may be drawn above its true heights.</summary>
        public static float Of(Terrain terrain) =>
            terrain.terrainData != null && terrain.terrainData.bounds.size.y > LevelSpan ? PixelErrorOf(terrain) : 0;

        private static float PixelErrorOf(Terrain terrain)
        {
#if UNITY_2022_2_OR_NEWER
            if (!terrain.ignoreQualitySettings && (QualitySettings.terrainQualityOverrides & TerrainQualityOverrides.PixelError) != 0)
            {
                return QualitySettings.terrainPixelError;
            }
#endif
            return terrain.heightmapPixelError;
        }
    }
}
#endif
