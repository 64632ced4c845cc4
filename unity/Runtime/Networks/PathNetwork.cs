using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Walls or roads that meet. Its paths are the lines of its file, then those that a script has set, then those of
    /// each <see cref="PathMesh"/> under it, which draws nothing itself. Only the chunks that an edit touches are built
    /// and cooked again.
    /// </summary>
    [AddComponentMenu("Mesh/Meshwright/Path Network")]
    [Icon(PackagePaths.Icons + "Network.png")]
    [ManualPage("networks")]
    public sealed partial class PathNetwork : LinedUpMesh, IDrawsInMeters
    {
        // A kerb starts at most this many radii from its corner, and a mitre reaches as many offsets.
        private const float KerbReach = 4;

        [SerializeField]
        [Tooltip("An imported file of lines, beside any Path Meshes under this object.")]
        private LineAsset file;

        [SerializeField]
        [Tooltip("The property that holds each feature's width, or its class. A feature with neither has the style's width.")]
        private string widthProperty = "";

        [SerializeField]
        [Tooltip("The width of each class.")]
        private List<ClassWidth> classWidths = new List<ClassWidth>();

        [SerializeField]
        private NetworkStyle style = new NetworkStyle();

        [SerializeField]
        private Ground ground = new Ground();

        private readonly NetworkArea groundArea = new NetworkArea();
        private readonly PathPoints filePaths = new PathPoints();
        private readonly FeatureWidths fileWidths = new FeatureWidths();
        private readonly PathList scriptPaths = new PathList();
        private readonly FeatureLayers fileLayers = new FeatureLayers();
        private readonly NetworkMembers members = new NetworkMembers();
        private readonly PathList spare = new PathList();
        private readonly PathList paths = new PathList();

        // The script's points that have moved since the paths were gathered: the number of each one's path, and its own.
        private readonly List<(int Path, int Point)> movedPoints = new List<(int, int)>();

        // The network's style, for the code that reads files and grounds for single paths.
        private readonly PathStyle pathStyle = new PathStyle { profile = PathProfile.Ribbon };

        [NonSerialized]
        private int firstScriptPath;

        // The style's kind, width and height when the paths were gathered. It is null once a patch will not do.
        [NonSerialized]
        private (NetworkKind, float, float)? gatheredFor;

        [NonSerialized]
        private int groundVersion = 1;

        [NonSerialized]
        private NetworkGraph graph;

        public NetworkStyle Style => style;

        /// <summary>What the paths lie on. Their points' own heights then count for nothing.</summary>
        public Ground Ground => ground;

        /// <summary>An imported file of lines, or null.</summary>
        public LineAsset File
        {
            get => file;
            set => SetDirtyIf(Setter.Change(ref file, value));
        }

        /// <summary>The property of the file's features that holds a width, or a class of <see cref="ClassWidths"/>.</summary>
        public string WidthProperty
        {
            get => widthProperty;
            set => widthProperty = value ?? "";
        }

        /// <summary>The width of each class. Any change to the list is noticed.</summary>
        public List<ClassWidth> ClassWidths => classWidths;

        /// <summary>
        /// The nodes and links in local space, as of the last build: after an edit, call
        /// <see cref="MeshwrightMesh.Refresh"/>. The component owns it, and disposes of it when it is destroyed.
        /// </summary>
        public NetworkGraph Graph => graph ??= new NetworkGraph();

        /// <summary>Converts any position between the file's coordinates and local space.</summary>
        public Placement Placement => PlaceFile()?.Placement ?? default;

        /// <summary>Changes whenever the graph is found again.</summary>
        [field: NonSerialized]
        internal int GraphVersion { get; private set; }

        /// <summary>The style of a single road like the network's.</summary>
        internal PathStyle PathStyle
        {
            get
            {
                pathStyle.width = style.width;
                pathStyle.height = style.height;
                pathStyle.smoothing = style.smoothing;
                pathStyle.lift = style.lift;
                pathStyle.maxGradient = style.maxGradient;
                pathStyle.gradientEasing = style.gradientEasing;
                return pathStyle;
            }
        }

        /// <summary>The paths of the last build, with their ground.</summary>
        internal PathData OnGround
        {
            get
            {
                PathData data = paths.Data;
                if (!ground.IsEmpty && !data.Points.IsEmpty)
                {
                    PathStyle curved = PathStyle;
                    float sideways = 0;
                    for (int path = 0; path < paths.PathCount; path++)
                    {
                        NetworkPathOptions own = paths.Options[path];
                        curved.smoothing = Math.Max(curved.smoothing, own.smoothing);
                        sideways = own.offset.x == 0 ? sideways : Math.Max(sideways, Math.Abs(own.offset.x) * paths.GreatestSize(path).x);
                    }

                    data.Ground = groundArea.Cover(ground, data, curved, KerbReach * (style.kerbRadius + sideways), transform);
                }

                return data;
            }
        }

        protected override MeshChannels Channels => MeshChannels.Scene | MeshChannels.Tangents;

        private protected override IPlacedFile PlacedFile => PlaceFile();

        private protected override StockMaterial DefaultMaterial =>
            !ground.IsEmpty && style.kind == NetworkKind.Roads ? StockMaterial.Draped : StockMaterial.VertexColor;

        /// <summary>Replaces the script's paths with a copy of these, in local units. They are not saved.</summary>
        public void SetPaths(in PathData newPaths)
        {
            int count = newPaths.Points.Length;
            Context.ForThread.Check(BuildResult.Ok
                .Require(InputArray.Sizes, newPaths.Sizes.Length, count)
                .Require(InputArray.Rolls, newPaths.Rolls.Length, count)
                .Require(InputArray.Colors, newPaths.Colors.Length, count)
                .Require(InputArray.Knots, newPaths.Knots.Length, count)
                .Require(InputArray.Loops, newPaths.Loops.Length, (int)newPaths.Offsets.PartCount()));
            int previous = 0;
            foreach (int offset in newPaths.Offsets)
            {
                previous = offset >= previous && offset <= count
                    ? offset
                    : throw new ArgumentException($"the offset {offset} is not from {previous} to {count}", nameof(newPaths));
            }

            scriptPaths.Clear();
            if (count > 0)
            {
                scriptPaths.Add(newPaths);
            }

            Regather();
        }

        /// <summary>Adds one path to the script's, and returns its number among those.</summary>
        public int AddPath(ReadOnlySpan<Vector3> points, bool isClosed = false)
        {
            scriptPaths.Add(new PathData { Points = points }, isClosed);
            Regather();
            return scriptPaths.PathCount - 1;
        }

        /// <summary>Moves a point of one of the script's paths.</summary>
        public void SetPoint(int path, int point, Vector3 position)
        {
            if (!scriptPaths.SetPoint(path, point, position))
            {
                return;
            }

            SetDirty();
            if (movedPoints.Count < scriptPaths.PathCount)
            {
                movedPoints.Add((path, point));
            }
            else
            {
                Regather();
            }
        }

        /// <summary>Gives one of the script's paths a layer, a start and an end, an offset, a join or a smoothing.</summary>
        public void SetOptions(int path, in NetworkPathOptions options)
        {
            if ((uint)path >= scriptPaths.PathCount)
            {
                throw new ArgumentOutOfRangeException(nameof(path), $"there is no path {path} among {scriptPaths.PathCount}");
            }

            scriptPaths.Options[path] = options;
            Regather();
        }

        /// <summary>The child that a link's path came from, or null for a path of the file or the script.</summary>
        public PathMesh GetChild(int path)
        {
            foreach (NetworkMember member in members.All)
            {
                if ((uint)(path - member.Place.FirstPath) < member.Place.PathCount)
                {
                    return member.Child;
                }
            }

            return null;
        }

        /// <summary>The network that draws a path, or null: the nearest above it, if that is enabled.</summary>
        internal static PathNetwork Above(PathMesh path)
        {
            for (Transform above = path.transform.parent; above != null; above = above.parent)
            {
                if (above.TryGetComponent(out PathNetwork network))
                {
                    return network.enabled ? network : null;
                }
            }

            return null;
        }

        /// <summary>What became of a child, or null if it was not drawn.</summary>
        internal NetworkMember FindDrawn(PathMesh child) => Error == null ? members.Find(child) : null;

        /// <summary>
        /// Fills a list with the frames of one of a child's paths as they were last drawn, in the child's own space and
        /// numbers. Returns false if the child was not drawn.
        /// </summary>
        internal bool TryGetFrames(PathMesh child, int path, List<OpeningFrame> frames)
        {
            if (FindDrawn(child) is not NetworkMember member)
            {
                return false;
            }

            Vector3 scale = member.Scale;
            Vector3 ToChild(Vector3 vector) => child.transform.InverseTransformVector(transform.TransformVector(vector)).normalized;
            Graph.GetOpeningFrames(member.Place.FirstPath + path, frames);
            for (int i = 0; i < frames.Count; i++)
            {
                OpeningFrame frame = frames[i];
                Vector3 position = child.transform.InverseTransformPoint(transform.TransformPoint(frame.Position));
                var place = new PathSample(position, ToChild(frame.Forward), ToChild(frame.Up), 0, 0);
                var size = new Vector3(frame.Size.x / scale.x, frame.Size.y / scale.y, frame.Size.z / scale.z);
                frames[i] = new OpeningFrame(frame, place, size, frame.Distance / scale.x, paths.NumberInSource(frame.Opening));
            }

            return true;
        }

        protected override void Watch(ChangeWatch watch)
        {
            style.Watch(watch);
            watch.Shape(LineUp);
            ground.Watch(watch);
        }

        protected override void Poll()
        {
            LineSet lines = PlaceFile();
            if (filePaths.Collect(file, lines, PathStyle) | fileWidths.Update(lines, widthProperty, classWidths) | fileLayers.Update(lines)
                | members.Poll(this, out bool hasChildChanged))
            {
                Regather();
            }

            bool hasGroundChanged = ground.Poll(transform, style.lift);
            groundVersion += hasGroundChanged ? 1 : 0;
            SetDirtyIf(hasChildChanged || hasGroundChanged);
        }

        protected override void Build(MeshBuffer buffer) => buffer.AddNetwork(Graph, materialRanges, OnGround.Ground);

        protected override void OnDestroy()
        {
            base.OnDestroy();
            graph?.Dispose();
        }

        // A chunk's fingerprint covers its colours.
        private protected override bool TryRecolor() => false;

        private protected override void BuildMeshes()
        {
            GraphVersion++;
            GatherPaths();
            PathData data = OnGround;
            try
            {
                Graph.Set(data, style, paths.Options, groundVersion);
            }
            catch (MeshwrightException error)
            {
                throw new MeshwrightException(error.Error, members.NameIn(error.Message, paths));
            }

            BuildChunks(data.Ground);
        }

        private void Reset() => ground.TakesTerrain = true;

        private LineSet PlaceFile() => SceneOrigin.Place(this, file != null ? file.Lines : null, file != null ? file.Revision : null, LineUp);

        private void Regather()
        {
            gatheredFor = null;
            SetDirty();
        }

        // Brings the list of all the paths up to date. An edit that moves some points changes only those.
        private void GatherPaths()
        {
            (NetworkKind, float, float) basis = (style.kind, style.width, style.height);
            bool canPatch = gatheredFor == basis;
            gatheredFor = null;
            if (!canPatch || !TryPatchPaths())
            {
                GatherAllPaths();
            }

            movedPoints.Clear();
            gatheredFor = basis;
        }

        private bool TryPatchPaths()
        {
            PathData script = scriptPaths.Data;
            foreach ((int path, int point) in movedPoints)
            {
                paths.SetPoint(firstScriptPath + path, point, script.Points[script.Offsets[path] + point]);
            }

            foreach (NetworkMember member in members.All)
            {
                if (member.HasChanged && !member.TryPatch(paths, spare, style))
                {
                    return false;
                }
            }

            return true;
        }

        private void GatherAllPaths()
        {
            paths.Clear();
            if (file != null)
            {
                paths.Add(filePaths.Data);
            }

            ReadOnlySpan<float> widths = fileWidths.Widths;
            for (int line = 0; line < widths.Length; line++)
            {
                if (!float.IsNaN(widths[line]) && style.width > 0)
                {
                    paths.SetWidthFactor(line, widths[line] / style.width);
                }
            }

            ReadOnlySpan<int> layers = fileLayers.Layers;
            for (int line = 0; line < layers.Length; line++)
            {
                paths.Options[line].layer = layers[line];
            }

            firstScriptPath = paths.PathCount;
            if (scriptPaths.PathCount > 0)
            {
                paths.Add(scriptPaths.Data);
                scriptPaths.Options.CopyTo(paths.Options.Slice(firstScriptPath));
            }

            foreach (NetworkMember member in members.All)
            {
                member.Gather(paths, style);
            }
        }
    }
}
