using System;
using System.Linq;
using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;
using static Meshwright.Tests.Measures;

namespace Meshwright.Tests
{
    public class BufferTests
    {
        private MeshBuffer buffer;
        private Mesh mesh;

        [SetUp]
        public void SetUp() => (buffer, mesh) = (new MeshBuffer(), new Mesh());

        [TearDown]
        public void TearDown()
        {
            buffer.Dispose();
            UnityEngine.Object.DestroyImmediate(mesh);
        }

        [Test]
        public void ShapesOfEveryKindShareOneMesh()
        {
            buffer.AddRadar(Ones(4), new RadarStyle { radius = 10 });
            buffer.AddRegions(Squares().Data, new RegionStyle());
            buffer.AddPath(Ground(0, 0, 0, 5), new PathStyle { profile = PathProfile.Ribbon, width = 2 });
            buffer.AddStroke(new[] { Vector2.zero, new Vector2(30, 0) }, new StrokeStyle());
            buffer.ApplyTo(mesh);
            Assert.That(Area(mesh), Is.EqualTo(200 + 8 + 10 + 60).Within(1e-3));
            Assert.That(
                (mesh.bounds.min, mesh.bounds.max), Is.EqualTo((new Vector3(-10, -10, 0), new Vector3(30, 10, 5))));
        }

        [Test]
        public void IndicesWidenAndKeepWhatWasThere()
        {
            buffer.AddRadar(Ones(4), new RadarStyle { radius = 10 });
            buffer.AddPath(Zigzag(20000), new PathStyle { profile = PathProfile.Ribbon });
            buffer.ApplyTo(mesh);
            Assert.That(buffer.HasWideIndices && mesh.GetIndices(0).Max() == buffer.VertexCount - 1);
            Assert.That(Area(mesh), Is.EqualTo(200 + (19999 * Math.Sqrt(17))).Within(20));
        }

        [Test]
        public void AFailureNamesItsCauseAndHarmsNothing()
        {
            buffer.AddRadar(Ones(3), new RadarStyle());
            Vector3[] before = buffer.Positions.ToArray();
            StringAssert.Contains(
                "value 2 holds inf", Failure(() => buffer.AddRadar(new[] { 1, 1, 1f / 0 }, new RadarStyle())));
            StringAssert.Contains("at least 3 axes", Failure(() => buffer.AddRadar(Ones(2), new RadarStyle())));
            StringAssert.Contains("enum", Failure(() => buffer.AddRadar(Ones(3), new RadarStyle { join = (Join)9 })));
            StringAssert.Contains("cannot share a mesh",
                Failure(() => buffer.AddLines(new LineData { Points = Zigzag(3) }, new LineStyle())));
            StringAssert.Contains("Rolls has 2",
                Failure(() => buffer.AddPaths(new PathData { Points = Zigzag(3), Rolls = Ones(2) }, new PathStyle())));
            StringAssert.Contains("past the 3",
                Failure(() => buffer.AddPaths(
                new PathData { Points = Zigzag(3), Offsets = new[] { 0, 4 } }, new PathStyle())));
            Assert.That(buffer.Positions.ToArray(), Is.EqualTo(before));
        }

        [Test]
        public void DisposingTwiceIsHarmlessAndUseAfterwardsThrows()
        {
            var index = new RegionIndex(Squares().Data, new RegionStyle());
            for (int i = 0; i < 2; i++)
            {
                buffer.Dispose();
                index.Dispose();
            }

            Assert.Throws<ObjectDisposedException>(() => buffer.AddRadar(Ones(3), new RadarStyle()));
            Assert.Throws<ObjectDisposedException>(() => buffer.AddPath(Zigzag(3), new PathStyle()));
            Assert.Throws<ObjectDisposedException>(() => buffer.ApplyTo(mesh));
            Assert.Throws<ObjectDisposedException>(() => index.Pick(Vector2.one));
        }

