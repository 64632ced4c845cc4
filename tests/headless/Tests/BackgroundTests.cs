using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using Unity.Jobs.LowLevel.Unsafe;
using UnityEngine;

namespace Headless
{
    /// <summary>Components that build in the background. The workers are held, so each test says when they run.</summary>
    public class BackgroundTests
    {
        [SetUp]
        public void HoldTheWorkers() => Jobs.IsHeld = true;

        [TestCase("path")]
        [TestCase("map")]
        [TestCase("separate regions")]
        [TestCase("network")]
        [TestCase("tubes")]
        [TestCase("traced tubes")]
        [TestCase("radar")]
        public void TheLastMeshStaysUntilTheNewOneIsBuiltAndCooked(string kind)
        {
            (MeshwrightMesh component, Action<int> edit) = Make(kind);
            Vector3[] before = Shown(component);
            int cooks = Colliders(component).Sum(collider => collider.Cooks);
            int announced = 0;
            component.Rebuilt += () => announced++;
            edit(1);

            // The second edit comes while the first is being built, and must not show in it.
            Engine.Frame();
            edit(2);
            foreach (string phase in new[] { "building", "cooking" })
            {
                Engine.Frame();
                Assert.That(component.IsBuilding && announced == 0 && Shown(component).SequenceEqual(before), phase);
                FinishPhase();
            }

            Assert.That(announced == 1 && component.IsBuilding);
            Assert.That(Shown(component).SequenceEqual(BuiltAtOnce(kind, 1)) && !Shown(component).SequenceEqual(before));
            Settle(component);
            Assert.That(announced == 2 && Shown(component).SequenceEqual(BuiltAtOnce(kind, 2)));
            Assert.That(Colliders(component).Sum(collider => collider.Cooks), Is.EqualTo(cooks), "the main thread cooked");
            MeshCollider[] inUse = Colliders(component).Where(collider => collider.sharedMesh != null).ToArray();
            Assert.That(inUse.Length > 0 && inUse.All(collider => collider.sharedMesh == collider.GetComponent<MeshFilter>().sharedMesh));
        }

        [TestCase("path")]
        [TestCase("map")]
        [TestCase("network")]
        [TestCase("traced tubes")]
        public void AComponentMayBeRefreshedDisabledReloadedOrDestroyedAtAnyStep(string kind)
        {
            Vector3[] expected = BuiltAtOnce(kind, 2);
            for (int steps = 0; steps < 2; steps++)
            {
                (MeshwrightMesh component, Action<int> edit) = Make(kind);
                void StartWith(int version)
                {
                    edit(version);
                    Engine.Frame();
                    for (int step = 0; step < steps; step++)
                    {
                        FinishPhase();
                    }

                    Assert.That(component.IsBuilding);
                }

                StartWith(1);
                edit(2);
                component.Refresh();
                Assert.That(!component.IsBuilding && Shown(component).SequenceEqual(expected));

                // A domain reload disables each script first.
                StartWith(1);
                component.enabled = false;
                Assert.That(!component.IsBuilding && Jobs.OpenCount == 0);
                edit(2);
                component.enabled = true;
                Settle(component);
                Assert.That(Shown(component).SequenceEqual(expected));

                StartWith(1);
                UnityEngine.Object.DestroyImmediate(component.gameObject);
                Assert.That(Jobs.OpenCount, Is.EqualTo(0));
            }
        }

        [TestCase("path")]
        [TestCase("map")]
        [TestCase("network")]
        [TestCase("tubes")]
        [TestCase("traced tubes")]
        public void AWarmBuildInTheBackgroundMakesNoGarbage(string kind)
        {
            (MeshwrightMesh component, Action<int> edit) = Make(kind);
            void Rebuild()
            {
                for (int round = 0; round < 24; round++)
                {
                    edit(1 + (round % 3));
                    Settle(component);
                }
            }

            Rebuild();
            Assert.That(LifeCycleTests.Garbage(Rebuild), Is.EqualTo(0));
        }

