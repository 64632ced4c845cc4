using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using static Headless.Stage;
using Object = UnityEngine.Object;

namespace Headless
{
    public class InspectorTests
    {
        private static readonly Type[] Shipped = typeof(PathMesh).Assembly.GetExportedTypes()
            .Where(type => !type.IsAbstract).ToArray();

        [SetUp]
        public void SetUp()
        {
            Application.isPlaying = false;
            Event.current = new Event { type = EventType.Repaint };
            GUILayout.Pressed = null;
        }

        [TearDown]
        public void TearDown()
        {
            SessionState.Bools.Clear();
            SerializedProperty.Collapsed.Clear();
            GUILayout.Pressed = null;
        }

        [Test]
        public void APathShowsOnlyItsSourceAndItsProfilesFields()
        {
            PathMesh path = Add<PathMesh>();
            Assert.That(new[] { "points", "style.centered", "ground.objects", "points.Array.data[0].tinted" },
                Is.SubsetOf(Shown(path)));
            Assert.That(Shown(path).Intersect(
                new[] { "file", "style.sides", "style.lift", "points.Array.data[0].tint" }), Is.Empty);
            path.Source = PathSource.File;
            path.Style.profile = PathProfile.Circle;
            path.Ground.Objects.Add(null);
            Assert.That(new[] { "file", "lineUp", "style.sides", "style.lift" }, Is.SubsetOf(Shown(path)));
            Assert.That(Shown(path).Intersect(new[] { "points", "style.centered", "style.stepLength" }), Is.Empty);
        }

        [Test]
        public void AFieldShowsIfItAppliesToAnyOfTheSelection()
        {
            PathMesh pipe = Add<PathMesh>();
            pipe.Style.profile = PathProfile.Circle;
            Assert.That(new[] { "style.sides", "style.centered" }, Is.SubsetOf(Shown(Add<PathMesh>(), pipe)));
        }

        [Test]
        public void AGroupClosesAndStaysClosed()
        {
            PathMesh path = Add<PathMesh>();
            EditorTests.Press(new PathMeshEditor { target = path }, "Shape");
            GUILayout.Pressed = null;
            Assert.That(Shown(path), Has.Member("source").And.No.Member("style.width"));
        }

        [Test]
        public void TheUsersOwnFieldsAllShowAndTheirStylesHideWhatDoesNotApply()
        {
            Fence fence = Add<Fence>();
            Assert.That(new[] { "m_Posts", "look.width", "look.lift" }, Is.SubsetOf(Shown(fence)));
            Assert.That(Shown(fence), Has.No.Member("look.sides"));
            SerializedProperty.Collapsed.Add("look");
            Assert.That(Shown(fence), Has.No.Member("look.width"));
        }

        [Test]
        public void EveryFieldWithoutARuleShowsOnceWhetherOrNotAGroupListsIt()
        {
            foreach ((Type type, (string Title, string[] Paths)[] groups) in FieldGroups.ByComponent)
            {
                Component component = Add(type);
                string[] expected = Fields(component).Where(field => !field.IsRuled).Select(field => field.Path)
                    .ToArray();
                Array.ForEach(groups, group => SessionState.SetBool($"{type.FullName}.{group.Title}", true));
                Assert.That(expected.Except(Shown(component)), Is.Empty, type.Name);
                Assert.That(Shown(component), Is.Unique);

                (string Title, string[] Paths) first = groups[0];
                groups[0] = (first.Title, Array.Empty<string>());
                string[] shown = Shown(component);
                groups[0] = first;
                Assert.That(expected.Except(shown), Is.Empty, type.Name);
            }
        }

        [Test]
        public void EveryRuleAndGroupNamesARealField()
        {
            Type[] drawn = typeof(ApplyingFieldsDrawer).GetCustomAttributes<CustomPropertyDrawer>()
                .Select(drawer => drawer.Drawn).ToArray();
            foreach ((Type owner, string field) in FieldRules.Ruled)
            {
                Assert.That(Serializer.Fields(owner).Select(saved => saved.Name), Has.Member(field));
                Assert.That(owner.IsSubclassOf(typeof(Component)) || drawn.Contains(owner), owner.Name);
            }

            foreach ((Type type, (string Title, string[] Paths)[] groups) in FieldGroups.ByComponent)
            {
                using var saved = new SerializedObject(Add(type));
                foreach (string path in groups.SelectMany(group => group.Paths))
                {
                    Assert.DoesNotThrow(
                        () => saved.FindProperty(path.Replace(FieldGroups.Inline, "")), $"{type.Name}: {path}");
                }
            }
        }

        /// <summary>Under each value of each enum, every hidden number, flag and colour is changed.</summary>
        [TestCase(typeof(PathMesh))]
        [TestCase(typeof(RegionMesh))]
        [TestCase(typeof(RegionGraphic))]
        [TestCase(typeof(RadarGraphic))]
        [TestCase(typeof(LineGraphic))]
        [TestCase(typeof(StreamlineMesh))]
        public void AHiddenFieldHasNoEffect(Type type)
        {
            Component component = Add(type);
            int changed = 0;
            foreach (SavedField choice in Fields(component).Where(field => field.Value is Enum).ToList())
            {
                object original = choice.Value;
                foreach (object option in Enum.GetValues(original.GetType()))
                {
                    choice.Value = option;
                    string before = Describe(component);
                    string[] shown = Shown(component);
                    List<SavedField> hidden = Fields(component)
                        .Where(field => field.IsRuled && !shown.Contains(field.Path)).ToList();
                    List<object> values = hidden.ConvertAll(field => field.Value);
                    hidden.ForEach(field => field.Value = Altered(field.Value));
                    bool isSame = Describe(component) == before;
                    string paths = string.Join(", ", hidden.Select(field => field.Path));
                    Assert.That(isSame, $"with {choice.Path} {option}, one of {paths}");
                    hidden.ForEach(field => field.Value = values[hidden.IndexOf(field)]);
                    changed += hidden.Count;
                }

                choice.Value = original;
            }

            Engine.TakeErrors();
            Assert.That(changed, Is.GreaterThan(0));
        }

