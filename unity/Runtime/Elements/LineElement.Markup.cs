using System;
using System.Collections.Generic;
#if UNITY_2023_2_OR_NEWER
using Unity.Properties;
#endif
using UnityEngine.UIElements;

namespace Meshwright
{
    // What UXML, USS and data binding can set.
    [UxmlElement]
    public sealed partial class LineElement
    {
        // The sample, as UI Builder shows it.
        private const string DefaultValues = "0.2, 0.7, 0.4, 0.9";

        private readonly NumberList values = new NumberList(DefaultValues);
        private readonly AxisLimits xLimits;
        private readonly AxisLimits yLimits;
        private List<float> data;

        // A binding sets its list in every frame, and comparing bytes is many times quicker than setting the samples.
        private ChangeWatch givenValues;
        private int versionOfGivenValues;

        /// <summary>Sets the first series' y from text, with commas between. An empty entry is a gap.</summary>
        [UxmlAttribute("values")]
        [CreateProperty]
        public string Values
        {
            get => values.Text;
            set
            {
                bool keepsSample = showsSample && value == DefaultValues;
                if (!keepsSample && values.TryRead(this, value, out float[] numbers))
                {
                    ShowFirstSeries(numbers);
                }
            }
        }

        /// <summary>For a binding: each list that it is given is copied to the first series' y.</summary>
        [CreateProperty]
        public List<float> Data
        {
            get => data;
            set
            {
                data = value;
                ShowFirstSeries(value.ToSpan());
            }
        }

        [UxmlAttribute("smooth")]
        [CreateProperty]
        public bool Smooth
        {
            get => line.smooth;
            set => Set(ref line.smooth, value);
        }

        [UxmlAttribute("x-range")]
        [CreateProperty]
        public AxisRange XRange
        {
            get => xLimits.Range;
            set => SetLimit(xLimits, ref xLimits.Range, value);
        }

        /// <summary>Fixes the least x, unless it is NaN. With no greatest one, that end still follows the data.</summary>
        [UxmlAttribute("x-min")]
        [CreateProperty]
        public float XMin
        {
            get => xLimits.Min;
            set => SetLimit(xLimits, ref xLimits.Min, value);
        }

        /// <summary>Fixes the greatest x, unless it is NaN. With no least one, a positive range starts at zero.</summary>
        [UxmlAttribute("x-max")]
        [CreateProperty]
        public float XMax
        {
            get => xLimits.Max;
            set => SetLimit(xLimits, ref xLimits.Max, value);
        }

        [UxmlAttribute("x-grid-cells")]
        [CreateProperty]
        public int XGridCells
        {
            get => axes.x.gridCells;
            set => Set(ref axes.x.gridCells, value);
        }

        [UxmlAttribute("y-range")]
        [CreateProperty]
        public AxisRange YRange
        {
            get => yLimits.Range;
            set => SetLimit(yLimits, ref yLimits.Range, value);
        }

        /// <summary>Fixes the least y, unless it is NaN. With no greatest one, that end still follows the data.</summary>
        [UxmlAttribute("y-min")]
        [CreateProperty]
        public float YMin
        {
            get => yLimits.Min;
            set => SetLimit(yLimits, ref yLimits.Min, value);
        }

        /// <summary>Fixes the greatest y, unless it is NaN. With no least one, a positive range starts at zero.</summary>
        [UxmlAttribute("y-max")]
        [CreateProperty]
        public float YMax
        {
            get => yLimits.Max;
            set => SetLimit(yLimits, ref yLimits.Max, value);
        }

        [UxmlAttribute("y-grid-cells")]
        [CreateProperty]
        public int YGridCells
        {
            get => axes.y.gridCells;
            set => Set(ref axes.y.gridCells, value);
        }

        private void SetLimit<T>(AxisLimits limits, ref T field, T value)
        {
            if (Setter.Change(ref field, value) || limits.IsOverwritten)
            {
                limits.Apply();
                SetDirty();
            }
        }

        private void ShowFirstSeries(ReadOnlySpan<float> numbers)
        {
            DropSample();
            givenValues ??= new ChangeWatch();
            givenValues.Shape(numbers);
            if (givenValues.Finish() != MeshChange.None || Series.Version != versionOfGivenValues)
            {
                Series.SetValues(numbers);
                versionOfGivenValues = Series.Version;
            }
        }

        private void BindStyles()
        {
            BindColor("--line-color", () => line.color, value => line.color = value);
            BindNumber("--line-width", () => line.width, value => line.width = value);
            BindColor("--area-color", () => area.color, value => area.color = value);
            BindColor("--baseline-color", () => area.baselineColor, value => area.baselineColor = value);
            BindColor("--grid-color", () => axes.gridColor, value => axes.gridColor = value);
            BindNumber("--grid-width", () => axes.gridWidth, value => axes.gridWidth = value);
        }

#if !UNITY_2023_2_OR_NEWER
        [UnityEngine.Scripting.Preserve]
        public new sealed class UxmlFactory : UxmlFactory<LineElement, UxmlTraits>
        {
        }

        [UnityEngine.Scripting.Preserve]
        public new sealed class UxmlTraits : VisualElement.UxmlTraits
        {
            private readonly UxmlStringAttributeDescription values = new() { name = "values", defaultValue = DefaultValues };
            private readonly UxmlBoolAttributeDescription smooth = new() { name = "smooth" };
            private readonly UxmlEnumAttributeDescription<AxisRange> xRange = new() { name = "x-range", defaultValue = AxisRange.Fit };
            private readonly UxmlFloatAttributeDescription xMin = new() { name = "x-min", defaultValue = float.NaN };
            private readonly UxmlFloatAttributeDescription xMax = new() { name = "x-max", defaultValue = float.NaN };
            private readonly UxmlIntAttributeDescription xGridCells = new() { name = "x-grid-cells" };
            private readonly UxmlEnumAttributeDescription<AxisRange> yRange = new() { name = "y-range", defaultValue = AxisRange.FitRounded };
            private readonly UxmlFloatAttributeDescription yMin = new() { name = "y-min", defaultValue = float.NaN };
            private readonly UxmlFloatAttributeDescription yMax = new() { name = "y-max", defaultValue = float.NaN };
            private readonly UxmlIntAttributeDescription yGridCells = new() { name = "y-grid-cells" };

            public override void Init(VisualElement ve, IUxmlAttributes bag, CreationContext cc)
            {
                base.Init(ve, bag, cc);
                var element = (LineElement)ve;
                element.Values = values.GetValueFromBag(bag, cc);
                element.Smooth = smooth.GetValueFromBag(bag, cc);
                element.XRange = xRange.GetValueFromBag(bag, cc);
                element.XMin = xMin.GetValueFromBag(bag, cc);
                element.XMax = xMax.GetValueFromBag(bag, cc);
                element.XGridCells = xGridCells.GetValueFromBag(bag, cc);
                element.YRange = yRange.GetValueFromBag(bag, cc);
                element.YMin = yMin.GetValueFromBag(bag, cc);
                element.YMax = yMax.GetValueFromBag(bag, cc);
                element.YGridCells = yGridCells.GetValueFromBag(bag, cc);
            }
        }
#endif
    }
}
