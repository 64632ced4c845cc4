using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.Experimental.Rendering;

namespace Headless
{
    public class FileTests
    {
        private const string Plot = "{'type':'Feature','id':53,'properties':{'nom':'Pré','code':'<b>P'},"
            + "'geometry':{'type':'Polygon','coordinates':[[[10,20],[10,22],[14,20]]]}}";

        private const string River = "{'type':'Feature','properties':{'name':'Ouse','width':3},"
            + "'geometry':{'type':'MultiLineString','coordinates':[[[10,20],[30,40]],[[0,0],[1,1]]]}}";

        private const string Vtk = "# vtk DataFile Version 4.2\nSPACE=LPS\nASCII\nDATASET POLYDATA\nPOINTS 2 float\n"
            + "10 20 30 12 20 30\nLINES 1 3\n2 0 1\nPOINT_DATA 2\nFIELD f 2\nt 1 2 int\n1 2\nU 3 2 int\n3 4 0 0 0 0\n";

        private static readonly Color32 Red = new Color32(255, 0, 0, 255);
        private static readonly Color32 Blue = new Color32(0, 0, 255, 255);

        private string folder;

        [SetUp]
        public void SetUp() =>
            folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;

        [TearDown]
        public void TearDown() => Directory.Delete(folder, true);

        [Test]
        public void ARegionHasItsNameAndItsId()
        {
            RegionMap map = RegionMap.Read(Json(Plot));
            Assert.That((map.GetName(0), map.GetId(0), map.Find("53"), map.GetId(-1)),
                Is.EqualTo(("Pré", "53", 0, "")));
            Assert.That(RegionMap.Read(Json(Plot), new MapOptions { nameProperty = "code" }).Find("<b>P"),
                Is.EqualTo(0));
        }

        [Test]
        public void AMapMadeInCodeCarriesNamesAndProperties()
        {
            var properties = new[] { new Dictionary<string, string> { ["owner"] = "Mercia" } };
            var map = new RegionMap(RegionMap.Read(Json(Plot)).Data, new[] { "Ely" }, new[] { "7" }, properties);
            Assert.That((map.Find("Ely"), map.GetId(0), map.GetProperty(0, "owner")), Is.EqualTo((0, "7", "Mercia")));
            Assert.That(map.Placement.ToLocal(1, 2, 3), Is.EqualTo(new Vector3(1, 2, 3)));
            Assert.Throws<ArgumentException>(() => _ = new RegionMap(map.Data, new[] { "Ely", "York" }));
        }

        [Test]
        public void PositionsAndLinesFallInRegisterWithAMap()
        {
            RegionMap map = RegionMap.Read(Json(Plot), new MapOptions { localMeters = true, center = true });
            LineSet river = LineSet.Read(Json(River.Replace("30,40", "11,21")), map.AlignedLineOptions);
            Vector3 corner = map.Data.Points[0];
            Assert.That((map.Placement.ToLocal(10, 20), river.GetData().Points[0]), Is.EqualTo((corner, corner)));
            (double longitude, double latitude, _) = map.Placement.ToFile(corner);
            Assert.That(new[] { longitude, latitude }, Is.EqualTo(new[] { 10.0, 20.0 }).Within(1e-6));
            Assert.That((river.GetName(1), river.GetProperty(1, "width"), river.GetName(2)),
                Is.EqualTo(("Ouse", "3", "")));
        }

        [Test]
        public void TwoPartsOfATownThatGetDifferentOriginsLineUpWhenAligned()
        {
            static byte[] District(string corner) =>
                Json("{'type':'Polygon','coordinates':[[[13.5,52.5],[13.5,52.51]," + corner + "]]}");
            RegionMap west = RegionMap.Read(District("[13.4,52.5]"));
            RegionMap east = RegionMap.Read(District("[13.6,52.5]"), west.AlignedOptions);
            Assert.That(west.Data.Points.ToArray().Intersect(east.Data.Points.ToArray()).Count(), Is.EqualTo(2));
        }

        [Test]
        public void ADrawingGivesRegionsAndLines()
        {
            byte[] drawing = Encoding.UTF8.GetBytes("<svg><rect id='hall' fill='red' width='2' height='1'/>"
                + "<path id='door' fill='none' d='M0 0L3 4'/></svg>");
            RegionMap map = RegionMap.Read(drawing);
            Assert.That((map.RegionCount, map.Find("hall"), map.Colors[0]), Is.EqualTo((1, 0, Red)));
            Assert.That(LineSet.Read(drawing).GetData().Points[1], Is.EqualTo(new Vector3(3, 0, -4)));
        }

