using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright.Editor
{
    /// <summary>Makes a legend with its labels, for the scene's first streamlines.</summary>
    internal static class LegendMenu
    {
        private static readonly Vector2 BarSize = new Vector2(200, 16);
        private static readonly Vector2 LabelSize = new Vector2(200, 20);

        [MenuItem(CreateMenu.UI + "Legend", false, 2203)]
        public static void CreateLegend(MenuCommand command)
        {
            CreateMenu.CreateGraphic<LegendGraphic>("Legend", command);
            LegendGraphic legend = Selection.activeGameObject.GetComponent<LegendGraphic>();
            legend.rectTransform.sizeDelta = BarSize;
            legend.Source = StageUtility.GetCurrentStageHandle().FindComponentsOfType<StreamlineMesh>().FirstOrDefault();
            legend.SetLabels(
                CreateLabel(legend, "Title", 1, TextAnchor.MiddleCenter),
                CreateLabel(legend, "Least", -1, TextAnchor.MiddleLeft),
                CreateLabel(legend, "Greatest", -1, TextAnchor.MiddleRight));
        }

        /// <param name="side">1 for above the bar, or -1 for below it.</param>
        private static Text CreateLabel(LegendGraphic legend, string name, int side, TextAnchor alignment)
        {
            Text label = new GameObject(name, typeof(RectTransform)).AddComponent<Text>();
            GameObjectUtility.SetParentAndAlign(label.gameObject, legend.gameObject);
            label.rectTransform.sizeDelta = LabelSize;
            label.rectTransform.localPosition = new Vector3(0, side * (BarSize.y + LabelSize.y) / 2, 0);
            label.alignment = alignment;
            label.raycastTarget = false;
            Undo.RegisterCreatedObjectUndo(label.gameObject, "Create Legend");
            return label;
        }
    }
}
