using System.Linq;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using static Headless.LifeCycleTests;
using static Headless.Stage;

namespace Headless
{
    public class MaterialTests
    {
        [TearDown]
        public void TearDown() => GraphicsSettings.currentRenderPipeline = null;

        [Test]
        public void ARadarIsDrawnAfterAMapWhoseMiddleIsNearer()
        {
            RadarMesh radar = Add<RadarMesh>();
            Add<RegionMesh>();
            radar.transform.position = new Vector3(0, 1, 1);
            Engine.Frame();
            Assert.That(DrawOrder.From(new Vector3(0, 2, -5)).Last().gameObject == radar.gameObject);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void TheShaderIsToldOfTheSunInEveryPipeline(bool isScriptable)
        {
            GraphicsSettings.currentRenderPipeline = isScriptable ? new RenderPipelineAsset() : null;
            Sunlight.Subscribe();
            Light sun = RenderSettings.sun = Add<Light>();
            sun.transform.localRotation = Quaternion.Euler(90, 0, 0);
            sun.color = new Color(1, 0.5f, 0, 1);
            sun.intensity = 100_000;
            Add<Camera>().Render();
            Assert.That(Global("_MeshwrightSunDirection").y, Is.EqualTo(1).Within(1e-6));
            Assert.That(Global("_MeshwrightSunColor"), Is.EqualTo(new Vector4(1, 0.5f, 0, 1)));
            sun.enabled = false;
            Add<Camera>().Render();
            Assert.That(Global("_MeshwrightSunDirection").w, Is.EqualTo(0));
        }

        [Test]
        public void WithNoSunSourceTheBrightestDirectionalLightIsTheSun()
        {
            Light NewLight(LightType type, float intensity)
            {
                Light light = Add<Light>();
                light.type = type;
                light.intensity = intensity;
                return light;
            }

            Camera camera = Add<Camera>();
            float Brightness()
            {
                camera.Render();
                return Global("_MeshwrightSunColor").x;
            }

            Sunlight.Subscribe();
            NewLight(LightType.Point, 1);
            NewLight(LightType.Directional, 0.25f);
            Light day = NewLight(LightType.Directional, 0.5f);
            Assert.That(Brightness(), Is.EqualTo(0.5f));
            day.enabled = false;
            Assert.That(Brightness(), Is.EqualTo(0.25f));

            NewLight(LightType.Directional, 0.75f);
            UnityEngine.SceneManagement.SceneManager.AnnounceLoad();
            Assert.That(Brightness(), Is.EqualTo(0.75f));

            Application.isPlaying = false;
            NewLight(LightType.Directional, 1);
            UnityEditor.HierarchyWindow.AnnounceChange();
            Assert.That(Brightness(), Is.EqualTo(1));
        }

        [Test]
        public void ALightThatReplacesTheSunIsFoundAndWaitingMakesNoGarbage()
        {
            Camera camera = Add<Camera>();
            float BrightnessAfter(float seconds)
            {
                Engine.Frame(seconds);
                camera.Render();
                return Global("_MeshwrightSunDirection").w * Global("_MeshwrightSunColor").x;
            }

            Light NewSun(float intensity)
            {
                Light light = Add<Light>();
                light.type = LightType.Directional;
                light.intensity = intensity;
                return light;
            }

            Shader.SetGlobalVector(Shader.PropertyToID("_MeshwrightSunColor"), default);
            Sunlight.Subscribe();
            Assert.That(BrightnessAfter(0), Is.EqualTo(0));
            Assert.That(Garbage(() => BrightnessAfter(2)), Is.EqualTo(0));
            Light day = NewSun(0.75f);
            UnityEngine.SceneManagement.SceneManager.AnnounceLoad();
            Assert.That(BrightnessAfter(0), Is.EqualTo(0.75f));

            Object.Destroy(day.gameObject);
            Light night = NewSun(0.25f);
            Assert.That(BrightnessAfter(2), Is.EqualTo(0.25f), "one sun is exchanged for another");

            night.enabled = false;
            NewSun(0.5f);
            Assert.That(BrightnessAfter(0.1f), Is.EqualTo(0), "there is at most one search a second");
            Assert.That(BrightnessAfter(1), Is.EqualTo(0.5f));
        }

        [TestCase("_FlowSpeed", 1)]
        [TestCase("_DashTrail", 0)]
        [TestCase("_GapOpacity", 0)]
        public void DashesThatFadeWriteNoDepth(string property, int writesDepth)
        {
            var copy = new Material(StockMaterials.Get(StockMaterial.Ribbons));
            copy.SetFloat("_DashPeriod", 2);
            copy.SetFloat(property, 0.5f);
            new VertexColorGUI().ValidateMaterial(copy);
            Assert.That(copy.GetFloat("_ZWrite"), Is.EqualTo(writesDepth));
        }

        [TestCase(LineShape.Hairlines)]
        [TestCase(LineShape.PixelRibbons)]
        [TestCase(LineShape.Tubes)]
        public void FadedStreamlinesWriteNoDepth(LineShape shape)
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            lines.Style.shape = shape;
            Assert.That(MaterialOf(lines).GetFloat("_ZWrite"), Is.EqualTo(1));
            lines.Style.tint.a = 40;
            Assert.That(MaterialOf(lines).GetFloat("_ZWrite"), Is.EqualTo(0));
            Assert.That(StockMaterials.WidensRibbons(MaterialOf(lines)), Is.EqualTo(shape == LineShape.PixelRibbons));
            lines.Style.tint.a = 255;
            Assert.That(MaterialOf(lines).GetFloat("_ZWrite"), Is.EqualTo(1));
            lines.SetLines(new LineData
            {
                Points = new[] { Vector3.zero, Vector3.one },
                Colors = new Color32[] { Color.red, new Color(1, 0, 0, 0.1f) },
            });
            Assert.That(MaterialOf(lines).GetFloat("_ZWrite"), Is.EqualTo(0));
        }

