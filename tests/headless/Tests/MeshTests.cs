using System;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class MeshTests
    {
        [Test]
        public void AColliderFollowsEdits()
        {
            PathMesh path = Add<PathMesh>();
            MeshCollider collider = path.gameObject.AddComponent<MeshCollider>();
            foreach (float length in new[] { 10, 20, 0 })
            {
                path.SetPoints(Ground(0, 0, length, 0));
                Engine.Frame();
                Assert.That(collider.Cooked.size.x, Is.EqualTo(length));
            }
        }

        [Test]
        public void EachRegionsObjectHasItsColliderAndMaterial()
        {
            RegionMesh regions = Add<RegionMesh>();
            regions.gameObject.AddComponent<MeshCollider>();
            (regions.Layer.Map, regions.SeparateObjects) = (Squares(), true);
            Assert.That(regions.GetObject(1).GetComponent<MeshCollider>().Cooked.center.x, Is.EqualTo(3));
            Material chosen = regions.GetComponent<MeshRenderer>().sharedMaterial = new Material();
            Engine.Frame();
            Assert.That(regions.GetObject(1).GetComponent<MeshRenderer>().sharedMaterial, Is.SameAs(chosen));
        }

        [Test]
        public void RecolouringARegionUploadsOnlyColours()
        {
            RegionMesh regions = Add<RegionMesh>();
            Mesh mesh = Drawn(regions);
            regions.Layer.SetColor(1, Color.red);
            Assert.That(
                Drawn(regions).colors32.Distinct(), Is.EqualTo(new[] { Regions.PaletteColor(0), (Color32)Color.red }));
            Assert.That(mesh.VertexUploads, Is.EqualTo(1));
        }

        [Test]
        public void MovingTheParentOfAPathAndItsControlsRebuildsNothing()
        {
            PathMesh path = Add<PathMesh>();
            path.Source = PathSource.Transforms;
            foreach (Vector3 position in Zigzag(3))
            {
                path.Controls.Add(new GameObject("Control").transform);
                path.Controls.Last().SetParent(path.transform, false);
                path.Controls.Last().localPosition = position;
            }

            Mesh mesh = Drawn(path);
            int uploads = mesh.VertexUploads;
            (path.transform.position, path.transform.localRotation) =
                (new Vector3(123.4f, 5, -77), Quaternion.Euler(10, 20, 30));
            Assert.That((Drawn(path), mesh.VertexUploads), Is.EqualTo((mesh, uploads)));
        }

        [Test]
        public void ANewColourMapRewritesOnlyTheColours()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            (lines.Style.shape, lines.Coloring) = (LineShape.Tubes, LineColoring.Scalar);
            lines.SetLines(new LineData { Points = Zigzag(3), Scalars = new[] { 5f, 6, 7 } });
            Assert.That(Drawn(lines).colors32[0], Is.EqualTo(new Color32(0x44, 1, 0x54, 255)));
            int uploads = Drawn(lines).VertexUploads;
            lines.Style.gradient.colorKeys = new[]
            {
                new GradientColorKey(Color.red, 0), new GradientColorKey(Color.cyan, 1),
            };
            lines.ColorMap = ColorMap.Gradient;
            Mesh mesh = Drawn(lines);
            Assert.That((mesh.colors32[0], mesh.colors32.Last(), mesh.VertexUploads, mesh.IndexUploads),
                Is.EqualTo(((Color32)Color.red, (Color32)Color.cyan, uploads, uploads)));
        }

        [Test]
        public void LinesBeyondOneGpuBufferAreSplit()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            SystemInfo.maxGraphicsBufferSize = 20000;
            lines.SetLines(new LineData
            {
                Points = Zigzag(1000),
                Offsets = Enumerable.Range(0, 11).Select(i => 100 * i).ToArray()
            });
            Assert.That(AllDrawn(lines).Length, Is.EqualTo(4));
            Assert.That(AllDrawn(lines).SelectMany(mesh => mesh.vertices), Is.EqualTo(Zigzag(1000)));
            lines.SetLines(new LineData { Points = Zigzag(1000) });
            Engine.Frame();
            StringAssert.Contains("more than one GPU buffer", Engine.TakeErrors().Single());
        }

        [Test]
        public void ALargeFileLeavesNoCopyOfItsMesh()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.SetLines(LineSet.Read(Bytes(string.Concat(Enumerable.Range(0, 100_000).Select(i => $"{i} 0 0\n")))));
            Assert.That(Drawn(lines).vertexCount, Is.EqualTo(100_000));
            Assert.That(lines.Output.Buffer.Target.Mesh.vertex_capacity, Is.LessThan(1000), "the sample's, no more");
            int uploads = Drawn(lines).VertexUploads;
            lines.Coloring = LineColoring.Hue;
            Assert.That((Drawn(lines).colors32[0].g, Drawn(lines).VertexUploads), Is.EqualTo(((byte)0x30, uploads)));
        }

        [Test]
        public void AFileLoadsOffTheMainThreadAndItsTextStaysPlain()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.LoadAsync(Bytes("0 0 0\n4 0 0\n"), new LineOptions { center = true }).Wait();
            Assert.That(Drawn(lines).vertices, Is.EqualTo(Ground(-2, 0, 2, 0)));
            Assert.Throws<AggregateException>(lines.LoadAsync(Bytes("0 0 0\n<b>1 0 0\n")).Wait);
            Assert.That(Drawn(lines).vertexCount == 2 && !lines.IsLoading);
            StringAssert.Contains("line 2", lines.Error);
            Assert.That(Engine.TakeErrors().Single().Contains("<b>", StringComparison.Ordinal), Is.False);
        }

        [Test]
        public void AnAssetThatIsImportedAgainIsDrawnAgain()
        {
            (RegionAsset asset, RegionMesh regions) =
                (ScriptableObject.CreateInstance<RegionAsset>(), Add<RegionMesh>());
            regions.Layer.Asset = asset;
            Assert.That(Drawn(regions).vertexCount, Is.EqualTo(0));
            asset.Map = Squares();
            Assert.That(Area(Drawn(regions)), Is.EqualTo(8));
        }
    }
}
