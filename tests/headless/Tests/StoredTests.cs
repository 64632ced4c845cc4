using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEditor.AssetImporters;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>What 0.1.0 stored opens whole.</summary>
    public class StoredTests
    {
        // The stored measures have three decimals.
        private const float Rounding = 0.001f;

        // How far a measure may move, as a share of itself, with how curves are cut and colours are rounded.
        private const float Tolerance = 0.005f;

        [TestCase("LineAsset")]
        [TestCase("RegionAsset")]
        [TestCase("LineImporter")]
        [TestCase("RegionImporter")]
        [TestCase("StreamlineMesh")]
        [TestCase("RegionMesh")]
        [TestCase("PathMesh")]
        [TestCase("RadarMesh")]
        [TestCase("RegionGraphic")]
        [TestCase("RadarGraphic")]
        [TestCase("LineGraphic")]
        public void SamplesKeepTheirValuesAndShapesWhenOpenedAndWhenSavedAgain(string type)
        {
            List<StoredSample> samples = StoredSample.ReadAll().FindAll(sample => sample.Type.Name == type);
            var faults = new List<string>();
            foreach (StoredSample sample in samples)
            {
                Object opened = sample.Load();
                faults.AddRange(Faults(sample, opened));
                faults.AddRange(Faults(sample, sample.SaveAndLoad(opened)).Select(fault => "saved again, " + fault));
            }

            Assert.That(samples, Is.Not.Empty);
            Assert.That(faults.Count, Is.EqualTo(0), string.Join("\n", faults));
        }

        [Test]
        public void TheUpgradeStepsGiveBackTheFirstReleasesUVs()
        {
            void RequireFirstUVs<T>(string name, Action<T> upgrade)
                where T : Object
            {
                const int UVMeasures = 4;
                StoredSample sample = StoredSample.Named(name);
                var loaded = (T)sample.Load();
                upgrade(loaded);
                float[] uvs = StoredShape.Measure(loaded, sample).TakeLast(UVMeasures).ToArray();
                Assert.That(AreNear(sample.FirstShape.TakeLast(UVMeasures).ToArray(), uvs), $"{name}: {string.Join(" ", uvs)}");
            }

            RequireFirstUVs<PathMesh>("wall", wall => wall.Style.turnSideUvs = true);
            RequireFirstUVs<LineGraphic>("trend", line => line.material = new UnityEngine.Material());
        }

        [Test]
        public void TheSamplesChangeEveryFieldOfTheFirstReleaseAndHoldNoOther()
        {
            List<StoredSample> samples = StoredSample.ReadAll();
            samples.ForEach(sample => sample.Load());
            string[] fields = File.ReadLines(StoredSample.Folder + "fields.txt").Select(line => line.Split(' '))
                .SelectMany(words => words.Skip(1).Select(field => $"{words[0].TrimEnd(':')}.{field}"))
                .Concat(new[] { "LineImporter.options", "RegionImporter.options" }).ToArray();
            Assert.That(fields.Except(samples.SelectMany(sample => sample.Changed)).ToArray(), Is.Empty);
            Assert.That(samples.SelectMany(sample => sample.Stored).Except(fields).ToArray(), Is.Empty);
        }

        [Test]
        public void ScriptsAndMaterialsKeepTheGuidsThatScenesKnowThemBy()
        {
            foreach (string[] words in File.ReadLines(StoredSample.Folder + "guids.txt").Select(line => line.Split(' ')))
            {
                string meta = Directory.GetFiles("unity", words[0], SearchOption.AllDirectories).Single();
                StringAssert.Contains("guid: " + words[1], File.ReadAllText(meta), meta);
            }
        }

        private static bool AreNear(float[] expected, float[] actual) => expected.Length == actual.Length
            && expected.Zip(actual, (was, now) => Math.Abs(now - was) <= Rounding + (Tolerance * Math.Abs(was))).All(isNear => isNear);

        private static IEnumerable<string> Faults(StoredSample sample, Object loaded)
        {
            float[] actual = StoredShape.Measure(loaded, sample);
            if (!AreNear(sample.Shape, actual))
            {
                yield return $"{sample.Name} should measure {string.Join(" ", sample.Shape)}, not {string.Join(" ", actual)}";
            }

            // An importer moves its settings to a field of another name.
            string PathToday(string path) =>
                loaded is ScriptedImporter ? path.Replace("options.", "settings.", StringComparison.Ordinal) : path;
            foreach (string path in sample.Lost(loaded, PathToday))
            {
                yield return $"{sample.Name} lost {path}";
            }
        }
    }
}
