using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Where a <see cref="PathMesh"/> takes its points from.</summary>
    public enum PathSource
    {
        Points = 0,
        Transforms = 1,

        /// <summary>Every spline of a SplineContainer, where Unity's Splines package is installed.</summary>
        Spline = 2,

        /// <summary>Every line of an imported file.</summary>
        File = 3,

        /// <summary>The paths of another <see cref="PathMesh"/>, with its smoothing, frame and closing.</summary>
        SharedPath = 4,
    }

    /// <summary>A wall, road or pipe. Its width and height are in local units.</summary>
    [AddComponentMenu("Mesh/Meshwright/Path Mesh")]
    [Icon(PackagePaths.Icons + "Path.png")]
    [ManualPage("paths")]
    public sealed partial class PathMesh : LinedUpMesh
    {
        [SerializeField]
        private PathSource source;

        [SerializeField]
        private List<PathPoint> points = new List<PathPoint>
        {
            new PathPoint(new Vector3(-3, 0, 0)), new PathPoint(new Vector3(2, 0, 0)),
                new PathPoint(new Vector3(2, 0, 4)),
        };

        [SerializeField]
        private List<Transform> controls = new List<Transform>();

        [SerializeField]
        [Tooltip("An object with a SplineContainer.")]
        private GameObject spline;

        [SerializeField]
        [Tooltip("An imported file of lines. Its columns width, height and roll are used.")]
        private LineAsset file;

        [SerializeField]
        [Tooltip("Another Path Mesh to run along. The style's offset moves this profile to its side.")]
        private PathMesh sharedPath;

        [SerializeField]
        private PathStyle style = new PathStyle();

        [SerializeField]
        [Range(0, 1)]
        [Tooltip("How much of the path is drawn. Timeline and Animator can key it.")]
        private float progress = 1;

        [SerializeField]
        [Tooltip("Give the top, the sides and the caps a submesh and a material each.")]
        private bool separateMaterials;

        // The pipeline's default, which the menu sets. A player cannot look it up.
        [SerializeField]
        [HideInInspector]
        private Material litMaterial;

        [SerializeField]
        private Ground ground = new Ground();

        private readonly PathArea groundArea = new PathArea();
        private readonly PathPoints collected = new PathPoints();
        private readonly MeshRange[] materialRanges = new MeshRange[Paths.MaterialCount];

        private readonly MeasuredPaths measured = new MeasuredPaths();
        private readonly ChangeWatch shapeWatch = new ChangeWatch();

        [NonSerialized]
        private bool isCollected;

        [NonSerialized]
        private PathSource collectedSource;

        [NonSerialized]
        private bool isCollecting;

        [NonSerialized]
        private int collectedFrame;

        [NonSerialized]
        private int shapeVersion;

        // Whether a script has been given the empty list of controls, so that any in it now are that script's.
        [NonSerialized]
        private bool awaitsControls;

        public PathStyle Style => style;

        /// <summary>What the paths lie on. Their points' own heights then count for nothing.</summary>
        public Ground Ground => ground;

        public PathSource Source
        {
            get
            {
                NoticeNewControls();
                return source;
            }

            set
            {
                awaitsControls = false;
                SetDirtyIf(Setter.Change(ref source, value));
            }
        }

        /// <summary>
        /// The Transforms that the path runs through. Setting them, or adding the first, makes them the source.
        /// </summary>
        public List<Transform> Controls
        {
            get
            {
                awaitsControls |= controls.Count == 0;
                return controls;
            }

            set
            {
                controls = value ?? throw new ArgumentNullException(nameof(value));
                Source = PathSource.Transforms;
            }
        }

        /// <summary>The object with the SplineContainer. Setting one makes it the source.</summary>
        public GameObject Spline
        {
            get => spline;
            set
            {
                SetDirtyIf(Setter.Change(ref spline, value));
                if (value != null)
                {
                    Source = PathSource.Spline;
                }
            }
        }

        /// <summary>An imported file of lines. Setting one makes it the source.</summary>
        public LineAsset File
        {
            get => file;
            set
            {
                SetDirtyIf(Setter.Change(ref file, value));
                if (value != null)
                {
                    Source = PathSource.File;
                }
            }
        }

        /// <summary>Another component whose paths this one runs along. Setting one makes it the source.</summary>
        public PathMesh SharedPath
        {
            get => sharedPath;
            set
            {
                SetDirtyIf(Setter.Change(ref sharedPath, value));
                if (value != null)
                {
                    Source = PathSource.SharedPath;
                }
            }
        }

        /// <summary>How much of the path is drawn, from 0 to 1.</summary>
        public float Progress
        {
            get => progress;
            set => Request(Setter.Change(ref progress, value) ? MeshChange.Shape : MeshChange.None);
        }

        public bool SeparateMaterials
        {
            get => separateMaterials;
            set => SetDirtyIf(Setter.Change(ref separateMaterials, value));
        }

        public int PointCount => points.Count;

        /// <summary>The number of paths: one, unless the source has several splines or lines.</summary>
        public int PathCount
        {
            get
            {
                CatchUp();
                return collected.PathCount;
            }
        }

        /// <summary>The length of the first path, in local units.</summary>
        public float Length => GetMeasured().Length;

        /// <summary>A number that changes whenever the paths or their surface do.</summary>
        internal int ShapeVersion
        {
            get
            {
                Collect();
                CatchUp();
                return shapeVersion;
            }
        }

        internal PathData Collected => collected.Data;

        /// <summary>The paths with their ground.</summary>
        internal PathData OnGround
        {
            get
            {
                CatchUp();
                PathData data = collected.Data;
                data.Ground = ground.IsEmpty ? default : groundArea.Cover(ground, data, style, transform, shapeVersion);
                return data;
            }
        }

        internal List<PathPoint> Points => points;

        protected override MeshChannels Channels => MeshChannels.Scene | MeshChannels.Tangents;

        protected override ReadOnlySpan<MeshRange> Submeshes => separateMaterials ? materialRanges : null;

        private protected override StockMaterial DefaultMaterial => LiesFlat ? StockMaterial.Draped : StockMaterial.VertexColor;

        // Whether it is a road or a pavement, which a coarsely drawn Terrain would rise through, and not a wall or a pipe.
        private bool LiesFlat => !ground.IsEmpty && style.profile != PathProfile.Circle
            && (style.profile == PathProfile.Ribbon || style.groundFit == GroundFit.Road || style.height < style.width / 4
                || (style.profile == PathProfile.Custom && !style.closedProfile));

        public PathPoint GetPoint(int index) => points[index];

        public void SetPoint(int index, PathPoint point)
        {
            NoticeEdit(points[index], point);
            points[index] = point;
        }

        /// <summary>Sets the points, in local units.</summary>
        public void SetPoints(ReadOnlySpan<PathPoint> newPoints) => SetDirtyIf(Setter.Change(points, newPoints));

        /// <summary>Sets the points, in local units. Those that were there keep their size, roll and colour.</summary>
        public unsafe void SetPoints(ReadOnlySpan<Vector3> positions)
        {
            bool hasChanged = positions.Length != points.Count;
            points.RemoveRange(Math.Min(positions.Length, points.Count), Math.Max(points.Count - positions.Length, 0));
            while (points.Count < positions.Length)
            {
                points.Add(new PathPoint(Vector3.zero));
            }

            // On Mono, copying each whole point out of the list and back would cost more than the sweep.
            fixed (PathPoint* held = points.ToSpan())
            {
                for (int i = 0; i < positions.Length; i++)
                {
                    ref Vector3 position = ref held[i].position;
                    hasChanged = hasChanged || !position.Equals(positions[i]);
                    position = positions[i];
                }
            }

            SetDirtyIf(hasChanged);
        }

        public void SetPoints(List<PathPoint> newPoints) => SetPoints(newPoints.ToSpan());

        public void SetPoints(List<Vector3> positions) => SetPoints(positions.ToSpan());

        /// <summary>
        /// One of the paths, measured in local space. The component owns it, measures it again when this is called
        /// after a change, and disposes of it when it is destroyed. In play mode, Transforms and splines are looked at
        /// once in each frame: after moving one again, call <see cref="MeshwrightMesh.Refresh"/>.
        /// </summary>
        public MeasuredPath GetMeasured(int path = 0)
        {
            CatchUp();
            return measured.Find(path, shapeVersion) ?? measured.Get(OnGround, style, path, shapeVersion);
        }

        /// <summary>The place in world space at a distance in local units. A loop wraps round.</summary>
        /// <param name="offset">To the right of the path and above it, in local units, banking with it.</param>
        public PathSample Sample(float distance, Vector2 offset = default, int path = 0) =>
            ToWorld(GetMeasured(path).Sample(distance, offset));

        /// <summary>The same for many distances. The offsets are none, or one for each.</summary>
        public void Sample(
            ReadOnlySpan<float> distances, Span<PathSample> samples, ReadOnlySpan<Vector2> offsets = default, int path = 0)
        {
            GetMeasured(path).Sample(distances, samples, offsets);
            foreach (ref PathSample sample in samples.Slice(0, distances.Length))
            {
                sample = ToWorld(sample);
            }
        }

        /// <summary>
        /// The place that is nearest to a point. Both are in world space; its distance and offset are in local units.
        /// </summary>
        public PathHit Nearest(Vector3 point, int path = 0)
        {
            PathHit hit = GetMeasured(path).Nearest(transform.InverseTransformPoint(point));
            return new PathHit(transform.TransformPoint(hit.Position), hit.Distance, hit.Offset);
        }

        public override void SetDirty()
        {
            // Collecting the points later would count as a change of shape.
            isCollected &= IsEditingColors;
            if (isCollected && collectedSource == PathSource.Points)
            {
                collected.Collect(points);
            }

            base.SetDirty();
        }

        /// <summary>For what follows the path in every frame. The component has already reported any fault.</summary>
        internal bool TryMeasure(int path, out MeasuredPath result)
        {
            result = (Error == null || IsDirty) && path >= 0 && path < PathCount ? GetMeasured(path) : null;
            return result != null;
        }

        internal PathSample ToWorld(in PathSample sample)
        {
            Transform space = transform;
            Vector3 forward = space.TransformVector(sample.Forward).normalized;
            Vector3 up = space.TransformVector(sample.Up);

            // Uneven scale leaves the two no longer square.
            up = (up - (forward * Vector3.Dot(up, forward))).normalized;
            return new PathSample(space.TransformPoint(sample.Position), forward, up, sample.Width, sample.Height);
        }

        protected override void Watch(ChangeWatch watch)
        {
            style.Watch(watch);
            watch.Shape(Source);
            watch.Shape(progress);
            watch.Shape(IsInNetwork);
            watch.Shape<PathOpening>(openings.ToSpan());
            watch.Shape(LineUp);
            ground.Watch(watch);
            watch.Shape(separateMaterials);
        }

        /// <summary>Draws with a lit material for as long as the path is white, since that ignores vertex colours.</summary>
        internal void PreferLitMaterial(Material material)
        {
            litMaterial = material;
            SetDirty();
            Refresh();
        }

        internal override Material SuppliedMaterial
        {
            get
            {
                if (litMaterial == null)
                {
                    return base.SuppliedMaterial;
                }

                Color tint = (Color)style.color * StockMaterials.CommonBits(collected.Data.Colors);
                return tint.Equals(Color.white) ? litMaterial : base.SuppliedMaterial;
            }
        }

        private protected override bool IsReplaceable(Material material) =>
            base.IsReplaceable(material) || material == litMaterial;

        protected override void Poll()
        {
            CollectTints();
            Collect();
        }

        protected override void Build(MeshBuffer buffer)
        {
            if (IsInNetwork)
            {
                return;
            }

            PathData data = OnGround;
            if (progress < 1)
            {
                data.End = Math.Min(style.end, progress * measured.GetGreatestLength(data, style, shapeVersion));
            }

            data.Openings = openings.ToSpan();
            AddRepaintable(buffer, data, separateMaterials ? materialRanges : null);
        }

        protected override void OnDestroy()
        {
            base.OnDestroy();
            measured.Dispose();
        }

        private void Reset() => ground.TakesTerrain = true;

        private void NoticeNewControls()
        {
            if (awaitsControls && controls.Count > 0)
            {
                Source = PathSource.Transforms;
            }
        }

        // Brings the points and the version up to date, cheaply enough to run for every sample.
        private void CatchUp()
        {
            style.Watch(shapeWatch);
            shapeWatch.Shape(Source);
            if (shapeWatch.Finish() == MeshChange.Shape)
            {
                shapeVersion++;
                isCollected &= source == PathSource.Points && collectedSource == source;
            }

            bool isSelfContained = source == PathSource.Points && ground.IsEmpty;
            bool isRecent = isSelfContained || (Application.isPlaying && collectedFrame == Time.frameCount);
            if (!isCollected || !isRecent || ground.WasSet)
            {
                Collect();
            }
        }

        private void Collect()
        {
            // Components that share each other's paths in a circle have no path, and must not recurse.
            if (isCollecting)
            {
                return;
            }

            isCollected &= collectedSource == Source;
            isCollecting = true;
            bool hasChanged;
            try
            {
                hasChanged = CollectFromSource() | ground.Poll(transform);
            }
            finally
            {
                isCollecting = false;
            }

            isCollected = true;
            collectedSource = source;
            collectedFrame = Time.frameCount;
            if (hasChanged)
            {
                shapeVersion++;
                Request(MeshChange.Shape);
            }
        }

        private bool CollectFromSource()
        {
            LineSet lines = PlaceFile();
            switch (source)
            {
                case PathSource.Transforms:
                    return collected.Collect(controls, points, transform);
                case PathSource.Spline:
                    return collected.Collect(spline, transform);
                case PathSource.File:
                    return collected.Collect(file, lines, style);
                case PathSource.SharedPath:
                    return collected.Collect(sharedPath != null && !sharedPath.isCollecting ? sharedPath : null, transform);
                default:
                    if (!isCollected)
                    {
                        collected.Collect(points);
                    }

                    return !isCollected;
            }
        }
    }
}