        [Test]
        public void AFailedBuildKeepsTheLastMeshAndIsLoggedOnce()
        {
            (MeshwrightMesh component, Action<int> edit) = Make("path");
            Vector3[] before = Shown(component);
            ((PathMesh)component).Style.width = float.NaN;
            Settle(component);
            Assert.That(component.Error != null && Engine.TakeErrors().Length == 1 && Shown(component).SequenceEqual(before));
            edit(1);
            Settle(component);
            Assert.That(component.Error == null && Shown(component).SequenceEqual(BuiltAtOnce("path", 1)));
        }

        [TestCase(false)]
        [TestCase(true)]
        public void ManyChildrenAreMadeOverSeveralFramesAndShownInOne(bool isRefreshed)
        {
            var map = (RegionMesh)Make("separate regions").Component;
            map.BorderPixels = 0;
            Settle(map);
            Vector3[] before = Shown(map);
            map.Layer.Map = Stage.ManyRegions(20);
            Engine.Frame();
            Engine.Frame();
            Assert.That(map.transform.childCount, Is.InRange(10, 399));
            Assert.That(map.IsBuilding && Shown(map).SequenceEqual(before));

            if (isRefreshed)
            {
                map.Refresh();
            }

            Settle(map);
            Assert.That(map.transform.childCount, Is.EqualTo(400));
            for (int region = 0; region < 400; region++)
            {
                MeshCollider collider = map.transform.GetChild(region).GetComponent<MeshCollider>();
                Assert.That(collider.gameObject == map.GetObject(region) && collider.sharedMesh == map.Meshes[region + 1]);
            }
        }

        [Test]
        public void AFailedBuildLeavesNoChildrenThatWereMadeForIt()
        {
            var map = (RegionMesh)Make("separate regions").Component;
            map.BorderPixels = 0;
            Settle(map);
            map.Layer.Map = Stage.ManyRegions(20);
            map.Layer.Style.height = float.NaN;
            Engine.Frame();
            Engine.Frame();
            Assert.That(map.transform.childCount, Is.GreaterThan(9));
            Settle(map);
            Assert.That(map.Error != null && Engine.TakeErrors().Length == 1);
            Assert.That(map.transform.childCount, Is.EqualTo(9));
        }

        [Test]
        public void AColourThatComesDuringABuildShowsAfterIt()
        {
            (MeshwrightMesh component, Action<int> edit) = Make("map");
            var map = (RegionMesh)component;
            var red = new Color32(255, 0, 0, 255);
            edit(1);
            Engine.Frame();
            map.Layer.SetColor(3, red);
            Settle(map);
            Assert.That(map.Meshes[0].colors32[map.GetRange(3).FirstVertex], Is.EqualTo(red));
        }

        [Test]
        public void QueriesAnswerForWhatIsShownAndDoNotWait()
        {
            (MeshwrightMesh flow, Action<int> reseed) = Make("traced tubes");
            (MeshwrightMesh town, _) = Make("network");
            TracedLines lines = ((StreamlineMesh)flow).Traced;
            NetworkGraph graph = ((PathNetwork)town).Graph;
            int nodes = graph.Nodes.Length;
            reseed(1);
            ((PathNetwork)town).AddPath(new[] { new Vector3(0, 0, -90), new Vector3(9, 0, -90) });
            Engine.Frame();
            Assert.That(((StreamlineMesh)flow).Traced.LineCount == 3 && graph.Nodes.Length == nodes && flow.IsBuilding && town.IsBuilding);
            Settle(flow);
            Settle(town);
            Assert.That(lines.LineCount == 4 && graph.Nodes.Length == nodes + 2);
        }

        [Test]
        public void OneRegionsHeightDoesNotCookTheMapOnTheMainThread()
        {
            var map = (RegionMesh)Make("map").Component;
            MeshCollider collider = map.GetComponent<MeshCollider>();
            int cooks = collider.Cooks;
            map.SetHeight(4, 7);
            Engine.Frame();
            Assert.That(map.IsBuilding);
            Settle(map);
            Assert.That(collider.Cooks, Is.EqualTo(cooks));
            Assert.That(collider.Cooked.max.y, Is.EqualTo(7.02f).Within(1e-5));
        }

