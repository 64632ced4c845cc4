using System;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;
using static Meshwright.Tests.Measures;
using Object = UnityEngine.Object;

namespace Headless
{
    public class LifeCycleTests
    {
        private static readonly Type[] Components =
        {
            typeof(RadarGraphic), typeof(RegionGraphic), typeof(LineGraphic), typeof(RadarMesh), typeof(RegionMesh),
                typeof(PathMesh), typeof(StreamlineMesh),
        };

        [TestCase(true)]
        [TestCase(false)]
        public void AComponentRebuildsOnceAFrameAndNeverWhenIdle(bool isPlaying)
        {
            Application.isPlaying = isPlaying;
            foreach (Component component in Components.Select(Add))
            {
                int builds = 0;
                component.GetType().GetEvent("Rebuilt").AddEventHandler(component, new Action(() => builds++));
                for (int frame = 0; frame < 6; frame++)
                {
                    for (int change = 0; frame == 3 && change < 5; change++)
                    {
                        Dirty(component);
                        Engine.Validate(component);
                    }

                    Assert.That((Drawn(component).vertexCount > 0, builds), Is.EqualTo((true, frame < 3 ? 1 : 2)),
                        component.name);
                }
            }
        }

        [Test]
        public void ASetterThatChangesNothingRebuildsNothing()
        {
            (RadarGraphic radar, PathMesh path) = (Add<RadarGraphic>(), Add<PathMesh>());
            (Mesh chart, Mesh wall) = (Drawn(radar), Drawn(path));
            radar.SetValue(0, radar.Chart.GetValue(0));
            radar.SetRange(0, 1);
            radar.SetFillColor(radar.Chart.FillColor);
            path.SetPoint(0, path.GetPoint(0));
            Engine.Frame();
            Assert.That((chart.VertexUploads, wall.VertexUploads), Is.EqualTo((1, 1)));
            radar.SetValue(0, 0.8f);
            path.SetPoint(0, new PathPoint(new Vector3(-9, 0, 0)));
            Engine.Frame();
            Assert.That((chart.VertexUploads, chart.IndexUploads, wall.VertexUploads, wall.IndexUploads),
                Is.EqualTo((2, 1, 2, 1)));
        }

        [Test]
        public void SteadyRebuildsMakeNoGarbage()
        {
            Component[] all = Components.Select(Add).ToArray();
            var (radar, map, regions, path, lines) = ((RadarGraphic)all[0], (RegionGraphic)all[1], (RegionMesh)all[4],
                (PathMesh)all[5], (StreamlineMesh)all[6]);
            (float[][] values, Vector3[] points) = (new[] { Ones(5), new float[5] }, Zigzag(9));
            radar.Chart.SetLabel(0, new GameObject("Label").transform);
            void Run()
            {
                for (int frame = 0; frame < 400; frame++)
                {
                    Array.ForEach(all, frame % 2 == 0 ? DirtyAction : Ignore);
                    radar.AnimateTo(values[frame / 50 % 2], 0.2f);
                    radar.Pick(Vector2.one, null);
                    map.Layer.SetColor(0, new Color32((byte)frame, 0, 0, 255));
                    regions.Layer.SetColor(1, new Color32((byte)frame, 0, 0, 255));
                    path.Progress = 0.5f + (frame / 1000f);
                    path.Sample(frame);
                    lines.SetLines(new LineData { Points = points });
                    Engine.Frame();
                }
            }

            Run();
            Assert.That(Garbage(Run), Is.EqualTo(0));
            Assert.That(Garbage(() => GC.KeepAlive(Enumerable.Range(0, 400).Select(_ => new object()).ToList())),
                Is.GreaterThan(0),
                "the measure sees one object a frame");
        }

