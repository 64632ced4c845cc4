using UnityEditor;

namespace Meshwright.Editor
{
    [CustomEditor(typeof(PathPlacer))]
    [CanEditMultipleObjects]
    internal sealed class PathPlacerEditor : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            serializedObject.Update();
            Inspectors.Draw(serializedObject, ((PathPlacer)target).Error);
            serializedObject.ApplyModifiedProperties();
        }
    }
}
