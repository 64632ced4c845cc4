using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using NUnit.Framework;
using UnityEngine;
using static Meshwright.Tests.Measures;

namespace Meshwright.Tests
{
    /// <summary>Safe C# cannot reach freed memory.</summary>
    public class LifetimeTests
    {
        // Blocks this large go back to the system when they are freed, so a stale read would fault.
        private const int ManyPoints = 30_000;

        [Test]
        public void AFilesDataOutlivesIt()
        {
            byte[] text = Bytes(string.Concat(Enumerable.Range(0, ManyPoints).Select(i => $"{i} 0 0\n")));
            LineData ofCollected = new LineFile(text).GetData();
            var file = new LineFile(text);
            LineData ofDisposed = file.GetData();
            file.Dispose();
            GC.Collect();
            GC.WaitForPendingFinalizers();

            Vector3[] expected = Enumerable.Range(0, ManyPoints).Select(i => new Vector3(i, 0, 0)).ToArray();
            Assert.That(ofCollected.Points.SequenceEqual(expected));
            Assert.That(ofDisposed.Points.SequenceEqual(expected));
            using var buffer = new MeshBuffer();
            Assert.Throws<ObjectDisposedException>(() => buffer.AddLines(file, new LineStyle()));
        }

        [Test]
        public void AFileIsDrawnWithoutACopyAsItIsWithOne()
        {
            using var file = new LineFile(Bytes("0 0 0\n4 0 1\n"));
            using var buffer = new MeshBuffer();
            buffer.AddLines(file, new LineStyle());
            Assert.That(buffer.Positions.ToArray(), Is.EqualTo(Zigzag(2)));
        }

        [Test]
        public void ABuffersSpansOutliveItsGrowthAndItsDisposal()
        {
            var buffer = new MeshBuffer();
            buffer.AddLines(new LineData { Points = Zigzag(ManyPoints) }, new LineStyle());
            ReadOnlySpan<Vector3> before = buffer.Positions;
            buffer.AddLines(new LineData { Points = Zigzag(4 * ManyPoints) }, new LineStyle());
            Assert.That(buffer.Positions.Length, Is.EqualTo(5 * ManyPoints));
            buffer.Dispose();
            Assert.That(before.SequenceEqual(Zigzag(ManyPoints)));
        }

        [Test]
        public void DisposingABufferThatAJobIsFillingStopsTheJob()
        {
            Vector3[] points = Zigzag(ManyPoints / 10);
            var buffer = new MeshBuffer();
            DisposeWhileInUse(buffer, () =>
            {
                buffer.Clear();
                buffer.AddPath(points, new PathStyle());
            });
        }

        [Test]
        public void DisposingAnIndexThatAJobIsReadingStopsTheJob()
        {
            var index = new RegionIndex(Squares().Data, new RegionStyle());
            DisposeWhileInUse(index, () => Assert.That(index.Pick(new Vector2(3, 1)), Is.EqualTo(1)));
        }

        [Test]
        public void ASecondUserOfABufferIsRefused()
        {
            using var buffer = new MeshBuffer();
            using (buffer.Use())
            {
                Assert.Throws<InvalidOperationException>(() => buffer.AddRadar(Ones(3), new RadarStyle()));
                Assert.Throws<InvalidOperationException>(buffer.Clear);
            }

            buffer.AddRadar(Ones(3), new RadarStyle());
            Assert.That(buffer.VertexCount, Is.GreaterThan(0));
        }

        [Test]
        public unsafe void AHandleIsFreedOnceAndOnlyAfterItsLastLease()
        {
            int frees = 0;
            var handle = new NativeHandle(null, _ => frees++, "thing");
            var disposer = new Thread(handle.Dispose);
            using (handle.Share())
            {
                disposer.Start();
                Assert.That(disposer.Join(30), Is.False);
                Assert.That(frees, Is.EqualTo(0));
            }

            disposer.Join();
            handle.Dispose();
            Assert.That(frees, Is.EqualTo(1));
        }

        [Test]
        public void AStaleCopyOfAHandleReachesNoOtherBuffer()
        {
            using var buffer = new MeshBuffer();
            var handle = new MeshBufferHandle(buffer);
            MeshBufferHandle copy = handle;
            handle.Dispose();
            using var successor = new MeshBufferHandle(buffer);
            Assert.Throws<ObjectDisposedException>(() => GC.KeepAlive(copy.Buffer));
            copy.Dispose();
            Assert.That(successor.Buffer, Is.SameAs(buffer));
        }

        private static void DisposeWhileInUse(IDisposable owner, Action use)
        {
            using var hasStarted = new ManualResetEventSlim();
            use();
            Task job = Task.Run(() =>
            {
                while (true)
                {
                    use();
                    hasStarted.Set();
                }
            });
            hasStarted.Wait();
            owner.Dispose();
            Exception ending = Assert.Throws<AggregateException>(job.Wait).InnerException;
            Assert.That(ending, Is.TypeOf<ObjectDisposedException>());
        }
    }
}
