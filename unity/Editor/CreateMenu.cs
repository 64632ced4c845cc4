using System;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.UI;

namespace Meshwright.Editor
{
    /// <summary>The items of the GameObject menu. Graphics are placed as uGUI places its own.</summary>
    internal static class CreateMenu
    {
#if UNITY_6000_3_OR_NEWER
        internal const string UI = "GameObject/UI (Canvas)/";
#else
        internal const string UI = "GameObject/UI/";
#endif

        // Labels take far more room at the sides than above and below.
        [MenuItem(UI + "Radar Chart", false, 2200)]
        public static void CreateRadarChart(MenuCommand command) =>
            CreateGraphic<RadarGraphic>("Radar Chart", command, width: 360);

        [MenuItem(UI + "Region Map", false, 2201)]
        public static void CreateRegionMap(MenuCommand command) => CreateGraphic<RegionGraphic>("Region Map", command);

        [MenuItem(UI + "Line", false, 2202)]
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
        public static void CreatePath(MenuCommand command) => Place(NewPath(), command.context as GameObject);

        /// <summary>A path with a collider and the pipeline's lit material, which has yet to be placed.</summary>
        internal static GameObject NewPath()
        {
            var path = new GameObject("Path", typeof(PathMesh));
#if MESHWRIGHT_PHYSICS
            path.AddComponent<MeshCollider>();
#endif
            RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
            path.GetComponent<PathMesh>().PreferLitMaterial(pipeline != null
                ? pipeline.defaultMaterial
                : AssetDatabase.GetBuiltinExtraResource<Material>("Default-Material.mat"));
            return path;
        }

        /// <summary>Makes a graphic under the object that was clicked, or else on a canvas that can be seen.</summary>
        internal static void CreateGraphic<T>(string name, MenuCommand command, float width = 240)
            where T : Graphic
        {
            var parent = command.context as GameObject;
            if (parent == null)
            {
                parent = FindParentOnCanvas();
            }

            if (parent == null || parent.GetComponentInParent<Canvas>(true) == null)
            {
                parent = CreateCanvas(parent);
            }

            Place(NewGraphic<T>(name, width), parent);
        }

        /// <summary>A graphic that has yet to be placed.</summary>
        internal static GameObject NewGraphic<T>(string name, float width = 240)
            where T : Graphic
        {
            var graphic = new GameObject(name, typeof(RectTransform), typeof(CanvasRenderer), typeof(T));
            graphic.GetComponent<RectTransform>().sizeDelta = new Vector2(width, 240);
            return graphic;
        }

        /// <summary>Puts a new object under a parent, or else at the root of the scene or the open prefab.</summary>
        /// <param name="finish">What to do once it is there, as part of the same step of Undo.</param>
        internal static void Place(GameObject created, GameObject parent, Action finish = null)
        {
            PrefabStage prefab = PrefabStageUtility.GetCurrentPrefabStage();
            if (parent == null && prefab != null)
            {
                parent = prefab.prefabContentsRoot;
            }

            StageUtility.PlaceGameObjectInCurrentStage(created);
            GameObjectUtility.SetParentAndAlign(created, parent);
            finish?.Invoke();
            GameObjectUtility.EnsureUniqueNameForSibling(created);
            Undo.RegisterCreatedObjectUndo(created, "Create " + created.name);
            Selection.activeGameObject = created;
        }

        private static GameObject FindParentOnCanvas()
        {
            Canvas[] canvases = StageUtility.GetCurrentStageHandle().FindComponentsOfType<Canvas>()
                .Where(canvas => canvas.gameObject.activeInHierarchy)
                .Where(canvas => (canvas.hideFlags & HideFlags.HideInHierarchy) == 0).ToArray();
            GameObject selected = Selection.activeGameObject;
            GameObject parent = selected != null && canvases.Contains(selected.GetComponentInParent<Canvas>())
                ? selected
                : canvases.Select(canvas => canvas.gameObject).FirstOrDefault();

            // A UI prefab opens under a canvas of the editor's own, where nothing is saved.
            PrefabStage prefab = PrefabStageUtility.GetCurrentPrefabStage();
            bool isOutsidePrefab = prefab != null && (parent == null || !prefab.IsPartOfPrefabContents(parent));
            return isOutsidePrefab ? prefab.prefabContentsRoot : parent;
        }

        private static GameObject CreateCanvas(GameObject parent)
        {
            // uGUI's own item adds an EventSystem only if there is none, and knows which input module the project uses.
            if (PrefabStageUtility.GetCurrentPrefabStage() == null)
            {
                Selection.activeGameObject = null;
                EditorApplication.ExecuteMenuItem(UI + "Event System");
            }

            var canvas = new GameObject("Canvas", typeof(Canvas), typeof(CanvasScaler), typeof(GraphicRaycaster));
            canvas.GetComponent<Canvas>().renderMode = RenderMode.ScreenSpaceOverlay;
            Place(canvas, parent);
            canvas.layer = LayerMask.NameToLayer("UI");
            return canvas;
        }
    }
}
