using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.LifeCycleTests;
using static Headless.Stage;

namespace Headless
{
    /// <summary>A RegionMesh follows each change with work in proportion to it, and ends as one built afresh.</summary>
    public class LivingMeshTests
    {
        private const int Side = 48;

        [Test]
        public void ASelectionOrAConquestBuildsOnlyThePiecesBesideIt()
        {
            RegionMesh regions = Grid();
            Engine.Frame();
            int[] queues = regions.Output.Parts.Select(part => part.Overlay.renderQueue).ToArray();
            Assert.That(queues.SequenceEqual(queues.OrderBy(queue => queue)) && queues.Distinct().Count() == 3);

            Assert.That(Rebuilt(regions, () => regions.Layer.Select(Side + 1)), Is.EqualTo("Borders, Selection"));
            Assert.That(Rebuilt(regions, () => regions.Layer.SetOwner(5 * Side + 5, 0)), Is.EqualTo("Borders, Owner Borders"));
            Assert.That(regions.Meshes[0].PatchedVertices, Is.EqualTo(4));
        }

        [Test]
        public void ASlabThatGrowsUploadsOnlyItself()
        {
            RegionMesh regions = Grid();
            regions.SetHeight(Side + 1, 1);
            Engine.Frame();
            Assert.That(Rebuilt(regions, () => regions.SetHeight(Side + 1, 2)), Is.EqualTo("Borders"));
            Assert.That(regions.Meshes[0].PatchedVertices, Is.EqualTo(regions.GetRange(Side + 1).VertexCount));
            Assert.That(regions.Meshes[0].bounds.max.y, Is.EqualTo(2.02f).Within(1e-5));

            int step = 0;
            Action change = () =>
            {
                regions.SetHeight(Side + 1, step++ % 3);
                regions.Layer.Select(step % 2);
                regions.Refresh();
            };
            Enumerable.Range(0, 6).ToList().ForEach(_ => change());
            Assert.That(Garbage(change), Is.EqualTo(0));
        }

        [TestCase(10, 50, false)]
        [TestCase(10, 51, true)]
        [TestCase(70, 2048, false)]
        [TestCase(70, 2049, true)]
        public void ManyHeightsAreOneWholeBuild(int side, int count, bool isWhole)
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.Layer.Map = MapTests.Cells(side);
            regions.Refresh();

            // Only a whole build goes to a worker.
            Jobs.IsHeld = true;
            regions.BuildInBackground = true;
            for (int region = 0; region < count; region++)
            {
                regions.SetHeight(region, 1 + region);
            }

            Engine.Frame();
            Assert.That(regions.IsBuilding, Is.EqualTo(isWhole));
            regions.Refresh();
            Assert.That(regions.Meshes[0].bounds.max.y, Is.EqualTo(count + 0.02f).Within(1e-3));
        }

        [Test]
        public void MovingAPointBuildsOnlyWhatHasIt()
        {
            RegionMesh regions = Grid();
            Engine.Frame();
            Assert.That(Rebuilt(regions, () => MoveCorner(regions, new Vector3(3, 0, 3))), Is.EqualTo("Borders"));
            Assert.That(regions.Meshes[0].PatchedVertices, Is.EqualTo(4 * 4));
        }