        [Test]
        public void AWorkerTracesTheFieldAsItWasWhenTheBuildBegan()
        {
            var vectors = new Vector3[8];
            var field = new VectorField(vectors, new Vector3Int(2, 2, 2), new Bounds(Vector3.zero, Vector3.one * 2));
            StreamlineMesh flow = Stage.Add<StreamlineMesh>();
            flow.Refresh();
            flow.BuildInBackground = true;
            flow.TraceStyle.seeding = Seeding.Points;
            flow.SetSeeds(new[] { Vector3.zero });
            flow.SetField(field);
            var ends = new List<Vector3>();
            flow.Rebuilt += () => ends.Add(flow.Traced.GetData().Points[flow.Traced.PointCount - 1]);
            foreach (Vector3 direction in new[] { Vector3.right, Vector3.up })
            {
                Array.Fill(vectors, direction);
                field.MarkChanged();
                Engine.Frame();
            }

            Settle(flow);
            Assert.That(ends.Count, Is.EqualTo(2));
            Assert.That(Vector3.Distance(ends[0], Vector3.right) + Vector3.Distance(ends[1], Vector3.up), Is.LessThan(1e-4));
        }

        [Test]
        public void ASelectionTakesNoneOfTheTimeThatABuildHasForBorders()
        {
            RegionLayer layer = Stage.Add<RegionMesh>().Layer;
            layer.Map = MapTests.Cells(48);
            layer.Select(0);
            var overlay = new MapOverlay();
            Meshwright.Native.MwRegionStyle style = Regions.Place(new RegionStyle { borderWidth = 1 }.Freeze(), default);
            overlay.Build(layer, style, default, default, MapOverlay.NoTimeLimit);
            layer.Select(50);
            overlay.Build(layer, style, default, default, ticks: 0);
            Assert.That(overlay.HasStalePieces, Is.False);

            overlay.Invalidate();
            overlay.Build(layer, style, default, default, ticks: 0);
            Assert.That(overlay.HasStalePieces);
            overlay.Trim(0);
        }

        [TestCase(false)]
        [TestCase(true)]
        public void BordersAreShownWithTheFillsThatTheyBelongTo(bool replacesMap)
        {
            RegionMesh map = Stage.Add<RegionMesh>();
            map.Refresh();
            map.BuildInBackground = true;
            map.Layer.Map = MapTests.Cells(48);
            map.Layer.Style.height = 1;
            var shown = new List<(float, float)>();
            float Reach(IEnumerable<Mesh> meshes) =>
                MathF.Round(meshes.SelectMany(mesh => mesh.vertices).Max(point => replacesMap ? point.x : point.y));
            map.Rebuilt += () => shown.Add((Reach(map.Meshes.Take(1)), Reach(map.Meshes.Skip(1))));
            Engine.Frame();

            // As if the first frame had had no time for the borders.
            map.Overlay.Invalidate();
            if (replacesMap)
            {
                map.Layer.Map = MapTests.Cells(50);
            }
            else
            {
                map.Layer.Style.height = 9;
            }

            Settle(map);
            Assert.That(shown, Is.EqualTo(replacesMap ? new[] { (50f, 50f) } : new[] { (1f, 1f), (9f, 9f) }));
        }

        [TestCase(true, 0)]
        [TestCase(false, 2)]
        public void WithNoWorkersOrInEditModeItBuildsAtOnce(bool isPlaying, int workers)
        {
            (MeshwrightMesh component, Action<int> edit) = Make("path");
            Application.isPlaying = isPlaying;
            JobsUtility.JobWorkerCount = workers;
            edit(1);
            Engine.Frame();
            Assert.That(!component.IsBuilding && Shown(component).SequenceEqual(BuiltAtOnce("path", 1)));
        }

