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
        private const string DefaultValues = "0.2, 0.7, 0.4, 0.9";

        private string valuesText;
        private List<float> data;

        /// <summary>Sets the first series' y from text, with commas between. An empty entry is a gap.</summary>
        [UxmlAttribute("values")]
        [CreateProperty]
        public string Values
        {
            get => valuesText;
            set
            {
                valuesText = value;
                if (UxmlText.TryReadNumbers(this, value, out float[] numbers))
                {
                    Series.SetValues(numbers);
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
                Series.SetValues(value != null ? value.ToSpan() : default);
            }
        }

        [UxmlAttribute("smooth")]
        [CreateProperty]
        public bool Smooth
        {
            get => Series.Style.smooth;
            set => Series.Style.smooth = value;
        }

        [UxmlAttribute("x-range")]
        [CreateProperty]
        public AxisRange XRange
        {
            get => Graph.Style.x.range;
            set => Graph.Style.x.range = value;
        }

        [UxmlAttribute("x-min")]
        [CreateProperty]
        public float XMin
        {
            get => Graph.Style.x.min;
            set => Graph.Style.x.min = value;
        }

        [UxmlAttribute("x-max")]
        [CreateProperty]
        public float XMax
        {
            get => Graph.Style.x.max;
            set => Graph.Style.x.max = value;
        }

        [UxmlAttribute("x-grid-cells")]
        [CreateProperty]
        public int XGridCells
        {
            get => Graph.Style.x.gridCells;
            set => Graph.Style.x.gridCells = value;
        }

        [UxmlAttribute("y-range")]
        [CreateProperty]
        public AxisRange YRange
        {
            get => Graph.Style.y.range;
            set => Graph.Style.y.range = value;
        }

        [UxmlAttribute("y-min")]
        [CreateProperty]
        public float YMin
        {
            get => Graph.Style.y.min;
            set => Graph.Style.y.min = value;
        }

        [UxmlAttribute("y-max")]
        [CreateProperty]
        public float YMax
        {
            get => Graph.Style.y.max;
            set => Graph.Style.y.max = value;
        }

        [UxmlAttribute("y-grid-cells")]
        [CreateProperty]
        public int YGridCells
        {
            get => Graph.Style.y.gridCells;
            set => Graph.Style.y.gridCells = value;
        }

        private void BindStyles()
        {
            BindColor("--line-color", () => Series.Style.color, value => Series.Style.color = value);
            BindNumber("--line-width", () => Series.Style.width, value => Series.Style.width = value);
            BindColor("--area-color", () => Series.Area.color, value => Series.Area.color = value);
            BindColor("--baseline-color", () => Series.Area.baselineColor, value => Series.Area.baselineColor = value);
            BindColor("--grid-color", () => Graph.Style.gridColor, value => Graph.Style.gridColor = value);
            BindNumber("--grid-width", () => Graph.Style.gridWidth, value => Graph.Style.gridWidth = value);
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
            private readonly UxmlFloatAttributeDescription xMin = new() { name = "x-min" };
            private readonly UxmlFloatAttributeDescription xMax = new() { name = "x-max", defaultValue = 1 };
            private readonly UxmlIntAttributeDescription xGridCells = new() { name = "x-grid-cells" };
            private readonly UxmlEnumAttributeDescription<AxisRange> yRange = new() { name = "y-range", defaultValue = AxisRange.FitRounded };
            private readonly UxmlFloatAttributeDescription yMin = new() { name = "y-min" };
            private readonly UxmlFloatAttributeDescription yMax = new() { name = "y-max", defaultValue = 1 };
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
