using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Meshwright.Native;
using NUnit.Framework;
using UnityEngine;
using static Meshwright.Tests.Measures;
using static Meshwright.Tests.StyleFields;

namespace Meshwright.Tests
{
    /// <summary>Holds every field of every C# style to its Rust style.</summary>
    public class StyleTests
    {
        // C# names that a release fixed, and their Rust names. All others differ only in case and underscores.
        private static readonly Dictionary<string, string> RustNames = new Dictionary<string, string>
        {
            ["PathStyle.frame"] = "frame_mode",
            ["ColorMap.Gradient"] = "Palette",
        };

        // What C# takes from the data instead of the style.
        private static readonly string[] FromData =
        {
            "MwRegionStyle.plane", "MwRegionStyle.scale", "MwRegionStyle.offset", "MwLineColoring.DirectionZUp",
            "MwMapStyle.pixel_size", "MwMapStyle.window", "MwMapStyle.band_budget", "MwPathStyle.shared_width",
        };

        private static readonly string[] Covered = typeof(StyleTests).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods())
            .SelectMany(test => test.GetCustomAttributes<CoversAttribute>())
            .Select(covers => $"{covers.Style.Name}.{covers.Field}")
            .ToArray();

        [Test]
        public void EveryFieldOfEveryStyleReachesThePlugin()
        {
            Assert.That(Styles.Count(), Is.GreaterThanOrEqualTo(5));
            foreach (Type type in Styles)
            {
                foreach (FieldInfo field in Of(type).Where(field => !HasItsOwnTest(field)))
                {
                    string name = $"{type.Name}.{field.Name}";
                    Assert.That(IsPlain(field.FieldType), $"{name} needs a test that is marked [Covers]");
                    object style = Activator.CreateInstance(type);
                    Dictionary<string, byte[]> expected = Split(NativeOf(style));
                    string nativeName = NativeField(field).Name;

                    object value = Altered(field.GetValue(style));
                    field.SetValue(style, value);
                    Assert.That(expected[nativeName], Is.Not.EqualTo(BytesOf(value)), $"{nativeName}, before {name}");
                    expected[nativeName] = BytesOf(value);
                    foreach (KeyValuePair<string, byte[]> actual in Split(NativeOf(style)))
                    {
                        Assert.That(actual.Value, Is.EqualTo(expected[actual.Key]), $"{actual.Key}, after {name}");
                    }
                }
            }
        }

        [Test]
        public void EveryOptionOfThePluginIsInItsStyle()
        {
            foreach (Type type in Styles)
            {
                IEnumerable<FieldInfo> missing = Of(NativeType(type))
                    .Where(native => !Of(type).Any(field => AreNamedAlike(field, native)));
                Assert.That(missing.Select(FullName).Except(FromData), Is.Empty);
            }
        }

        [Test]
        public void NewStylesHoldThePluginsDefaults()
        {
            foreach (Type type in Styles)
            {
                Dictionary<string, byte[]> defaults = Split(PluginDefaults(NativeType(type)));
                foreach (KeyValuePair<string, byte[]> ours in Split(NativeOf(Activator.CreateInstance(type))))
                {
                    Assert.That(ours.Value, Is.EqualTo(defaults[ours.Key]), $"{type.Name}: {ours.Key}");
                }
            }
        }

        [Test]
        public void EnumsHaveThePluginsNamesAndValues()
        {
            foreach (FieldInfo field in Styles.SelectMany(Of)
                .Where(field => field.FieldType.IsEnum && !HasItsOwnTest(field)))
            {
                IEnumerable<string> Choices(Type type) => type.GetFields(BindingFlags.Static | BindingFlags.Public)
                    .Where(choice => !FromData.Contains(FullName(choice)))
                    .Select(choice => $"{RustName(choice)} = {choice.GetRawConstantValue()}");
                Assert.That(
                    Choices(field.FieldType), Is.EquivalentTo(Choices(NativeField(field).FieldType)), FullName(field));
            }
        }

        [Test]
        public void EveryFieldIsCopiedAndWatched()
        {
            foreach (FieldInfo field in Styles.SelectMany(Of).Where(field => IsPlain(field.FieldType)))
            {
                Type type = field.DeclaringType;
                object style = Activator.CreateInstance(type);
                var watch = new ChangeWatch();
                MeshChange Look()
                {
                    type.GetMethod("Watch").Invoke(style, new object[] { watch });
                    return watch.Finish();
                }

                Look();
                field.SetValue(style, Altered(field.GetValue(style)));
                MeshChange change = Look();
                Assert.That(change, Is.Not.EqualTo(MeshChange.None), FullName(field));
                Assert.That(field.FieldType != typeof(Color32) || change == MeshChange.Colors, FullName(field));
                Assert.That(Look(), Is.EqualTo(MeshChange.None), FullName(field));

                if (type.GetMethod("CopyFrom") is MethodInfo copyFrom)
                {
                    object copy = Activator.CreateInstance(type);
                    copyFrom.Invoke(copy, new[] { style });
                    Assert.That(field.GetValue(copy), Is.EqualTo(field.GetValue(style)), FullName(field));
                }
            }
        }

