using System;
using System.Linq;
using Meshwright;
using Meshwright.Tests;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    /// <summary>The base classes hold up under what a user's own component does.</summary>
    public class SubclassTests
    {
        [Test]
        public void ABuildThatThrowsIsReportedAndLeavesNoStaleShape()
        {
            Posts posts = Add<Posts>();
            Engine.Frame();
            posts.style.height = 9;
            posts.throws = true;
            Assert.That(Drawn(posts).bounds.size.y, Is.EqualTo(2));
            Assert.That(posts.Error, Is.EqualTo("mine"));
            StringAssert.Contains("mine", Engine.TakeErrors().Single());

            posts.throws = false;
            posts.style.color = Color.red;
            Assert.That(Drawn(posts).bounds.size.y, Is.EqualTo(9));
            Assert.That(posts.Error, Is.Null);
        }

        [Test]
        public void AColourThatMovesVerticesWithinTheBoundsRebuilds()
        {
            Posts posts = Add<Posts>();
            Vector3[] before = Drawn(posts).vertices;
            posts.style.color = new Color32(255, 255, 255, 0);
            Assert.That(Drawn(posts).vertices, Is.Not.EqualTo(before));
        }

        [Test]
        public void AMeshThatWasClearedIsFilledByARecolour()
        {
            Posts posts = Add<Posts>();
            int count = Drawn(posts).vertexCount;
            Drawn(posts).Clear(false);
            posts.style.color = Color.red;
            Assert.That(Drawn(posts).vertexCount, Is.EqualTo(count));
        }

        [Test]
        public void CallingTheBaseWatchCostsAnIdleAnimatorNothing()
        {
            Posts posts = Add<Posts>();
            Mesh mesh = Drawn(posts);
            Engine.Animate(posts);
            Engine.Frame();
            Assert.That(mesh.VertexUploads, Is.EqualTo(1));
        }

        [Test]
        public void HairlinesOnACanvasAreAnError()
        {
            Hair hair = Add<Hair>();
            Engine.Frame();
            StringAssert.Contains("hairlines", hair.Error);
            StringAssert.Contains("hairlines", Engine.TakeErrors().Single());
        }

        [Test]
        public void ACanvasPageThatIsDestroyedComesBack()
        {
            RegionGraphic map = Add<RegionGraphic>();
            map.Layer.Map = ManyRegions(60);
            int[] counts = AllDrawn(map).Select(mesh => mesh.vertexCount).ToArray();
            UnityEngine.Object.DestroyImmediate(map.transform.GetChild(0).gameObject);
            Assert.That(AllDrawn(map).Select(mesh => mesh.vertexCount).ToArray(), Is.EqualTo(counts));
        }

        private sealed class Posts : MeshwrightMesh
        {
            public PathStyle style = new PathStyle { height = 2 };
            public bool throws;

            protected override void Build(MeshBuffer buffer)
            {
                float middle = style.color.a == 0 ? 4 : 6;
                foreach (float x in new[] { 0, middle, 10 })
                {
                    buffer.AddPath(Measures.Ground(x, 0, x, 1), style);
                }

                if (throws)
                {
                    throw new InvalidOperationException("mine");
                }
            }

            protected override void Watch(ChangeWatch watch)
            {
                base.Watch(watch);
                style.Watch(watch);
            }
        }

        private sealed class Hair : MeshwrightGraphic
        {
            protected override Vector2 PreferredSize => Vector2.one;

            protected override void Build(MeshBuffer buffer) =>
                buffer.AddLines(new LineData { Points = Measures.Zigzag(3) }, new LineStyle());
        }
    }
}
