using System;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    // A vertex's colour is that of its place among the points, times the style's. So a new colour for the style needs no
    // build. New colours for the points do, since they decide which points can be left out, but upload only colours.
    public sealed partial class PathMesh
    {
        // The colours of the last build's points, and of its vertices before the style's. White vertices are not kept.
        private GrowingArray<Color32> builtPointColors;
        private GrowingArray<Color32> plainColors;

        [NonSerialized]
        private bool hasUncollectedTints;

        private protected override bool TryRepaint(MeshBuffer buffer)
        {
            ReadOnlySpan<byte> pointColors = MemoryMarshal.AsBytes(collected.Data.Colors);
            if (!pointColors.SequenceEqual(MemoryMarshal.AsBytes(builtPointColors.Span)))
            {
                return false;
            }

            buffer.Tint(plainColors.Span, style.color);
            return true;
        }

        /// <summary>Asks for the least work that shows an edit of a point.</summary>
        private void NoticeEdit(PathPoint before, PathPoint after)
        {
            if (before == after)
            {
                return;
            }

            before.tinted = after.tinted;
            before.tint = after.tint;
            if (before == after && source == PathSource.Points)
            {
                hasUncollectedTints = true;
                SetColorsDirty();
            }
            else
            {
                SetDirty();
            }
        }

        private void CollectTints()
        {
            if (hasUncollectedTints && isCollected && collectedSource == PathSource.Points)
            {
                collected.Collect(points);
            }

            hasUncollectedTints = false;
        }

        /// <summary>Adds the paths so that <see cref="TryRepaint"/> can recolour them. A worker may run it.</summary>
        private void AddRepaintable(MeshBuffer buffer, in PathData data, in PathStyle.Frozen look, Span<MeshRange> materials)
        {
            builtPointColors.Set(data.Colors);
            Color32 common = StockMaterials.CommonBits(data.Colors);
            if ((common.r & common.g & common.b & common.a) == byte.MaxValue)
            {
                plainColors.Set(default);
                buffer.AddPaths(data, look, materials);
                return;
            }

            MwPathStyle white = look.Native;
            MwColor tint = white.color;
            white.color = ((Color32)Color.white).ToNative();
            buffer.AddPaths(data, new PathStyle.Frozen(white), materials);
            buffer.CopyColors(ref plainColors);
            buffer.Tint(plainColors.Span, new Color32(tint.r, tint.g, tint.b, tint.a));
        }
    }
}
