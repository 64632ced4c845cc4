using System;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    /// <summary>An inspector edit of a colour only recolours, and gives what a rebuild would.</summary>
    public class ColorEditTests
    {
        private static readonly Color Teal = new Color(0.1f, 0.6f, 0.6f, 1);

        [TestCase(typeof(PathMesh), "style.color")]
        [TestCase(typeof(RadarMesh), "chart.style.tint")]
        [TestCase(typeof(StreamlineMesh), "style.tint")]
        [TestCase(typeof(RegionMesh), "layer.style.tint")]
        [TestCase(typeof(RegionGraphic), "layer.style.tint")]
        [TestCase(typeof(RegionGraphic), "layer.style.borderColor")]
        [TestCase(typeof(RadarGraphic), "chart.style.tint")]
        [TestCase(typeof(LineGraphic), "style.color")]
        public void AStylesColourUploadsOnlyColours(Type type, string path) =>
            AssertOnlyRecolours(Add(type), edited => edited.FindProperty(path));

        [Test]
        public void SoDoesAColourInAList()
        {
            SerializedProperty First(SerializedObject edited) => edited.FindProperty("layer.colors").GetArrayElementAtIndex(0);
            RegionMesh scene = Add<RegionMesh>();
            scene.Layer.SetColor(0, Color.red);
            AssertOnlyRecolours(scene, First);
            RegionGraphic canvas = Add<RegionGraphic>();
            canvas.Layer.SetColor(0, Color.red);
            AssertOnlyRecolours(canvas, First);

            PathMesh path = Add<PathMesh>();
            path.SetPoint(0, new PathPoint(Vector3.zero) { tinted = true, tint = Color.red });
            AssertOnlyRecolours(
                path, edited => edited.FindProperty("points").GetArrayElementAtIndex(0).FindPropertyRelative("tint"));
        }

        [Test]
        public void AMapKeepsItsTopologyWhileAnOwnersColourIsEdited()
        {
            RegionMesh map = Add<RegionMesh>();
            map.Layer.SetOwner(0, 0);
            map.Layer.SetOwnerColor(0, Color.red);
            Mesh mesh = Drawn(map);
            MapTopology topology = map.Layer.Topology;
            var edited = new SerializedObject(map);
            edited.FindProperty("layer.ownerColors").GetArrayElementAtIndex(0).colorValue = Teal;
            ColorEdits.Apply(edited);
            Engine.Frame();
            Assert.That(mesh.colors32[0], Is.EqualTo((Color32)Teal));
            Assert.That(ReferenceEquals(map.Layer.Topology, topology));
        }

        [Test]
        public void AColourEditedTogetherWithAnUnwatchedListRebuilds()
        {
            RegionMesh map = Add<RegionMesh>();
            map.SetHeight(0, 1);
            Engine.Frame();
            var edited = new SerializedObject(map);
            edited.FindProperty("layer.style.tint").colorValue = Teal;
            edited.FindProperty("heights").GetArrayElementAtIndex(0).floatValue = 7;
            ColorEdits.Apply(edited);
            Assert.That(Drawn(map).bounds.size.y, Is.EqualTo(7).Within(0.1));
        }

        private static void AssertOnlyRecolours(Component component, Func<SerializedObject, SerializedProperty> find)
        {
            Mesh mesh = Drawn(component);
            Color32[] before = mesh.colors32;
            int uploads = mesh.VertexUploads;
            var edited = new SerializedObject(component);
            find(edited).colorValue = Teal;
            ColorEdits.Apply(edited);
            Color32[] recolored = Drawn(component).colors32;
            Assert.That(recolored, Is.Not.EqualTo(before), component.name);
            Assert.That(mesh.VertexUploads, Is.EqualTo(uploads), component.name);

            Engine.Validate(component);
            Assert.That(Drawn(component).colors32, Is.EqualTo(recolored), "a full rebuild agrees");
            Assert.That(mesh.VertexUploads, Is.EqualTo(uploads + 1), "any other OnValidate rebuilds");
        }
    }
}
