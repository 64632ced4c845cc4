using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Where a chart lists its series.</summary>
    public enum RadarLegend
    {
        None = 0,
        Below = 1,
        Above = 2,
    }

    /// <summary>The text round a radar chart. A change to a field shows by itself.</summary>
    [Serializable]
    public sealed class RadarLabels
    {
        [Tooltip("Label each axis that has a name.")]
        public bool showNames = true;

        [Tooltip("Put each axis's value under its name.")]
        public bool showValues;

        [Min(0)]
        [Tooltip("The series whose values are shown. While it is hidden, the first visible one stands in.")]
        public int valueSeries;

        [Tooltip("A .NET number format, such as 0.0, 0% or 0' kg'. With none, the decimals suit the range. An axis can have its own.")]
        public string valueFormat = "";

        [Tooltip("Stands for a missing value.")]
        public string missingText = "n/a";

        public RadarLegend legend;

        [Tooltip("A TextMeshPro font asset, or a Font for uGUI's Text. With none, the default font is used.")]
        public UnityEngine.Object font;

        [Min(1)]
        public float fontSize = 14;
        public Color color = new Color(0.85f, 0.87f, 0.91f, 1);

        [Min(0)]
        [Tooltip("The space between the rim and a label.")]
        public float gap = 6;

        internal void Watch(ChangeWatch watch)
        {
            watch.Shape((showNames ? 1 : 0) | (showValues ? 2 : 0) | ((int)legend << 2));
            watch.Shape(valueSeries);
            watch.Shape(fontSize);
            watch.Shape(gap);
            watch.Colors(color);
        }
    }
}
