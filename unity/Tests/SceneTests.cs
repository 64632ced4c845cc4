using System.Linq;
using NUnit.Framework;
using UnityEngine;
using static Meshwright.Tests.Measures;

namespace Meshwright.Tests
{
    public class SceneTests
    {
        private GameObject root;

        [SetUp]
        public void SetUp() => root = new GameObject("Test");

        [TearDown]
        public void TearDown() => Object.DestroyImmediate(root);

        [TestCase(typeof(RadarMesh))]
        [TestCase(typeof(RegionMesh))]
        [TestCase(typeof(PathMesh))]
        [TestCase(typeof(StreamlineMesh))]
        public void ANewComponentShowsSomethingAndCleansUp(System.Type type)
        {
            var target = new GameObject("Target", type);
            target.transform.SetParent(root.transform, false);
            Mesh mesh = Shown(target.GetComponent<MeshwrightMesh>());
            Assert.That(mesh.vertexCount > 0 && target.GetComponent<MeshRenderer>().sharedMaterial != null);
            target.SetActive(false);
            Assert.That(target.GetComponent<MeshFilter>().sharedMesh == null);
        }

        [Test]
        public void ChangingTheNumberOfAxesKeepsTheValues()
        {
            RadarMesh radar = root.AddComponent<RadarMesh>();
            radar.SetValues(new[] { 0.2f, 0.4f, 0.6f, 0.8f });
            radar.Chart.AxisCount = 3;
            radar.Chart.AxisCount = 5;
            Assert.That(Enumerable.Range(0, 5).Select(axis => radar.Chart.GetValue(axis)),
                Is.EqualTo(new[] { 0.2f, 0.4f, 0.6f, 0.8f, 0 }));
            Assert.That(radar.GetValuePoint(4).magnitude, Is.EqualTo(0.05).Within(1e-6), "a zero stays visible");
        }

        [Test]
        public void RangesAndTheBlendMoveThePoints()
        {
            RadarMesh radar = root.AddComponent<RadarMesh>();
            radar.SetValues(new[] { 1f, 5, 1, 1 });
            radar.Chart.SetAxisRange(1, 0, 10);
            radar.Chart.SetBlendValues(new[] { 0.5f });
            radar.Blend = 0.5f;
            Assert.That((radar.GetValuePoint(0), radar.GetValuePoint(1), radar.GetAxisTip(2)),
                Is.EqualTo((new Vector2(0, 0.75f), new Vector2(0.5f, 0), new Vector2(0, -1))));
            Assert.That(radar.Pick(new Vector3(0.3f, 0, 0)).Axis, Is.EqualTo(1));
        }

        [Test]
        public void RegionsCanBeSlabsOrSeparateObjects()
        {
            RegionMesh regions = root.AddComponent<RegionMesh>();
            (regions.Layer.Map, regions.Layer.Style.height) = (Squares(), 1);
            regions.SetHeight(1, 3);
            Assert.That(Volume(Shown(regions)), Is.EqualTo(16).Within(1e-4));
            Assert.That((regions.Pick(new Vector3(3, 9, 1)), regions.GetRange(1).FirstIndex, regions.Measure(1).Label),
                Is.EqualTo((1, 36, new Vector3(3, 3.02f, 1))));
            regions.SeparateObjects = true;
            Assert.That(
                Volume(regions.GetObject(1).GetComponent<MeshFilter>().sharedMesh), Is.EqualTo(12).Within(1e-4));
            regions.Layer.SetColor(0, Color.red);
            Assert.That(regions.GetObject(0).GetComponent<MeshFilter>().sharedMesh.colors32.Distinct(),
                Is.EqualTo(new Color32[] { Color.red }));
        }

