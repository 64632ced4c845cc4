using System.IO;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.AssetImporters;

namespace Headless
{
    public class ImporterRegistrationTests
    {
        [TearDown]
        public void TearDown() => TypeCache.Project.Clear();

        [Test]
        public void AnImporterGivesWayToTheProjectsOwn()
        {
            TypeCache.Project.Add(typeof(RegionImporter));
            Assert.That(Registration().fileExtensions, Has.Member("geojson"));
            TypeCache.Project.Add(typeof(ProjectImporter));
            Assert.That(Registration().fileExtensions, Has.Member("regions").And.No.Member("geojson"));
            Assert.That(Registration().overrideFileExtensions, Has.Member("geojson").And.No.Member("regions"));
        }

        [Test]
        public void AFaultyFileIsNotImportedAgainUntilItChanges() => Assert.That(IsImportedAgain(), Is.False);

        [Test]
        [Explicit("It runs beside a plugin that is missing or of another version.")]
        public void WithoutAUsablePluginAFileIsImportedAgainAfterTheRestart() =>
            Assert.That(Plugin.Problem != null && IsImportedAgain());

        private static ScriptedImporterAttribute Registration() =>
            (ScriptedImporterAttribute)System.Attribute.GetCustomAttribute(
                typeof(RegionImporter), typeof(ScriptedImporterAttribute));

        private static bool IsImportedAgain()
        {
            var context = new AssetImportContext { assetPath = Path.GetTempFileName() };
            File.WriteAllText(context.assetPath, "{ \"type\": ");
            Importers.RetryImportsThatLackedThePlugin();
            new RegionImporter().OnImportAsset(context);
            File.Delete(context.assetPath);
            Assert.That(Engine.TakeErrors().Length == 1 && !context.IsStale);
            Importers.RetryImportsThatLackedThePlugin();
            return context.IsStale;
        }

        [ScriptedImporter(1, new[] { ".GeoJSON" }, new[] { "regions" })]
        private sealed class ProjectImporter : ScriptedImporter
        {
            public override void OnImportAsset(AssetImportContext ctx)
            {
            }
        }
    }
}
