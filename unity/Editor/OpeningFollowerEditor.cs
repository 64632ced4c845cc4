using UnityEditor;

namespace Meshwright.Editor
{
    [CustomEditor(typeof(OpeningFollower))]
    [CanEditMultipleObjects]
    internal sealed class OpeningFollowerEditor : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            serializedObject.Update();
            Inspectors.Draw(serializedObject, null);
            serializedObject.ApplyModifiedProperties();
        }
    }
}