        [Test]
        public void APathFollowsTransformsUnderAMovedTurnedAndScaledParent()
        {
            PathMesh path = new GameObject("Path").AddComponent<PathMesh>();
            path.transform.SetParent(root.transform, false);
            (root.transform.position, root.transform.localRotation, root.transform.localScale) =
                (new Vector3(5, 1, 2), Quaternion.Euler(0, 40, 0), Vector3.one * 2);
            path.Source = PathSource.Transforms;
            foreach (Vector3 position in Ground(0, 0, 10, 0, 10, 10))
            {
                path.Controls.Add(new GameObject("Control").transform);
                path.Controls.Last().SetParent(root.transform, false);
                path.Controls.Last().position = position;
            }

            Assert.That(Volume(Shown(path)), Is.EqualTo(20).Within(1e-3));
            Assert.That(Vector3.Distance(path.Sample(7.5f).Position, new Vector3(10, 0, 5)), Is.LessThan(1e-4));
            path.Controls[2].position = new Vector3(10, 0, 30);
            Assert.That(Volume(Shown(path)), Is.EqualTo(40).Within(1e-3));
            Object.DestroyImmediate(path.Controls[2].gameObject);
            Assert.That(Volume(Shown(path)), Is.EqualTo(10).Within(1e-3));
        }

        [Test]
        public void APathGrowsTapersAndSplitsItsMaterials()
        {
            PathMesh path = root.AddComponent<PathMesh>();
            path.SetPoints(Ground(0, 0, 0, 10));
            (path.Progress, path.SeparateMaterials) = (0.3f, true);
            Assert.That(Volume(Shown(path)), Is.EqualTo(6).Within(1e-4));
            Assert.That((Shown(path).subMeshCount, root.GetComponent<MeshRenderer>().sharedMaterials.Length),
                Is.EqualTo((3, 3)));
            path.SetPoint(1, new PathPoint(new Vector3(0, 0, 10)) { growth = new Vector2(2, 0) });
            (path.Progress, path.SeparateMaterials) = (1, false);
            Assert.That(Volume(Shown(path)), Is.EqualTo(40).Within(1e-3));
            Assert.That(root.GetComponent<MeshRenderer>().sharedMaterials.Length, Is.EqualTo(1));
        }

        [Test]
        public void StreamlinesTakeTheMaterialOfTheirShapeAndCanBePicked()
        {
            StreamlineMesh lines = root.AddComponent<StreamlineMesh>();
            root.transform.localScale = Vector3.one * 2;
            lines.SetLines(new LineData
            {
                Points = Ground(0, 0, 10, 0, 0, 3, 10, 3),
                Offsets = new[] { 0, 2, 4 },
                LineWidths = new[] { 1f, 4 }
            });
            Assert.That((Shown(lines).GetTopology(0), Shown(lines).colors32[0]),
                Is.EqualTo((MeshTopology.Lines, (Color32)Color.red)));
            LineHit hit = lines.Pick(new Ray(new Vector3(4, 7, 6.1f), -Vector3.up), 0.2f);
            Assert.That((hit.Line, hit.Distance, hit.Position), Is.EqualTo((1, 7f, new Vector3(4, 0, 6))));
            lines.Style.shape = LineShape.Ribbons;
            lines.SetDirty();
            Assert.That((Shown(lines).bounds.size.y, root.GetComponent<MeshRenderer>().sharedMaterial.name),
                Is.EqualTo((8f, "Ribbons")));
        }

        [Test]
        public void AUsersSubclassIsBuiltAndShown() =>
            Assert.That(Volume(Shown(root.AddComponent<Wall>())), Is.EqualTo(10).Within(1e-4));

        private static Mesh Shown(MeshwrightMesh component)
        {
            component.Refresh();
            return component.GetComponent<MeshFilter>().sharedMesh;
        }

        [ExecuteAlways]
        private sealed class Wall : MeshwrightMesh
        {
            protected override void Build(MeshBuffer buffer) => buffer.AddPath(Ground(0, 0, 5, 0), new PathStyle());
        }
    }
}