        [Test]
        public void ACustomProfileIsPreviewedUprightInProportionAndFacingOut()
        {
            PathMesh path = Add<PathMesh>();
            Gizmos.Lines.Clear();
            Shown(path);
            Assert.That(Gizmos.Lines, Is.Empty);
            path.Style.profile = PathProfile.Custom;
            path.Style.closedProfile = false;
            path.Style.customProfile = new[] { new ProfilePoint(0, 0), new ProfilePoint(0, 1), new ProfilePoint(1, 1) };
            Shown(path);

            // After the cross come each edge and its tick. The screen's y runs downwards.
            Vector3[] runs = Gizmos.Lines.Skip(2).Select(line => line.To - line.From).ToArray();
            Assert.That(runs, Is.EqualTo(
                new[] { new Vector3(0, -96, 0), new Vector3(-6, 0, 0), new Vector3(48, 0, 0), new Vector3(0, -6, 0) }));
            path.Style.customProfile = Array.Empty<ProfilePoint>();
            Assert.That(Shown(path), Has.Member("style.customProfile"));
            path.Style.profile = PathProfile.Box;
        }

        [Test]
        public void EveryComponentAndAssetHasAnIconAndAPageOfTheManual()
        {
            string package = Environment.GetEnvironmentVariable("MESHWRIGHT_PACKAGE");
            Type[] types =
                Shipped.Where(type => type.IsSubclassOf(typeof(DataAsset)) || type.GetCustomAttributesData().Any(
                data => data.AttributeType == typeof(AddComponentMenu)
                    && (string)data.ConstructorArguments[0].Value != "")).ToArray();
            Assert.That(types.Length, Is.GreaterThan(15));
            foreach (Type type in types)
            {
                string icon = type.GetCustomAttribute<IconAttribute>()?.path.Replace(PackagePaths.Root, package);
                StringAssert.Contains("textureType: 2", File.ReadAllText(icon + ".meta"), type.Name);

                // Unity 6 takes any other address for the name of one of its own topics.
                string address = type.GetCustomAttribute<HelpURLAttribute>()?.URL;
                StringAssert.StartsWith("file:///", address, type.Name);
                StringAssert.Contains(PackagePaths.Root + "/Documentation~/", address);
                Assert.That(File.Exists(Path.Combine("docs", Path.GetFileName(address))), address);
            }

            StringAssert.Contains($"\"name\": \"{Path.GetFileName(PackagePaths.Root)}\"",
                File.ReadAllText(Path.Combine(package, "package.json")));
        }

        private static string[] Shown(params Object[] components)
        {
            EditorGUI.Fields.Clear();
            Inspectors.Draw(new SerializedObject(components), null);
            return EditorGUI.Fields.ToArray();
        }

        private static object Altered(object value) => value switch
        {
            float number => number + 0.5f,
            int count => count + 1,
            bool flag => !flag,
            Color32 => new Color32(9, 99, 199, 200),
            Vector3 vector => vector + Vector3.one,
            _ => value,
        };

        private static string Describe(Component component)
        {
            Engine.Validate(component);
            return string.Join(" ", AllDrawn(component).Select(mesh =>
                (Digest(mesh.vertices), Digest(mesh.colors32), Digest(mesh.uv))));
        }

        private static int Digest<T>(T[] items)
            where T : unmanaged
        {
            int digest = items.Length;
            foreach (int word in System.Runtime.InteropServices.MemoryMarshal.Cast<T, int>(items))
            {
                digest = (digest * 31) + word;
            }

            return digest;
        }

        /// <summary>The package's visible fields, down through its own classes but not into lists.</summary>
        private static IEnumerable<SavedField> Fields(object owner, string prefix = "", bool isRuled = false)
        {
            foreach (FieldInfo info in Serializer.Fields(owner.GetType()))
            {
                if (info.IsDefined(typeof(HideInInspector)) || !Shipped[0].Assembly.Equals(info.DeclaringType.Assembly))
                {
                    continue;
                }

                var field = new SavedField(owner, info, prefix + info.Name,
                    isRuled || FieldRules.Ruled.Contains((owner.GetType(), info.Name)));
                bool isOurs = info.FieldType.IsClass && Shipped.Contains(info.FieldType)
                    && !info.FieldType.IsSubclassOf(typeof(Object));
                foreach (SavedField leaf in isOurs
                    ? Fields(field.Value, field.Path + ".", field.IsRuled)
                    : new[] { field })
                {
                    yield return leaf;
                }
            }
        }

        private sealed class SavedField
        {
            private readonly object owner;
            private readonly FieldInfo info;

            public SavedField(object owner, FieldInfo info, string path, bool isRuled)
            {
                this.owner = owner;
                this.info = info;
                Path = path;
                IsRuled = isRuled;
            }

            public string Path { get; }

            public bool IsRuled { get; }

            public object Value
            {
                get => info.GetValue(owner);
                set => info.SetValue(owner, value);
            }
        }

        private sealed class Fence : MonoBehaviour
        {
            public int m_Posts = 2;
            public PathStyle look = new PathStyle();
        }
    }
}
