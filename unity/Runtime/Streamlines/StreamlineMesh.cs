using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Streamlines from an asset, arrays or a file, or traced through a vector field. They are split over several
    /// meshes if one GPU buffer cannot hold them.
    /// </summary>
    [AddComponentMenu("Mesh/Meshwright/Streamline Mesh")]
    [Icon(PackagePaths.Icons + "Streamlines.png")]
    [ManualPage("streamlines")]
    public sealed partial class StreamlineMesh : LinedUpMesh
    {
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
        [Tooltip("A vector field to trace, in place of the lines.")]
        private FieldAsset fieldAsset;

        [SerializeField]
        [Tooltip("A readable Texture3D or Texture2D to trace, in place of the lines.")]
        private Texture fieldTexture;

        [SerializeField]
        [Tooltip("Its unit cube holds a line, a plane, a sphere or a box of seeds, as Seeding chooses.")]
        private Transform seedShape;

        [SerializeField]
        private TraceStyle trace = new TraceStyle();

        [SerializeField]
        [Tooltip("Where lines start, when Seeding is by points.")]
        private List<Vector3> seeds = new List<Vector3>();

        [SerializeField]
        [Tooltip("The scalars to colour by, as the asset's inspector lists them.")]
        private string scalarName = "";

        [SerializeField]
        [Min(0)]
        [Tooltip("The same by number, if no name is given.")]
        private int scalarChannel;

        [SerializeField]
        [Tooltip("Suit the width to the lines while it is 1, or so large that they would merge.")]
        private bool fitWidth = true;

        [SerializeField]
        private LineStyle style = new LineStyle();

        [SerializeField]
        private List<FilterVolume> filters = new List<FilterVolume>();

        // False only in what 0.1.0 saved.
        [SerializeField]
        [HideInInspector]
        private bool knowsFitWidth;

        // Whether the editor made the component, and it has not yet shown a file.
        [SerializeField]
        [HideInInspector]
        private bool awaitsScale;

        private readonly LineSplits splits = new LineSplits();
        private readonly LineLayers layers = new LineLayers();
        private MeshBuffer colorBuffer;

        [NonSerialized]
        private bool hidesRibbons;

        public LineStyle Style => style;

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

        protected override MeshChannels Channels => style.Channels;

        private protected override StockMaterial DefaultMaterial => ChooseMaterial(IsFaded());

        private protected override bool SubmeshesLookAlike => false;

        private protected override Exception StandingError => loadError ?? (hidesRibbons ? HiddenRibbons : null);

        private bool DrawsRibbons => style.shape == LineShape.Ribbons || style.shape == LineShape.PixelRibbons;

        private LineData Data
        {
            get
            {
                LineData data = SourceData(ScalarChannel);
                data.Mask = mask.Span.IsEmpty ? data.Mask : mask.Span;
                data.Filters = filters.Count == 0 ? data.Filters : filters.ToSpan();
                data.PrefersDirection = true;
                return data;
            }
        }

        private LineData DrawnData
        {
            get
            {
                LineData data = Data;
                data.Width = DrawnWidth;
                Streamlines.TakeGradient(ref data, style);
                return data;
            }
        }

        // The second submesh holds the dimmed lines.
        internal override Material SuppliedMaterialOf(int submesh) => submesh == 0
            ? SuppliedMaterial
            : StockMaterials.Get(ChooseMaterial(style.dimColor.a < byte.MaxValue || style.tint.a < byte.MaxValue));

        protected override void Watch(ChangeWatch watch)
        {
            style.Watch(watch);
            trace.Watch(watch);
            watch.Shape(filters.ToSpan());
            watch.Shape(fitWidth);
            watch.Shape(LineUp);
            watch.Colors(scalarChannel);
        }

        protected override void Poll()
        {
            LookAtSources();
            SetDirtyIf(Setter.Change(ref hidesRibbons, DrawsRibbons && !MaterialWidensRibbons()));
        }

        protected override void Build(MeshBuffer buffer) => buffer.AddLines(DrawnData, style);

        private protected override void BuildMeshes()
        {
            isScaleCurrent = false;
            TraceIfStale();
            RequireChannel();
            FitScale();
            LineData data = DrawnData;
            LineStyle.Frozen look = style.Freeze();
            layers.Sort(data, look);
            splits.Find(ref data, look, SystemInfo.maxGraphicsBufferSize);
            for (int part = 0; part < splits.Count; part++)
            {
                Mesh mesh = Output.GetMesh(part);
                MeshBuffer buffer = Output.Begin(style.Channels);
                splits.Choose(ref data, part);
                if (data.Points.Length >= LeastDirectPoints && Set != null)
                {
                    layers.BuildInto(mesh, style.Channels, data, look);
                }
                else
                {
                    layers.Build(buffer, data, look);
                    layers.Upload(buffer, mesh, layers.Submeshes);
                }

                Widen(mesh, style.shape, data);
            }

            Show(splits.Count, isSolid: style.shape == LineShape.Tubes);
        }

        private protected override bool TryRecolor()
        {
            isScaleCurrent = false;
            RequireChannel();
            colorBuffer ??= new MeshBuffer(MeshChannels.Colors);
            LineData data = DrawnData;
            for (int part = 0; part < splits.Count; part++)
            {
                colorBuffer.Clear();
                splits.Choose(ref data, part);
                layers.Build(colorBuffer, data, style.Freeze());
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
            ForgetIndex();
            base.OnDisable();
        }

        // The shader moves a ribbon's vertices by up to its width. Pixels have no size in the scene, so they get a
        // margin.
        private static void Widen(Mesh mesh, LineShape shape, in LineData drawn)
        {
            if (shape is LineShape.Ribbons or LineShape.PixelRibbons)
            {
                Bounds bounds = mesh.bounds;
                float margin = shape == LineShape.Ribbons
                    ? drawn.Width.Value * Greatest(drawn.LineWidths) * Greatest(drawn.PointWidths)
                    : 0.05f * bounds.size.magnitude;
                mesh.bounds = new Bounds(bounds.center, bounds.size + (Vector3.one * (2 * margin)));
            }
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
            Material material = OwnRenderer.sharedMaterial;
            return material == null || StockMaterials.WidensRibbons(material) || StockMaterials.Contains(material);
        }

        // A faint line that wrote depth would hide the lines behind it.
        private StockMaterial ChooseMaterial(bool isFaded) => style.shape switch
        {
            LineShape.Tubes => isFaded ? StockMaterial.FadedTubes : StockMaterial.VertexColor,
            LineShape.Hairlines when style.lit => isFaded ? StockMaterial.FadedLitHairlines : StockMaterial.LitHairlines,
            _ when style.lit => isFaded ? StockMaterial.FadedLitRibbons : StockMaterial.LitRibbons,

            // Rivers and tracks lie in the surface of a map or a Terrain. Borders write no depth.
            LineShape.Hairlines when SceneOrigin.IsOfAPlace => isFaded ? StockMaterial.FadedMapHairlines : StockMaterial.MapHairlines,
            _ when SceneOrigin.IsOfAPlace => StockMaterial.Borders,
            LineShape.Hairlines => isFaded ? StockMaterial.Overlay : StockMaterial.Hairlines,
            _ => isFaded ? StockMaterial.FadedRibbons : StockMaterial.Ribbons,
        };

        private bool IsFaded()
        {
            for (int i = 0; i < GradientSamples && style.colorMap == ColorMap.Gradient; i++)
            {
                if (style.gradient != null && style.gradient.Evaluate(i / (GradientSamples - 1f)).a < 1)
                {
                    return true;
                }
            }

            LineData data = SourceData(ScalarChannel);
            return style.tint.a < byte.MaxValue
                || StockMaterials.CommonBits(data.Palette).a < byte.MaxValue
                || (style.coloring == LineColoring.Points && StockMaterials.CommonBits(data.Colors).a < byte.MaxValue);
        }

        private void SetColorsDirtyIf(bool hasChanged)
        {
            if (hasChanged)
            {
                SetColorsDirty();
            }
        }
    }
}