        [Test]
        public void KeptIndicesFollowAChangeOfShape()
        {
            foreach (int axes in new[] { 4, 4, 6, 6, 40, 4 })
            {
                buffer.Clear();
                buffer.AddRadar(Ones(axes), new RadarStyle { radius = 1, outlineWidth = 0.1f });
                buffer.ApplyTo(mesh, keepIndices: true);
                Assert.That(Area(mesh), Is.EqualTo(axes * Math.Sin(2 * Math.PI / axes) / 2).Within(1e-4));
            }
        }

        [Test]
        public void KeptIndicesFollowAChangeOfSubmeshes()
        {
            var ranges = new MeshRange[Paths.MaterialCount];
            buffer.AddPaths(new PathData { Points = Zigzag(5) }, new PathStyle(), ranges);
            buffer.ApplyTo(mesh, ranges, keepIndices: true);
            Array.Reverse(ranges);
            buffer.ApplyTo(mesh, ranges, keepIndices: true);
            Assert.That(
                Enumerable.Range(0, 3).Select(submesh => mesh.GetIndices(submesh).Length),
                Is.EqualTo(ranges.Select(range => range.IndexCount)));
        }

        [Test]
        public void ABatchPutsEachChartRoundItsCentre()
        {
            using var values =
                new NativeArray<float>(new[] { 1, 1, 1, 1, 0.5f, 0.5f, 0.5f, 0.5f }, Allocator.Persistent);
            buffer.AddRadars(values.ToSpan(), new[] { Vector2.zero, new Vector2(500, 0) }, new RadarStyle());
            buffer.ApplyTo(mesh);
            Assert.That((Area(mesh), mesh.bounds.max.x), Is.EqualTo((25000.0, 550f)));
        }

        [TestCase(LineShape.Hairlines)]
        [TestCase(LineShape.Ribbons)]
        [TestCase(LineShape.Tubes)]
        public void BuildingStraightIntoAMeshGivesWhatABufferDoes(LineShape shape)
        {
            var (style, points) = (new LineStyle { shape = shape, coloring = LineColoring.Hue }, Zigzag(20));
            points[7].x = float.NaN;
            using var expected = new MeshBuffer(style.Channels);
            expected.AddLines(new LineData { Points = points }, style);
            Streamlines.BuildInto(mesh, new LineData { Points = points }, style);
            int count = expected.VertexCount;
            Assert.That(mesh.vertices.Take(count), Is.EqualTo(expected.Positions.ToArray()));
            Assert.That(mesh.normals.Take(count), Is.EqualTo(expected.Normals.ToArray()));
            Assert.That(mesh.colors32.Take(count), Is.EqualTo(expected.Colors.ToArray()));
            Assert.That(mesh.uv.Take(count), Is.EqualTo(expected.UVs.ToArray()));
            Assert.That(
                mesh.GetIndices(0), Is.EqualTo(Enumerable.Range(0, expected.IndexCount).Select(expected.GetIndex)));
            Assert.That(mesh.bounds.max, Is.EqualTo(expected.Bounds.max));
            var outgoing = new System.Collections.Generic.List<Vector4>();
            mesh.GetUVs(2, outgoing);
            Assert.That(shape == LineShape.Ribbons
                ? outgoing[0].x
                : outgoing.Count, Is.EqualTo(shape == LineShape.Ribbons ? 4 / Math.Sqrt(17) : 0).Within(1e-6));
        }

        [Test]
        public void JobsBuildRangesOfOneSet()
        {
            using var second = new MeshBuffer();
            using var points = new NativeArray<Vector3>(Zigzag(8), Allocator.Persistent);
            using MeshBufferHandle first = new MeshBufferHandle(buffer), other = new MeshBufferHandle(second);
            new HalfJob { First = first, Second = other, Points = points }.Schedule(2, 1).Complete();
            Assert.That(buffer.Positions.ToArray().Concat(second.Positions.ToArray()), Is.EqualTo(Zigzag(8)));
        }

