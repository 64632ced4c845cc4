namespace Meshwright
{
    /// <content>Planning a copy of the paths, and building their stale chunks, on a worker.</content>
    public sealed partial class PathNetwork
    {
        private protected override BackgroundBuild Capture(BackgroundBuild last)
        {
            var build = (NetworkBuild)last ?? new NetworkBuild(this);
            build.Capture();
            return build;
        }

        private sealed class NetworkBuild : BackgroundBuild
        {
            private readonly PathNetwork owner;

            // Scripts go on asking the component's graph, which takes this one's contents when the chunks are shown.
            private readonly NetworkGraph graph = new NetworkGraph();
            private readonly PathCopy paths = new PathCopy();
            private GrowingArray<NetworkPathOptions> options;
            private NetworkStyle.Frozen style;
            private int groundVersion;
            private MeshChannels channels;

            public NetworkBuild(PathNetwork owner) => this.owner = owner;

            public void Capture()
            {
                owner.GatherPaths();
                paths.Set(owner.OnGround);
                options.Set(owner.paths.Options);
                style = owner.style.Freeze();
                groundVersion = owner.groundVersion;
                channels = owner.Channels;
                owner.ForgetLostMeshes();
            }

            public override void Upload()
            {
                owner.BeginUpload();
                owner.UploadChunks(graph, 0, owner.staleChunks.Count);
            }

            public override void Show()
            {
                owner.Graph.Swap(graph);
                owner.GraphVersion++;
                owner.ShowChunks();
            }

            public override void Dispose()
            {
                graph.Dispose();
                base.Dispose();
            }

            protected override void Build()
            {
                PathData data = paths.Data;
                graph.SetFrozen(data, style, options.Span, groundVersion);
                owner.ListStaleChunks(graph);
                owner.buffers.Build(graph, owner.staleChunks.ToSpan(), channels, data.Ground);
            }
        }
    }
}
