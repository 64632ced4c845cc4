using System.Linq;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.EventSystems;

namespace Headless
{
    public class MenuTests
    {
        [SetUp]
        public void SetUp()
        {
            Application.isPlaying = false;
            Selection.activeGameObject = null;
        }

        [Test]
        public void AChartPassesOverAnInactiveCanvasAndGetsAnEventSystem()
        {
            var hidden = new GameObject("Pause Menu", typeof(Canvas));
            hidden.SetActive(false);
            Selection.activeGameObject = hidden;
            Transform first = CreateChart(null);
            Selection.activeGameObject = null;
            Transform second = CreateChart(null);
            Assert.That(first.gameObject.activeInHierarchy && first.parent == second.parent);
            Assert.That((second.name, second.gameObject.layer), Is.EqualTo(("Radar Chart (1)", 5)));
            Assert.That(Engine.Objects.OfType<EventSystem>().Count(), Is.EqualTo(1));
        }

        [Test]
        public void AChartGoesUnderTheObjectThatWasClicked()
        {
            var hidden = new GameObject("Pause Menu", typeof(Canvas));
            hidden.SetActive(false);
            Assert.That(CreateChart(hidden).parent == hidden.transform);
            var plain = new GameObject("Sign");
            Transform canvas = CreateChart(plain).parent;
            Assert.That(canvas.GetComponent<Canvas>() != null && canvas.parent == plain.transform);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void WhatIsMadeInAnOpenPrefabBelongsToIt(bool isUI)
        {
            new GameObject("The scene's", typeof(Canvas)).SetActive(true);
            var root = new GameObject("Prefab", typeof(RectTransform));
            if (isUI)
            {
                root.transform.SetParent(new GameObject("Canvas (Environment)", typeof(Canvas)).transform, false);
            }

            PrefabStageUtility.Open(root);
            Transform chart = CreateChart(null);
            Assert.That((isUI ? chart.parent : chart.parent.parent) == root.transform);
            CreateMenu.CreatePath(new MenuCommand(null));
            Assert.That(Selection.activeGameObject.transform.parent == root.transform);
            Assert.That(Engine.Objects.OfType<EventSystem>(), Is.Empty);
        }

        [Test]
        public void DraggingTheAxisCountMovesNoSlider()
        {
            RadarGraphic radar = Stage.Add<RadarGraphic>();
            radar.SetValues(new[] { 1f, 1, 1 });
            radar.SetAxisCount(3);
            var editor = new MeshwrightGraphicEditor { target = radar };
            EditorGUILayout.Dragged = 0.37f;
            GUILayout.Pressed = "axisCount";
            for (int count = 4; count < 8; count++)
            {
                EditorGUILayout.Drawn.Clear();
                editor.OnInspectorGUI();
                radar.SetAxisCount(count);
            }

            Assert.That(Enumerable.Range(0, 7).Select(axis => radar.Chart.GetValue(axis)), Has.No.Member(0.37f));
        }

        private static Transform CreateChart(GameObject clicked)
        {
            CreateMenu.CreateRadarChart(new MenuCommand(clicked));
            return Selection.activeGameObject.transform;
        }
    }
}
