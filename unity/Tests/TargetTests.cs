using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using NUnit.Framework;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;
using static Meshwright.Tests.Measures;

namespace Meshwright.Tests
{
    public class TargetTests
    {
        private const int Room = 256;

        private MeshContext context;
        private NativeArray<Vertex> vertices;
        private NativeArray<ushort> indices;
        private MeshTarget target;

        [SetUp]
        public void SetUp()
        {
            context = MeshContext.Create();
            vertices = new NativeArray<Vertex>(
                Enumerable.Repeat(new Vertex { Spare = 77 }, Room).ToArray(), Allocator.Persistent);
            indices = new NativeArray<ushort>(3 * Room, Allocator.Persistent);
            target = new MeshTarget(context);
            target.SetStream(MeshStream.Positions, vertices);
            target.SetStream(MeshStream.Colors, vertices, byteOffset: 16);
            target.SetIndices(indices);
        }

        [TearDown]
        public void TearDown()
        {
            context.Dispose();
            vertices.Dispose();
            indices.Dispose();
        }

        [Test]
        public void EveryGeneratorWritesToATargetWhatItWritesToABuffer()
        {
            Vector2[] line = { Vector2.zero, new Vector2(30, 0) };
            var custom = new PathStyle { profile = PathProfile.Custom };
            var tubes = new LineStyle { shape = LineShape.Tubes };
            using var buffer = new MeshBuffer();
            buffer.AddRadar(Ones(4), new RadarStyle());
            buffer.AddRadars(Ones(6), line, new RadarStyle());
            buffer.AddStroke(line, new StrokeStyle());
            buffer.AddRegions(Squares().Data, new RegionStyle());
            buffer.AddPath(Zigzag(3), custom);
            buffer.AddLines(new LineData { Points = Zigzag(3) }, tubes);

            BuildResult[] results =
            {
                target.AddRadar(Ones(4), new RadarStyle().Freeze()),
                target.AddRadars(Ones(6), line, new RadarStyle().Freeze()),
                target.AddStroke(line, new StrokeStyle().Freeze()),
                target.AddRegions(Squares().Data, new RegionStyle().Freeze()),
                target.AddPaths(new PathData { Points = Zigzag(3), Profile = custom.customProfile }, custom.Freeze()),
                target.AddLines(new LineData { Points = Zigzag(3) }, tubes.Freeze()),
            };

            Assert.That(results.Select(result => result.Status), Is.All.EqualTo(BuildStatus.Ok));
            Vertex[] written = vertices.ToArray().Take(target.VertexCount).ToArray();
            Assert.That(written.Select(vertex => vertex.Position), Is.EqualTo(buffer.Positions.ToArray()));
            Assert.That(written.Select(vertex => vertex.Color), Is.EqualTo(buffer.Colors.ToArray()));
            Assert.That(vertices.ToArray().Select(vertex => vertex.Spare), Is.All.EqualTo(77));
            Assert.That(
                indices.ToArray().Take(target.IndexCount),
                Is.EqualTo(Enumerable.Range(0, buffer.IndexCount).Select(buffer.GetIndex)));
            Assert.That(target.Bounds.max, Is.EqualTo(buffer.Bounds.max));
        }

        [Test]
        public void ATargetThatIsTooSmallSaysHowMuchItNeeds()
        {
            PathStyle.Frozen ribbon = new PathStyle { profile = PathProfile.Ribbon }.Freeze();
            using var buffer = new MeshBuffer();
            buffer.AddPath(Zigzag(Room), new PathStyle { profile = PathProfile.Ribbon });

            Assert.That(target.AddPath(Zigzag(Room), ribbon).Status, Is.EqualTo(BuildStatus.BufferTooSmall));
            Assert.That(target.VertexCount, Is.EqualTo(0));
            Assert.That(target.NeededVertices, Is.EqualTo(buffer.VertexCount));

            var nowhere = new MeshTarget(context);
            Assert.That(nowhere.AddPath(Zigzag(Room), ribbon).Status, Is.EqualTo(BuildStatus.BufferTooSmall));
            Assert.That(nowhere.NeededIndices, Is.GreaterThanOrEqualTo(buffer.IndexCount));
        }

