using System.Linq;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class BakeTests
    {
        private const string Asset = "Assets/Baked.asset";

        [SetUp]
        public void SetUp() => Application.isPlaying = false;

        [Test]
        public void BakingAgainReplacesTheChildren()
        {
            RegionMesh regions = SeparateRegions();
            foreach (int side in new[] { 2, 2, 3, 1 })
            {
                regions.enabled = true;
                regions.Layer.Map = ManyRegions(side);
                double area = AllDrawn(regions).Sum(Area);
                Baker.Bake(regions, Asset);
                Transform[] children = regions.transform.Children.Where(child => child.gameObject.hideFlags == 0).ToArray();
                Assert.That(children.Length, Is.EqualTo(side * side));
                Assert.That(children.All(child => child.GetComponent<MeshCollider>().sharedMesh != null));
                Assert.That(IsBaked(regions) && AllDrawn(regions).Sum(Area) == area);
            }
        }

        [Test]
        public void TheGeneratedChildrenGoWithABakeAndComeBackForEditing()
        {
            RegionMesh regions = SeparateRegions();
            int Generated()
            {
                Engine.Frame();
                return regions.transform.Children.Count(child => child.GetComponent<GeneratedPart>() != null);
            }

            int count = Generated();
            Baker.Bake(regions, Asset);
            Assert.That(Generated(), Is.EqualTo(0));
            regions.enabled = true;
            regions.enabled = false;
            regions.enabled = true;
            Assert.That(Generated(), Is.EqualTo(count).And.GreaterThan(0));
            regions.enabled = false;
            Assert.That(Generated(), Is.EqualTo(0));
        }

        [Test]
        public void AnEmptyPathIsNotBaked()
        {
            PathMesh path = Add<PathMesh>();
            path.SetPoints(System.Array.Empty<Vector3>());
            int saved = AssetDatabase.Saved.Count;
            Baker.Bake(path, Asset);
            Assert.That(path.enabled && path.GetComponent<BakedMeshes>() == null);
            Assert.That(AssetDatabase.Saved.Count, Is.EqualTo(saved));
        }

        [Test]
        public void ADestroyedChildIsBackInTheNextFrame()
        {
            RegionMesh regions = SeparateRegions();
            double area = AllDrawn(regions).Sum(Area);
            int builds = 0;
            regions.Rebuilt += () => builds++;
            Object.DestroyImmediate(regions.GetObject(1));
            Assert.That(AllDrawn(regions).Sum(Area), Is.EqualTo(area));

            // Children that the component itself drops are not missed.
            regions.Layer.Map = ManyRegions(1);
            Engine.Frame();
            Engine.Frame();
            Assert.That(builds, Is.EqualTo(2));
        }

        [Test]
        public void TickingGoesBackToEditingAndUntickingToTheBake()
        {
            RegionMesh regions = SeparateRegions();
            Baker.Bake(regions, Asset);
            Mesh[] baked = AllDrawn(regions);
            regions.enabled = true;
            Assert.That(AllDrawn(regions).Length == baked.Length && !AllDrawn(regions).Intersect(baked).Any());
            regions = Serializer.Reopen(regions.gameObject).GetComponent<RegionMesh>();
            regions.enabled = false;
            Assert.That(AllDrawn(regions), Is.EqualTo(baked));
        }

        [Test]
        public void BordersAreBakedWithTheirMaterialAndTheirRibbonChannels()
        {
            RegionMesh regions = Add<RegionMesh>();
            Baker.Bake(regions, Asset);
            Transform borders = regions.transform.Children.Single(child => child.gameObject.hideFlags == 0);
            Mesh mesh = borders.GetComponent<MeshFilter>().sharedMesh;
            Assert.That(AssetDatabase.Saved.Contains(mesh) && !mesh.HasLightmapUVs);
            Assert.That(borders.GetComponent<MeshRenderer>().sharedMaterial.name, Is.EqualTo("Borders"));
        }

        [Test]
        public void BakedRibbonsGetTheirMaterialBack()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.Style.shape = LineShape.PixelRibbons;
            Baker.Bake(lines, Asset);
            lines.enabled = true;
            lines.Style.shape = LineShape.Tubes;
            Engine.Frame();
            lines = Serializer.Reopen(lines.gameObject).GetComponent<StreamlineMesh>();
            lines.enabled = false;
            Assert.That(lines.GetComponent<MeshRenderer>().sharedMaterial.name, Is.EqualTo("Ribbons"));
        }

        [Test]
        public void ABakeGetsOneMaterialForEachSubmeshAndKeepsTheUsersOwn()
        {
            var brick = new Material { name = "Brick" };
            foreach (bool isSeparate in new[] { true, false })
            {
                PathMesh path = Add<PathMesh>();
                MeshRenderer renderer = path.GetComponent<MeshRenderer>();
                path.SeparateMaterials = isSeparate;
                Baker.Bake(path, Asset);
                renderer.sharedMaterials = renderer.sharedMaterials.Select(_ => brick).ToArray();
                path.enabled = true;
                path.SeparateMaterials = !isSeparate;
                Engine.Frame();
                path.enabled = false;
                Assert.That(renderer.sharedMaterials, Is.EqualTo(Enumerable.Repeat(brick, isSeparate ? 3 : 1)));
            }
        }

        [Test]
        public void ABakeCanBeUndone()
        {
            RegionMesh regions = SeparateRegions();
            double area = AllDrawn(regions).Sum(Area);
            int children = regions.transform.childCount;
            Undo.Steps.Clear();
            Baker.Bake(regions, Asset);
            while (Undo.Steps.Count > 0)
            {
                Undo.PerformUndo();
            }

            Assert.That((AllDrawn(regions).Sum(Area), regions.transform.childCount), Is.EqualTo((area, children)));
            Assert.That(regions.enabled && regions.GetComponent<BakedMeshes>() == null);
        }

        [Test]
        public void APrefabsInstanceKeepsItsBake()
        {
            PathMesh path = InstanceOfAPath();
            Baker.Bake(path, Asset);
            path = Serializer.Reopen(path.gameObject).GetComponent<PathMesh>();
            Assert.That(!path.enabled && IsBaked(path) && path.GetComponent<MeshCollider>().sharedMesh == Drawn(path));
        }

        [Test]
        public void AGeneratedMeshIsNoOverrideOfAPrefab()
        {
            PathMesh path = InstanceOfAPath();
            Assert.That(Drawn(path).vertexCount, Is.GreaterThan(0));
            Assert.That(path.gameObject.Components.SelectMany(PrefabUtility.OverriddenReferences), Is.Empty);
        }

        [Test]
        public void AComponentThatCannotBuildIsNotBaked()
        {
            PathMesh path = Add<PathMesh>();
            path.SetPoint(0, new PathPoint(Vector3.one * float.PositiveInfinity));
            Baker.Bake(path, Asset);
            Assert.That(path.enabled && EditorUtility.Dialog == path.Error && Engine.TakeErrors().Length == 1);
        }

        private static bool IsBaked(Component component) =>
            AllDrawn(component).Length > 0 && AllDrawn(component).All(AssetDatabase.Saved.Contains);

        private static RegionMesh SeparateRegions()
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.gameObject.AddComponent<MeshCollider>();
            regions.SeparateObjects = true;
            regions.BorderPixels = 0;
            return regions;
        }

        private static PathMesh InstanceOfAPath()
        {
            var prefab = new GameObject("Wall", typeof(PathMesh), typeof(MeshCollider));
            return ((GameObject)PrefabUtility.InstantiatePrefab(prefab)).GetComponent<PathMesh>();
        }
    }
}