        [Test]
        public void AFailedBuildKeepsTheLastMeshAndLogsOnce()
        {
            (RadarGraphic radar, PathMesh path) = (Add<RadarGraphic>(), Add<PathMesh>());
            (double chart, double wall) = (Area(Drawn(radar)), Area(Drawn(path)));
            for (int i = 1; i < 3; i++)
            {
                radar.SetValue(i, float.PositiveInfinity);
                path.SetPoint(i, new PathPoint(Vector3.one * float.PositiveInfinity));
                Assert.That((Area(Drawn(radar)), Area(Drawn(path))), Is.EqualTo((chart, wall)));
            }

            Assert.That(
                Engine.TakeErrors(), Is.EqualTo(new[] { "PathMesh: " + path.Error, "RadarGraphic: " + radar.Error }));
            StringAssert.Contains("point 1", path.Error);
            radar.SetValues(Ones(4));
            Assert.That(Area(Drawn(radar)) != chart && radar.Error == null);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void DuplicatesAndReloadsDrawTheSameFromMeshesOfTheirOwn(bool isPlaying)
        {
            Application.isPlaying = isPlaying;
            foreach (MonoBehaviour component in Components.Select(Add).Cast<MonoBehaviour>())
            {
                if (component is RegionMesh regions)
                {
                    regions.SeparateObjects = true;
                }

                Mesh[] meshes = AllDrawn(component);
                Vector3[][] vertices = meshes.Select(mesh => mesh.vertices).ToArray();
                GameObject copy = Object.Instantiate(component.gameObject);
                copy.transform.SetParent(component.transform.parent, false);
                Assert.That(AllDrawn(copy.transform).Intersect(meshes), Is.Empty);
                Object.DestroyImmediate(component.gameObject);
                Assert.That(AllDrawn(copy.transform).Select(mesh => mesh.vertices), Is.EqualTo(vertices));
                MonoBehaviour reloaded = Serializer.Reload(copy.GetComponent<MonoBehaviour>());
                Assert.That(AllDrawn(reloaded).Select(mesh => mesh.vertices), Is.EqualTo(vertices));
                Object.DestroyImmediate(reloaded);
                Assert.That((AllDrawn(copy.transform).Length, copy.transform.childCount), Is.EqualTo((0, 0)));
            }
        }

        [Test]
        public void PlayModeWithoutADomainReloadDrawsAgain()
        {
            Component[] all = Components.Select(Add).ToArray();
            foreach (bool isPlaying in new[] { false, true, false })
            {
                Array.ForEach(all, component => component.gameObject.SetActive(false));
                Application.isPlaying = isPlaying;
                Array.ForEach(all, component => component.gameObject.SetActive(true));
                Assert.That(all.All(component => Drawn(component).vertexCount > 0));
            }
        }

        [Test]
        public void SavedFieldsKeepTheirNames()
        {
            string Describe(Type type) =>
                string.Join(" ", Serializer.Fields(type)
                .Where(field => !field.Name.StartsWith("m_", StringComparison.Ordinal)).Select(field => field.Name));
            var types = typeof(MeshBuffer).Assembly.GetExportedTypes()
                .Where(type => !type.IsEnum && !type.IsAbstract
                && (type.IsDefined(typeof(SerializableAttribute), false) || type.IsSubclassOf(typeof(Object))));
            string[] actual = types.Select(type => $"{type.Name}: {Describe(type)}".Trim())
                .OrderBy(line => line, StringComparer.Ordinal).ToArray();
            Assert.That(actual, Is.EqualTo(System.IO.File.ReadAllLines("tests/headless/saved-fields.txt")),
                "Renaming or removing a field loses users' data. Now:\n" + string.Join("\n", actual));
        }

        [Test]
        [Explicit("It runs beside a plugin that is missing or of another version.")]
        public void WithoutAUsablePluginEachComponentSaysWhyOnce()
        {
            Component[] all = Components.Select(Add).ToArray();
            for (int frame = 0; frame < 3; frame++)
            {
                Array.ForEach(all, Dirty);
                Assert.That(all.SelectMany(AllDrawn), Is.Empty);
            }

            Assert.That(((RadarGraphic)all[0]).Raycast(Vector2.zero, null), Is.False);
            Assert.That(
                Engine.TakeErrors(), Is.EquivalentTo(all.Select(component => $"{component.name}: {Plugin.Problem}")));
            StringAssert.Contains(Environment.GetEnvironmentVariable("MESHWRIGHT_EXPECTED_PROBLEM"),
                Failure(() => RegionMap.Read(Bytes(""))));
        }

        private static readonly Action<Component> DirtyAction = Dirty, Ignore = _ => { };

        private static void Dirty(Component component)
        {
            (component as MeshwrightGraphic)?.SetDirty();
            (component as MeshwrightMesh)?.SetDirty();
        }

        [Test]
        public void GarbageIsSeen()
        {
            Assert.That(Garbage(() => GC.KeepAlive(new byte[100_000])), Is.GreaterThanOrEqualTo(100_000));
        }

        // .NET counts every byte. Mono's Boehm counts whole blocks, so it sees a few kilobytes but not one object.
        internal static long Garbage(Action work)
        {
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            if (allocated > 0)
            {
                work();
                return GC.GetAllocatedBytesForCurrentThread() - allocated;
            }

            GC.Collect();
            (long before, int collections) = (GC.GetTotalMemory(false), GC.CollectionCount(0));
            work();
            return GC.CollectionCount(0) > collections ? long.MaxValue : GC.GetTotalMemory(false) - before;
        }
    }
}
