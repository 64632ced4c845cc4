using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using Meshwright;
using NUnit.Framework;
using Unity.Jobs;
using Unity.Jobs.LowLevel.Unsafe;
using UnityEngine;

namespace Headless
{
    /// <summary>Large builds are shared with the workers, and give what one thread gives.</summary>
    public class WorkerTests
    {
        private static readonly LineStyle Tubes = new LineStyle { shape = LineShape.Tubes, width = 0.1f, sides = 3 };

        [Test]
        public void LargeTubesAreSharedAndHaveTheSameBytes()
        {
            Vector3[] points = Helices(120);
            byte[] alone = Alone(() => BuildTubes(points));
            Assert.That(Jobs.Scheduled, Is.EqualTo(0));
            Assert.That(BuildTubes(points).SequenceEqual(alone) && Jobs.Scheduled > 0);

            // Workers that never come hold nothing up.
            Jobs.IsHeld = true;
            Assert.That(BuildTubes(points).SequenceEqual(alone));
        }

        [Test]
        public void SmallBuildsAndThoseOffTheMainThreadScheduleNothing()
        {
            BuildTubes(Helices(20));
            Task.Run(() => BuildTubes(Helices(120))).Wait();
            Assert.That(Jobs.Scheduled, Is.EqualTo(0));

            // The main thread runs this job itself, and may not schedule from inside it.
            Jobs.IsHeld = true;
            default(TubeJob).Schedule().Complete();
            Assert.That(Jobs.Scheduled, Is.EqualTo(1));
        }

        [Test]
        public void ASharedBuildNamesTheFirstFaultAndLeavesTheBufferAsItWas()
        {
            Vector3[] points = Helices(120);
            using var buffer = new MeshBuffer();
            buffer.AddLines(Lines(points), Tubes);
            int count = buffer.VertexCount;
            points[5003].x = points[11000].x = 1e30f;
            StringAssert.StartsWith("line 50:", Meshwright.Tests.Measures.Failure(() => buffer.AddLines(Lines(points), Tubes)));
            Assert.That(buffer.VertexCount, Is.EqualTo(count));
        }

        [Test]
        public void ASharedRebuildMakesNoGarbageAndUploadsNoIndices()
        {
            StreamlineMesh component = Stage.Add<StreamlineMesh>();
            component.Style.shape = LineShape.Tubes;
            component.Style.sides = 3;
            component.SetLines(Lines(Helices(120)));
            Mesh mesh = Stage.Drawn(component);
            int uploads = mesh.IndexUploads;
            int scheduled = Jobs.Scheduled;
            void Rebuild()
            {
                for (int frame = 0; frame < 30; frame++)
                {
                    component.SetDirty();
                    Engine.Frame();
                }
            }

            Rebuild();
            Assert.That(LifeCycleTests.Garbage(Rebuild), Is.EqualTo(0));
            Assert.That(mesh.IndexUploads == uploads && Jobs.Scheduled > scheduled);
        }

        [Test]
        public void ManySeedsAreSharedAndGiveTheSameLines()
        {
            var style = new TraceStyle { seeding = Seeding.Box, seedCount = 300 };
            Vector3[] Trace()
            {
                var lines = new TracedLines();
                lines.Trace(Swirl(), style);
                return lines.GetData().Points.ToArray();
            }

            Vector3[] alone = Alone(Trace);
            Assert.That(alone.Length > 1000 && Trace().SequenceEqual(alone) && Jobs.Scheduled == 1);
        }

        [Test]
        public void ALargeMapIsSharedAndHasTheSameBytesAndRanges()
        {
            RegionMap map = Stage.ManyRegions(52);
            (byte[] Bytes, MeshRange Last) Fill()
            {
                using var buffer = new MeshBuffer();
                var ranges = new RegionRange[map.RegionCount];
                buffer.AddRegions(map.Data, new RegionStyle(), ranges);
                return (Bytes(buffer), ranges.Last().Range);
            }

            (byte[] Bytes, MeshRange Last) alone = Alone(Fill);
            (byte[] Bytes, MeshRange Last) shared = Fill();
            Assert.That(shared.Bytes.SequenceEqual(alone.Bytes) && shared.Last.Equals(alone.Last) && Jobs.Scheduled > 0);
        }

        [Test]
        public void ANetworksChunksAreSharedAndHaveTheSameVertices()
        {
            Vector3[] Build() => BackgroundTests.Shown(BackgroundTests.Make("network", isInBackground: false).Component);
            Vector3[] alone = Alone(Build);
            Assert.That(Build().SequenceEqual(alone) && Jobs.Scheduled > 0);
        }

        /// <summary>Lines of 100 points.</summary>
        internal static Vector3[] Helices(int count) => Enumerable.Range(0, 100 * count)
            .Select(i => new Vector3((i / 100) + Mathf.Cos(i * 0.3f), i % 100 * 0.2f, Mathf.Sin(i * 0.3f))).ToArray();

        internal static LineData Lines(Vector3[] helices) => new LineData
        {
            Points = helices,
            Offsets = Enumerable.Range(0, (helices.Length / 100) + 1).Select(line => 100 * line).ToArray(),
        };

        internal static VectorField Swirl() => new VectorField(
            Enumerable.Range(0, 27).Select(i => new Vector3(1 - (i / 9), 0.5f, (i % 3) - 1)).ToArray(),
            new Vector3Int(3, 3, 3),
            new Bounds(Vector3.zero, Vector3.one * 2));

        internal static T Alone<T>(Func<T> work)
        {
            JobsUtility.JobWorkerCount = 0;
            T result = work();
            JobsUtility.JobWorkerCount = Jobs.DefaultWorkerCount;
            return result;
        }

        private static byte[] BuildTubes(Vector3[] points)
        {
            using var buffer = new MeshBuffer();
            buffer.AddLines(Lines(points), Tubes);
            return Bytes(buffer);
        }

        private static byte[] Bytes(MeshBuffer buffer) => MemoryMarshal.AsBytes(buffer.Positions).ToArray()
            .Concat(MemoryMarshal.AsBytes(buffer.UVs).ToArray())
            .Concat(MemoryMarshal.AsBytes(buffer.Colors).ToArray())
            .Concat(MemoryMarshal.AsBytes<int>(Enumerable.Range(0, buffer.IndexCount).Select(buffer.GetIndex).ToArray()).ToArray())
            .ToArray();

        private struct TubeJob : IJob
        {
            public void Execute() => BuildTubes(Helices(120));
        }
    }
}
