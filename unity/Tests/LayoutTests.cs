using System;
using System.Linq;
using System.Runtime.InteropServices;
using Meshwright.Native;
using NUnit.Framework;
using UnityEngine;

namespace Meshwright.Tests
{
    /// <summary>The hand-written C# types against the generated ones.</summary>
    public unsafe class LayoutTests
    {
        [TestCase(typeof(RadarStyle), typeof(MwRadarStyle))]
        [TestCase(typeof(MeshRange), typeof(MwRange))]
        [TestCase(typeof(SeriesColors), typeof(MwSeriesColors))]
        [TestCase(typeof(RegionMeasure), typeof(MwRegionMeasure))]
        [TestCase(typeof(PathSample), typeof(MwPathSample))]
        [TestCase(typeof(PathOpening), typeof(MwOpening))]
        [TestCase(typeof(LineHit), typeof(MwLineHit))]
        [TestCase(typeof(Color32), typeof(MwColor))]
        public void TypesThatAreCopiedWholeMatchFieldForField(Type ours, Type native)
        {
            (string, IntPtr)[] Layout(Type type) =>
                type.GetFields().Where(field => !field.IsLiteral).Select(field => (Plain(field.Name), Marshal.OffsetOf(type, field.Name))).ToArray();
            Assert.That(Layout(ours), Is.EqualTo(Layout(native)));
            Assert.That(Marshal.SizeOf(ours), Is.EqualTo(Marshal.SizeOf(native)));
        }

        [Test]
        public void ARegionRangeHasRoomForThePluginsRows() =>
            Assert.That(sizeof(RegionRange), Is.EqualTo(sizeof(MwRegionRange)));

        [TestCase(typeof(MeshwrightError))]
        [TestCase(typeof(BuildStatus))]
        public void StatusesHaveThePluginsValues(Type ours)
        {
            foreach (object value in Enum.GetValues(ours))
            {
                string name = value.ToString().Replace("PluginUnavailable", "Ok");
                Assert.That(((MwStatus)(int)value).ToString(), Is.EqualTo(name));
            }
        }

        [Test]
        public void FileAxesHaveThePluginsValues()
        {
            foreach (LineAxes axes in Enum.GetValues(typeof(LineAxes)))
            {
                Assert.That(((MwAxes)axes).ToString(), Is.EqualTo(axes.ToString()));
            }
        }

        private static string Plain(string name) => name.Replace("_", "").ToUpperInvariant();
    }
}
