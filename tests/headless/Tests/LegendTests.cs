using System.Linq;
using Meshwright;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    public class LegendTests
    {
        [Test]
        public void TheMenusLegendShowsTheScaleInUse()
        {
            Application.isPlaying = false;
            StreamlineMesh flow = Add<StreamlineMesh>();
            flow.SetField(FlowTests.Vortex());
            flow.Style.scalarRange = new Vector2(101_300, 101_350);
            Selection.activeGameObject = null;
            LegendMenu.CreateLegend(new MenuCommand(null));
            LegendGraphic legend = Selection.activeGameObject.GetComponent<LegendGraphic>();
            string[] Labels() => legend.transform.Children.Select(label => label.GetComponent<UnityEngine.UI.Text>().text).ToArray();

            flow.Refresh();
            Mesh bar = Drawn(legend);
            Assert.That(bar.bounds.size, Is.EqualTo(new Vector3(200, 16, 0)));
            Assert.That(bar.colors32, Has.Member(flow.ColorScale.Colors[0]).And.Member(flow.ColorScale.Colors[255]));
            Assert.That(Labels(), Is.EqualTo(new[] { "speed", "101300", "101350" }));

            flow.ColorMap = ColorMap.Diverging;
            Assert.That(Drawn(legend).colors32, Has.Member(new Color32(0xb3, 0x1b, 0x2c, 255)));
            flow.Coloring = LineColoring.Direction;
            Assert.That(AllDrawn(legend).Sum(mesh => mesh.vertexCount), Is.EqualTo(0));
            Assert.That(Labels(), Is.All.Empty);
        }
    }
}
