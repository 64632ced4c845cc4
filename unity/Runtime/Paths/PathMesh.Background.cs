using System;

namespace Meshwright
{
    // Sweeping a copy of the paths on a worker.
    public sealed partial class PathMesh
    {
        private protected override BackgroundBuild Capture(BackgroundBuild last)
        {
            var build = (Sweep)last ?? new Sweep(this);
            build.Capture();
            return build;
        }

        private sealed class Sweep : BufferBuild
        {
            private readonly PathMesh owner;
            private readonly PathCopy paths = new PathCopy();
            private PathStyle.Frozen style;
            private bool isDrawn;
            private bool separatesMaterials;

            public Sweep(PathMesh owner)
                : base(owner) => this.owner = owner;

            public void Capture()
            {
                Begin();
                isDrawn = !owner.IsInNetwork;
                paths.Set(isDrawn ? owner.DrawnData : default);
                style = owner.style.Freeze();
                separatesMaterials = owner.separateMaterials;
            }

            protected override void Build()
            {
                Span<MeshRange> materials = separatesMaterials ? owner.materialRanges : null;
                if (isDrawn)
                {
                    owner.AddRepaintable(Buffer, paths.Data, style, materials);
                }

                KeepSubmeshes(materials);
            }
        }
    }
}
