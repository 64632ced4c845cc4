using System;
using System.Linq;
using Meshwright;
using Meshwright.Benchmark;
using Meshwright.Samples;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.EventSystems;
using static Headless.Stage;

namespace Headless
{
    public class SampleTests
    {
        [Test]
        public void TheCharacterSheetAnimatesToTheNextCharacter()
        {
            RadarGraphic radar = Add<RadarGraphic>();
            radar.gameObject.AddComponent<CharacterSheet>();
            Enumerable.Range(0, 60).ToList().ForEach(_ => Engine.Frame(0.05f));
            Assert.That(radar.Chart.GetSeries(0).name, Is.EqualTo("Mage"));
            Assert.That(Vector2.Distance(radar.GetValuePoint(3), radar.GetAxisTip(3)), Is.LessThan(1e-3));
            Assert.That(RadarLabelTests.Labels(radar).Length, Is.EqualTo(6 + 2));

            radar.OnPointerMove(new PointerEventData(null) { position = radar.GetValuePoint(0) });
            Transform tooltip = radar.transform.Children.Last();
            Assert.That(tooltip.GetChild(0).GetComponent<UnityEngine.UI.Text>().text, Is.EqualTo("Strength 5\n+4 with the sword"));
            radar.OnPointerExit(null);
            Assert.That(!tooltip.gameObject.activeSelf);
        }

        [Test]
        public void TheProvinceMapCanBeConqueredOnlyAcrossBorders()
        {
            RegionGraphic map = Add<RegionGraphic>();
            ProvinceMap game = map.gameObject.AddComponent<ProvinceMap>();
            game.rivalsMove = false;
            Engine.Frame();
            int[] provinces = Enumerable.Range(0, map.Layer.Map.RegionCount).ToArray();
            int Held() => provinces.Count(province => map.Layer.GetOwner(province) == ProvinceMap.Player);
            void Click(int province) =>
                map.OnPointerClick(new PointerEventData(null) { position = map.Measure(province).Label });

            int atStart = Held();
            Click(provinces.Last());
            Assert.That(Held(), Is.EqualTo(atStart), "the far corner has no border with the player");
            Array.ForEach(provinces, Click);
            Assert.That(Held(), Is.EqualTo(provinces.Length));
            Assert.That(Drawn(map).colors32.Contains(game.playerColor) && Engine.Messages.Last().Contains("yours"));
        }

        [Test]
        public void TheProvinceMapFillsItsParentAndHasOneRedRealm()
        {
            var panel = (RectTransform)Add<RegionGraphic>().transform;
            panel.sizeDelta = new Vector2(800, 600);
            var empty = new GameObject("Empty", typeof(RectTransform));
            empty.transform.SetParent(panel, false);
            ((RectTransform)empty.transform).sizeDelta = new Vector2(100, 100);
            empty.AddComponent<ProvinceMap>();
            Engine.Frame();
            RegionGraphic map = empty.GetComponent<RegionGraphic>();
            Assert.That(map.rectTransform.rect.width, Is.EqualTo(720).Within(0.01));
            Assert.That(Enumerable.Range(0, 4).Select(map.Layer.GetOwnerColor).Count(color => color.r > color.g + 40), Is.EqualTo(1));
        }

        [Test]
        public void TheWalledRoadCarriesItsTraveller()
        {
            WalledRoad sample = Add<WalledRoad>();
            sample.traveller = new GameObject("Traveller").transform;
            sample.door = new GameObject("Door").transform;
            Assert.That(AllDrawn(sample).Count(mesh => mesh.vertexCount > 50), Is.EqualTo(4));
            Engine.Frame();
            Assert.That(Vector3.Distance(sample.door.localScale, new Vector3(4, 4.5f, 1)), Is.LessThan(1e-3));
            Vector3 start = sample.traveller.position;
            Engine.Frame(0.1f);
            Assert.That(Vector3.Distance(start, sample.traveller.position), Is.EqualTo(0.6).Within(0.1));
        }

        [Test]
        public void TheHillNationsLieOnTheirHills()
        {
            HillNations sample = Add<HillNations>();
            Engine.Frame();
            Bounds bounds = Drawn(sample).bounds;
            Assert.That(bounds.max.y, Is.InRange(10, 14.1));
            RegionLayer layer = sample.GetComponent<RegionMesh>().Layer;
            Assert.That(Enumerable.Range(0, layer.Map.RegionCount).Select(layer.GetOwner).Distinct().Count(), Is.EqualTo(5));
        }

