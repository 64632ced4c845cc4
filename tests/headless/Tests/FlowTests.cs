using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Meshwright;
using Meshwright.Editor;
using Meshwright.Native;
using NUnit.Framework;
using Unity.Collections;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using static Headless.Stage;

namespace Headless
{
    /// <summary>Tracing fields, and the tools for reading lines.</summary>
    public class FlowTests
    {
        private const string Header = "# vtk DataFile Version 3.0\nwind\nASCII\nDATASET ";

        private static readonly string Wind = Header
            + "STRUCTURED_POINTS\nDIMENSIONS 2 2 2\nSPACING 300 300 300\nPOINT_DATA 8\nVECTORS wind float\n"
            + string.Concat(Enumerable.Repeat("0 2 0\n", 8)) + "SCALARS heat float\nLOOKUP_TABLE default\n1 1 5 5 1 1 5 5\n";

        [Test]
        public void AFieldWithNoSettingsIsFilledAndColouredBySpeed()
        {
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.SetField(Vortex());
            Assert.That(Drawn(flow).bounds.size.x, Is.EqualTo(8).Within(0.3));
            Assert.That(flow.Traced.LineCount, Is.InRange(30, 600));
            Assert.That(flow.ColorScale.Name, Is.EqualTo("speed"));
            Assert.That(flow.ColorScale.Range.y, Is.InRange(4.5, 5.7));
        }

        [Test]
        public void DraggingTheSeedsTracesAgainWithNoGarbage()
        {
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.SetField(Vortex());
            flow.SeedShape = new GameObject("Seeds").transform;
            void Drag()
            {
                for (int x = 1; x <= 3; x++)
                {
                    flow.SeedShape.position = new Vector3(x, 0, 0);
                    flow.Refresh();
                }
            }

            Drag();
            Drag();
            long before = GC.GetAllocatedBytesForCurrentThread();
            Drag();
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
            Assert.That(Drawn(flow).bounds.max.x, Is.EqualTo(3.5).Within(0.05));
            Assert.That(flow.Traced.GetEnds(0), Is.EqualTo((LineEnd.Closed, LineEnd.Closed)));

            int builds = 0;
            flow.Rebuilt += () => builds++;
            flow.ScalarName = "Time";
            Engine.Frame();
            Assert.That(builds, Is.EqualTo(0));
            Assert.That(flow.ColorScale.Range.y, Is.EqualTo(2 * Math.PI).Within(0.01));
        }

        [Test]
        public void OneImporterServesLinesAndFields()
        {
            Application.isPlaying = false;
            Assert.That(Import(Header + "POLYDATA\nPOINTS 2 float\n0 0 0 1 1 1\nLINES 1 3\n2 0 1\n"), Is.TypeOf<LineAsset>());
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.FieldAsset = (FieldAsset)Import(Wind);
            flow.SetSeeds(new[] { new Vector3(10, 20, 30) });
            flow.ScalarName = "heat";
            Assert.That(Drawn(flow).bounds.size.z, Is.EqualTo(300).Within(0.01), "the file's y is the scene's z");
            Assert.That(flow.ColorScale.Range.y - flow.ColorScale.Range.x, Is.EqualTo(4).Within(1e-4));
            Assert.That(flow.transform.localScale.x, Is.EqualTo(0.01f));
            Assert.That(Drawn(Serializer.Reopen(flow.gameObject).GetComponent<StreamlineMesh>()).bounds.size.z, Is.GreaterThan(299));
        }

        [Test]
        public void AnUnknownChannelIsNamedWithTheKnownOnes()
        {
            VectorField field = Vortex();
            field.SetScalars("heat", new float[8]);
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.SetField(field);
            flow.ScalarName = "cold";
            Engine.Frame();
            StringAssert.Contains("speed, time, heat", Engine.TakeErrors().Single());
            flow.ScalarName = "heat";
            Engine.Frame();
            Assert.That(flow.Error, Is.Null);
        }

