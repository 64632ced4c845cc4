using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Meshwright.Native;
using NUnit.Framework;
using UnityEngine;

namespace Meshwright.Tests
{
    /// <summary>The hand-written C# types against the generated ones.</summary>
    public unsafe class LayoutTests
    {
        private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        [Test]
        public void NewStylesHoldThePluginsDefaults()
        {
            (MwRadar radar, MwStrokes strokes, MwRegions regions, MwPaths paths, MwLines lines) =
                (default, default, default, default, default);
            NativeMethods.mw_radar_default(&radar);
            NativeMethods.mw_strokes_default(&strokes);
            NativeMethods.mw_regions_default(&regions);
            NativeMethods.mw_paths_default(&paths);
            NativeMethods.mw_lines_default(&lines);
            MwRadarStyle radarStyle;
            new RadarStyle().CopyTo(&radarStyle);
            AssertSameBytes(radarStyle, radar.style);
            AssertSameBytes(new StrokeStyle().ToNative(), strokes.style);
            AssertSameBytes(new RegionStyle().ToNative(default), regions.style);
            AssertSameBytes(new PathStyle().ToNative(), paths.style);
            AssertSameBytes(new LineStyle().ToNative(), lines.style);
        }

        [TestCase(typeof(RadarStyle), typeof(MwRadarStyle))]
        [TestCase(typeof(MeshRange), typeof(MwRange))]
        [TestCase(typeof(SeriesColors), typeof(MwSeriesColors))]
        [TestCase(typeof(RegionMeasure), typeof(MwRegionMeasure))]
        [TestCase(typeof(PathSample), typeof(MwPathSample))]
        [TestCase(typeof(LineHit), typeof(MwLineHit))]
        [TestCase(typeof(Color32), typeof(MwColor))]
        public void TypesThatAreCopiedWholeMatchFieldForField(Type ours, Type native)
        {
            (string, IntPtr)[] Layout(Type type) =>
                type.GetFields().Select(field => (Plain(field.Name), Marshal.OffsetOf(type, field.Name))).ToArray();
            Assert.That(Layout(ours), Is.EqualTo(Layout(native)));
            Assert.That(Marshal.SizeOf(ours), Is.EqualTo(Marshal.SizeOf(native)));
        }

        [Test]
        public void ARegionRangeHasRoomForThePluginsRows() =>
            Assert.That(sizeof(RegionRange), Is.EqualTo(sizeof(MwRegionRange)));

        [TestCase(typeof(Join), typeof(MwJoin))]
        [TestCase(typeof(OutlineAlign), typeof(MwAlign))]
        [TestCase(typeof(LineCap), typeof(MwCap))]
        [TestCase(typeof(StrokeUV), typeof(MwStrokeUv))]
        [TestCase(typeof(RadarFill), typeof(MwRadarFill))]
        [TestCase(typeof(RadarUV), typeof(MwRadarUv))]
        [TestCase(typeof(RadarGrid), typeof(MwRadarGrid))]
        [TestCase(typeof(FillRule), typeof(MwFillRule))]
        [TestCase(typeof(PathProfile), typeof(MwProfile))]
        [TestCase(typeof(PathFrame), typeof(MwFrameMode))]
        [TestCase(typeof(LineShape), typeof(MwLineShape))]
        [TestCase(typeof(LineColoring), typeof(MwLineColoring))]
        [TestCase(typeof(ColorMap), typeof(MwColorMap))]
        [TestCase(typeof(LineFilter), typeof(MwLineFilter))]
        [TestCase(typeof(LineAxes), typeof(MwAxes))]
        [TestCase(typeof(MeshwrightError), typeof(MwStatus))]
        public void EnumsHaveThePluginsValues(Type ours, Type native)
        {
            foreach (object value in Enum.GetValues(ours))
            {
                string name = value.ToString().Replace("Gradient", "Palette").Replace("PluginUnavailable", "Ok");
                Assert.That(Enum.ToObject(native, (int)value).ToString(), Is.EqualTo(name));
            }
        }

        [TestCase(typeof(StrokeStyle))]
        [TestCase(typeof(RegionStyle))]
        [TestCase(typeof(RadarStyle))]
        public void CopyFromCopiesEveryField(Type type)
        {
            object source = System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type),
                copy = Activator.CreateInstance(type);
            foreach (FieldInfo field in type.GetFields(Fields)
                .Where(field => field.FieldType.IsPrimitive || field.FieldType.IsEnum))
            {
                field.SetValue(source, field.FieldType.IsEnum
                    ? Enum.ToObject(field.FieldType, 7)
                    : Convert.ChangeType(7, field.FieldType, null));
            }

            type.GetMethod("CopyFrom").Invoke(copy, new[] { source });
            Assert.That(type.GetFields(Fields).Select(field => field.GetValue(copy)),
                Is.EqualTo(type.GetFields(Fields).Select(field => field.GetValue(source))));
        }

        private static string Plain(string name) => name.Replace("_", "").ToUpperInvariant();

        private static void AssertSameBytes<T>(T ours, T native)
            where T : unmanaged =>
                Assert.That(new Span<byte>(&ours, sizeof(T)).ToArray(),
                Is.EqualTo(new Span<byte>(&native, sizeof(T)).ToArray()), typeof(T).Name);
    }
}
