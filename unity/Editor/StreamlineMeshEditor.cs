using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Offers the filter tool.</summary>
    [CustomEditor(typeof(StreamlineMesh))]
    [CanEditMultipleObjects]
    internal sealed class StreamlineMeshEditor : MeshwrightMeshEditor
    {
        protected override void DrawTools()
        {
            var lines = (StreamlineMesh)target;
            if (GUILayout.Button("Add Filter"))
            {
                FilterTool.AddFilter(lines);
            }

            SceneTool.DrawToggle<FilterTool>(lines, FilterTool.Name, FilterTool.Help);
        }
    }
}