        [Test]
        public void TexturesHoldVectorsOrFlowMaps()
        {
            var volume = new Texture3D { width = 2, height = 2, depth = 2, graphicsFormat = GraphicsFormat.R32G32B32A32_SFloat };
            volume.Texels = Enumerable.Repeat(new Color(0, 0, -3, 1), 8).ToArray();
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.FieldTexture = volume;
            Assert.That(Drawn(flow).bounds.size.z, Is.EqualTo(0.5).Within(1e-5));
            Assert.That(flow.ColorScale.Range, Is.EqualTo(new Vector2(0, 3)), "a uniform flow takes the last colour");

            var map = new Texture2D(2, 2);
            map.SetPixels32(Enumerable.Repeat(new Color32(0, 255, 0, 255), 4).ToArray());
            FieldData ground = VectorField.FromTexture(map, new Bounds(default, new Vector3(4, 0, 4))).GetData();
            Assert.That((ground.Size.y, ground.Vectors[3]), Is.EqualTo((1, new Vector3(-1, 0, 1))));

            flow.FieldTexture = new Texture2D(2, 2) { isReadable = false };
            Engine.Frame();
            StringAssert.Contains("Read/Write", Engine.TakeErrors().Single());
        }

        [TestCase(127)]
        [TestCase(128)]
        public void AFlowMapsNeutralGreyIsStill(int level)
        {
            var map = new Texture2D(2, 2);
            map.SetPixels32(Enumerable.Repeat(new Color32((byte)level, (byte)level, 0, 255), 4).ToArray());
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.FieldTexture = map;
            Assert.That(flow.Traced.PointCount, Is.EqualTo(0));
        }

        [Test]
        public void ASourceLeavesColoursForTheRestOfItsField()
        {
            Vector2 Outflow(int at)
            {
                var point = new Vector2((at % 40) - 19.5f, (at / 40) - 19.5f);
                return point / MathF.Pow(point.magnitude, 3);
            }

            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.SetField(VectorField.From2D(Enumerable.Range(0, 1600).Select(Outflow).ToArray(), 40, 40, new Bounds(default, Vector3.one)));
            Assert.That(MiddleHalfsShareOfTheColours(flow), Is.GreaterThan(0.15));
        }

        [Test]
        public void AJetKeepsItsWholeRange()
        {
            Vector2 Jet(int at) => new Vector2(0.02f + MathF.Exp(-MathF.Pow((at / 2) - 20, 2) / 4), 0);
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.SetField(VectorField.From2D(Enumerable.Range(0, 82).Select(Jet).ToArray(), 2, 41, new Bounds(default, Vector3.one)));
            Assert.That(flow.ColorScale.Range.y, Is.GreaterThan(0.85));
        }

        [TestCase("speed")]
        [TestCase("time")]
        public void TheOfficesColoursAreSpread(string channel)
        {
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.LoadFieldAsync(Corpus.PathOf("fields/office.vtk")).Wait();
            flow.ScalarName = channel;
            Assert.That(MiddleHalfsShareOfTheColours(flow), Is.GreaterThan(0.1));
        }

        [Test]
        public void AFieldLoadsOnAnotherThreadAndItsScaleNeedsNoFrame()
        {
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.LoadFieldAsync(System.Text.Encoding.UTF8.GetBytes(Wind)).Wait();
            Assert.That(flow.ColorScale.Range.y, Is.EqualTo(2).Within(1e-4));
            flow.ScalarName = "heat";
            Assert.That(flow.ColorScale.Range.y, Is.EqualTo(5).Within(1e-4));
            flow.Style.scalarRange = new Vector2(0, 9);
            Assert.That(flow.ColorScale.Range.y, Is.EqualTo(9));
            Assert.That(Drawn(flow).bounds.size.z, Is.EqualTo(300).Within(0.01));
        }

        [Test]
        public void AMaskLastsWhileTheLinesAreAsMany()
        {
            StreamlineMesh flow = Add<StreamlineMesh>();
            var passed = new List<int>();
            flow.SetField(Vortex());
            flow.SetSeeds(new[] { Vector3.right, Vector3.one });
            flow.SetMask(new[] { false, true });
            Engine.Frame();
            flow.SetSeeds(new[] { Vector3.up, Vector3.one });
            flow.GetSelectedLines(passed);
            Assert.That(passed, Is.EqualTo(new[] { 1 }));
            flow.SetSeeds(new[] { Vector3.up, Vector3.one, Vector3.right });
            flow.GetSelectedLines(passed);
            Assert.That(passed, Is.EqualTo(new[] { 0, 1, 2 }));
        }

