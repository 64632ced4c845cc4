using UnityEditor;
using UnityEditor.EditorTools;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>What the package's tools share: an icon, grid snapping, and a button in the inspector.</summary>
    internal abstract class SceneTool : EditorTool
    {
        // As a share of a handle's size.
        private const float KnobSize = 0.05f;

        [System.NonSerialized]
        private GUIContent icon;

        public override GUIContent toolbarIcon =>
            icon ??= new GUIContent(AssetDatabase.LoadAssetAtPath<Texture2D>(PackagePaths.Icons + IconName), Title);

        public override bool gridSnapEnabled => true;

        protected abstract string Title { get; }

        protected abstract string IconName { get; }

        /// <summary>Draws a button that turns a component's tool on and off, and its help while it is on.</summary>
        /// <returns>Whether the tool is on.</returns>
        public static bool DrawToggle<T>(Component component, string title, string help)
            where T : SceneTool
        {
            // Tools follow the selection, and a locked inspector does not.
            if (Selection.activeGameObject != component.gameObject)
            {
                return false;
            }

            bool isOn = ToolManager.activeToolType == typeof(T);
            if (GUILayout.Toggle(isOn, title, "Button") != isOn)
            {
                if (isOn)
                {
                    ToolManager.RestorePreviousPersistentTool();
                }
                else
                {
                    ToolManager.SetActiveTool<T>();
                }

                SceneView.RepaintAll();
            }

            if (isOn)
            {
                EditorGUILayout.HelpBox(help, MessageType.None);
            }

            return isOn;
        }

        /// <summary>A knob at the end of an arm. Returns the arm's new length if it is dragged.</summary>
        /// <param name="unit">One unit of the arm's length, in world space.</param>
        public static float? DoKnob(Vector3 origin, Vector3 unit, float length)
        {
            Vector3 end = origin + (unit * length);
            EditorGUI.BeginChangeCheck();
            float size = KnobSize * HandleUtility.GetHandleSize(end);
            Vector3 moved = Handles.Slider(end, unit.normalized, size, Handles.DotHandleCap, EditorSnapSettings.move.x);
            bool isDragged = EditorGUI.EndChangeCheck() && unit.sqrMagnitude > 0;
            return isDragged ? Vector3.Dot(moved - origin, unit) / unit.sqrMagnitude : null;
        }

        public sealed override void OnToolGUI(EditorWindow window)
        {
            // Unity leaves a tool on when an edit in the inspector makes it unavailable.
            if (window is SceneView && target != null && IsAvailable())
            {
                OnSceneGUI(window);
            }
        }

        protected abstract void OnSceneGUI(EditorWindow window);
    }
}