        [TestCase(1, 0f)]
        [TestCase(2, 0.3f)]
        public void AfterRandomChangesTheMeshesEqualThoseBuiltAfresh(int seed, float bandWidth)
        {
            var random = new System.Random(seed);
            RegionMesh regions = Grid();
            regions.Layer.MapStyle.bandWidth = bandWidth;
            regions.Layer.Style.borderColor.a = 100;
            regions.Layer.MapStyle.ownerBorder.color.a = 100;
            Engine.Frame();

            // These regions lie round the middle, where the pieces meet.
            int NearMiddle() => (Side / 2) + random.Next(-2, 2);
            int Region() => (Side * NearMiddle()) + NearMiddle();
            for (int round = 0; round < 4; round++)
            {
                for (int step = 0; step < 4; step++)
                {
                    regions.Layer.SetOwner(Region(), random.Next(-1, 3));
                    regions.Layer.SetSelected(Region(), random.Next(2) == 0);
                    regions.SetHeight(Region(), random.Next(3));
                    regions.SetHeight(Region(), 0);
                    if (step == round)
                    {
                        MoveCorner(regions, new Vector3(NearMiddle(), 0, NearMiddle()));
                    }

                    regions.Refresh();
                }

                int[][] living = regions.Meshes.Select(Contents).ToArray();
                MeshRange last = regions.GetRange((Side * Side) - 1);
                regions.SetDirty();
                regions.Refresh();
                Assert.That(regions.Error, Is.Null);
                Assert.That(regions.GetRange((Side * Side) - 1), Is.EqualTo(last));
                Assert.That(regions.Meshes.Select((mesh, number) => Contents(mesh).SequenceEqual(living[number])).All(same => same));
            }
        }

        [Test]
        public void AGraphicFindsTheBandsOfAZoomOverSomeFramesAndThenRests()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.rectTransform.sizeDelta = new Vector2(900, 900);
            map.Layer.Map = MapTests.Cells(Side);
            map.Layer.SetOwners(Enumerable.Range(0, Side * Side).Select(cell => cell % 7).ToArray());
            map.Layer.MapStyle.bandWidth = 3;
            for (int frame = 0; frame < 20; frame++)
            {
                Engine.Frame();
            }

            Assert.That(map.Layer.Topology.HasWorkLeft, Is.False);
            map.ZoomAt(Vector2.zero, 1.5f);
            Engine.Frame();
            Assert.That(map.Layer.Topology.HasWorkLeft);
            for (int frame = 0; frame < 20; frame++)
            {
                Engine.Frame();
            }

            Assert.That(!map.Layer.Topology.HasWorkLeft && map.Error == null);
        }

        private static RegionMesh Grid()
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.Layer.Map = MapTests.Cells(Side);
            return regions;
        }

        private static void MoveCorner(RegionMesh regions, Vector3 corner)
        {
            RegionData data = regions.Layer.Map.Data;
            Vector3[] points = Array.ConvertAll(
                data.Points.ToArray(), point => point.Equals(corner) ? point + new Vector3(0.2f, 0, 0.1f) : point);
            regions.Layer.Map = regions.Layer.Map.WithRings(points, data.RingOffsets.ToArray(), default);
        }

        /// <summary>The names of the objects whose whole meshes a change uploads.</summary>
        private static string Rebuilt(RegionMesh regions, Action change)
        {
            int[] before = regions.Meshes.Select(mesh => mesh.VertexUploads).ToArray();
            change();
            Engine.Frame();
            return string.Join(", ", Enumerable.Range(0, before.Length)
                .Where(mesh => regions.Meshes[mesh].VertexUploads != before[mesh])
                .Select(mesh => mesh == 0 ? "Fills" : regions.Output.Parts[mesh - 1].name));
        }

        /// <summary>A hash of each corner of each triangle, in no order.</summary>
        private static int[] Contents(Mesh mesh)
        {
            Vector3[] positions = mesh.vertices;
            Color32[] colors = mesh.colors32;
            Vector2[] uvs = mesh.uv;
            var incoming = new List<Vector4>();
            mesh.GetUVs(1, incoming);
            int Hash(int at)
            {
                Vector4 ribbon = at < incoming.Count ? incoming[at] : default;
                int place = HashCode.Combine(positions[at].x, positions[at].y, positions[at].z, uvs[at].x, uvs[at].y);
                return HashCode.Combine(place, colors[at].r, colors[at].a, ribbon.x, ribbon.z, ribbon.w);
            }

            int[] corners = Array.ConvertAll(mesh.GetIndices(0), Hash);
            Array.Sort(corners);
            return corners;
        }
    }
}