        [Test]
        public void TheTubesOfANarrowChannelLeaveGaps()
        {
            var vectors = new Vector3[4 * 21];
            for (int i = 0; i < vectors.Length; i++)
            {
                float across = i / 4 / 20f;
                vectors[i] = new Vector3(across * (1 - across), 0, 0);
            }

            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.Style.shape = LineShape.Tubes;
            flow.SetField(new VectorField(vectors, new Vector3Int(4, 21, 1), new Bounds(Vector3.zero, new Vector3(100, 1, 0))));
            Engine.Frame();
            Assert.That(flow.Traced.LineCount * flow.DrawnWidth, Is.InRange(0.1, 0.7), "their share of the channel");
        }

        [Test]
        public void ASeedShapeFromTheInspectorIsUsedAndItsTubesLeaveGaps()
        {
            const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance;
            StreamlineMesh flow = Add<StreamlineMesh>();
            void Validate() => typeof(StreamlineMesh).GetMethod("OnValidate", Hidden).Invoke(flow, null);
            flow.SetField(Vortex());
            flow.Style.shape = LineShape.Tubes;
            Engine.Frame();
            typeof(StreamlineMesh).GetField("seedShape", Hidden).SetValue(flow, new GameObject("Seeds").transform);
            Validate();
            Assert.That(flow.TraceStyle.seeding, Is.EqualTo(Seeding.Sphere));
            float covered = flow.TraceStyle.seedCount * flow.DrawnWidth * flow.DrawnWidth;
            Assert.That(covered, Is.InRange(0.02, 0.15), "the tubes' share of the sphere's cross-section");

            flow.TraceStyle.seeding = Seeding.Even;
            Validate();
            Assert.That(flow.TraceStyle.seeding, Is.EqualTo(Seeding.Even));
        }

        [Test]
        public void GizmosOutlineTheSeedsAndTheFilters()
        {
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.TraceStyle.seeding = Seeding.Box;
            flow.SeedShape = new GameObject("Seeds").transform;
            flow.SeedShape.localScale = new Vector3(2, 4, 6);
            flow.Filters.Add(FilterVolume.Sphere(Vector3.up, 10));
            Gizmos.Lines.Clear();
            StreamlineGizmos.Draw(flow, UnityEditor.GizmoType.Selected);
            Assert.That(Gizmos.Lines.Take(12).Sum(edge => (edge.To - edge.From).magnitude), Is.EqualTo(48).Within(1e-4));
            Assert.That(Gizmos.Lines.Skip(12).Average(arc => (arc.To - Vector3.up).magnitude), Is.EqualTo(5).Within(1e-4));
            Gizmos.Lines.Clear();
        }

        [Test]
        public void RangesOfSeedsMakeTheSameMesh()
        {
            using MeshContext context = MeshContext.Create();
            using var whole = new NativeArray<Vector3>(20_000, Allocator.Persistent);
            using var split = new NativeArray<Vector3>(20_000, Allocator.Persistent);
            BuildResult Trace(ref MeshTarget target, int first, int? count) => target.AddTrace(
                new TraceData { Field = Vortex().GetData(), First = first, Count = count },
                new TraceStyle { seeding = Seeding.Box, seedCount = 20 }.Freeze(),
                new LineStyle().Freeze());

            var one = new MeshTarget(context);
            var two = new MeshTarget(context);
            one.SetStream(MeshStream.Positions, whole);
            two.SetStream(MeshStream.Positions, split);
            Assert.That(Trace(ref one, 0, null).Succeeded && Trace(ref two, 0, 7).Succeeded && Trace(ref two, 7, null).Succeeded);
            Assert.That(one.VertexCount, Is.GreaterThan(500).And.EqualTo(two.VertexCount));
            Assert.That(whole.ToSpan().Slice(0, one.VertexCount).SequenceEqual(split.ToSpan().Slice(0, one.VertexCount)));

            var tooFew = new TraceData { Field = Vortex().GetData() };
            tooFew.Field.Size = new Vector3Int(9, 9, 9);
            BuildResult refusal = one.AddTrace(tooFew, new TraceStyle().Freeze(), new LineStyle().Freeze());
            StringAssert.Contains("8 vectors", context.Explain(refusal));
        }

