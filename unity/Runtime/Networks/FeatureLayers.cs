using System;
using System.Collections.Generic;
using System.Globalization;

namespace Meshwright
{
    /// <summary>The layer that OpenStreetMap's tags give each line of a file.</summary>
    internal sealed class FeatureLayers
    {
        private readonly List<int> layers = new List<int>();
        private LineSet knownLines;

        public ReadOnlySpan<int> Layers => layers.ToSpan();

        /// <summary>Reads the layers again if the lines are others, and returns whether they are.</summary>
        public bool Update(LineSet lines)
        {
            if (lines == knownLines)
            {
                return false;
            }

            knownLines = lines;
            layers.Clear();
            for (int line = 0; line < (lines?.LineCount ?? 0); line++)
            {
                layers.Add(LayerOf(lines, line));
            }

            return true;
        }

        // A bridge or a tunnel that names no layer is one above or below the ground.
        private static int LayerOf(LineSet lines, int line)
        {
            int Count(string key) => lines.GetProperty(line, key) is null or "" or "no" or "false" or "F" or "0" ? 0 : 1;
            bool isNumber = float.TryParse(lines.GetProperty(line, "layer"), NumberStyles.Float, CultureInfo.InvariantCulture, out float layer);
            return isNumber && Math.Abs(layer) >= 1 ? NetworkPathOptions.ClampLayer(layer) : Count("bridge") - Count("tunnel");
        }
    }
}
