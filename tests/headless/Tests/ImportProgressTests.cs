using System;
using System.Collections.Generic;
using System.Threading;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;

namespace Headless
{
    public class ImportProgressTests
    {
        private static readonly byte[] Text = Meshwright.Tests.Measures.Bytes("1 2 3\n4 5 6\n");

        [TearDown]
        public void StopWatching() => EditorUtility.OnProgress = null;

        [Test]
        public void ALongImportShowsThePluginsProgressWithinItsStep()
        {
            using var seen = new ManualResetEventSlim();
            var shown = new List<(string, float)>();
            EditorUtility.OnProgress = (step, done) =>
            {
                shown.Add((step, done));
                if (done == 0.5f)
                {
                    seen.Set();
                }

                return false;
            };
            LineSet lines = ImportProgress.Run("a.lines", progress =>
            {
                progress.Begin("Reading lines", 0.5f);
                LineSet read = LineSet.Read(new FileSource(new FileSource(Text), progress));
                seen.Wait(TimeSpan.FromSeconds(30));
                return read;
            });
            Assert.That(lines.PointCount == 2 && shown.Contains(("Reading lines", 0.5f)) && !EditorUtility.ShowsProgress);
        }

        [Test]
        public void CancellingReturnsAtOnceAndStopsThePlugin()
        {
            using var returned = new ManualResetEventSlim();
            using var stopped = new ManualResetEventSlim();
            string message = null;
            EditorUtility.OnProgress = (_, __) => true;
            Assert.Throws<OperationCanceledException>(() => ImportProgress.Run("a.lines", progress =>
            {
                returned.Wait();
                message = Meshwright.Tests.Measures.Failure(() => LineSet.Read(new FileSource(new FileSource(Text), progress)));
                stopped.Set();
                return 0;
            }));
            returned.Set();
            Assert.That(stopped.Wait(TimeSpan.FromSeconds(30)) && !EditorUtility.ShowsProgress);
            StringAssert.Contains("cancelled", message);
        }
    }
}