        [Test]
        public void RibbonsSayWhyACopiedMaterialDrawsNothing()
        {
            StreamlineMesh lines = Add<StreamlineMesh>();
            Material copy = lines.GetComponent<MeshRenderer>().sharedMaterial = new Material(MaterialOf(lines));
            Assert.That(MaterialOf(lines) == copy && lines.Error == null);
            lines.Style.shape = LineShape.Ribbons;
            Assert.That(MaterialOf(lines) == copy);
            StringAssert.Contains("Widen Ribbons", lines.Error);
            Assert.That(Engine.TakeErrors().Length, Is.EqualTo(1));
            copy.SetFloat("_Ribbons", 1);
            Assert.That(MaterialOf(lines) == copy && lines.Error == null);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void APathFromTheMenuIsLitUntilItNeedsVertexColours(bool isScriptable)
        {
            GraphicsSettings.currentRenderPipeline =
                isScriptable ? new RenderPipelineAsset { defaultMaterial = new Material { name = "Lit" } } : null;
            string lit = isScriptable ? "Lit" : "Default-Material";
            CreateMenu.CreatePath(new MenuCommand(null));
            PathMesh path = Serializer.Reopen(Selection.activeGameObject).GetComponent<PathMesh>();
            Assert.That(MaterialOf(path).name, Is.EqualTo(lit));
            path.Style.color = Color.red;
            Assert.That(MaterialOf(path).name, Is.EqualTo("VertexColor"));
            path.Style.color = Color.white;
            Assert.That(MaterialOf(path).name, Is.EqualTo(lit));
            path.SetPoint(0, new PathPoint(path.GetPoint(0).position) { tinted = true, tint = Color.red });
            Assert.That(MaterialOf(path).name, Is.EqualTo("VertexColor"));
            path.GetComponent<MeshRenderer>().sharedMaterial = new Material { name = "Brick" };
            path.SetDirty();
            Assert.That(MaterialOf(path).name, Is.EqualTo("Brick"));
        }

        private static Material MaterialOf(Component component)
        {
            Engine.Frame();
            return component.GetComponent<MeshRenderer>().sharedMaterial;
        }

        private static Vector4 Global(string name) => Shader.Globals[Shader.PropertyToID(name)];
    }
}
