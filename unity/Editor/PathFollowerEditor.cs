using UnityEditor;

namespace Meshwright.Editor
{
    [CustomEditor(typeof(PathFollower))]
    [CanEditMultipleObjects]
    internal sealed class PathFollowerEditor : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            serializedObject.Update();
            Inspectors.Draw(serializedObject, null);
            serializedObject.ApplyModifiedProperties();
        }
    }
}