        [Test]
        public void AGpsTrackIsInTrueMeters()
        {
            byte[] track = Encoding.UTF8.GetBytes("<gpx><trk><name>Run</name><trkseg><trkpt lat='0' lon='9'/>"
                + "<trkpt lat='0' lon='9.001'><ele>5</ele></trkpt></trkseg></trk></gpx>");
            LineSet run = LineSet.Read(track, new LineOptions { localMeters = true });
            Assert.That((run.GetName(0), run.FindScalar("ele")), Is.EqualTo(("Run", 0)));
            Assert.That(run.GetData().Points[1].x, Is.EqualTo(111.319f).Within(0.001f));
        }

        [Test]
        public void AMapSavedWithNoPlacementStillConvertsPositions()
        {
            RegionMap map = RegionMap.Read(Json(Plot), new MapOptions { webMercator = true, center = true });
            Set(map, "placement", default(Placement));
            Assert.That(map.Placement.ToLocal(10, 20), Is.EqualTo(map.Data.Points[0]));
        }

        [Test]
        public void ATextureGivesARegionForEachColour()
        {
            var texture = new Texture2D(3, 2);
            texture.SetPixels32(new[] { Blue, Blue, Blue, Red, Blue, Blue });
            RegionMap map = RegionMap.FromBitmap(texture);
            Assert.That((map.RegionCount, map.Find(Red), map.Find("#0000FF"), map.Colors[0]),
                Is.EqualTo((2, 0, 1, Red)));
            Assert.That(map.Data.Points.Slice(0, 4).ToArray(), Has.Member(new Vector3(0, 0, 2)));
            Assert.That(
                RegionMap.FromBitmap(texture, new MapOptions { hasBackground = true, background = Blue }).Find(Blue),
                Is.EqualTo(-1));
            texture.graphicsFormat = GraphicsFormat.RGBA_DXT1_SRGB;
            StringAssert.Contains(
                "Compression", Assert.Throws<MeshwrightException>(() => RegionMap.FromBitmap(texture)).Message);
        }

        [Test]
        public void ATableIsReadByItsOptions()
        {
            byte[] table = Json("car,PosX,PosZ,Speed\na,0,0,1\nb,0,1,2\na,1,0,3\nb,1,1,4\n");
            LineSet set = LineSet.Read(table, new LineOptions { lineColumn = "car" });
            Assert.That((set.LineCount, set.GetName(1), set.FindScalar("speed")), Is.EqualTo((2, "b", 0)));
            Assert.That(set.GetData().Scalars.ToArray(), Is.EqualTo(new[] { 1f, 3, 2, 4 }));
        }

        [Test]
        public void AFileGivesItsRegionsAndItsLinesAndLinesAloneAreTheMainAsset()
        {
            AssetImportContext both = Import(new RegionImporter(), "a.geojsonl", Json(Plot + River));
            Vector3 corner = ((RegionAsset)both.mainObject).Map.Data.Points[0];
            Assert.That(both.Added.OfType<LineAsset>().Single().Lines.GetData().Points[0], Is.EqualTo(corner));
            var rivers = (LineAsset)Import(new RegionImporter(), "b.geojson", Json(River)).mainObject;
            Assert.That((rivers.Lines.LineCount, rivers.Lines.GetData().Points[0]), Is.EqualTo((2, corner)));

            EditorGUILayout.Drawn.Clear();
            new DataAssetEditor { target = both.mainObject }.OnInspectorGUI();
            Assert.That(EditorGUILayout.Drawn, Has.Member("Properties: nom, code"));
        }

        [Test]
        public void AFileWithNothingToDrawSaysSo()
        {
            Engine.Messages.Clear();
            Import(new RegionImporter(), "a.geojson", Json("{'type':'Point','coordinates':[1,2]}"));
            StringAssert.Contains("no regions or lines. Its 1 points", Engine.Messages.Single());
        }

        [Test]
        public void AnImportedMapKeepsItsTopology()
        {
            var asset = (RegionAsset)Import(new RegionImporter(), "a.geojson", Json(Plot)).mainObject;
            using var topology = new MapTopology(asset.Map.Data);
            Assert.That(asset.SavedTopology.ToArray(), Is.EqualTo(topology.Save()));
        }

