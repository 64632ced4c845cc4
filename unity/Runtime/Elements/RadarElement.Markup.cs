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
    public sealed partial class RadarElement
    {
        private const string DefaultValues = "0.9, 0.65, 0.8, 0.45, 0.7";
        private const int LeastAxes = 3;

        // A value beyond this is no overshoot of the default range, 0 to 1, but in other units.
        private const float GreatestFraction = 2;

        private string valuesText = DefaultValues;
        private string namesText = "";
        private List<float> data;
        private float blend;
        private bool hasHadLargeValues;

        // Whether the chart fits its range only because it has large values and was given no range.
        private bool fitsUnasked;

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
                    ShowFirstSeries(numbers);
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
                Edit(chart).Axes.ForEach(axis => axis.name = "");
                string[] names = UxmlText.Split(value);
                for (int axis = 0; axis < names.Length; axis++)
                {
                    // The values decide how many axes there are, whichever attribute is read first.
                    while (chart.Axes.Count <= axis)
                    {
                        chart.Axes.Add(new RadarAxis { color = chart.Style.fillColor });
                    }

                    chart.Axes[axis].name = names[axis];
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
                    ShowFirstSeries(value.ToSpan());
                }
            }
        }

        /// <summary>The value at the centre.</summary>
        [UxmlAttribute("min-value")]
        [CreateProperty]
        public float MinValue
        {
            get => chart.Style.minValue;
            set => Set(ref chart.Style.minValue, value);
        }

        /// <summary>The value at the rim.</summary>
        [UxmlAttribute("max-value")]
        [CreateProperty]
        public float MaxValue
        {
            get => chart.Style.maxValue;
            set => Set(ref chart.Style.maxValue, value);
        }

        /// <summary>Whether the range is chosen from the values.</summary>
        [UxmlAttribute("fit-range")]
        [CreateProperty]
        public bool FitRange
        {
            get => chart.FitRange && !fitsUnasked;
            set
            {
                fitsUnasked &= !value;
                chart.FitRange = value || fitsUnasked;
            }
        }

        [UxmlAttribute("start-angle")]
        [CreateProperty]
        public float StartAngle
        {
            get => chart.StartAngle;
            set => chart.StartAngle = value;
        }

        [UxmlAttribute("grid")]
        [CreateProperty]
        public RadarGrid Grid
        {
            get => chart.Style.grid;
            set => Set(ref chart.Style.grid, value);
        }

        [UxmlAttribute("grid-rings")]
        [CreateProperty]
        public int GridRings
        {
            get => chart.Style.gridRings;
            set => Set(ref chart.Style.gridRings, value);
        }

        [UxmlAttribute("show-values")]
        [CreateProperty]
        public bool ShowValues
        {
            get => labels.showValues;
            set => Set(ref labels.showValues, value);
        }

        [UxmlAttribute("value-format")]
        [CreateProperty]
        public string ValueFormat
        {
            get => labels.valueFormat;
            set => Set(ref labels.valueFormat, value);
        }

        [UxmlAttribute("legend")]
        [CreateProperty]
        public RadarLegend Legend
        {
            get => labels.legend;
            set => Set(ref labels.legend, value);
        }

        /// <summary>How far each series has moved towards its blend values, from 0 to 1.</summary>
        [UxmlAttribute("blend")]
        [CreateProperty]
        public float Blend
        {
            get => blend;
            set => Set(ref blend, value);
        }

        private void ShowFirstSeries(ReadOnlySpan<float> values)
        {
            chart.SetValues(values);
            foreach (float value in values)
            {
                hasHadLargeValues |= value > GreatestFraction;
            }
        }

        // Without this, such values would all lie on the rim, and no inspector is there to warn of it.
        private void FitLargeValues()
        {
            bool isNeeded = hasHadLargeValues && MinValue == 0 && MaxValue == 1;
            if (isNeeded != fitsUnasked && !FitRange)
            {
                fitsUnasked = isNeeded;
                chart.FitRange = isNeeded;
            }
        }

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
            BindColor("--fill-color", () => chart.Style.fillColor, value => chart.Style.fillColor = value);
            BindColor("--center-color", () => chart.Style.centerColor, value => chart.Style.centerColor = value);
            BindColor("--outline-color", () => chart.Style.outlineColor, value => chart.Style.outlineColor = value);
            BindColor("--grid-color", () => chart.Style.gridColor, value => chart.Style.gridColor = value);
            BindColor("--band-color", () => chart.Style.bandColor, value => chart.Style.bandColor = value);
            BindColor("--alternate-band-color", () => chart.Style.alternateBandColor,
                value => chart.Style.alternateBandColor = value);
            BindNumber("--outline-width", () => chart.Style.outlineWidth, value => chart.Style.outlineWidth = value);
            BindNumber("--grid-width", () => chart.Style.gridWidth, value => chart.Style.gridWidth = value);
            BindNumber("--spoke-width", () => chart.Style.spokeWidth, value => chart.Style.spokeWidth = value);
            BindNumber("--marker-size", () => chart.Style.markerSize, value => chart.Style.markerSize = value);
            BindColor("--label-color", () => labels.color, value => labels.color = value);
            BindNumber("--label-size", () => labels.fontSize, value => labels.fontSize = value);
            BindNumber("--label-gap", () => labels.gap, value => labels.gap = value);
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
            private readonly UxmlStringAttributeDescription valueFormat = new() { name = "value-format" };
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
