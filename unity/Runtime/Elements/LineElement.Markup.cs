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
        private const float DefaultMax = 1;

        private readonly NumberList values = new NumberList(DefaultValues);
        private List<float> data;

        /// <summary>Sets the first series' y from text, with commas between. An empty entry is a gap.</summary>
        [UxmlAttribute("values")]
        [CreateProperty]
        public string Values
        {
            get => values.Text;
            set
            {
                if (values.TryRead(this, value, out float[] numbers))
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
            get => line.smooth;
            set => Set(ref line.smooth, value);
        }

        [UxmlAttribute("x-range")]
        [CreateProperty]
        public AxisRange XRange
        {
            get => axes.x.range;
            set => Set(ref axes.x.range, value);
        }

        [UxmlAttribute("x-min")]
        [CreateProperty]
        public float XMin
        {
            get => axes.x.min;
            set => Set(ref axes.x.min, value);
        }

        /// <summary>Any value but the default turns a fitted range into a fixed one.</summary>
        [UxmlAttribute("x-max")]
        [CreateProperty]
        public float XMax
        {
            get => axes.x.max;
            set => SetMax(ref axes.x, value);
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
            get => axes.y.range;
            set => Set(ref axes.y.range, value);
        }

        [UxmlAttribute("y-min")]
        [CreateProperty]
        public float YMin
        {
            get => axes.y.min;
            set => Set(ref axes.y.min, value);
        }

        /// <summary>Any value but the default turns a fitted range into a fixed one.</summary>
        [UxmlAttribute("y-max")]
        [CreateProperty]
        public float YMax
        {
            get => axes.y.max;
            set => SetMax(ref axes.y, value);
        }

        [UxmlAttribute("y-grid-cells")]
        [CreateProperty]
        public int YGridCells
        {
            get => axes.y.gridCells;
            set => Set(ref axes.y.gridCells, value);
        }

        private void SetMax(ref GraphAxis axis, float max)
        {
            if (max != DefaultMax && axis.range is AxisRange.Fit or AxisRange.FitRounded)
            {
                Set(ref axis.range, AxisRange.Fixed);
            }

            Set(ref axis.max, max);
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
            private readonly UxmlFloatAttributeDescription xMin = new() { name = "x-min" };
            private readonly UxmlFloatAttributeDescription xMax = new() { name = "x-max", defaultValue = DefaultMax };
            private readonly UxmlIntAttributeDescription xGridCells = new() { name = "x-grid-cells" };
            private readonly UxmlEnumAttributeDescription<AxisRange> yRange = new() { name = "y-range", defaultValue = AxisRange.FitRounded };
            private readonly UxmlFloatAttributeDescription yMin = new() { name = "y-min" };
            private readonly UxmlFloatAttributeDescription yMax = new() { name = "y-max", defaultValue = DefaultMax };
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
