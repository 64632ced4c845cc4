using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    [CustomEditor(typeof(MeshwrightMesh), true)]
    [CanEditMultipleObjects]
    internal class MeshwrightMeshEditor : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            var component = (MeshwrightMesh)target;
            serializedObject.Update();
            Inspectors.Draw(serializedObject, component.Error);
            ColorEdits.Apply(serializedObject);
            if (serializedObject.isEditingMultipleObjects || !component.isActiveAndEnabled)
            {
                return;
            }

            DrawTools();
            if (GUILayout.Button("Bake to Asset"))
            {
                string path = EditorUtility.SaveFilePanelInProject(
                    "Bake to Asset", component.name, "asset", "Where should the mesh go?");
                if (path.Length > 0)
                {
                    Baker.Bake(component, path);
                }

                GUIUtility.ExitGUI();
            }
        }

        protected virtual void DrawTools()
        {
        }
    }
}
