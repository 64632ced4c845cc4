using UnityEditor;
using UnityEditor.UI;

namespace Meshwright.Editor
{
    [CustomEditor(typeof(MeshwrightGraphic), true)]
    [CanEditMultipleObjects]
    internal sealed class MeshwrightGraphicEditor : GraphicEditor
    {
        public override void OnInspectorGUI()
        {
            serializedObject.Update();
            Inspectors.Draw(serializedObject, ((MeshwrightGraphic)target).Error);
            AppearanceControlsGUI();
            RaycastControlsGUI();
            MaskableControlsGUI();
            ColorEdits.Apply(serializedObject);
            if (!serializedObject.isEditingMultipleObjects && target is LineGraphic line && LineTool.CanEdit(line))
            {
                SceneTool.DrawToggle<LineTool>(line, LineTool.Name, PointTool.Help);
            }
        }
    }
}
