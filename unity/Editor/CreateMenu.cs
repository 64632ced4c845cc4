using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright.Editor
{
    /// <summary>The items of the GameObject menu.</summary>
    internal static class CreateMenu
    {
        [MenuItem("GameObject/UI/Radar Chart", false, 2200)]
        public static void CreateRadarChart(MenuCommand command) => CreateGraphic<RadarGraphic>("Radar Chart", command);

        [MenuItem("GameObject/UI/Region Map", false, 2201)]
        public static void CreateRegionMap(MenuCommand command) => CreateGraphic<RegionGraphic>("Region Map", command);

        [MenuItem("GameObject/UI/Line", false, 2202)]
        public static void CreateLine(MenuCommand command) => CreateGraphic<LineGraphic>("Line", command);

        [MenuItem("GameObject/Meshwright/Radar", false, 10)]
        public static void CreateRadar(MenuCommand command) =>
            Place(new GameObject("Radar", typeof(RadarMesh)), command.context as GameObject);

        [MenuItem("GameObject/Meshwright/Regions", false, 11)]
        public static void CreateRegions(MenuCommand command) =>
            Place(new GameObject("Regions", typeof(RegionMesh)), command.context as GameObject);

        [MenuItem("GameObject/Meshwright/Streamlines", false, 13)]
        public static void CreateStreamlines(MenuCommand command) =>
            Place(new GameObject("Streamlines", typeof(StreamlineMesh)), command.context as GameObject);

        [MenuItem("GameObject/Meshwright/Path", false, 12)]
        public static void CreatePath(MenuCommand command)
        {
            var path = new GameObject("Path", typeof(PathMesh));
#if MESHWRIGHT_PHYSICS
            path.AddComponent<MeshCollider>();
#endif
            Place(path, command.context as GameObject);
        }

        private static void CreateGraphic<T>(string name, MenuCommand command)
            where T : Graphic
        {
            GameObject parent = command.context as GameObject ?? Selection.activeGameObject;
            if (parent == null || parent.GetComponentInParent<Canvas>() == null)
            {
                parent = FindOrCreateCanvas();
            }

            var graphic = new GameObject(name, typeof(RectTransform), typeof(CanvasRenderer), typeof(T));
            graphic.GetComponent<RectTransform>().sizeDelta = new Vector2(240, 240);
            Place(graphic, parent);
        }

        private static GameObject FindOrCreateCanvas()
        {
            Canvas canvas = StageUtility.GetCurrentStageHandle().FindComponentOfType<Canvas>();
            if (canvas == null)
            {
                canvas = new GameObject("Canvas", typeof(Canvas), typeof(CanvasScaler), typeof(GraphicRaycaster))
                    .GetComponent<Canvas>();
                canvas.renderMode = RenderMode.ScreenSpaceOverlay;
                canvas.gameObject.layer = LayerMask.NameToLayer("UI");
                Place(canvas.gameObject, null);
            }

            return canvas.gameObject;
        }

        private static void Place(GameObject created, GameObject parent)
        {
            StageUtility.PlaceGameObjectInCurrentStage(created);
            GameObjectUtility.SetParentAndAlign(created, parent);
            Undo.RegisterCreatedObjectUndo(created, "Create " + created.name);
            Selection.activeGameObject = created;
        }
    }
}
