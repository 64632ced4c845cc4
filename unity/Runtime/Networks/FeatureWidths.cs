using System;
using System.Collections.Generic;
using System.Globalization;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The width of the features that have one value of a property.</summary>
    [Serializable]
    public struct ClassWidth
    {
        [Tooltip("A value of the width property, such as motorway.")]
        public string value;

        [Min(0)]
        public float width;

        public ClassWidth(string value, float width)
        {
            this.value = value;
            this.width = width;
        }
    }

    /// <summary>The width that a property gives each line of a file.</summary>
    internal sealed class FeatureWidths
    {
        private readonly List<float> widths = new List<float>();
        private readonly List<ClassWidth> knownClasses = new List<ClassWidth>();
        private LineSet knownLines;
        private string knownProperty;

        /// <summary>For each line, its width or NaN. With no property there are none.</summary>
        public ReadOnlySpan<float> Widths => widths.ToSpan();

        /// <summary>Reads the widths again if anything has changed, and returns whether it had.</summary>
        public bool Update(LineSet lines, string property, List<ClassWidth> classes)
        {
            if (lines == knownLines && property == knownProperty && AreKnown(classes))
            {
                return false;
            }

            knownLines = lines;
            knownProperty = property;
            knownClasses.Clear();
            knownClasses.AddRange(classes);
            widths.Clear();
            for (int line = 0; !string.IsNullOrEmpty(property) && line < (lines?.LineCount ?? 0); line++)
            {
                widths.Add(WidthOf(lines.GetProperty(line, property)));
            }

            return true;
        }

        private bool AreKnown(List<ClassWidth> classes)
        {
            bool areKnown = classes.Count == knownClasses.Count;
            for (int i = 0; areKnown && i < classes.Count; i++)
            {
                areKnown = classes[i].value == knownClasses[i].value && classes[i].width.Equals(knownClasses[i].width);
            }

            return areKnown;
        }

        private float WidthOf(string value)
        {
            if (value == null)
            {
                return float.NaN;
            }

            foreach (ClassWidth known in knownClasses)
            {
                if (known.value == value)
                {
                    return known.width;
                }
            }

            // A unit may follow the number, as in "7.5 m".
            int space = value.IndexOf(' ', StringComparison.Ordinal);
            ReadOnlySpan<char> number = value.AsSpan(0, space < 0 ? value.Length : space);
            return float.TryParse(number, NumberStyles.Float, CultureInfo.InvariantCulture, out float width) && width > 0 ? width : float.NaN;
        }
    }
}
