using System.Collections.Generic;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.UIElements;

namespace Headless
{
    /// <summary>How the elements answer the pointer.</summary>
    public partial class ElementTests
    {
        [Test]
        public void ARadarFollowsThePointerEvenWhenOnlyTheChartMoves()
        {
            RadarElement radar = Add<RadarElement>();
            var events = new List<string>();
            radar.OnHover.AddListener((axis, series) => events.Add($"hover {axis} {series}"));
            radar.OnClick.AddListener((axis, series) => events.Add($"click {axis} {series}"));
            panel.Frame();
            var point = new Vector2(100, 40);
            Assert.That(radar.ContainsPoint(point) && !radar.ContainsPoint(new Vector2(2, 2)));
            radar.Send(new PointerMoveEvent { localPosition = point });
            radar.Send(new ClickEvent { localPosition = point });
            radar.Chart.SetValue(0, 0.1f);
            RunFrames(2);
            radar.Send(new PointerLeaveEvent());
            Assert.That(events, Is.EqualTo(new[] { "hover 0 0", "click 0 0", "hover 0 -1", "hover -1 -1" }));
        }

        [Test]
        public void AGraphFindsTheNearestSampleOfBoundData()
        {
            LineElement line = Add<LineElement>();
            var hovers = new List<int>();
            line.OnHover.AddListener((_, index) => hovers.Add(index));
            line.Data = new List<float> { 0, 10, 5 };
            panel.Frame();
            line.Send(new PointerMoveEvent { localPosition = new Vector2(90, 10) });
            Assert.That(line.Hovered.Value.Position, Is.EqualTo(new Vector2(100, 0)));
            line.RemoveFromHierarchy();
            Assert.That(hovers, Is.EqualTo(new[] { 1, -1 }));
        }

        [Test]
        public void AMapIsClickedDraggedAndZoomed()
        {
            RegionElement map = Add<RegionElement>();
            var clicks = new List<int>();
            map.OnClick.AddListener(clicks.Add);
            map.Layer.Map = Stage.ManyRegions(2);
            panel.Frame();
            Vector2 north = map.GetLabelPoint(2);
            Assert.That(north.y < 100 && map.ContainsPoint(north) && !map.ContainsPoint(Middle));
            Assert.That(map.Send(new WheelEvent { delta = Vector3.up }).isPropagationStopped, Is.False);

            map.Navigable = true;
            map.Send(new WheelEvent { delta = new Vector3(0, -3, 0), localMousePosition = Middle });
            Assert.That(map.ContainsPoint(Middle));
            Assert.That(map.Zoom, Is.EqualTo(1.25).Within(0.001));
            foreach (float distance in new[] { 2, 10 })
            {
                Vector2 from = map.MapToLocal(new Vector3(0, 0, 3));
                Vector2 to = from + new Vector2(0, distance);
                map.Send(new PointerDownEvent { localPosition = from });
                map.Send(new PointerMoveEvent { localPosition = to, pressedButtons = 1 });
                Assert.That(panel.Capturing == map, Is.EqualTo(distance == 10));
                map.Send(new PointerUpEvent());
                map.Send(new ClickEvent { localPosition = to });
                Assert.That(map.MapToLocal(new Vector3(0, 0, 3)).y, Is.EqualTo(distance == 10 ? to.y : from.y).Within(0.01));
            }

            Assert.That(clicks, Is.EqualTo(new[] { 2 }));
            Assert.That(panel.Capturing, Is.Null);
        }
    }
}
