using System;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    /// <summary>What a script is told after an ordinary slip.</summary>
    public class MessageTests
    {
        [Test]
        public void AMissingMeshIsNamed()
        {
            using var buffer = new MeshBuffer(MeshChannels.Scene);
            Assert.That(Assert.Throws<ArgumentNullException>(() => buffer.ApplyTo(null)).ParamName, Is.EqualTo("mesh"));
            Assert.Throws<ArgumentNullException>(() => buffer.ApplyColorsTo(null));
        }

        [Test]
        public void AMissingSeriesIsNamed()
        {
            RadarChart chart = Add<RadarMesh>().Chart;
            Exception error = Assert.Throws<ArgumentOutOfRangeException>(() => chart.SetValue(0, 1, 3));
            StringAssert.Contains("series 3 is not among the chart's 1", error.Message);
        }

        [Test]
        public void ALoggedResultShowsItsStatus()
        {
            using MeshContext context = MeshContext.Create();
            var target = new MeshTarget(context);
            BuildResult result = target.AddPath(new[] { Vector3.zero, Vector3.one }, new PathStyle().Freeze());
            Assert.That(result.ToString(), Is.EqualTo("BufferTooSmall"));
        }
    }
}
