using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Rendering;
using static Headless.Stage;
using static Meshwright.Tests.Measures;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>Scene components beside other scripts, colliders and renderers.</summary>
    public class SceneComponentTests
    {
        [Test]
        public void AColliderIsReadyForTheAwakeOfAScriptEarlierInTheScene()
        {
            var scene = new GameObject("Scene", typeof(Prober));
            var road = new GameObject("Road", typeof(MeshCollider), typeof(PathMesh));
            road.transform.SetParent(scene.transform, false);
            scene.GetComponent<Prober>().path = road.GetComponent<PathMesh>();

            Prober prober = Serializer.Reopen(scene).GetComponent<Prober>();
            Assert.That(prober.HeightInAwake, Is.EqualTo(2));
            Engine.Frame();
            Assert.That(prober.HeightInStart, Is.EqualTo(7), "what Awake sets is ready for Start");
            Assert.That(prober.Rebuilds, Is.EqualTo(1));
        }

        [Test]
        public void RefreshWorksBeforeOnEnable()
        {
            var scene = new GameObject("Scene", typeof(RegionMesh), typeof(EarlyAsker));
            scene.GetComponent<RegionMesh>().SeparateObjects = true;
            GameObject region = Serializer.Reopen(scene).GetComponent<EarlyAsker>().Region;
            Assert.That(region.GetComponent<MeshFilter>().sharedMesh.vertexCount, Is.GreaterThan(0));
        }

        [Test]
        public void ChildrenFollowTheRendererAndTheCollider()
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.SeparateObjects = true;
            GameObject child = regions.GetObject(1);
            MeshCollider collider = regions.gameObject.AddComponent<MeshCollider>();
            Engine.Frame();
            Assert.That(child.GetComponent<MeshCollider>().sharedMesh, Is.SameAs(regions.Meshes[2]));

            MeshRenderer renderer = regions.GetComponent<MeshRenderer>();
            Action[] edits =
            {
                () => renderer.shadowCastingMode = ShadowCastingMode.Off,
                () => renderer.receiveShadows = false,
                () => renderer.sortingLayerID = 3,
                () => renderer.sortingOrder = 4,
                () => renderer.renderingLayerMask = 6,
                () => renderer.lightProbeUsage = LightProbeUsage.Off,
                () => renderer.reflectionProbeUsage = ReflectionProbeUsage.Off,
                () => renderer.enabled = false,
                () => collider.convex = true,
                () => collider.isTrigger = true,
                () => collider.cookingOptions = MeshColliderCookingOptions.None,
                () => collider.sharedMaterial = new PhysicMaterial(),
                () => collider.enabled = false,
                () => regions.gameObject.layer = 9,
            };
            foreach (Action edit in edits)
            {
                edit();
                Engine.Frame();
                Assert.That(Settings(child), Is.EqualTo(Settings(regions.gameObject)));
            }
        }

        [Test]
        public void AnEmptiedFilterOrColliderIsFilledAgainWithoutABuild()
        {
            PathMesh path = Add<PathMesh>();
            MeshCollider collider = path.gameObject.AddComponent<MeshCollider>();
            Mesh mesh = Drawn(path);
            path.GetComponent<MeshFilter>().sharedMesh = null;
            Assert.That(Drawn(path), Is.SameAs(mesh));
            collider.sharedMesh = null;
            Engine.Frame();
            Assert.That(collider.sharedMesh, Is.SameAs(mesh));
            Assert.That(mesh.VertexUploads, Is.EqualTo(1));

            Object.DestroyImmediate(mesh);
            Assert.That(Drawn(path).vertexCount, Is.GreaterThan(0));
        }

        [Test]
        public void SettingControlsSelectsThem()
        {
            List<Transform> controls = Ground(0, 0, 10, 0).Select(position =>
            {
                Transform control = new GameObject("Control").transform;
                control.position = position;
                return control;
            }).ToList();
            PathMesh assigned = Add<PathMesh>();
            PathMesh added = Add<PathMesh>();
            assigned.Controls = controls;
            added.Controls.AddRange(controls);
            Assert.That(Volume(Drawn(assigned)), Is.EqualTo(20).Within(1e-3));
            Assert.That(Volume(Drawn(added)), Is.EqualTo(20).Within(1e-3));

            added.Source = PathSource.Points;
            added.Controls.Reverse();
            Assert.That(added.Length, Is.EqualTo(9).Within(1e-3), "a source that was chosen afterwards stays");
        }

        [Test]
        public void OneRegionsHeightLeavesTheOthersToTheStyleAndUploadsOneMesh()
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.gameObject.AddComponent<MeshCollider>();
            regions.Layer.Map = ManyRegions(3);
            regions.SeparateObjects = true;
            int[] before = AllDrawn(regions).Select(mesh => mesh.VertexUploads).ToArray();
            regions.SetHeight(5, 9);
            Assert.That(
                AllDrawn(regions).Select((mesh, i) => mesh.VertexUploads - before[i]),
                Is.EqualTo(new[] { 0, 0, 0, 0, 0, 0, 1, 0, 0, 0 }));
            Assert.That(regions.GetObject(5).GetComponent<MeshCollider>().Cooked.size.y, Is.EqualTo(9).Within(1e-4));

            regions.Layer.Style.height = 2;
            Assert.That(
                AllDrawn(regions).Skip(1).Select(mesh => mesh.bounds.size.y),
                Is.EqualTo(new float[] { 2, 2, 2, 2, 2, 9, 2, 2, 2 }).Within(1e-4));
        }

        [Test]
        public void APickThatMissedHasAClearAnswer()
        {
            RegionMesh regions = Add<RegionMesh>();
            int none = regions.Pick(new Vector3(99, 0, 99));
            Assert.That(regions.Layer.Map.GetName(none), Is.Empty);
            Assert.That(regions.Layer.Map.GetProperty(none, "name"), Is.Null);
            Assert.That(regions.GetObject(none), Is.Null);
            TestDelegate[] needARegion =
            {
                () => regions.Layer.GetColor(none), () => regions.GetRange(none), () => regions.Measure(none),
                () => regions.SetHeight(none, 1),
            };
            foreach (TestDelegate call in needARegion)
            {
                StringAssert.Contains("region -1", Assert.Throws<ArgumentOutOfRangeException>(call).Message);
            }
        }

        [Test]
        public void AFailedLoadKeepsItsErrorAndShowsNoSample()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            Assert.Throws<AggregateException>(lines.LoadAsync(Bytes("0 0 0\nnonsense\n")).Wait);
            Engine.Frame();
            lines.Style.width = 3;
            Assert.That(Drawn(lines).vertexCount, Is.EqualTo(0));
            StringAssert.Contains("line 2", lines.Error);
            Assert.That(Engine.TakeErrors().Length, Is.EqualTo(1));

            lines.LoadAsync(Bytes("0 0 0\n4 0 0\n")).Wait();
            Assert.That(Drawn(lines).vertexCount, Is.EqualTo(2));
            Assert.That(lines.Error, Is.Null);
        }

        [Test]
        public void APickUsesLinesThatHaveJustLoaded()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.LoadAsync(Bytes("0 0 0\n80 0 0\n")).Wait();
            Assert.That(lines.Pick(new Ray(new Vector3(30, 5, 0), -Vector3.up), 0.1f).Line, Is.EqualTo(0));
        }

        private static object[] Settings(GameObject target)
        {
            MeshRenderer renderer = target.GetComponent<MeshRenderer>();
            MeshCollider collider = target.GetComponent<MeshCollider>();
            return new object[]
            {
                target.layer, renderer.shadowCastingMode, renderer.receiveShadows, renderer.sortingLayerID,
                renderer.sortingOrder, renderer.renderingLayerMask, renderer.lightProbeUsage,
                renderer.reflectionProbeUsage, renderer.enabled, collider.convex, collider.isTrigger,
                collider.cookingOptions, collider.sharedMaterial, collider.enabled,
            };
        }

        private sealed class Prober : MonoBehaviour
        {
            public PathMesh path;

            public float HeightInAwake { get; private set; }

            public float HeightInStart { get; private set; }

            public int Rebuilds { get; private set; }

            private float Height => path.GetComponent<MeshCollider>().Cooked.size.y;

            private void Awake()
            {
                if (path != null)
                {
                    HeightInAwake = Height;
                    path.Style.height = 7;
                }
            }

            private void Start()
            {
                HeightInStart = Height;
                path.Rebuilt += () => Rebuilds++;
            }
        }

        [DefaultExecutionOrder(-1000)]
        private sealed class EarlyAsker : MonoBehaviour
        {
            public GameObject Region { get; private set; }

            private void Awake() => Region = GetComponent<RegionMesh>().GetObject(1);
        }
    }
}
