using System;
using System.IO;
using System.Linq;
using System.Text;
using Meshwright;
using NUnit.Framework;
using UnityEngine;
using static Headless.Stage;

namespace Headless
{
    // What is seen of a shape with the user's own material, over a Terrain that is drawn as coarsely as its Pixel Error allows.
    public sealed partial class GroundTests
    {
        private const int LandCells = 128;
        private const int PatchCells = 16;

        [TestCase(60f)]
        [TestCase(250f)]
        public void TheCopyKeepsACoarseTerrainFromShowingThrough(float rise)
        {
            Terrain terrain = Hills(Vector3.zero, LandCells + 1);
            RegionMesh fields = Patches(24, Enumerable.Range(0, 16).Select(i => new Vector2(4 + (32 * (i % 4)), 4 + (32 * (i / 4)))).ToArray());
            fields.GetComponent<MeshRenderer>().sharedMaterial = new Material();
            fields.Ground.Add(terrain);
            Camera camera = Add<Camera>();
            camera.transform.position = new Vector3(64, 15 + rise, -236);
            camera.transform.localRotation = Quaternion.Euler((float)(Math.Atan2(rise, 300) * 180 / Math.PI), 0, 0);
            Mesh mesh = Drawn(fields);

            bool[] See(float pixelError, bool drawsCopy)
            {
                var view = new DepthView(camera);
                DrawLand(view, terrain, pixelError);
                view.Draw(mesh, fields.transform.localToWorldMatrix);
                CountCopies(camera);
                foreach (var copy in Graphics.Draws.Where(draw => drawsCopy && draw.Mesh == mesh))
                {
                    view.Draw(copy.Mesh, copy.ToWorld);
                }

                view.Save($"pull-{rise}-{pixelError}-{drawsCopy}");
                return view.IsShape;
            }

            bool[] truth = See(0, drawsCopy: false);
            double Share(bool[] seen, bool isLost) =>
                (double)truth.Zip(seen, (was, now) => was != now && was == isLost).Count(differs => differs) / truth.Count(was => was);
            bool[] pulled = See(terrain.heightmapPixelError, drawsCopy: true);
            Assert.That(Share(See(terrain.heightmapPixelError, drawsCopy: false), isLost: true), Is.GreaterThan(0.2));

            // From low down, a slope that is seen nearly edge-on can still be pierced.
            Assert.That(Share(pulled, isLost: true), Is.LessThan(rise < 100 ? 0.012 : 0.001));
            Assert.That(Share(pulled, isLost: false), Is.LessThan(0.01));
        }

        // Each patch skips as many nodes as keeps its greatest height error within so many pixels.
        private static void DrawLand(DepthView view, Terrain terrain, float pixelError)
        {
            Vector3 Node(int x, int z) => new Vector3(x, HeightAt(new Vector3(x, 0, z), terrain), z);
            bool IsFineEnough(int left, int near, int step) => Enumerable.Range(0, PatchCells * PatchCells).All(at =>
            {
                int x = left + (at % PatchCells);
                int z = near + (at / PatchCells);
                int x0 = x - (x % step);
                int z0 = z - (z % step);
                Vector3 middle = x - x0 > z - z0 ? Node(x0 + step, z0) : Node(x0, z0 + step);
                float coarse = Node(x0, z0).y + ((middle.y - Node(x0, z0).y) * Math.Max(x - x0, z - z0) / step)
                    + ((Node(x0 + step, z0 + step).y - middle.y) * Math.Min(x - x0, z - z0) / step);
                return Math.Abs(coarse - Node(x, z).y) * view.PixelsForAUnitAt(Node(x, z)) < pixelError;
            });

            for (int near = 0; near < LandCells; near += PatchCells)
            {
                for (int left = 0; left < LandCells; left += PatchCells)
                {
                    int step = PatchCells;
                    while (step > 1 && !IsFineEnough(left, near, step))
                    {
                        step /= 2;
                    }

                    for (int z = near; z < near + PatchCells; z += step)
                    {
                        for (int x = left; x < left + PatchCells; x += step)
                        {
                            view.Draw(Node(x, z), Node(x, z + step), Node(x + step, z + step), isShape: false);
                            view.Draw(Node(x, z), Node(x + step, z + step), Node(x + step, z), isShape: false);
                        }
                    }
                }
            }
        }

        // The middle of a camera's picture, with a depth buffer.
        private sealed class DepthView
        {
            private const int Width = 560;
            private const int Height = 280;

            private readonly Camera camera;
            private readonly double[] nearness = new double[Width * Height];

            public DepthView(Camera camera) => this.camera = camera;

            public bool[] IsShape { get; } = new bool[Width * Height];

            public float PixelsForAUnitAt(Vector3 point) =>
                camera.projectionMatrix.m11 * camera.pixelHeight / 2 / camera.WorldToScreenPoint(point).z;

            public void Draw(Mesh mesh, Matrix4x4 toWorld)
            {
                Vector3[] points = mesh.vertices.Select(toWorld.MultiplyPoint3x4).ToArray();
                int[] corners = mesh.GetIndices(0);
                for (int i = 0; i < corners.Length; i += 3)
                {
                    Draw(points[corners[i]], points[corners[i + 1]], points[corners[i + 2]], isShape: true);
                }
            }

            public void Draw(Vector3 first, Vector3 second, Vector3 third, bool isShape)
            {
                Vector3 OnScreen(Vector3 point) => camera.WorldToScreenPoint(point) + new Vector3(Width / 2, Height / 2, 0);
                double Side(Vector3 from, Vector3 to, double x, double y) => ((to.x - from.x) * (y - from.y)) - ((to.y - from.y) * (x - from.x));
                Vector3 a = OnScreen(first);
                Vector3 b = OnScreen(second);
                Vector3 c = OnScreen(third);
                Vector3 min = Vector3.Min(a, Vector3.Min(b, c));
                Vector3 max = Vector3.Max(a, Vector3.Max(b, c));
                for (int y = Math.Max((int)min.y, 0); y <= Math.Min(max.y, Height - 1); y++)
                {
                    for (int x = Math.Max((int)min.x, 0); x <= Math.Min(max.x, Width - 1); x++)
                    {
                        // A front face is clockwise, so a point within it is on the right of each edge. The land is
                        // solid, so it also hides what lies behind its back faces.
                        double u = Side(b, c, x + 0.5, y + 0.5);
                        double v = Side(c, a, x + 0.5, y + 0.5);
                        double w = Side(a, b, x + 0.5, y + 0.5);
                        double near = ((u / a.z) + (v / b.z) + (w / c.z)) / (u + v + w);
                        int at = ((Height - 1 - y) * Width) + x;
                        bool isCovered = (u <= 0 && v <= 0 && w <= 0) || (!isShape && u >= 0 && v >= 0 && w >= 0);
                        if (isCovered && near > nearness[at])
                        {
                            nearness[at] = near;
                            IsShape[at] = isShape;
                        }
                    }
                }
            }

            // It writes a PGM file, if there is a folder for pictures.
            public void Save(string name)
            {
                if (Environment.GetEnvironmentVariable("MESHWRIGHT_PICTURES") is string folder)
                {
                    byte[] greys = nearness.Select((near, at) => (byte)(IsShape[at] ? 255 : near > 0 ? 90 : 0)).ToArray();
                    File.WriteAllBytes(Path.Combine(folder, name + ".pgm"), Encoding.ASCII.GetBytes($"P5 {Width} {Height} 255\n").Concat(greys).ToArray());
                }
            }
        }
    }
}