        [Test]
        [Covers(typeof(PathStyle), nameof(PathStyle.customProfile))]
        public void ACustomProfileIsSweptPointForPoint()
        {
            var style = new PathStyle { profile = PathProfile.Custom, height = 1, closedProfile = false };
            style.customProfile = new[] { new ProfilePoint(-2, 0), new ProfilePoint(0, 3), new ProfilePoint(1, 0) };
            using var buffer = new MeshBuffer();
            buffer.AddPath(Ground(0, 0, 0, 5), style);
            Assert.That(buffer.Bounds.min, Is.EqualTo(new Vector3(-2, 0, 0)));
            Assert.That(buffer.Bounds.max, Is.EqualTo(new Vector3(1, 3, 5)));

            int sharpCount = buffer.VertexCount;
            style.customProfile[1].smooth = true;
            buffer.Clear();
            buffer.AddPath(Ground(0, 0, 0, 5), style);
            Assert.That(buffer.VertexCount, Is.LessThan(sharpCount), "the faces of a smooth ridge share its vertices");
        }

        [Test]
        [Covers(typeof(LineStyle), nameof(LineStyle.gradient))]
        public void AGradientColoursTheScalars()
        {
            var style = new LineStyle { coloring = LineColoring.Scalar, colorMap = ColorMap.Gradient };
            style.gradient.colorKeys =
                new[] { new GradientColorKey(Color.red, 0), new GradientColorKey(Color.cyan, 1) };
            using var buffer = new MeshBuffer(style.Channels);
            buffer.AddLines(new LineData { Points = Zigzag(2), Scalars = new[] { 3f, 4f } }, style);
            Assert.That(buffer.Colors.ToArray(), Is.EqualTo(new Color32[] { Color.red, Color.cyan }));
        }

        private static bool HasItsOwnTest(FieldInfo field) => Covered.Contains(FullName(field));

        private static string FullName(FieldInfo field) => $"{field.DeclaringType.Name}.{field.Name}";

        private static string RustName(FieldInfo field) =>
            RustNames.GetValueOrDefault(FullName(field), field.Name).Replace("_", "").ToUpperInvariant();

        private static bool AreNamedAlike(FieldInfo ours, FieldInfo native) => RustName(ours) == RustName(native);

        private static Type NativeType(Type style) => NativeOf(Activator.CreateInstance(style)).GetType();

        private static FieldInfo NativeField(FieldInfo field) =>
            Of(NativeType(field.DeclaringType)).SingleOrDefault(native => AreNamedAlike(field, native))
            ?? throw new AssertionException($"the plugin has no option named as {FullName(field)} is");

        // Calls the mw_*_default whose description is the style or holds it. A map's view comes last, since it holds
        // a region style with other defaults.
        private static unsafe object PluginDefaults(Type nativeStyle)
        {
            foreach (MethodInfo function in typeof(NativeMethods).GetTypeInfo().DeclaredMethods
                .Where(function => function.Name.EndsWith("_default", StringComparison.Ordinal))
                .OrderBy(function => function.Name == "mw_map_view_default"))
            {
                Type description = function.GetParameters()[0].ParameterType.GetElementType();
                FieldInfo holder = Of(description).FirstOrDefault(field => field.FieldType == nativeStyle);
                if (holder != null || description == nativeStyle)
                {
                    fixed (long* memory = new long[(Marshal.SizeOf(description) / sizeof(long)) + 1])
                    {
                        function.Invoke(null, new object[] { (IntPtr)memory });
                        int offset = holder == null ? 0 : (int)Marshal.OffsetOf(description, holder.Name);
                        object style = Activator.CreateInstance(nativeStyle);
                        GCHandle pin = GCHandle.Alloc(style, GCHandleType.Pinned);
                        int size = Marshal.SizeOf(nativeStyle);
                        Buffer.MemoryCopy((byte*)memory + offset, (void*)pin.AddrOfPinnedObject(), size, size);
                        pin.Free();
                        return style;
                    }
                }
            }

            throw new AssertionException($"no function of the plugin gives the defaults of {nativeStyle.Name}");
        }
    }
}