        [Test]
        public void TheWalledTownHasARouteFromGateToGate()
        {
            WalledTown sample = Add<WalledTown>();
            Engine.Frame();
            Engine.Frame();
            NetworkGraph streets = sample.transform.GetChild(0).GetComponent<PathNetwork>().Graph;
            int north = streets.NearestNode(Vector3.forward * 60);
            int south = streets.NearestNode(Vector3.forward * -60);
            Assert.That(streets.TryRoute(north, south, new System.Collections.Generic.List<NetworkArm>(), out float length));
            Assert.That(length, Is.EqualTo((2 * 47) + (7 * Math.PI)).Within(0.1), "in, half round the square, and out");
        }

        [Test]
        public void TheFlowFieldChangesEachFrame()
        {
            FlowField sample = Add<FlowField>();
            Vector3[] first = Drawn(sample).vertices;
            Assert.That(sample.GetComponent<StreamlineMesh>().Traced.LineCount == 200 && first.Length > 10_000 && !Drawn(sample).vertices.SequenceEqual(first));
        }

        [Test]
        public void TheBenchmarkReportsAJob()
        {
            Add<BenchmarkSample>().seconds = 0;
            Engine.Frame();
            StringAssert.IsMatch(@"^radar: .* plain C# [\d.,]+ times\.$", Engine.Messages.Last());
        }

        [Test]
        public void TheBaselinesBuildWhatThePluginDoes()
        {
            foreach (Job job in Job.All())
            {
                job.RunPlugin(1);
                job.RunTuned(1);
                job.RunPlain?.Invoke(1);
                MeshBuffer ours = job.Buffer;
                var expected = new Arrays
                {
                    Positions = ours.Positions.ToArray(),
                    Normals = ours.Normals.ToArray(),
                    Colors = ours.Colors.ToArray(),
                    UVs = ours.UVs.ToArray(),
                    Indices = Enumerable.Range(0, ours.IndexCount).Select(ours.GetIndex).ToArray(),
                    Bounds = ours.Bounds,
                };
                Array.ForEach(new[] { job.Tuned.ToArrays(), job.PlainResult }.Where(built => built != null).ToArray(),
                    built => AssertSame(job.Name, expected, built));
            }
        }

        private static void AssertSame(string name, Arrays ours, Arrays theirs)
        {
            Assert.That((theirs.Positions.Length, theirs.Indices.Length),
                Is.EqualTo((ours.Positions.Length, ours.Indices.Length)), name);
            Assert.That(Vector3.Distance(ours.Bounds.min, theirs.Bounds.min)
                + Vector3.Distance(ours.Bounds.max, theirs.Bounds.max), Is.LessThan(2e-3), name);

            // The baselines spare themselves keeping a wall's texture square at its mitres, which moves v by up to 0.25.
            double slack = name == "path" ? 0.25 : 5e-3;
            bool IsSameUV(Vector2 a, Vector2 b) => Math.Abs(a.x - b.x) < 5e-3 && Math.Abs(a.y - b.y) < slack;
            bool IsSame(int a, int b) => Vector3.Distance(ours.Positions[a], theirs.Positions[b]) < 2e-3
                && (ours.Normals.Length == 0 || Vector3.Distance(ours.Normals[a], theirs.Normals[b]) < 2e-3)
                && (ours.UVs.Length == 0 || IsSameUV(ours.UVs[a], theirs.UVs[b]))
                && (ours.Colors.Length == 0 || ours.Colors[a].Equals(theirs.Colors[b]));
            if (name != "path")
            {
                Assert.That(theirs.Indices.SequenceEqual(ours.Indices)
                    && Enumerable.Range(0, ours.Positions.Length).All(i => IsSame(i, i)), name);
                return;
            }

            // A wall's faces come in another order, and its caps are cut along either diagonal.
            ILookup<int, int> byDistance = Enumerable.Range(0, theirs.Positions.Length)
                .ToLookup(i => (int)theirs.UVs[i].y);
            Assert.That(Enumerable.Range(0, ours.Positions.Length)
                .All(a => Enumerable.Range((int)ours.UVs[a].y - 1, 3).SelectMany(at => byDistance[at])
                .Any(b => IsSame(a, b))));
            double Volume(Arrays mesh) =>
                Enumerable.Range(0, mesh.Indices.Length / 3)
                .Select(i => mesh.Indices.Skip(3 * i).Take(3).Select(at => mesh.Positions[at]).ToArray())
                .Sum(t => (double)Vector3.Dot(t[0], Vector3.Cross(t[1] - t[0], t[2] - t[0])));
            Assert.That(Volume(theirs), Is.EqualTo(Volume(ours)).Within(0.01).Percent);
        }
    }
}
