using System.IO;
using System.Linq;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    /// <summary>Files followed from their import to what the user sees.</summary>
    public class ImportedFileTests
    {
        private string folder;

        [SetUp]
        public void SetUp() =>
            folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;

        [TearDown]
        public void TearDown() => Directory.Delete(folder, true);

        // The first points are the files' own, with y and z swapped.
        [TestCase("lines/derived_tracks300.trx", 300, 14_576, 92.79693f, 67.42552f, 115.96075f)]
        [TestCase("lines/derived_office_base64_zlib.vtp", 22, 613, 0.0691603f, 0.77562124f, 2.1439013f)]
        public void TracksImportAndDraw(string file, int lineCount, int pointCount, float x, float y, float z)
        {
            var asset = (LineAsset)Import(Corpus.PathOf(file)).mainObject;
            Assert.That((asset.Lines.LineCount, asset.Lines.PointCount), Is.EqualTo((lineCount, pointCount)));
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.Asset = asset;
            Assert.That((Drawn(lines).vertices[0] - new Vector3(x, y, z)).magnitude, Is.LessThan(1e-4f));
        }

        [Test]
        public void ANameIsKeptExactlyAndShownAsPlainText()
        {
            const string Name = "<size=90>\\theta";
            var asset = (LineAsset)Import(Write("a.vtp", "<VTKFile type='PolyData'><PolyData>"
                + "<Piece NumberOfPoints='2' NumberOfLines='1'><PointData>"
                + "<DataArray type='Float32' Name='&lt;size=90>\\theta' format='ascii'>1 2</DataArray></PointData><Points>"
                + "<DataArray type='Float32' NumberOfComponents='3' format='ascii'>0 0 0 1 2 3</DataArray></Points><Lines>"
                + "<DataArray type='Int32' Name='connectivity' format='ascii'>0 1</DataArray>"
                + "<DataArray type='Int32' Name='offsets' format='ascii'>2</DataArray>"
                + "</Lines></Piece></PolyData></VTKFile>")).mainObject;
            Assert.That((asset.Lines.ScalarNames[0], asset.Lines.GetData().Points[1]), Is.EqualTo((Name, new Vector3(1, 3, 2))));

            Application.isPlaying = false;
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.Asset = asset;
            lines.ScalarName = Name;
            Selection.activeGameObject = null;
            LegendMenu.CreateLegend(new MenuCommand(null));
            Engine.Frame();
            string title = Selection.activeGameObject.transform.GetChild(0).GetComponent<UnityEngine.UI.Text>().text;
            Assert.That(title, Is.EqualTo("<\u200bsize=90>\\\u200btheta"));

            // The error for a missing channel lists those that there are.
            lines.ScalarName = "speed";
            Engine.Frame();
            EditorGUILayout.Drawn.Clear();
            new DataAssetEditor { target = asset }.OnInspectorGUI();
            new MeshwrightMeshEditor { target = lines }.OnInspectorGUI();
            string[] shown = EditorGUILayout.Drawn.Concat(Engine.TakeErrors()).Where(text => text.Contains("theta")).ToArray();
            Assert.That(shown.Select(text => text.Contains("<\u200bsize")), Is.EqualTo(new[] { true, true, true }));
        }

        private static AssetImportContext Import(string path)
        {
            var context = new AssetImportContext { assetPath = path };
            new LineImporter().OnImportAsset(context);
            return context;
        }

        private string Write(string name, string text)
        {
            string path = Path.Combine(folder, name);
            File.WriteAllText(path, text);
            return path;
        }
    }
}
