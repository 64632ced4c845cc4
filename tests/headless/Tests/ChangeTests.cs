using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Meshwright;
using Meshwright.Tests;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    /// <summary>A change shows by itself, and costs no more than it must.</summary>
    public class ChangeTests
    {
        // Plain fields that no mesh is made from.
        private static readonly string[] Unwatched =
        {
            "RadarChart.labelOffset", "RadarChart.easing", "StreamlineMesh.knowsFitWidth", "StreamlineMesh.awaitsScale",
            "SceneOrigin.own", "SceneOrigin.chosen", "SceneOrigin.site", "SceneOrigin.hasFile", "RegionMesh.knowsBorderPixels",
            "MeshwrightMesh.buildInBackground",
        };

        private static IEnumerable<Type> Components => typeof(MeshBuffer).Assembly.GetExportedTypes()
            .Where(type => type.IsSubclassOf(typeof(MeshwrightMesh)) || type.IsSubclassOf(typeof(MeshwrightGraphic)))
            .Where(type => !type.IsAbstract);

        [Test]
        public void EveryFieldThatAnAnimatorCanKeyIsNoticed()
        {
            foreach (Type type in Components)
            {
                Component component = Add(type);
                (component as IRadar)?.Chart.GetAxis(0);
                var watch = new ChangeWatch();
                MeshChange Look()
                {
                    type.GetMethod("Watch", BindingFlags.Instance | BindingFlags.NonPublic)
                        .Invoke(component, new object[] { watch });
                    return watch.Finish();
                }

                foreach ((object owner, FieldInfo field) in PlainFields(component).ToArray())
                {
                    Look();
                    object original = field.GetValue(owner);
                    field.SetValue(owner, StyleFields.Altered(original));
                    Assert.That(Look(), Is.Not.EqualTo(MeshChange.None), $"{type.Name} does not watch {field.Name}");
                    field.SetValue(owner, original);
                }
            }
        }

        [Test]
        public void AStylesFieldShowsInTheNextFrame()
        {
            AssertShows<PathMesh>(path => path.Style.width = 3);
            AssertShows<PathMesh>(
                path => path.Style.customProfile[1].position.y = 5, path => path.Style.profile = PathProfile.Custom);
            AssertShows<RegionMesh>(regions => regions.Layer.Style.height = 1);
            AssertShows<StreamlineMesh>(lines => lines.Style.everyNth = 2);
            AssertShows<RadarMesh>(radar => radar.Chart.GetSeries(0).values[0] = 0.1f);
            AssertShows<RadarGraphic>(radar => radar.Chart.Style.markerSize = 8);
            AssertShows<RegionGraphic>(regions => regions.Layer.Style.borderWidth = 9);
            AssertShows<LineGraphic>(line => line.Style.width = 9);
        }

        [Test]
        public void AnAnimatorAtRestBuildsNothing()
        {
            foreach (MonoBehaviour component in Components.Select(Add).Cast<MonoBehaviour>())
            {
                Engine.Frame();
                int builds = 0;
                component.GetType().GetEvent("Rebuilt").AddEventHandler(component, new Action(() => builds++));
                Engine.Animate(component);
                Engine.Frame();
                Assert.That(builds, Is.EqualTo(0), component.name);
            }
        }

        [Test]
        public void AComponentThatListsNothingStillFollowsItsAnimator()
        {
            Post post = Add<Post>();
            Engine.Frame();
            post.style.height = 5;
            Engine.Animate(post);
            Assert.That(Drawn(post).bounds.size.y, Is.EqualTo(5));
        }

        [Test]
        public void AFadeOnlyRecolours()
        {
            var faded = new Color32(255, 255, 255, 40);
            AssertOnlyRecolours<PathMesh>(path => path.Style.color = faded);
            AssertOnlyRecolours<RadarMesh>(radar => radar.Chart.Style.tint = faded);
            AssertOnlyRecolours<RadarMesh>(radar => radar.SetFillColor(Color.red));
            AssertOnlyRecolours<RegionMesh>(regions => regions.Layer.Style.tint = faded);
            AssertOnlyRecolours<RegionMesh>(regions => regions.Layer.SetPalette(new[] { faded }));
            AssertOnlyRecolours<StreamlineMesh>(lines => lines.Style.tint = faded);
        }

        [Test]
        public void AFadeOnlyRecoloursAGraphic()
        {
            var faded = new Color32(255, 255, 255, 40);
            AssertUploadsOnlyColours(Add<RadarGraphic>(), radar => radar.color = faded);
            AssertUploadsOnlyColours(Add<RadarGraphic>(), radar => radar.SetFillColor(Color.red));
            AssertUploadsOnlyColours(Add<LineGraphic>(), line => line.Style.color = Color.red);

            LineGraphic graph = Add<LineGraphic>();
            graph.color = new Color(1, 1, 1, 0.9f);
            graph.Graph.Style.y.gridCells = 4;
            graph.Series.Area.SetFading(Color.cyan);
            graph.Graph.AddSeries(Color.red).SetPoints(new[] { Vector2.zero, Vector2.one });
            AssertUploadsOnlyColours(graph, line => line.color = default);
            AssertUploadsOnlyColours(graph, line => line.color = faded);
            AssertUploadsOnlyColours(graph, line => line.Series.Area.baselineColor = Color.red);
            AssertUploadsOnlyColours(graph, line => line.Graph.Style.gridColor = new Color32(9, 9, 9, 200));

            using var buffer = new MeshBuffer(MeshChannels.Canvas);
            graph.Graph.Build(buffer, new GraphLayout(graph.rectTransform.rect) { Tint = faded });
            Color32[] painted = Drawn(graph).colors32;
            Assert.That(painted.Length, Is.EqualTo(buffer.VertexCount));
            for (int vertex = 0; vertex < painted.Length; vertex++)
            {
                Color32 built = buffer.Colors[vertex];
                Assert.That(painted[vertex].r, Is.EqualTo(built.r).Within(2));
                Assert.That(painted[vertex].g, Is.EqualTo(built.g).Within(2));
                Assert.That(painted[vertex].a, Is.EqualTo(built.a).Within(1));
            }
        }

        [Test]
        public void ALineThatTurnsTranslucentMergesItsCrossings()
        {
            LineGraphic line = Add<LineGraphic>();
            line.SetPoints(new[] { Vector2.zero, Vector2.one, new Vector2(1, 0), new Vector2(0, 1) });
            Vector3[] opaque = Drawn(line).vertices;
            line.color = new Color(1, 1, 1, 0.5f);
            Vector3[] merged = Drawn(line).vertices;
            Assert.That(merged, Is.Not.EqualTo(opaque));
            line.SetDirty();
            Assert.That(Drawn(line).vertices, Is.EqualTo(merged));
        }

        private static void AssertUploadsOnlyColours<T>(T graphic, Action<T> change)
            where T : MeshwrightGraphic
        {
            Color32[] before = Drawn(graphic).colors32;
            Mesh mesh = graphic.Output.Meshes[0];
            int uploads = mesh.VertexUploads;
            change(graphic);
            Color32[] recolored = Drawn(graphic).colors32;
            Assert.That(recolored, Is.Not.EqualTo(before), typeof(T).Name);
            Assert.That(mesh.VertexUploads, Is.EqualTo(uploads), typeof(T).Name);

            graphic.SetDirty();
            Assert.That(Drawn(graphic).colors32, Is.EqualTo(recolored), "a full rebuild agrees");
            Assert.That(mesh.VertexUploads, Is.EqualTo(uploads + 1));
        }

        private static void AssertShows<T>(Action<T> change, Action<T> prepare = null)
            where T : Component
        {
            T component = Add<T>();
            prepare?.Invoke(component);
            Vector3[] before = Drawn(component).vertices;
            change(component);
            Assert.That(Drawn(component).vertices, Is.Not.EqualTo(before), typeof(T).Name);
        }

        private static void AssertOnlyRecolours<T>(Action<T> change)
            where T : MeshwrightMesh
        {
            T component = Add<T>();
            MeshCollider collider = component.gameObject.AddComponent<MeshCollider>();
            Mesh mesh = Drawn(component);
            Color32[] before = mesh.colors32;
            int cooks = collider.Cooks;
            change(component);
            Engine.Animate(component);
            Color32[] recolored = Drawn(component).colors32;
            Assert.That(recolored, Is.Not.EqualTo(before), typeof(T).Name);
            Assert.That(mesh.VertexUploads, Is.EqualTo(1), typeof(T).Name);
            Assert.That(collider.Cooks, Is.EqualTo(cooks), typeof(T).Name);

            component.SetDirty();
            Assert.That(Drawn(component).colors32, Is.EqualTo(recolored), "a full rebuild agrees");
        }

        // The package's saved numbers, flags and colours, in a component and in the objects that it holds. A map is
        // left out, since it never changes.
        private static IEnumerable<(object Owner, FieldInfo Field)> PlainFields(object owner)
        {
            foreach (FieldInfo field in Serializer.Fields(owner.GetType()))
            {
                if (field.DeclaringType.Namespace != nameof(Meshwright) || field.FieldType == typeof(RegionMap)
                    || Unwatched.Contains($"{field.DeclaringType.Name}.{field.Name}"))
                {
                    continue;
                }

                if (StyleFields.IsPlain(field.FieldType))
                {
                    yield return (owner, field);
                    continue;
                }

                object value = field.GetValue(owner);
                IEnumerable<object> held = value as IEnumerable<object> ?? new[] { value };
                foreach ((object, FieldInfo) inner in held
                    .Where(item => item != null && !(item is UnityEngine.Object)).SelectMany(PlainFields))
                {
                    yield return inner;
                }
            }
        }

        private sealed class Post : MeshwrightMesh
        {
            public PathStyle style = new PathStyle();

            protected override void Build(MeshBuffer buffer) => buffer.AddPath(Measures.Zigzag(2), style);
        }
    }
}