        [Test]
        public void TheShortestStreamLimitsATarget()
        {
            using var few = new NativeArray<Vector2>(2, Allocator.Persistent);
            using var many = new NativeArray<Vector2>(Room, Allocator.Persistent);
            target.SetStream(MeshStream.UVs, few);
            Assert.That(
                target.AddRadar(Ones(4), new RadarStyle().Freeze()).Status, Is.EqualTo(BuildStatus.BufferTooSmall));
            target.SetStream(MeshStream.UVs, many);
            Assert.That(target.AddRadar(Ones(4), new RadarStyle().Freeze()).Succeeded);
        }

        [Test]
        public void EachFaultIsAResultThatTheContextExplains()
        {
            PathStyle.Frozen wall = new PathStyle().Freeze();
            RegionData outside = Squares().Data;
            outside.First = 3;
            StringAssert.Contains(
                "point 1", context.Explain(target.AddPath(Ground(0, 0, float.PositiveInfinity, 1), wall)));
            StringAssert.Contains(
                "Rolls has 2",
                context.Explain(target.AddPaths(new PathData { Points = Zigzag(3), Rolls = Ones(2) }, wall)));
            StringAssert.Contains(
                "not among the 2", context.Explain(target.AddRegions(outside, new RegionStyle().Freeze())));
            Assert.That(context.Explain(target.AddPath(Zigzag(2), wall)), Is.Null);

            target.SetStream(MeshStream.Normals, vertices, byteOffset: 12);
            StringAssert.Contains("Normals do not fit", context.Explain(target.AddPath(Zigzag(3), wall)));
        }

        [Test]
        public void EveryCopyOfADisposedContextIsRefused()
        {
            MeshContext copy = context;
            context.Dispose();
            using MeshContext successor = MeshContext.Create();
            copy.Dispose();

            RadarStyle.Frozen style = new RadarStyle().Freeze();
            StringAssert.Contains("disposed", copy.Explain(target.AddRadar(Ones(3), style)));
            MeshTarget blank = default;
            Assert.That(blank.AddRadar(Ones(3), style).Status, Is.EqualTo(BuildStatus.InvalidArgument));
            var other = new MeshTarget(successor);
            Assert.That(other.AddRadar(Ones(3), style).Status, Is.EqualTo(BuildStatus.BufferTooSmall));
        }

#if ENABLE_UNITY_COLLECTIONS_CHECKS
        [Test]
        public void ADisposedArrayIsRefused()
        {
            var uvs = new NativeArray<Vector2>(Room, Allocator.Persistent);
            target.SetStream(MeshStream.UVs, uvs);
            uvs.Dispose();
            Assert.Catch<InvalidOperationException>(() => target.AddRadar(Ones(3), new RadarStyle().Freeze()));
        }
#endif

        [Test]
        public void AJobThatHoldsNoObjectBuilds()
        {
            using var values = new NativeArray<float>(Ones(4), Allocator.Persistent);
            using var positions = new NativeArray<Vector3>(Room, Allocator.Persistent);
            using var result = new NativeArray<BuildResult>(
                new[] { new BuildResult(CallFault.ContextUnusable) }, Allocator.Persistent);
            var job = new RadarJob
            {
                Context = context,
                Style = new RadarStyle { radius = 7 }.Freeze(),
                Values = values,
                Positions = positions,
                Result = result,
            };
            job.Schedule().Complete();
            Assert.That(result[0].Succeeded);
            Assert.That(positions.ToArray(), Has.Member(new Vector3(0, 7, 0)));
        }

        [Test]
        public void AListIsReadInPlaceUpToItsCount()
        {
            var values = new List<float>(100) { 1, 1, 1, 1, 9 };
            values.RemoveAt(4);
            ReadOnlySpan<float> view = values.ToSpan();
            values[0] = 0.5f;
            Assert.That(view.ToArray(), Is.EqualTo(new[] { 0.5f, 1, 1, 1 }));

            using var buffer = new MeshBuffer();
            buffer.AddRadar(values, new RadarStyle());
            Assert.That(buffer.Bounds.max, Is.EqualTo(new Vector3(100, 50, 0)));
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct Vertex
        {
            public Vector3 Position;
            public int Spare;
            public Color32 Color;
        }

        private struct RadarJob : IJob
        {
            public MeshContext Context;
            public RadarStyle.Frozen Style;

            [ReadOnly]
            public NativeArray<float> Values;
            public NativeArray<Vector3> Positions;
            public NativeArray<BuildResult> Result;

            public void Execute()
            {
                var target = new MeshTarget(Context);
                target.SetStream(MeshStream.Positions, Positions);
                Result[0] = target.AddRadar(Values.ToSpan(), Style);
            }
        }
    }
}
