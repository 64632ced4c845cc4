using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using Meshwright.Native;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class OpeningTests
    {
        private static readonly Vector3[] Corner = { Vector3.zero, new Vector3(10, 0, 0), new Vector3(10, 0, 10) };

        [Test]
        public void TheMeshAndItsColliderHaveTheHoleAndFollowTheList()
        {
            PathMesh wall = Wall();
            MeshCollider collider = wall.gameObject.AddComponent<MeshCollider>();
            wall.Openings.Add(PathOpening.Door(5, 2, 2));
            Assert.That(Volume(Drawn(wall)), Is.EqualTo(56).Within(1e-3));
            Assert.That(Volume(collider.sharedMesh), Is.EqualTo(56).Within(1e-3));

            wall.Openings[0] = new PathOpening(2, 1, 1, 2).Repeated(3, 2);
            Assert.That(Volume(Drawn(wall)), Is.EqualTo(57).Within(1e-3));
            wall.Progress = 0.2f;
            Assert.That(Volume(Drawn(wall)), Is.EqualTo(12 - 1.5).Within(1e-3));
            wall.Openings.Clear();
            Assert.That(Volume(Drawn(wall)), Is.EqualTo(12).Within(1e-3));
        }

        [Test]
        public void ABadOpeningIsNamed()
        {
            using var buffer = new MeshBuffer(MeshChannels.Scene);
            void Build(PathOpening opening) =>
                buffer.AddPaths(new PathData { Points = Corner, Openings = new[] { PathOpening.Door(1, 1, 1), opening } }, new PathStyle());
            StringAssert.Contains("opening 1: its top is 1", Failure(() => Build(new PathOpening(5, 1, 2, 1))));
            StringAssert.Contains("enum", Failure(() => Build(new PathOpening { shape = (OpeningShape)9 })));
        }

        [Test]
        public void FramesAreInWorldSpaceAndSeeAChangeAtOnce()
        {
            PathMesh wall = Wall();
            wall.transform.position = Vector3.up;
            wall.Openings.Add(new PathOpening(2, 1, 1, 2.5f).Repeated(3, 2));
            wall.Openings.Add(PathOpening.Arch(15, 2, 2.5f));
            OpeningFrame window = wall.GetOpeningFrame(0, copy: 2);
            Assert.That((window.Position, window.Size, window.Distance), Is.EqualTo((new Vector3(6, 2, 0), new Vector3(1, 1.5f, 1), 6f)));
            Assert.That((window.Forward, window.Up, window.Opening, window.Copy), Is.EqualTo((new Vector3(0, 0, -1), Vector3.up, 0, 2)));
            Assert.That(wall.TryGetOpeningFrame(0, out _, copy: 3) || wall.TryGetOpeningFrame(2, out _), Is.False);

            wall.Openings.RemoveAt(0);
            wall.Style.width = 2;
            var frames = new List<OpeningFrame>();
            wall.GetOpeningFrames(frames);
            Assert.That((frames.Single().Position, frames.Single().Size), Is.EqualTo((new Vector3(10, 1, 5), new Vector3(2, 2.5f, 2))));
        }

        [Test]
        public void MovingAnOpeningMakesNoGarbage()
        {
            using var buffer = new MeshBuffer(MeshChannels.Scene);
            var style = new PathStyle();
            using var measured = new MeasuredPath(Corner, style);
            var frames = new List<OpeningFrame>();
            PathOpening[] openings = { default, PathOpening.Battlements(0.5f, 0.3f, 1) };
            PathMesh wall = Wall();
            wall.Openings.AddRange(openings);
            void Move(float distance)
            {
                wall.Openings[0] = openings[0] = PathOpening.Arch(distance, 1, 1.5f);
                buffer.Clear();
                buffer.AddPaths(new PathData { Points = Corner, Openings = openings }, style);
                measured.GetFrames(openings, frames);
                _ = wall.GetOpeningFrame(0);
            }

            Move(3);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Move(4);
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
            Assert.That(frames[0].Position, Is.EqualTo(new Vector3(4, 0, 0)));
        }

        [Test]
        public void AFollowerStaysInItsOpening()
        {
            PathMesh wall = Wall();
            wall.transform.localScale = Vector3.one * 2;
            wall.Openings.Add(PathOpening.Door(5, 2, 2.5f));
            OpeningFollower hinge = Add<OpeningFollower>();
            hinge.path = wall;
            hinge.offset = new Vector3(0.5f, 0, 0);
            hinge.fitsSize = true;
            Engine.Frame();
            Assert.That(Vector3.Distance(hinge.transform.position, new Vector3(8, 0, 0)), Is.LessThan(1e-4));
            Assert.That(hinge.transform.localScale, Is.EqualTo(new Vector3(4, 5, 1)));

            wall.Openings[0] = PathOpening.Door(15, 2, 2.5f);
            Engine.Frame();
            Assert.That(Vector3.Distance(hinge.transform.position, new Vector3(20, 0, 8)), Is.LessThan(1e-4));
            Assert.That(Vector3.Distance(hinge.transform.rotation * Vector3.forward, Vector3.right), Is.LessThan(1e-4));
        }

        [TestCase(typeof(OpeningShape), typeof(MwOpeningShape))]
        [TestCase(typeof(OpeningAnchor), typeof(MwOpeningAnchor))]
        [TestCase(typeof(OpeningRepeat), typeof(MwOpeningRepeat))]
        public void EnumsHaveThePluginsValues(Type ours, Type native) => Assert.That(Enum.GetNames(ours), Is.EqualTo(Enum.GetNames(native)));

        private static PathMesh Wall()
        {
            PathMesh wall = Add<PathMesh>();
            wall.SetPoints(Corner);
            wall.Style.height = 3;
            return wall;
        }
    }
}
