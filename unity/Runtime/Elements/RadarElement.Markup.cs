using System.Collections.Generic;
#if UNITY_2023_2_OR_NEWER
using Unity.Properties;
#endif
using UnityEngine.UIElements;

namespace Meshwright
{
    // What UXML, USS and data binding can set.
    [UxmlElement]
    public sealed partial class RadarElement
    {
        private const string DefaultValues = "0.9, 0.65, 0.8, 0.45, 0.7";
        private const int LeastAxes = 3;

        private string valuesText = DefaultValues;
        private string namesText = "";
        private List<float> data;

        /// <summary>Sets the first series from text, with commas between. An empty entry is a missing value.</summary>
        [UxmlAttribute("values")]
        [CreateProperty]
        public string Values
        {
            get => valuesText;
            set
            {
                valuesText = value;
                if (UxmlText.TryReadNumbers(this, value, out float[] numbers) && AreEnough(numbers.Length, "values"))
                {
                    Chart.SetValues(numbers);
                }
            }
        }

        /// <summary>Names the axes from text, with commas between.</summary>
        [UxmlAttribute("axis-names")]
        [CreateProperty]
        public string AxisNames
        {
            get => namesText;
            set
            {
                namesText = value;
                Chart.Axes.ForEach(axis => axis.name = "");
                string[] names = UxmlText.Split(value);
                for (int axis = 0; axis < names.Length; axis++)
                {
                    // The values decide how many axes there are, whichever attribute is read first.
                    while (Chart.Axes.Count <= axis)
                    {
                        Chart.Axes.Add(new RadarAxis { color = Chart.Style.fillColor });
                    }

                    Chart.Axes[axis].name = names[axis];
                }
            }
        }

        /// <summary>For a binding: each list that it is given is copied to the first series.</summary>
        [CreateProperty]
        public List<float> Data
        {
            get => data;
            set
            {
                data = value;
                if (value != null && AreEnough(value.Count, "data"))
                {
                    Chart.SetValues(value);
                }
            }
        }

        /// <summary>The value at the centre.</summary>
        [UxmlAttribute("min-value")]
        [CreateProperty]
        public float MinValue
        {
            get => Chart.Style.minValue;
            set => Chart.Style.minValue = value;
        }

        /// <summary>The value at the rim.</summary>
        [UxmlAttribute("max-value")]
        [CreateProperty]
        public float MaxValue
        {
            get => Chart.Style.maxValue;
            set => Chart.Style.maxValue = value;
        }

        /// <summary>Whether the range is chosen from the values.</summary>
        [UxmlAttribute("fit-range")]
        [CreateProperty]
        public bool FitRange
        {
            get => Chart.FitRange;
            set => Chart.FitRange = value;
        }

        [UxmlAttribute("start-angle")]
        [CreateProperty]
        public float StartAngle
        {
            get => Chart.StartAngle;
            set => Chart.StartAngle = value;
        }

        [UxmlAttribute("grid")]
        [CreateProperty]
        public RadarGrid Grid
        {
            get => Chart.Style.grid;
            set => Chart.Style.grid = value;
        }

        [UxmlAttribute("grid-rings")]
        [CreateProperty]
        public int GridRings
        {
            get => Chart.Style.gridRings;
            set => Chart.Style.gridRings = value;
        }

        [UxmlAttribute("show-values")]
        [CreateProperty]
        public bool ShowValues
        {
            get => Labels.showValues;
            set => Labels.showValues = value;
        }

        [UxmlAttribute("value-format")]
        [CreateProperty]
        public string ValueFormat
        {
            get => Labels.valueFormat;
            set => Labels.valueFormat = value;
        }

        [UxmlAttribute("legend")]
        [CreateProperty]
        public RadarLegend Legend
        {
            get => Labels.legend;
            set => Labels.legend = value;
        }

        /// <summary>How far each series has moved towards its blend values, from 0 to 1.</summary>
        [UxmlAttribute("blend")]
        [CreateProperty]
        public float Blend { get; set; }

        // An empty list is data that has not arrived yet, and leaves the chart as it is.
        private bool AreEnough(int count, string property)
        {
            if (count > 0 && count < LeastAxes)
            {
                UxmlText.Report(this, $"a chart needs at least {LeastAxes} axes, and its {property} give {count}");
            }

            return count >= LeastAxes;
        }

