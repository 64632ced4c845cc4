using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class EditorTests
    {
        private string folder;

        [SetUp]
        public void SetUp()
        {
            Application.isPlaying = false;
            folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
        }

        [TearDown]
        public void TearDown() => Directory.Delete(folder, true);

        [Test]
        public void EveryMenuItemMakesSomethingThatDrawsAndCanBeUndone()
        {
            foreach (MethodInfo item in typeof(CreateMenu).GetMethods()
                .Where(method => method.IsDefined(typeof(MenuItem))))
            {
                Selection.activeGameObject = null;
                item.Invoke(null, new object[] { new MenuCommand(null) });
                GameObject made = Selection.activeGameObject;
                Assert.That(Drawn(made.transform).vertexCount, Is.GreaterThan(0), item.Name);
                Undo.PerformUndo();
                Assert.That(made == null);
            }

            Assert.That(Engine.Objects.OfType<Canvas>().Count(), Is.EqualTo(1));
        }

        [Test]
        public void EachAxisHasASliderWithLivePreviewAndUndo()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.SetAxisCount(7);
            radar.SetRange(0, 20);
            double before = Area(Drawn(radar));
            EditorGUILayout.Dragged = 0.5f;
            Press(new MeshwrightGraphicEditor { target = radar }, "Axis 6");
            Assert.That(radar.Chart.GetValue(6) == 10 && Area(Drawn(radar)) > before);
            Assert.That(EditorGUILayout.Drawn.Contains("axisCount") && !EditorGUILayout.Drawn.Contains("m_Color"));
            Undo.PerformUndo();
            Assert.That(Area(Drawn(radar)), Is.EqualTo(before));
            radar.SetValue(0, float.PositiveInfinity);
            Engine.Frame();
            Press(new MeshwrightGraphicEditor { target = radar }, null);
            Assert.That(Engine.TakeErrors().Single(), Is.EqualTo("RadarGraphic: " + EditorGUILayout.Drawn[0]));
        }

        [Test]
        public void AFailedExportLeavesTheOldFileWhole()
        {
            RegionMesh regions = Add<RegionMesh>();
            var editor = new RegionMeshEditor { target = regions };
            File.WriteAllText(EditorUtility.Chosen = Path.Combine(folder, "карта.regions"), "old");
            regions.Layer.Map = Squares();
            Press(editor, "Export Region Text");
            regions.Layer.Map = new RegionMap(new RegionData
            {
                Points = Zigzag(6),
                RingOffsets = new[] { 0, 3, 6 },
                RegionOffsets = new[] { 0, 2 }
            });
            Press(editor, "Export Region Text");
            StringAssert.Contains("holes or islands", EditorUtility.Dialog);
            Press(editor, "Import Region Text");
            Assert.That((Area(Drawn(regions)), Directory.GetFiles(folder).Length), Is.EqualTo((8.0, 1)));
        }

        [TestCase(typeof(RadarMesh), true)]
        [TestCase(typeof(RegionMesh), true)]
        [TestCase(typeof(PathMesh), true)]
        [TestCase(typeof(StreamlineMesh), false)]
        public void BakingPutsAnAssetInTheMeshsPlace(Type type, bool hasLightmap)
        {
            var component = (MeshwrightMesh)Add(type);
            (component as PathMesh)?.SetPoints(Zigzag(1000));
            int[] indices = Drawn(component).GetIndices(0);
            EditorUtility.Chosen = "Assets/Baked.asset";
            Press(new MeshwrightMeshEditor { target = component }, "Bake to Asset");
            Mesh baked = AllDrawn(component)[0];
            Assert.That(
                AssetDatabase.Saved.Contains(baked) && baked.HasLightmapUVs == hasLightmap && !component.enabled);
            Assert.That(baked.GetIndices(0), Is.EqualTo(indices));
        }

        [Test]
        public void ImportersMakeAssetsAndLeaveTextFilesToOthers()
        {
            Assert.That(
                ((RegionAsset)Import(new RegionImporter(), Squares().ToRegionText())).Map.RegionCount, Is.EqualTo(2));
            Assert.That(((LineAsset)Import(new LineImporter(),
                string.Concat(Enumerable.Repeat("1.000000 2.000000 3.000000\n", 400000)))).Lines.PointCount,
                Is.EqualTo(400000));
            Assert.That(!EditorUtility.ShowsProgress);
            Press(new DataAssetEditor { target = Import(new LineImporter(), "1 2 3\n4 5\n") }, null);
            Assert.That(EditorGUILayout.Drawn[0], Is.EqualTo("0, with 0 points"));
            StringAssert.Contains("line 2", Engine.TakeErrors().Single());
            var claimed = new[] { typeof(RegionImporter), typeof(LineImporter) }.SelectMany(
                type => type.GetCustomAttribute<ScriptedImporterAttribute>().fileExtensions);
            Assert.That(claimed.Intersect(new[] { "txt", "json" }), Is.Empty);
        }

        internal static void Press(UnityEditor.Editor editor, string control)
        {
            EditorGUILayout.Drawn.Clear();
            GUILayout.Pressed = control;
            try
            {
                editor.OnInspectorGUI();
            }
            catch (ExitGUIException)
            {
            }
        }

        private UnityEngine.Object Import(ScriptedImporter importer, string text)
        {
            var context = new AssetImportContext { assetPath = Path.Combine(folder, "file") };
            File.WriteAllText(context.assetPath, text);
            importer.OnImportAsset(context);
            return context.mainObject;
        }
    }
}
