using System;
using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;

namespace Headless
{
    public class LongLineTests
    {
        [Test]
        public void ALongLineIsPagedInPlaceAndHasNoSeam()
        {
            const int Count = 65_000;
            Vector2[] points = Enumerable.Range(0, Count).Select(i => new Vector2(-4 * i, 0.5f * (i % 2))).ToArray();
            using var buffer = new MeshBuffer(MeshChannels.Canvas);
            buffer.AddStroke(points, new StrokeStyle { width = 2, feather = 1 });
            var pages = new MeshPages();
            pages.Cut(buffer);

            // Gathered pages would upload half as many vertices again.
            int uploaded = Enumerable.Range(0, pages.Count).Sum(pages.GetVertexCount);
            Assert.That(uploaded, Is.InRange(4 * Count, 1.06 * 4 * Count));

            // Only the two ends fade along the line.
            Vector3[] positions = buffer.Positions.ToArray();
            Color32[] colors = buffer.Colors.ToArray();
            int solid = Enumerable.Range(0, colors.Length).Count(i => colors[i].a == byte.MaxValue);
            Assert.That(solid, Is.InRange((colors.Length / 2) - 4, colors.Length / 2));

            double area = 0;
            for (int i = 0; i < buffer.IndexCount; i += 3)
            {
                Vector3 corner = positions[buffer.GetIndex(i)];
                area -= Vector3.Cross(positions[buffer.GetIndex(i + 1)] - corner, positions[buffer.GetIndex(i + 2)] - corner).z / 2;
            }

            // A leg that was missing, or drawn twice, at each of 63 seams would be 760 units.
            Assert.That(area, Is.EqualTo(3 * (Count - 1) * Math.Sqrt(16.25)).Within(200));
        }
    }
}