        [Test]
        public void RegionsAreMeasuredPickedAndRecoloured()
        {
            var (map, style, ranges, measures) =
                (Squares(), new RegionStyle { borderWidth = 0.5f }, new RegionRange[2], new RegionMeasure[2]);
            buffer.AddRegions(map.Data, style, ranges);
            buffer.RecolorRegion(map.Data, style, ranges[1], Color.red);
            Assert.That(buffer.Colors.ToArray().Distinct(),
                Is.EqualTo(new[] { style.borderColor, Regions.PaletteColor(0), (Color32)Color.red }));
            Regions.Measure(map.Data, style, measures);
            Assert.That((measures[1].Area, measures[1].Label), Is.EqualTo((4.0, new Vector3(3, 0, 1))));
            using var index = new RegionIndex(map.Data, style);
            Assert.That(new[] { 1, 3, 5 }.Select(x => index.Pick(new Vector2(x, 1))), Is.EqualTo(new[] { 0, 1, -1 }));
        }

        [Test]
        public void FilesReadTheSameInAnyCulture()
        {
            System.Globalization.CultureInfo culture = System.Globalization.CultureInfo.CurrentCulture;
            System.Globalization.CultureInfo.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
            try
            {
                const string Text = "4\n1.5,0,2.25\n0.1,0.3,7\n-3,0,0.00001\n1.5,0,2.25\n";
                RegionMap map = RegionMap.Read(Bytes(Text));
                Assert.That((map.Data.Points[0], map.ToRegionText()), Is.EqualTo((new Vector3(1.5f, 0, 2.25f), Text)));
            }
            finally
            {
                System.Globalization.CultureInfo.CurrentCulture = culture;
            }
        }

        [Test]
        public void GeoJsonKeepsNamesAndLayersLineUp()
        {
            byte[] Layer(int x) =>
                Bytes("{\"type\":\"Feature\",\"properties\":{\"NAME\":\"Côte\",\"pop\":12,\"x\":null},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":"
                + $"[[[{x},0],[{x + 2},0],[{x},2]]]}}}}");
            RegionMap map = RegionMap.Read(Layer(9000000)), second = RegionMap.Read(Layer(9000010), map.AlignedOptions);
            Assert.That((map.Find("Côte"), map.GetProperty(0, "pop"), map.GetProperty(0, "x"), map.GetProperty(0, "y")),
                Is.EqualTo((0, "12", "", (string)null)));
            Assert.That(second.Data.Points[0] - map.Data.Points[0], Is.EqualTo(new Vector3(10, 0, 0)));
        }

        [Test]
        public void LineOptionsConvertCentreAndScale()
        {
            byte[] file = Bytes("# vtk DataFile Version 4.2\nx\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n0 0 0 2 4 6\nLINES 1 3\n2 0 1\nPOINT_DATA 2\nSCALARS fa float\n7 8\n");
            LineSet set = LineSet.Read(file, new LineOptions { center = true, scale = 10 });
            Assert.That((LineSet.Read(file).GetData().Points[1], set.GetData().Points[1]),
                Is.EqualTo((new Vector3(2, 4, 6), new Vector3(10, 30, 20))));
            Assert.That((set.ScalarNames[0], set.GetData().Scalars[1], set.Origin),
                Is.EqualTo(("fa", 8f, new Vector3(1, 3, 2))));
        }

        private struct HalfJob : IJobParallelFor
        {
            public MeshBufferHandle First;
            public MeshBufferHandle Second;

            [ReadOnly]
            public NativeArray<Vector3> Points;

            public void Execute(int index)
            {
                var lines = new LineData
                {
                    Points = Points.ToSpan(),
                    Offsets = new[] { 0, 2, 4, 6, 8 },
                    First = 2 * index,
                    Count = 2,
                };
                (index == 0 ? First : Second).Buffer.AddLines(lines, new LineStyle());
            }
        }
    }
}