        /// <summary>A component that has been built, and an edit that gives another shape for each number.</summary>
        internal static (MeshwrightMesh Component, Action<int> Edit) Make(string kind, bool isInBackground = true)
        {
            (MeshwrightMesh component, Action<int> edit) = kind switch
            {
                "path" => Path(),
                "map" or "separate regions" => Map(separate: kind != "map"),
                "network" => Network(),
                "radar" => Radar(),
                _ => Tubes(traced: kind != "tubes"),
            };
            component.gameObject.AddComponent<MeshCollider>();
            edit(0);
            component.Refresh();
            component.BuildInBackground = isInBackground;
            return (component, edit);
        }

        internal static Vector3[] Shown(MeshwrightMesh component) => Objects(component)
            .SelectMany(part => part.GetComponent<MeshFilter>().sharedMesh.vertices).ToArray();

        private static (MeshwrightMesh, Action<int>) Path()
        {
            PathMesh path = Stage.Add<PathMesh>();
            path.SeparateMaterials = true;
            void Edit(int version)
            {
                path.Style.width = 1 + version;
                path.SetPoint(0, new PathPoint(new Vector3(-3 - version, 0, 0)));
            }

            return (path, Edit);
        }

        private static (MeshwrightMesh, Action<int>) Map(bool separate)
        {
            RegionMesh map = Stage.Add<RegionMesh>();
            map.Layer.Map = Stage.ManyRegions(3);
            map.SeparateObjects = separate;
            return (map, version => map.Layer.Style.height = version);
        }

        private static (MeshwrightMesh, Action<int>) Network()
        {
            PathNetwork network = Stage.Add<PathNetwork>();
            network.Style.chunkSize = 20;
            for (int street = 0; street < 3; street++)
            {
                network.AddPath(new[] { new Vector3(-10, 0, 20 * street), new Vector3(50, 0, 20 * street) });
                network.AddPath(new[] { new Vector3(20 * street, 0, -10), new Vector3(20 * street, 0, 50) });
            }

            return (network, version => network.SetPoint(0, 0, new Vector3(-10, 0, version)));
        }

        private static (MeshwrightMesh, Action<int>) Radar()
        {
            RadarMesh radar = Stage.Add<RadarMesh>();
            return (radar, version => radar.Chart.Style.radius = 1 + version);
        }

        private static (MeshwrightMesh, Action<int>) Tubes(bool traced)
        {
            StreamlineMesh lines = Stage.Add<StreamlineMesh>();
            lines.Style.shape = LineShape.Tubes;
            Vector3[] points = WorkerTests.Helices(1);
            if (traced)
            {
                lines.SetField(WorkerTests.Swirl());
                lines.TraceStyle.seeding = Seeding.Box;
                return (lines, version => lines.TraceStyle.seedCount = 3 + version);
            }

            return (lines, version => lines.SetLines(new LineData { Points = points.AsSpan(version) }));
        }

        private static IEnumerable<Transform> Objects(Component component) => component.transform.Children.Prepend(component.transform)
            .Where(part => part.GetComponent<MeshFilter>()?.sharedMesh != null);

        private static IEnumerable<MeshCollider> Colliders(Component component) =>
            component.transform.Children.Prepend(component.transform).Select(part => part.GetComponent<MeshCollider>()).Where(found => found != null);

        private static Vector3[] BuiltAtOnce(string kind, int version)
        {
            (MeshwrightMesh component, Action<int> edit) = Make(kind, isInBackground: false);
            edit(version);
            component.Refresh();
            Vector3[] shown = Shown(component);
            UnityEngine.Object.DestroyImmediate(component.gameObject);
            return shown;
        }

        // Lets the workers run, and then frames until the component has handed them more or is done.
        private static void FinishPhase()
        {
            Jobs.Drain();
            int scheduled = Jobs.Scheduled;
            do
            {
                Engine.Frame();
            }
            while (Jobs.Scheduled == scheduled && Jobs.OpenCount > 0 && Jobs.AreAllDone);
        }

        private static void Settle(MeshwrightMesh component)
        {
            do
            {
                FinishPhase();
            }
            while (component.IsBuilding);
        }
    }
}
