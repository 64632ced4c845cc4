using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Stops a material that fades from writing depth, with which a faint line hides those behind it.</summary>
    internal sealed class VertexColorGUI : ShaderGUI
    {
        public override void ValidateMaterial(Material material)
        {
            float gapOpacity = material.GetFloat("_GapOpacity");
            bool dashesFade = gapOpacity < 1 && (gapOpacity > 0 || material.GetFloat("_DashTrail") > 0);
            if (material.color.a < 1 || (material.GetFloat("_DashPeriod") > 0 && dashesFade))
            {
                material.SetFloat("_ZWrite", 0);
            }
        }
    }
}