        private void BindStyles()
        {
            BindColor("--fill-color", () => Chart.Style.fillColor, value => Chart.Style.fillColor = value);
            BindColor("--center-color", () => Chart.Style.centerColor, value => Chart.Style.centerColor = value);
            BindColor("--outline-color", () => Chart.Style.outlineColor, value => Chart.Style.outlineColor = value);
            BindColor("--grid-color", () => Chart.Style.gridColor, value => Chart.Style.gridColor = value);
            BindColor("--band-color", () => Chart.Style.bandColor, value => Chart.Style.bandColor = value);
            BindColor("--alternate-band-color", () => Chart.Style.alternateBandColor,
                value => Chart.Style.alternateBandColor = value);
            BindNumber("--outline-width", () => Chart.Style.outlineWidth, value => Chart.Style.outlineWidth = value);
            BindNumber("--grid-width", () => Chart.Style.gridWidth, value => Chart.Style.gridWidth = value);
            BindNumber("--spoke-width", () => Chart.Style.spokeWidth, value => Chart.Style.spokeWidth = value);
            BindNumber("--marker-size", () => Chart.Style.markerSize, value => Chart.Style.markerSize = value);
            BindColor("--label-color", () => Labels.color, value => Labels.color = value);
            BindNumber("--label-size", () => Labels.fontSize, value => Labels.fontSize = value);
            BindNumber("--label-gap", () => Labels.gap, value => Labels.gap = value);
        }

#if !UNITY_2023_2_OR_NEWER
        [UnityEngine.Scripting.Preserve]
        public new sealed class UxmlFactory : UxmlFactory<RadarElement, UxmlTraits>
        {
        }

        [UnityEngine.Scripting.Preserve]
        public new sealed class UxmlTraits : VisualElement.UxmlTraits
        {
            private readonly UxmlStringAttributeDescription values = new() { name = "values", defaultValue = DefaultValues };
            private readonly UxmlStringAttributeDescription axisNames = new() { name = "axis-names" };
            private readonly UxmlFloatAttributeDescription minValue = new() { name = "min-value" };
            private readonly UxmlFloatAttributeDescription maxValue = new() { name = "max-value", defaultValue = 1 };
            private readonly UxmlBoolAttributeDescription fitRange = new() { name = "fit-range" };
            private readonly UxmlFloatAttributeDescription startAngle = new() { name = "start-angle" };
            private readonly UxmlEnumAttributeDescription<RadarGrid> grid = new() { name = "grid", defaultValue = RadarGrid.Polygon };
            private readonly UxmlIntAttributeDescription gridRings = new() { name = "grid-rings", defaultValue = 4 };
            private readonly UxmlBoolAttributeDescription showValues = new() { name = "show-values" };
            private readonly UxmlStringAttributeDescription valueFormat = new() { name = "value-format", defaultValue = "0.##" };
            private readonly UxmlEnumAttributeDescription<RadarLegend> legend = new() { name = "legend" };
            private readonly UxmlFloatAttributeDescription blend = new() { name = "blend" };

            public override void Init(VisualElement ve, IUxmlAttributes bag, CreationContext cc)
            {
                base.Init(ve, bag, cc);
                var element = (RadarElement)ve;
                element.Values = values.GetValueFromBag(bag, cc);
                element.AxisNames = axisNames.GetValueFromBag(bag, cc);
                element.MinValue = minValue.GetValueFromBag(bag, cc);
                element.MaxValue = maxValue.GetValueFromBag(bag, cc);
                element.FitRange = fitRange.GetValueFromBag(bag, cc);
                element.StartAngle = startAngle.GetValueFromBag(bag, cc);
                element.Grid = grid.GetValueFromBag(bag, cc);
                element.GridRings = gridRings.GetValueFromBag(bag, cc);
                element.ShowValues = showValues.GetValueFromBag(bag, cc);
                element.ValueFormat = valueFormat.GetValueFromBag(bag, cc);
                element.Legend = legend.GetValueFromBag(bag, cc);
                element.Blend = blend.GetValueFromBag(bag, cc);
            }
        }
#endif
    }
}
