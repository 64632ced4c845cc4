using System.Diagnostics;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    // Filling a copy of the regions on a worker.
    public sealed partial class RegionMesh
    {
        // A collider cooks all of its mesh after any change of shape, and only a whole build takes that to a worker.
        private bool NeedsWorkerToCook =>
#if MESHWRIGHT_PHYSICS
            reshaped.Count > 0 && !separateObjects && UsesBackground && TryGetComponent(out MeshCollider _);
#else
            false;
#endif

        private protected override BackgroundBuild Capture(BackgroundBuild last)
        {
            var build = (FillBuild)last ?? new FillBuild(this);
            build.Capture();
            return build;
        }

        private sealed class FillBuild : BackgroundBuild
        {
            // A map that changes in every frame could keep its overlay unfinished for ever.
            private const int MostOverlayFrames = 120;

            // The overlay needs the held map, which scripts may ask at any time. So the main thread builds its pieces,
            // for about 2 ms in each frame.
            private static readonly long OverlayTicks = Stopwatch.Frequency / 500;

            private readonly RegionMesh owner;
            private readonly GroundCopy ground = new GroundCopy();
            private GrowingArray<Vector3> points;
            private GrowingArray<int> ringOffsets;
            private GrowingArray<int> regionOffsets;
            private GrowingArray<Color32> colors;
            private GrowingArray<float> heights;
            private MeshBuffer buffer;
            private MwRegionStyle overlayStyle;
            private int overlayFrames;

            public FillBuild(RegionMesh owner) => this.owner = owner;

            public void Capture()
            {
                RegionData data = owner.BeginFills();
                points.Set(data.Points);
                ringOffsets.Set(data.RingOffsets);
                regionOffsets.Set(data.RegionOffsets);
                colors.Set(data.Colors);
                heights.Set(data.Heights);
                ground.Set(data.Ground);
                buffer = owner.Output.Begin(owner.Channels);
                owner.BuildWholeOverlay(OverlayTicks);
                overlayStyle = owner.OverlayStyle(data);
                overlayFrames = 0;
                IsObsolete = false;
            }

            public override bool TryFinishMainThreadWork(bool mustFinish) =>
                TryFinishOverlay(mustFinish) && (mustFinish || IsObsolete || owner.TryMakePartsAhead(owner.firstOverlayMesh - 1));

            public override void Upload() => owner.UploadAll();

            public override void Show() => owner.ShowAll();

            protected override void Build() => owner.AddFills(buffer, new RegionData
            {
                Points = points.Span,
                RingOffsets = ringOffsets.Span,
                RegionOffsets = regionOffsets.Span,
                Colors = colors.Span,
                Heights = heights.Span,
                Ground = ground.Data,
                Scale = owner.drawnPlace.Scale,
                Offset = owner.drawnPlace.Offset,
            });

            private bool TryFinishOverlay(bool mustFinish)
            {
                if (IsObsolete || !owner.overlay.HasStalePieces)
                {
                    return true;
                }

                // The borders take the fills' own heights and ground. Only the map itself is not copied.
                long ticks = mustFinish || ++overlayFrames >= MostOverlayFrames ? MapOverlay.NoTimeLimit : OverlayTicks;
                if (owner.layer.SnappedMap == owner.drawnRings)
                {
                    owner.overlay.Build(owner.layer, overlayStyle, heights.Span, ground.Data, ticks);
                }
                else if (owner.layer.Map.IsEditOf(owner.drawnMap))
                {
                    owner.BuildOverlay(ticks);
                }
                else
                {
                    IsObsolete = true;
                }

                return IsObsolete || !owner.overlay.HasStalePieces;
            }
        }
    }
}
