using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Streamlines from an asset, from arrays or from a file, split over several meshes if one GPU buffer cannot hold
    /// them.
    /// </summary>
    [AddComponentMenu("Mesh/Meshwright/Streamline Mesh")]
    public sealed class StreamlineMesh : MeshwrightMesh
    {
        // The most bytes in one vertex, and more vertices than any point makes on average.
        private const int VertexSize = 56;
        private const int MostVerticesPerPoint = 256;

        // A file of this many points is built straight into its mesh, so that no second copy of that stays in memory.
        private const int LeastDirectPoints = 100_000;

        // A gradient's keys cannot be read without making garbage, so its opacity is sampled this many times.
        private const int GradientSamples = 17;

        private static readonly Exception HiddenRibbons = new MeshwrightException(MeshwrightError.InvalidArgument,
            "this material gives ribbons no width. Turn on Widen Ribbons, or copy the package's Ribbons material. "
                + "A shader of your own that widens them says so with a property _Ribbons of 1");

        [SerializeField]
        private LineAsset asset;

        [SerializeField]
        [Min(0)]
        [Tooltip("Which of the file's channels of scalars to colour by.")]
        private int scalarChannel;

        [SerializeField]
        private LineStyle style = new LineStyle();

        // The first line of each mesh, and the end of the last.
        private readonly List<int> splits = new List<int>();
        private LineStore store;
        private Task<LineSet> loading;
        private Exception loadError;
        private object revision;
        private MeshBuffer colorBuffer;

        [NonSerialized]
        private bool hidesRibbons;

        [NonSerialized]
        private LineSet lines;

        public LineStyle Style => style;

        public LineAsset Asset
        {
            get => asset;
            set
            {
                SetDirtyIf(Setter.Change(ref asset, value) | lines != null | store != null);
                lines = null;
                store = null;
                ForgetLoad();
            }
        }

        public LineColoring Coloring
        {
            get => style.coloring;
            set => SetColorsDirtyIf(Setter.Change(ref style.coloring, value));
        }

        public ColorMap ColorMap
        {
            get => style.colorMap;
            set => SetColorsDirtyIf(Setter.Change(ref style.colorMap, value));
        }

        public int ScalarChannel
        {
            get => scalarChannel;
            set => SetColorsDirtyIf(Setter.Change(ref scalarChannel, value));
        }

        public bool IsLoading => loading != null && !loading.IsCompleted;

        protected override MeshChannels Channels => style.Channels;

        // A faint line that wrote depth would hide the lines behind it.
        private protected override StockMaterial DefaultMaterial => style.shape switch
        {
            LineShape.Hairlines => IsFaded() ? StockMaterial.Overlay : StockMaterial.Hairlines,
            LineShape.Tubes => IsFaded() ? StockMaterial.FadedTubes : StockMaterial.VertexColor,
            _ => IsFaded() ? StockMaterial.FadedRibbons : StockMaterial.Ribbons,
        };

        private protected override Exception StandingError => loadError ?? (hidesRibbons ? HiddenRibbons : null);

        private bool DrawsRibbons => style.shape == LineShape.Ribbons || style.shape == LineShape.PixelRibbons;

        private LineData Data
        {
            get
            {
                LineSet set = lines ?? (store == null && asset != null ? asset.Lines : null);
                LineData data = set != null ? set.GetData(scalarChannel) : (store ?? Sample.Store).Data;
                data.PrefersDirection = true;
                return data;
            }
        }

        /// <summary>
        /// Draws a copy of these lines. It allocates nothing once it has seen as many, so it can run every frame.
        /// </summary>
        public void SetLines(in LineData data)
        {
            (store ??= new LineStore()).Set(data);
            lines = null;
            ForgetLoad();
            SetDirty();
        }

        /// <summary>Draws lines that have been read already.</summary>
        public void SetLines(LineSet set)
        {
            lines = set;
            store = null;
            ForgetLoad();
            SetDirty();
        }

        /// <summary>
        /// Reads a file on another thread, and draws it when that is done. A failure stays in
        /// <see cref="MeshwrightMesh.Error"/> until other lines are given.
        /// </summary>
        public Task<LineSet> LoadAsync(string path, LineOptions options = null) =>
            Load(() => LineSet.Read(FileSource.Open(path), options ?? new LineOptions()));

        /// <summary>The same for bytes, such as a download's.</summary>
        public Task<LineSet> LoadAsync(byte[] bytes, LineOptions options = null) =>
            Load(() => LineSet.Read(bytes, options ?? new LineOptions()));

        /// <summary>
        /// The first drawn line within a radius of a ray. The ray, the radius and the result are in world space.
        /// </summary>
        public LineHit Pick(Ray ray, float radius)
        {
            FinishLoading();
            Vector3 direction = transform.InverseTransformVector(ray.direction);
            LineHit hit = Streamlines.Pick(Data, style, new Ray(transform.InverseTransformPoint(ray.origin), direction),
                radius * direction.magnitude);
            return new LineHit(
                hit.Line, hit.Point, hit.Distance / direction.magnitude, transform.TransformPoint(hit.Position));
        }

        protected override void Watch(ChangeWatch watch)
        {
            style.Watch(watch);
            watch.Colors(scalarChannel);
        }

        protected override void Poll()
        {
            SetDirtyIf(Setter.Change(ref revision, asset != null ? asset.Revision : null));
            SetDirtyIf(Setter.Change(ref hidesRibbons, DrawsRibbons && !MaterialWidensRibbons()));
            FinishLoading();
        }

        protected override void Build(MeshBuffer buffer) => buffer.AddLines(Data, style);

        private protected override void BuildMeshes()
        {
            LineData data = Data;
            splits.Clear();
            splits.Add(0);
            Split(data, 0, (int)data.Offsets.PartCount());
            for (int part = 0; part < splits.Count - 1; part++)
            {
                Mesh mesh = Output.GetMesh(part);
                MeshBuffer buffer = Output.Begin(style.Channels);
                if (store == null && data.Points.Length >= LeastDirectPoints)
                {
                    buffer.Uploaded.Forget();
                    Streamlines.BuildInto(mesh, Part(data, part), style);
                }
                else
                {
                    buffer.AddLines(Part(data, part), style);
                    buffer.ApplyTo(mesh, keepIndices: true);
                }

                if (DrawsRibbons)
                {
                    mesh.bounds = Widen(mesh.bounds, data);
                }
            }

            Show(splits.Count - 1, isSolid: style.shape == LineShape.Tubes);
        }

        private protected override bool TryRecolor()
        {
            colorBuffer ??= new MeshBuffer(MeshChannels.Colors);
            for (int part = 0; part < splits.Count - 1; part++)
            {
                colorBuffer.Clear();
                colorBuffer.AddLines(Part(Data, part), style);
                if (colorBuffer.VertexCount != Output.Meshes[part].vertexCount)
                {
                    return false;
                }

                colorBuffer.ApplyColorsTo(Output.Meshes[part]);
            }

            return true;
        }

        protected override void OnDisable()
        {
            colorBuffer?.Dispose();
            colorBuffer = null;
            base.OnDisable();
        }

        private static float Greatest(ReadOnlySpan<float> factors)
        {
            float greatest = 1;
            foreach (float factor in factors)
            {
                greatest = factor > greatest ? factor : greatest;
            }

            return greatest;
        }

        // One of the package's own will be exchanged for the right one.
        private bool MaterialWidensRibbons()
        {
            Material material = GetComponent<MeshRenderer>().sharedMaterial;
            return material == null || StockMaterials.WidensRibbons(material) || StockMaterials.Contains(material);
        }

        private bool IsFaded()
        {
            for (int i = 0; i < GradientSamples && style.colorMap == ColorMap.Gradient; i++)
            {
                if (style.gradient != null && style.gradient.Evaluate(i / (GradientSamples - 1f)).a < 1)
                {
                    return true;
                }
            }

            LineData data = Data;
            return style.tint.a < byte.MaxValue
                || StockMaterials.CommonBits(data.Palette).a < byte.MaxValue
                || (style.coloring == LineColoring.Points && StockMaterials.CommonBits(data.Colors).a < byte.MaxValue);
        }

        private Task<LineSet> Load(Func<LineSet> read)
        {
            ForgetLoad();

            // Lines that were given stay until the new ones are ready. The sample must not pass for the file.
            if (lines == null && store == null && asset == null)
            {
                SetLines(new LineSet());
            }

#if UNITY_WEBGL && !UNITY_EDITOR
            // A browser build has no other thread.
            loading = new Task<LineSet>(read);
            loading.RunSynchronously();
#else
            loading = Task.Run(read);
#endif
            RequestUpdate();
            return loading;
        }

        private void FinishLoading()
        {
            if (loading == null)
            {
                return;
            }

            if (!loading.IsCompleted)
            {
                RequestUpdate();
            }
            else if (loading.IsFaulted)
            {
                loadError = loading.Exception.InnerException;
                loading = null;
                Output.Report(loadError);
            }
            else
            {
                SetLines(loading.Result);
            }
        }

        private void ForgetLoad()
        {
            loading = null;
            if (loadError != null)
            {
                loadError = null;
                Output.Report(null);
                SetDirty();
            }
        }

        private void SetColorsDirtyIf(bool hasChanged)
        {
            if (hasChanged)
            {
                SetColorsDirty();
            }
        }

        private LineData Part(LineData data, int part)
        {
            data.First = splits[part];
            data.Count = splits[part + 1] - splits[part];
            return data;
        }

        private void Split(LineData data, int first, int end)
        {
            long limit = Math.Min(SystemInfo.maxGraphicsBufferSize, int.MaxValue);
            data.First = first;
            data.Count = end - first;
            (long vertices, long indices) = (long)data.Points.Length * MostVerticesPerPoint * VertexSize <= limit
                ? default
                : Streamlines.Size(data, style);
            if (Math.Max(vertices * VertexSize, indices * sizeof(int)) <= limit)
            {
                splits.Add(end);
            }
            else if (end - first > 1)
            {
                Split(data, first, first + ((end - first) / 2));
                Split(data, first + ((end - first) / 2), end);
            }
            else
            {
                throw new MeshwrightException(MeshwrightError.LimitExceeded,
                    $"line {first} alone needs {vertices} vertices, more than one GPU buffer holds");
            }
        }

        // The shader moves a ribbon's vertices by up to its width. Pixels have no size in the scene, so they get a
        // margin.
        private Bounds Widen(Bounds bounds, in LineData data)
        {
            float margin = style.shape == LineShape.Ribbons
                ? style.width * Greatest(data.LineWidths) * Greatest(data.PointWidths)
                : 0.05f * bounds.size.magnitude;
            return new Bounds(bounds.center, bounds.size + (Vector3.one * (2 * margin)));
        }

        private static class Sample
        {
            public static readonly LineStore Store = LineStore.CreateSample();
        }
    }
}
