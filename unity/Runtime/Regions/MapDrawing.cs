using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Describes a layer to the plugin, to build a view of it or to amend the last one.</summary>
    internal static unsafe class MapDrawing
    {
        /// <param name="heights">The slab height of each region, or none.</param>
        public static void AddMap(
            this MeshBuffer buffer,
            RegionLayer layer,
            in MwRegionStyle style,
            in MwMapStyle mapStyle,
            ReadOnlySpan<float> heights = default,
            GroundData ground = default)
        {
            fixed (float* heightData = heights, groundHeights = ground.Heights)
            {
                MwGround nativeGround = ground.ToNative(groundHeights);
                var view = new MwMapView { style = style, map_style = mapStyle, heights = heightData };
                view.ground = groundHeights == null ? null : &nativeGround;
                Call(buffer, layer, &view, null);
            }
        }

        /// <summary>Brings up to date a buffer that holds the last view. If this returns false, build it afresh.</summary>
        public static bool TryAmendMap(
            this MeshBuffer buffer, RegionLayer layer, in MwRegionStyle style, in MwMapStyle mapStyle, out MeshRange recolored)
        {
            var view = new MwMapView { style = style, map_style = mapStyle };
            MwAmendment amendment = default;
            if (buffer.VertexCount > 0)
            {
                Call(buffer, layer, &view, &amendment);
            }

            recolored = *(MeshRange*)&amendment.recolored;
            return amendment.is_amended != 0;
        }

        private static void Call(MeshBuffer buffer, RegionLayer layer, MwMapView* view, MwAmendment* amendment)
        {
            const int MostSets = (int)NativeMethods.MW_MAX_MAP_LINE_SETS;
            if (layer.Lines.Count > MostSets)
            {
                throw new MeshwrightException(
                    MeshwrightError.LimitExceeded, $"{layer.Lines.Count} sets of lines pass the limit of {MostSets}");
            }

            MwMapLines* lines = stackalloc MwMapLines[MostSets];
            ReadOnlySpan<Color32> colors = layer.ShownColors;
            Color32[] ownerColors = layer.ShownOwnerColors;
            fixed (void* colorData = colors, ownerColorData = ownerColors)
            fixed (int* owners = layer.ShownOwners)
            fixed (byte* selected = layer.Selected)
            {
                view->colors = (MwColor*)colorData;
                view->color_count = (uint)colors.Length;
                view->owners = owners;
                view->owner_colors = (MwColor*)ownerColorData;
                view->owner_color_count = (uint)ownerColors.Length;
                view->selected = selected;
                view->lines = lines;
                PinLinesAndCall(buffer, layer, view, amendment);
            }
        }

        // A set stays pinned only while its `fixed` statement runs, so each one calls on for the next.
        private static void PinLinesAndCall(MeshBuffer buffer, RegionLayer layer, MwMapView* view, MwAmendment* amendment)
        {
            List<MapLines> sets = layer.Lines;
            int number = (int)view->line_set_count;
            if (number == sets.Count)
            {
                CallPlugin(buffer, layer.Topology, view, amendment);
                return;
            }

            LineSet set = sets[number]?.Current;
            LineData data = set != null ? sets[number].InRegisterWith(layer.Map) : default;
            fixed (void* points = data.Points, offsets = data.Offsets)
            {
                MwMapLines* lines = view->lines + view->line_set_count++;
                *lines = default;
                if (set != null)
                {
                    lines->points = (float*)points;
                    lines->offsets = (uint*)offsets;
                    lines->point_count = (uint)set.PointCount;
                    lines->line_count = (uint)set.LineCount;
                    lines->style = sets[number].style.ToNative();
                    lines->scale = 1;
                }

                PinLinesAndCall(buffer, layer, view, amendment);
            }
        }

        private static void CallPlugin(MeshBuffer buffer, MapTopology topology, MwMapView* view, MwAmendment* amendment)
        {
            using NativeHandle.Lease held = topology.Use();
            using MeshBuffer.Lease lease = buffer.Use();
            var map = (MwMap*)held.Pointer;
            fixed (MeshTarget* target = &buffer.Target)
            {
                BuildResult result;
                do
                {
                    if (target->TryBegin(out result))
                    {
                        result = target->End(amendment == null
                            ? NativeMethods.mw_map_build(target->Context, map, view, &target->Mesh)
                            : NativeMethods.mw_map_amend(target->Context, map, view, &target->Mesh, amendment));
                    }
                }
                while (buffer.MustRetry(result));
            }
        }
    }
}
