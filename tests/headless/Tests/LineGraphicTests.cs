using System;
using System.Collections.Generic;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.EventSystems;
using static Headless.Stage;
using static Meshwright.Tests.Measures;

namespace Headless
{
    public class LineGraphicTests
    {
        [Test]
        public void ADenseGraphTakesAFewVerticesAPixelInOneRenderer()
        {
            LineGraphic line = Noisy(5000);
            line.rectTransform.sizeDelta = new Vector2(400, 200);
            Assert.That(Drawn(line).vertexCount, Is.InRange(400, 8 * 400));
        }

        [Test]
        public void AScrollingGraphKeepsItsNewestSamples()
        {
            GraphSeries series = Add<LineGraphic>().Series;
            series.Clear();
            series.Limit = 8;
            for (int sample = 0; sample < 50; sample++)
            {
                series.Append(10f * sample);
                IEnumerable<int> newest = Enumerable.Range(0, sample + 1).TakeLast(8);
                Assert.That(series.Points.ToArray(), Is.EqualTo(newest.Select(x => new Vector2(x, 10 * x))));
            }

            series.Limit = 0;
            Assert.That(series.Count, Is.EqualTo(8), "dropped samples do not come back");
            Assert.That(series[0], Is.EqualTo(new Vector2(42, 420)));
            Assert.Throws<ArgumentOutOfRangeException>(() => series[8] = Vector2.zero);
        }

        [Test]
        public void AppendingToAScrollingGraphMakesNoGarbage()
        {
            LineGraphic line = Noisy(200);
            line.Series.Limit = 200;
            line.Series.Area.SetFading(Color.cyan);
            using var buffer = new MeshBuffer();
            var layout = new GraphLayout(new Rect(0, 0, 400, 200));
            void Scroll()
            {
                for (int sample = 0; sample < 120; sample++)
                {
                    line.Series.Append(sample % 7);
                    buffer.Clear();
                    line.Graph.Build(buffer, layout);
                }
            }

            Scroll();
            long before = GC.GetAllocatedBytesForCurrentThread();
            Scroll();
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.EqualTo(0));
        }

        [Test]
        public void EachSeriesHasItsOwnLookAndShowsItsChanges()
        {
            LineGraphic line = Add<LineGraphic>();
            line.Style.feather = 0;
            line.SetPoints(new[] { new Vector2(0, 0.5f), new Vector2(1, 0.5f) });
            GraphSeries second = line.Graph.AddSeries(Color.red);
            second.Style.feather = 0;
            second.Style.width = 1;
            second.Append(0.25f);
            Engine.Frame();
            second.Append(0.25f);
            Assert.That(Area(Drawn(line)), Is.EqualTo(800 + 200));
            Assert.That(Drawn(line).colors32.Last(), Is.EqualTo((Color32)Color.red));

            line.Series.Visible = false;
            Assert.That(Area(Drawn(line)), Is.EqualTo(200));
            second.Area.color = second.Area.baselineColor = Color.cyan;
            Assert.That(Area(Drawn(line)), Is.EqualTo(200 + (200 * 49.5f)).Within(0.1));

            line.Series.Visible = true;
            line.Graph.RemoveSeries(1);
            Assert.That(Area(Drawn(line)), Is.EqualTo(800));
            Assert.Throws<ArgumentOutOfRangeException>(() => line.Graph.RemoveSeries(0));
        }

        [Test]
        public void RangesPlaceTheData()
        {
            LineGraphic line = Add<LineGraphic>();
            line.Series.SetValues(new[] { 12f, 47, 3 });
            line.Graph.Style.x = GraphAxis.Fit();
            line.Graph.Style.y = GraphAxis.FitRounded(gridCells: 5);
            line.Graph.GetScales(out GraphScale x, out GraphScale y);
            Assert.That(new[] { x.Min, x.Max, y.Min, y.Max, y.GridStep }, Is.EqualTo(new[] { 0f, 2, 0, 50, 10 }));
            Assert.That(Drawn(line).bounds.max.y, Is.EqualTo(101).Within(0.02), "the top grid line and its feather");
        }

        [Test]
        public void HoveringNamesTheNearestSampleOnce()
        {
            LineGraphic line = Add<LineGraphic>();
            line.Graph.AddSeries(Color.red).SetPoints(new[] { new Vector2(0, 1), new Vector2(0.5f, 0) });
            Engine.Frame();
            var heard = new List<(int, int)>();
            line.OnHover.AddListener((series, sample) => heard.Add((series, sample)));
            foreach (Vector2 local in new[] { new Vector2(-30, 45), new Vector2(-25, 40), new Vector2(3, -96) })
            {
                line.OnPointerMove(new PointerEventData(null) { position = line.transform.TransformPoint(local) });
            }

            GraphSample hovered = line.Hovered.Value;
            Assert.That(hovered.Value, Is.EqualTo(new Vector2(0.5f, 0)));
            Assert.That(hovered.Position, Is.EqualTo(new Vector2(0, -100)));
            Assert.That(hovered.Distance, Is.EqualTo(5).Within(1e-3));
            line.OnPointerExit(new PointerEventData(null));
            Assert.That(heard, Is.EqualTo(new[] { (0, 1), (1, 1), (-1, -1) }));
        }

        [Test]
        public void ALineFromThePivotNeedsNoRectangle()
        {
            LineGraphic line = Add<LineGraphic>();
            line.rectTransform.sizeDelta = Vector2.zero;
            line.Relative = false;
            line.Style.feather = 0;
            line.SetPoints(new[] { new Vector2(10, 5), new Vector2(60, 5) });
            Assert.That(Drawn(line).bounds.max, Is.EqualTo(new Vector3(60, 7, 0)));
        }

        private static LineGraphic Noisy(int samples)
        {
            var random = new System.Random(1);
            LineGraphic line = Add<LineGraphic>();
            line.color = new Color(1, 1, 1, 0.5f);
            line.Series.SetValues(Enumerable.Range(0, samples).Select(_ => (float)random.NextDouble()).ToArray());
            line.Graph.Style.x = GraphAxis.Fit();
            return line;
        }
    }
}
