using System;
using System.Collections.Generic;
using Meshwright;
using NUnit.Framework;
using UnityEngine;

namespace Headless
{
    public class NullStyleTests
    {
        [Test]
        public void ANullStyleIsNamedAndTheBufferStaysUsable()
        {
            using var buffer = new MeshBuffer();
            float[] values = { 1, 1, 1 };
            Vector3[] points = { Vector3.zero, Vector3.right, Vector3.up };
            RegionMap map = Stage.ManyRegions(1);
            var mesh = new Mesh();
            TestDelegate[] calls =
            {
                () => buffer.AddRadar(values, null),
                () => buffer.AddRadar(new RadarData { Values = values }, null),
                () => buffer.AddRadars(values, new Vector2[1], null),
                () => Radars.Pick(new RadarData { Values = values }, null, default),
                () => buffer.AddStroke(new List<Vector2>(), null),
                () => buffer.AddPath(points, null),
                () => new MeasuredPath(points, null).Dispose(),
                () => buffer.AddRegions(map.Data, null),
                () => new RegionIndex(map.Data, null).Dispose(),
                () => buffer.AddLines(new LineData { Points = points }, null),
                () => Streamlines.BuildInto(mesh, new LineData { Points = points }, null),
                () => Streamlines.Pick(new LineData { Points = points }, null, default, 1),
                () => new TracedLines().Trace(default(TraceData), null),
            };
            for (int i = 0; i < calls.Length; i++)
            {
                Assert.That(Assert.Throws<ArgumentNullException>(calls[i], $"call {i}").ParamName, Is.EqualTo("style"));
            }

            buffer.AddRadar(values, new RadarStyle());
            Assert.That(buffer.VertexCount, Is.GreaterThan(0));
            UnityEngine.Object.DestroyImmediate(mesh);
        }
    }
}
