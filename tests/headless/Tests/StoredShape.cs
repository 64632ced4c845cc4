using System;
using System.IO;
using System.Linq;
using Meshwright;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>Measures what a loaded sample makes, in numbers that do not depend on how it is cut into triangles.</summary>
    internal static class StoredShape
    {
        private const int GridSide = 300;

        // Off the middle, so that no sample falls on an edge along an axis or a diagonal.
        private static readonly Vector3 SampleInCell = new Vector3(0.437f, 0.571f, 0);

        /// <summary>
        /// For a component: the area that it covers, or its hairlines' length, weighted by opacity; the least and the
        /// greatest corner of its vertices; its mean red, green and blue; and its least and greatest UV.
        /// For an asset or an importer: the number of lines or regions, the two corners, and the origin.
        /// </summary>
        public static float[] Measure(Object loaded, StoredSample sample) => loaded switch
        {
            ScriptedImporter importer => Measure(Import(importer, sample), sample),
            LineAsset { Lines: LineSet lines } => Corners(lines.GetData().Points.ToArray())
                .Prepend(lines.LineCount).Concat(new[] { lines.Origin.x, lines.Origin.y, lines.Origin.z }).ToArray(),
            RegionAsset { Map: RegionMap map } => Corners(map.Data.Points.ToArray()).Prepend(map.RegionCount)
                .Concat(new[] { (float)map.AlignedOptions.originX, 0, (float)map.AlignedOptions.originZ }).ToArray(),
            _ => Measure(Drawn((Component)loaded)),
        };

        private static Mesh[] Drawn(Component component) => Stage.AllDrawn(component).Where(mesh => mesh.vertexCount > 0).ToArray();

        private static float[] Measure(Mesh[] meshes)
        {
            float[] corners = Corners(meshes.SelectMany(mesh => mesh.vertices).ToArray());
            bool isFlat = corners[2] == corners[5];
            Ink ink = isFlat ? Paint(meshes.Single()) : Weigh(meshes);
            Vector3 mean = ink.Color * (1 / ink.Cover);
            Vector2[] uvs = meshes.SelectMany(mesh => mesh.uv).ToArray();
            return corners.Prepend(ink.Cover).Concat(new[] { mean.x, mean.y, mean.z })
                .Concat(new[] { uvs.Min(uv => uv.x), uvs.Min(uv => uv.y), uvs.Max(uv => uv.x), uvs.Max(uv => uv.y) }).ToArray();
        }

        /// <summary>Adds up every triangle or segment.</summary>
        private static Ink Weigh(Mesh[] meshes)
        {
            Ink total = default;
            foreach (Mesh mesh in meshes)
            {
                Vector3[] vertices = mesh.vertices;
                Color32[] colors = mesh.colors32;
                int[] indices = Enumerable.Range(0, mesh.subMeshCount).SelectMany(submesh => mesh.GetIndices(submesh)).ToArray();
                int corners = mesh.GetTopology(0) == MeshTopology.Lines ? 2 : 3;
                for (int first = 0; first < indices.Length; first += corners)
                {
                    Vector3 edge = vertices[indices[first + 1]] - vertices[indices[first]];
                    float size = corners == 2
                        ? edge.magnitude
                        : Vector3.Cross(edge, vertices[indices[first + 2]] - vertices[indices[first]]).magnitude / 2;
                    for (int corner = first; corner < first + corners; corner++)
                    {
                        total = total.Plus(new Ink(colors[indices[corner]]), size / corners);
                    }
                }
            }

            return total;
        }

        /// <summary>Blends a mesh in the XY plane onto a grid, in order, so that what is painted over does not count.</summary>
        private static Ink Paint(Mesh mesh)
        {
            Vector3[] vertices = mesh.vertices;
            Color32[] colors = mesh.colors32;
            int[] indices = mesh.GetIndices(0);
            float[] box = Corners(vertices);
            float cell = Math.Max(box[3] - box[0], box[4] - box[1]) / GridSide;
            Vector3[] onGrid = vertices.Select(vertex => (vertex - new Vector3(box[0], box[1], 0)) * (1 / cell)).ToArray();
            var grid = new Ink[GridSide + 1, GridSide + 1];
            for (int first = 0; first < indices.Length; first += 3)
            {
                int[] triangle = { indices[first], indices[first + 1], indices[first + 2] };
                Vector3[] at = Array.ConvertAll(triangle, index => onGrid[index]);
                Ink[] inks = Array.ConvertAll(triangle, index => new Ink(colors[index]));
                float[] span = Corners(at);
                float area = Turn(at[0], at[1], at[2]);
                for (int x = (int)span[0]; x <= span[3] && area != 0; x++)
                {
                    for (int y = (int)span[1]; y <= span[4]; y++)
                    {
                        Vector3 point = new Vector3(x, y, 0) + SampleInCell;
                        float a = Turn(point, at[1], at[2]) / area;
                        float b = Turn(point, at[2], at[0]) / area;
                        if (a >= 0 && b >= 0 && a + b <= 1)
                        {
                            Ink over = default(Ink).Plus(inks[0], a).Plus(inks[1], b).Plus(inks[2], 1 - a - b);
                            grid[x, y] = over.Plus(grid[x, y], 1 - over.Cover);
                        }
                    }
                }
            }

            return grid.Cast<Ink>().Aggregate(default(Ink), (total, ink) => total.Plus(ink, cell * cell));
        }

        private static float Turn(Vector3 a, Vector3 b, Vector3 c) => Vector3.Cross(b - a, c - a).z;

        private static float[] Corners(Vector3[] points) => new[]
        {
            points.Min(point => point.x), points.Min(point => point.y), points.Min(point => point.z),
            points.Max(point => point.x), points.Max(point => point.y), points.Max(point => point.z),
        };

        private static Object Import(ScriptedImporter importer, StoredSample sample)
        {
            var context = new AssetImportContext { assetPath = Path.Combine(Path.GetTempPath(), Guid.NewGuid() + sample.FileName) };
            File.WriteAllText(context.assetPath, sample.FileText);
            try
            {
                importer.OnImportAsset(context);
            }
            finally
            {
                File.Delete(context.assetPath);
            }

            return context.mainObject;
        }

        /// <summary>An amount of cover, and its colour multiplied by that.</summary>
        private struct Ink
        {
            public float Cover;
            public Vector3 Color;

            public Ink(Color32 color)
            {
                Cover = color.a / (float)byte.MaxValue;
                Color = new Vector3(color.r, color.g, color.b) * Cover;
            }

            public readonly Ink Plus(Ink other, float weight) =>
                new Ink { Cover = Cover + (other.Cover * weight), Color = Color + (other.Color * weight) };
        }
    }
}
