using System;
using System.Collections.Generic;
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
        private const int PatchNodes = PatchCells + 1;

        private enum Faces
        {
            Front,
            Back,
            Both,
        }

        [TestCase(15f)]
        [TestCase(30f)]
        [TestCase(60f)]
        [TestCase(120f)]
        [TestCase(250f)]
        public void TheCopyKeepsACoarseTerrainFromShowingThrough(float rise)
        {
            Terrain terrain = Hills(Vector3.zero, LandCells + 1);
            RegionMesh fields = FieldsOn(terrain);
            Camera camera = CameraAt(new Vector3(64, 15 + rise, -236), new Vector3(64, 15, 64));
            Mesh mesh = Drawn(fields);
            Assert.That(MeasurePiercing(camera, terrain, mesh, fields.transform.localToWorldMatrix, $"{rise}-plain").Pierced, Is.GreaterThan(0.2));

            // A few pixels of a slope that is seen edge-on are still pierced, where this land strays by its whole Pixel Error.
            (double pierced, double throughCrests) = MeasurePiercing(camera, terrain, mesh, DrawnMatrix(camera), $"{rise}-copy");
            Assert.That(pierced, Is.LessThan(0.0003));
            Assert.That(throughCrests, Is.EqualTo(0));
        }

        [TestCase(Land.PlainBesideHills)]
        [TestCase(Land.Swells)]
        [TestCase(Land.GentleHills)]
        [TestCase(Land.RoughHills)]
        public void TheCopyKeepsEveryLandFromShowingThroughNearAndFar(Land land)
        {
            Terrain terrain = Make(land);
            Mesh mesh = Drawn(FieldsOn(terrain));
            foreach ((float distance, float rise) in new[] { (70f, 6f), (70f, 30f), (150f, 10f), (300f, 15f), (300f, 120f), (600f, 100f) })
            {
                Camera camera = CameraAt(new Vector3(64, PlainHeight + rise, 64 - distance), new Vector3(64, PlainHeight, 64));
                string name = $"{land}-{distance}-{rise}";
                double plain = MeasurePiercing(camera, terrain, mesh, Unmoved, name + "-plain").Pierced;
                (double pierced, double throughCrests) = MeasurePiercing(camera, terrain, mesh, DrawnMatrix(camera), name + "-copy");
                Console.WriteLine($"{name}: {plain:P2} pierced with no move, and {pierced:P3} with a rise of {ToldRise():F1}");
                Assert.That(pierced, Is.LessThan(0.0003), name);
                Assert.That(throughCrests, Is.EqualTo(0), name);
            }
        }

        // The camera is 2 above the road and 10 from the box, or 60 above and 300 away.
        [TestCase(Land.PlainBesideHills, 0, 0)]
        [TestCase(Land.Swells, 1, 0)]
        [TestCase(Land.GentleHills, 5, 1)]
        [TestCase(Land.RoughHills, 5, 5)]
        public void ABoxOnARoadLosesFewPixels(Land land, int mostNear, int mostFar)
        {
            Terrain terrain = Make(land);
            PathMesh road = RoadAlong(terrain, 24);
            Mesh mesh = Drawn(road);
            Vector3 OnRoad(float z) => new Vector3(24, HeightAt(new Vector3(24, 0, z), terrain) + road.Style.lift, z);
            Vector3 foot = OnRoad(64);
            foreach ((Vector3 eye, int most) in new[] { (OnRoad(54) + (Vector3.up * 2), mostNear), (foot + new Vector3(0, 60, -300), mostFar) })
            {
                Camera camera = CameraAt(eye, foot);
                int Seen(Matrix4x4 toWorld)
                {
                    // Only the box's front is drawn. It is a tenth as high as it is distant, so about 100 pixels.
                    var view = new DepthView(camera);
                    Vector3 top = foot + (Vector3.up * (Vector3.Distance(eye, foot) / 10));
                    view.Draw(mesh, toWorld, isShape: false);
                    view.Draw(foot - Vector3.right, top - Vector3.right, top + Vector3.right, Faces.Both, isShape: true);
                    view.Draw(foot - Vector3.right, top + Vector3.right, foot + Vector3.right, Faces.Both, isShape: true);
                    return view.CountInMiddleColumn();
                }

                int lost = Seen(Unmoved) - Seen(DrawnMatrix(camera));
                int lostAtMost = Seen(Unmoved) - Seen(GreatestMoves(camera));
                Console.WriteLine($"{land} from {Vector3.Distance(eye, foot):F0}: {lost} pixels lost to a rise of {ToldRise():F1}, and {lostAtMost} to the greatest moves");
                Assert.That(lost, Is.LessThanOrEqualTo(most));
                Assert.That(lostAtMost, Is.GreaterThan(2));
            }
        }

        private static Matrix4x4 Unmoved => Matrix4x4.TRS(Vector3.zero, Quaternion.identity, Vector3.one);

        // Where a camera draws the only shape, whose object is at the origin.
        private static Matrix4x4 DrawnMatrix(Camera camera) => CountCopies(camera) > 0 ? Graphics.Draws[0].ToWorld : Unmoved;

        // Where it would draw that shape if the land strayed by its whole Pixel Error of 5.
        private static Matrix4x4 GreatestMoves(Camera camera)
        {
            Graphics.Draws.Clear();
            TerrainPull.DrawCopies(camera, 5);
            TerrainPull.ShowOriginals();
            return Graphics.Draws[0].ToWorld;
        }

        private static RegionMesh FieldsOn(Terrain terrain)
        {
            RegionMesh fields = Patches(24, Enumerable.Range(0, 16).Select(i => new Vector2(4 + (32 * (i % 4)), 4 + (32 * (i / 4)))).ToArray());
            fields.GetComponent<MeshRenderer>().sharedMaterial = new Material();
            fields.Ground.Add(terrain);
            return fields;
        }

        // A line of sight that leaves the land again has passed through a crest, and what lies beyond that is rightly
        // hidden. So the land's back faces alone hide all that should be hidden, of the shape without its pull.
        private static (double Pierced, double ThroughCrests) MeasurePiercing(Camera camera, Terrain terrain, Mesh mesh, Matrix4x4 toWorld, string name)
        {
            bool[] See(Matrix4x4 matrix, Faces land, string suffix)
            {
                var view = new DepthView(camera);
                DrawLand(view, terrain, land);
                view.Draw(mesh, matrix);
                view.Save($"pull-{name}{suffix}");
                return view.IsShape;
            }

            // The pull shrinks the shape towards the camera, and the rise leaves its width alone.
            float growth = 1 / toWorld.m00;
            Matrix4x4 unpull = Matrix4x4.TRS(camera.transform.position * (1 - growth), Quaternion.identity, Vector3.one * growth);
            bool[] seen = See(toWorld, Faces.Both, "");
            bool[] due = See(unpull * toWorld, Faces.Back, "-due");
            double Share(bool isDue) =>
                (double)Enumerable.Range(0, due.Length).Count(at => due[at] == isDue && seen[at] != isDue) / due.Count(shows => shows);
            return (Share(isDue: true), Share(isDue: false));
        }

        // Each patch skips as many nodes as keeps its greatest height error within the Pixel Error.
        private static void DrawLand(DepthView view, Terrain terrain, Faces faces)
        {
            Vector3 Node(int x, int z) => new Vector3(x, HeightAt(new Vector3(x, 0, z), terrain), z);
            bool IsFineEnough(int left, int near, int step) => Enumerable.Range(0, PatchNodes * PatchNodes).All(at =>
            {
                int x = left + (at % PatchNodes);
                int z = near + (at / PatchNodes);
                int x0 = x - (x % step);
                int z0 = z - (z % step);
                Vector3 middle = x - x0 > z - z0 ? Node(x0 + step, z0) : Node(x0, z0 + step);
                float coarse = Node(x0, z0).y + ((middle.y - Node(x0, z0).y) * Math.Max(x - x0, z - z0) / step)
                    + ((Node(x0 + step, z0 + step).y - middle.y) * Math.Min(x - x0, z - z0) / step);
                return Math.Abs(coarse - Node(x, z).y) * view.PixelsForAUnitAt(Node(x, z)) < terrain.heightmapPixelError;
            });

            const int Across = LandCells / PatchCells;
            var steps = new int[Across, Across];
            for (int patch = 0; patch < steps.Length; patch++)
            {
                ref int step = ref steps[patch % Across, patch / Across];
                step = PatchCells;
                while (step > 1 && !IsFineEnough(patch % Across * PatchCells, patch / Across * PatchCells, step))
                {
                    step /= 2;
                }
            }

            int StepAt(int x, int z) => steps[Math.Clamp(x / PatchCells, 0, Across - 1), Math.Clamp(z / PatchCells, 0, Across - 1)];

            // The edge of a patch follows that of a coarser neighbour, so that there is no crack between them.
            Vector3 Stitched(int x, int z)
            {
                int step = Math.Max(StepAt(x, z), StepAt(x - 1, z - 1));
                bool runsAlongZ = x % PatchCells == 0;
                int past = (runsAlongZ ? z : x) % step;
                if (past == 0 || (!runsAlongZ && z % PatchCells != 0))
                {
                    return Node(x, z);
                }

                Vector3 Along(int cells) => runsAlongZ ? Node(x, z + cells) : Node(x + cells, z);
                return ((Along(-past) * (step - past)) + (Along(step - past) * past)) / step;
            }

            for (int cell = 0; cell < LandCells * LandCells; cell++)
            {
                int x = cell % LandCells;
                int z = cell / LandCells;
                int step = StepAt(x, z);
                if (x % step == 0 && z % step == 0)
                {
                    view.Draw(Stitched(x, z), Stitched(x, z + step), Stitched(x + step, z + step), faces, isShape: false);
                    view.Draw(Stitched(x, z), Stitched(x + step, z + step), Stitched(x + step, z), faces, isShape: false);
                }
            }
        }

        // The middle of a camera's picture, with a depth buffer.
        private sealed class DepthView
        {
            private const int Width = 560;
            private const int Height = 280;
            private const float NearPlane = 0.3f;

            private readonly Camera camera;
            private readonly double[] nearness = new double[Width * Height];

            public DepthView(Camera camera) => this.camera = camera;

            public bool[] IsShape { get; } = new bool[Width * Height];

            public float PixelsForAUnitAt(Vector3 point) =>
                camera.projectionMatrix.m11 * camera.pixelHeight / 2 / Math.Abs(camera.WorldToScreenPoint(point).z);

            public int CountInMiddleColumn() => Enumerable.Range(0, Height).Count(row => IsShape[(row * Width) + (Width / 2)]);

            public void Draw(Mesh mesh, Matrix4x4 toWorld, bool isShape = true)
            {
                Vector3[] points = mesh.vertices.Select(toWorld.MultiplyPoint3x4).ToArray();
                int[] corners = mesh.GetIndices(0);
                for (int i = 0; i < corners.Length; i += 3)
                {
                    Draw(points[corners[i]], points[corners[i + 1]], points[corners[i + 2]], Faces.Front, isShape);
                }
            }

            public void Draw(Vector3 first, Vector3 second, Vector3 third, Faces faces, bool isShape)
            {
                // The part that is beyond the near plane has up to four corners.
                Vector3[] corners = { first, second, third };
                float[] beyond = corners.Select(corner => camera.WorldToScreenPoint(corner).z - NearPlane).ToArray();
                var kept = new List<Vector3>();
                for (int i = 0; i < 3; i++)
                {
                    int next = (i + 1) % 3;
                    if (beyond[i] > 0)
                    {
                        kept.Add(corners[i]);
                    }

                    if ((beyond[i] > 0) != (beyond[next] > 0))
                    {
                        kept.Add(corners[i] + ((corners[next] - corners[i]) * (beyond[i] / (beyond[i] - beyond[next]))));
                    }
                }

                for (int i = 2; i < kept.Count; i++)
                {
                    Fill(kept[0], kept[i - 1], kept[i], faces, isShape);
                }
            }

            private void Fill(Vector3 first, Vector3 second, Vector3 third, Faces faces, bool isShape)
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
                        // A front face is clockwise, so a point within it is on the right of each edge.
                        double u = Side(b, c, x + 0.5, y + 0.5);
                        double v = Side(c, a, x + 0.5, y + 0.5);
                        double w = Side(a, b, x + 0.5, y + 0.5);
                        double near = ((u / a.z) + (v / b.z) + (w / c.z)) / (u + v + w);
                        int at = ((Height - 1 - y) * Width) + x;
                        bool isCovered = (faces != Faces.Back && u <= 0 && v <= 0 && w <= 0)
                            || (faces != Faces.Front && u >= 0 && v >= 0 && w >= 0);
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