        [Test]
        public void FiltersAndAMaskSelectAndPickingFollowsThem()
        {
            StreamlineMesh lines = Rows(1);
            var passed = new List<int>();
            int Pick() => lines.Pick(new Ray(new Vector3(0.5f, -9, 0), Vector3.up), 0.01f).Line;
            Assert.That((Pick(), Pick()), Is.EqualTo((0, 0)));

            lines.Filters.Add(FilterVolume.Sphere(Vector3.zero, 0.05f, FilterRule.Exclude));
            lines.SetMask(Enumerable.Range(0, 10).Select(line => line % 4 == 0).ToArray());
            lines.GetSelectedLines(passed);
            Assert.That(passed, Is.EqualTo(new[] { 4, 8 }));
            Assert.That((Pick(), Drawn(lines).vertexCount), Is.EqualTo((4, 4)));
            lines.Style.unselected = UnselectedLines.Dimmed;
            Assert.That((Pick(), Drawn(lines).vertexCount), Is.EqualTo((4, 20)));

            lines.SetMask(default(ReadOnlySpan<bool>));
            lines.SetLines(new LineData { Points = new[] { new Vector3(0, 50, 0), new Vector3(1, 50, 0) } });
            Assert.That((Pick(), Pick()), Is.EqualTo((0, 0)), "the index follows the points");
        }

        [TestCase(0.05f, 3, true)]
        [TestCase(500, 1, true)]
        [TestCase(1, 0.02f, false)]
        public void TubesAreNoBlobAndAChosenWidthIsKept(float size, float width, bool isSuited)
        {
            StreamlineMesh lines = Rows(size);
            lines.Style.shape = LineShape.Tubes;
            lines.Style.width = width;
            float depth = Drawn(lines).bounds.size.z;
            Assert.That(depth, isSuited ? Is.InRange(0.005 * size, 0.03 * size) : Is.InRange(0.86 * width, 1.01 * width));

            // Loading what 0.1.0 saved sets none of the new fields.
            ((ISerializationCallbackReceiver)lines).OnAfterDeserialize();
            Assert.That(Drawn(lines).bounds.size.z, Is.InRange(0.86 * width, 1.01 * width));
        }

        [TestCase(LineShape.Hairlines)]
        [TestCase(LineShape.PixelRibbons)]
        public void LitLinesGetAMaterialThatLightsThem(LineShape shape)
        {
            StreamlineMesh lines = Rows(1);
            lines.Style.shape = shape;
            lines.Style.lit = true;
            Engine.Frame();
            Assert.That(lines.GetComponent<MeshRenderer>().sharedMaterial.GetFloat("_LineLight"), Is.EqualTo(1));
            Assert.That(lines.Style.Channels.HasFlag(MeshChannels.Tangents), Is.EqualTo(shape == LineShape.Hairlines));
        }

        [Test]
        public void EnumsAreThePlugins()
        {
            Assert.That(Enum.GetNames(typeof(LineEnd)), Is.EqualTo(Enum.GetNames(typeof(MwLineEnd))));
            Assert.That(Enum.GetNames(typeof(FilterRule)), Is.EqualTo(Enum.GetNames(typeof(MwFilterRule))));
        }

        /// <summary>A flow round the z axis, from -4 to 4.</summary>
        internal static VectorField Vortex() => new VectorField(
            Enumerable.Range(0, 8).Select(i => new Vector3(4 - (4 * (i & 2)), (8 * (i & 1)) - 4, 0)).ToArray(),
            new Vector3Int(2, 2, 2),
            new Bounds(Vector3.zero, Vector3.one * 8));

        private static float MiddleHalfsShareOfTheColours(StreamlineMesh flow)
        {
            Vector2 range = flow.ColorScale.Range;
            float[] sorted = flow.Traced.GetData(flow.ScalarChannel).Scalars.ToArray().OrderBy(value => value).ToArray();
            return (sorted[3 * sorted.Length / 4] - sorted[sorted.Length / 4]) / (range.y - range.x);
        }

        /// <summary>Ten lines along x, one above another, that fill a square.</summary>
        private static StreamlineMesh Rows(float size)
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.SetLines(new LineData
            {
                Points = Enumerable.Range(0, 20).Select(i => new Vector3(i % 2, i / 2 / 10f, 0) * size).ToArray(),
                Offsets = Enumerable.Range(0, 11).Select(line => 2 * line).ToArray(),
            });
            return lines;
        }

        private static UnityEngine.Object Import(string text)
        {
            var context = new AssetImportContext { assetPath = Path.Combine(Path.GetTempPath(), Guid.NewGuid() + ".vtk") };
            File.WriteAllText(context.assetPath, text);
            new LineImporter().OnImportAsset(context);
            File.Delete(context.assetPath);
            return context.mainObject;
        }
    }
}
