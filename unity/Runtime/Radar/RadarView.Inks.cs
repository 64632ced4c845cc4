using System;
using UnityEngine;

namespace Meshwright
{
    // Drawing a chart, and recolouring it from an InkPalette. Inks would slow the many frames in which values move, so a
    // chart is built with them only at the first recolouring of each shape.
    internal sealed partial class RadarView
    {
        // The palette's entries. Each series then has one for its outline and one for its fill.
        private const int GridEntry = 0;
        private const int BandEntry = 1;
        private const int AlternateBandEntry = 2;
        private const int FirstSeriesEntry = 3;

        private readonly InkPalette palette = new InkPalette();
        private bool wantsInks;
        private bool hasInks;

        /// <summary>After a capture, adds the chart, and the legend's swatches if there is a layout.</summary>
        public void Draw(MeshBuffer buffer, RadarChart chart, RadarLayout layout = null)
        {
            bool usesInks = wantsInks;
            wantsInks = false;
            hasInks = false;
            if (usesInks)
            {
                ReplaceColorsWithInks();
            }

            if (seriesCount == 1 && !(hasRanges || hasAxisColors || hasSeriesColors || hasSeriesLooks))
            {
                buffer.AddRadar(new ReadOnlySpan<float>(values, 0, axisCount), Center.x, Center.y, Style);
            }
            else
            {
                buffer.AddRadar(Data, Style);
            }

            if (layout != null && layout.Legend.Count > 0)
            {
                AddSwatches(buffer, chart, layout);
            }

            if (usesInks)
            {
                palette.Keep(buffer);
                palette.Paint(buffer);
                hasInks = true;
            }
        }

        /// <summary>
        /// After a capture, gives the last drawing the new colours. If it returns false, <see cref="Draw"/> must follow.
        /// </summary>
        public bool TryRepaint(MeshBuffer buffer, RadarLayout layout = null)
        {
            if (!SuitsInks(layout))
            {
                return false;
            }

            ReadColors();
            wantsInks = !hasInks || palette.HaveInksChanged;
            if (!wantsInks)
            {
                palette.Paint(buffer);
            }

            return !wantsInks;
        }

        // Series that all have the style's colours share their entries.
        private int OutlineEntry(int series) => FirstSeriesEntry + (hasSeriesColors ? 2 * series : 0);

        private int FillEntry(int series) => OutlineEntry(series) + 1;

        /// <summary>Whether each vertex takes its colour from one entry alone.</summary>
        private bool SuitsInks(RadarLayout layout)
        {
            bool isRadial = Style.fillMode == RadarFill.Radial;
            if (seriesCount == 0 || hasAxisColors || (isRadial && hasSeriesColors))
            {
                return false;
            }

            for (int series = 0; series < seriesCount; series++)
            {
                // An outline that is thinner than its feather mixes with the fill.
                SeriesLook look = seriesLooks[series];
                bool isThin = look.outlineWidth > 0 && look.outlineWidth < Style.feather;
                bool hasSwatch = layout != null && series < layout.Legend.Count && layout.Legend[series].Length > 0;
                bool isSwatchThin = hasSwatch && SwatchOutline * layout.GetSwatch(series).Radius < Style.feather;

                // A translucent marker is cut into its series, and its edge mixes with it.
                bool hasHoles = look.markerSize > 0 && Math.Min(seriesColors[series].outline.a, Style.tint.a) < byte.MaxValue;
                if (isThin || isSwatchThin || hasHoles || (isRadial && look.display == SeriesDisplay.Hollow))
                {
                    return false;
                }
            }

            return true;
        }

        private void ReadColors()
        {
            Color tint = Style.tint;
            int coloredSeries = hasSeriesColors ? seriesCount : 1;
            palette.Begin(FirstSeriesEntry + (2 * coloredSeries));

            // How translucent spokes blend where they meet depends on their opacity.
            palette.SetColorInSteps(GridEntry, Style.gridColor, tint);
            palette.SetColor(BandEntry, Style.bandColor, tint);
            palette.SetColor(AlternateBandEntry, Style.alternateBandColor, tint);
            for (int series = 0; series < coloredSeries; series++)
            {
                SeriesColors colors = seriesColors[series];
                Color32 center = Style.fillMode == RadarFill.Radial ? Style.centerColor : colors.fill;
                palette.SetColor(OutlineEntry(series), colors.outline, tint);
                palette.SetGradient(FillEntry(series), center, colors.fill, tint);
            }
        }

        private void ReplaceColorsWithInks()
        {
            Style.tint = Color.white;
            Style.gridColor = palette.Ink(GridEntry);
            Style.bandColor = palette.Ink(BandEntry);
            Style.alternateBandColor = palette.Ink(AlternateBandEntry);
            Style.outlineColor = palette.Ink(OutlineEntry(0));
            Style.centerColor = palette.Ink(FillEntry(0));
            Style.fillColor = palette.EndInk(FillEntry(0));
            for (int series = 0; series < seriesCount; series++)
            {
                seriesColors[series].outline = palette.Ink(OutlineEntry(series));
                seriesColors[series].fill = palette.EndInk(FillEntry(series));
            }
        }
    }
}
