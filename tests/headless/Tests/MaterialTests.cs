using System.Linq;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Rendering;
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

        private static Vector4 Global(string name) => Shader.Globals[Shader.PropertyToID(name)];
    }
}