        [Test]
        public void ImportSettingsOfTheFirstReleaseKeepEverythingWhereItWas()
        {
            Vector3 Corner(RegionImporter importer) =>
                ((RegionAsset)Import(importer, "a.geojson", Json(Plot)).mainObject).Map.Data.Points[0];
            Assert.That(Corner(Loaded(new RegionImporter(), null)), Is.EqualTo(new Vector3(10, 0, 20)));
            Assert.That(Corner(Loaded(new RegionImporter(), default(MapOptions))), Is.EqualTo(new Vector3(-2, 0, -1)));
            var shared = new MapOptions { sharedOrigin = true, originX = 1 };
            Assert.That(Corner(Loaded(new RegionImporter(), shared)), Is.EqualTo(new Vector3(9, 0, 20)));

            (Vector3, string) First(LineImporter importer)
            {
                LineSet set = ((LineAsset)Import(importer, "a.vtk", Json(Vtk)).mainObject).Lines;
                return (set.GetData().Points[0], set.ScalarNames[0]);
            }

            Assert.That(First(Loaded(new LineImporter(), null)), Is.EqualTo((new Vector3(-10, 30, -20), "U")));
            Assert.That(First(Loaded(new LineImporter(), new LineOptions { center = true })),
                Is.EqualTo((new Vector3(-1, 0, 0), "t")));
        }

        [Test]
        public void AShapefileIsImportedWithTheFilesBesideIt()
        {
            // One polyline of two points, and a table of one name.
            var shp = new byte[188];
            new byte[] { 0, 0, 0x27, 0x0a }.CopyTo(shp, 0);
            shp[27] = 188 / 2;
            shp[107] = 80 / 2;
            shp[108] = 3;
            shp[144] = 1;
            shp[148] = 2;
            BitConverter.GetBytes(5.0).CopyTo(shp, 172);
            var dbf = new byte[68];
            new byte[] { 3, 0, 0, 0, 1, 0, 0, 0, 65, 0, 3 }.CopyTo(dbf, 0);
            Json("NAME\0\0\0\0\0\0\0C\0\0\0\0\u0002").CopyTo(dbf, 32);
            new byte[] { 0x0d, 0x20, 0xc5, 0x73 }.CopyTo(dbf, 64);
            File.WriteAllBytes(Path.Combine(folder, "a.dbf"), dbf);
            File.WriteAllText(Path.Combine(folder, "a.cpg"), "1252");

            AssetImportContext context = Import(new RegionImporter(), "a.shp", shp);
            LineSet lines = ((LineAsset)context.mainObject).Lines;
            Assert.That((lines.GetName(0), lines.GetData().Points[1]), Is.EqualTo(("Ås", new Vector3(5, 0, 0))));
            Assert.That(context.Sources.Select(Path.GetFileName), Is.EqualTo(new[] { "a.dbf", "a.cpg" }));
        }

        [Test]
        public void NoCommonExtensionIsClaimedAndNoneTwice()
        {
            string[] claimed = new[] { typeof(RegionImporter), typeof(LineImporter) }
                .SelectMany(type => type.GetCustomAttribute<ScriptedImporterAttribute>().fileExtensions).ToArray();
            Assert.That(claimed, Is.Unique);
            Assert.That(claimed.Intersect(new[] { "svg", "png", "csv", "tsv", "zip", "gz", "xml" }), Is.Empty);
        }

        private static byte[] Json(string text) => Encoding.UTF8.GetBytes(text.Replace('\'', '"'));

        private static void Set(object target, string field, object value) =>
            target.GetType().GetField(field, BindingFlags.Instance | BindingFlags.NonPublic).SetValue(target, value);

        /// <summary>An importer that was loaded with any settings of 0.1.0, and then saved and loaded again.</summary>
        private static T Loaded<T>(T importer, object oldOptions)
            where T : ISerializationCallbackReceiver
        {
            if (oldOptions != null)
            {
                Set(importer, "options", oldOptions);
            }

            importer.OnAfterDeserialize();
            importer.OnAfterDeserialize();
            return importer;
        }

        private AssetImportContext Import(ScriptedImporter importer, string name, byte[] bytes)
        {
            var context = new AssetImportContext { assetPath = Path.Combine(folder, name) };
            File.WriteAllBytes(context.assetPath, bytes);
            importer.OnImportAsset(context);
            return context;
        }
    }
}
