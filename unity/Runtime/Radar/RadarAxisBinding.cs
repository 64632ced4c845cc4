using System;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>How a slider's position becomes a value of an axis.</summary>
    public enum SliderMapping
    {
        /// <summary>
        /// As <see cref="Value"/> if the slider has been given a range within the axis's, or the chart fits its range to
        /// its values. Otherwise as <see cref="Fraction"/>.
        /// </summary>
        Automatic = 0,

        /// <summary>The slider's value is in the axis's own units.</summary>
        Value = 1,

        /// <summary>The slider's ends are the centre and the rim.</summary>
        Fraction = 2,
    }

    /// <summary>
    /// Drives one value of a radar chart from a Slider, or from any UnityEvent. An event's inspector lists only methods
    /// of one argument, so it cannot call a chart's own SetValue.
    /// </summary>
    [AddComponentMenu("UI/Meshwright/Radar Axis Binding")]
    [Icon(PackagePaths.Icons + "AxisBinding.png")]
    [ManualPage("radar")]
    public sealed class RadarAxisBinding : MonoBehaviour
    {
        [SerializeField]
        [Tooltip("The object with the chart. With none, it is this object or the nearest parent that has one.")]
        private GameObject radar;

        [SerializeField]
        [Min(0)]
        private int axis;

        [SerializeField]
        [Min(0)]
        private int series;

        [SerializeField]
        [Tooltip("The slider that sets the axis, and follows it. With none, it is any slider on this object.")]
        private Slider slider;

        [SerializeField]
        [Tooltip("Automatic takes the slider's own value if you have given it a range within the axis's. "
            + "Otherwise the slider runs from the centre to the rim.")]
        private SliderMapping mapping;

        [NonSerialized]
        private Slider heard;

        [NonSerialized]
        private bool needsFirstValue;

        // The axis's value when it and the slider last agreed.
        [NonSerialized]
        private float? matchedValue;

        /// <summary>The object with the chart, or null for this object or its nearest parent that has one.</summary>
        public GameObject Radar
        {
            get => radar;
            set => radar = value;
        }

        public int Axis
        {
            get => axis;
            set => axis = value;
        }

        public int Series
        {
            get => series;
            set => series = value;
        }

        /// <summary>The slider whose value the axis shows, or null for any on this object.</summary>
        public Slider Slider
        {
            get => slider;
            set
            {
                slider = value;
                if (isActiveAndEnabled)
                {
                    OnEnable();
                }
            }
        }

        public SliderMapping Mapping
        {
            get => mapping;
            set => mapping = value;
        }

        /// <summary>Sets the axis to a value in its own units.</summary>
        public void SetValue(float value) => RequireChart()?.SetValue(axis, value, series);

        /// <summary>Sets the axis to a fraction of its range: 0 is the centre, and 1 is the rim.</summary>
        public void SetFraction(float fraction)
        {
            if (RequireChart() is RadarChart chart)
            {
                Vector2 range = chart.GetRange(axis);
                chart.SetValue(axis, Mathf.Lerp(range.x, range.y, fraction), series);
            }
        }

        private void OnEnable()
        {
            OnDisable();
            heard = slider != null ? slider : GetComponent<Slider>();
            if (heard != null)
            {
                heard.onValueChanged.AddListener(Follow);
                needsFirstValue = true;
                matchedValue = null;
            }
        }

        // The first match waits until now, so that a script which adds the binding can set its axis first.
        private void Update()
        {
            if (heard == null)
            {
                return;
            }

            // A slider that is still at its start has no value worth losing the chart's for.
            RadarChart chart = needsFirstValue ? RequireChart() : FindChart();
            if (chart != null && needsFirstValue && heard.value != heard.minValue)
            {
                Follow(heard.value);
            }
            else if (chart != null && (uint)axis < chart.AxisCount && (uint)series < chart.SeriesCount)
            {
                MoveSlider(chart);
            }

            needsFirstValue = false;
        }

        private void OnDisable()
        {
            if (heard != null)
            {
                heard.onValueChanged.RemoveListener(Follow);
            }

            heard = null;
        }

        private void Follow(float value)
        {
            if (RequireChart() is not RadarChart chart)
            {
                return;
            }

            if (TakesValue(chart))
            {
                SetValue(value);
            }
            else
            {
                SetFraction(heard.normalizedValue);
            }

            matchedValue = chart.GetValue(axis, series);
        }

        /// <summary>Shows a value that something else has given the axis. The slider's listeners are not told.</summary>
        private void MoveSlider(RadarChart chart)
        {
            float value = chart.GetValue(axis, series);
            if (float.IsNaN(value) || value == matchedValue)
            {
                return;
            }

            Vector2 range = chart.GetRange(axis);
            float fraction = Mathf.InverseLerp(range.x, range.y, value);
            heard.SetValueWithoutNotify(TakesValue(chart) ? value : Mathf.Lerp(heard.minValue, heard.maxValue, fraction));
            matchedValue = value;
        }

        private bool TakesValue(RadarChart chart) =>
            mapping == SliderMapping.Value || (mapping == SliderMapping.Automatic && IsInAxisUnits(chart));

        private bool IsInAxisUnits(RadarChart chart)
        {
            // An axis may run downwards.
            Vector2 range = chart.GetRange(axis);
            bool isWithin = heard.minValue >= Math.Min(range.x, range.y) && heard.maxValue <= Math.Max(range.x, range.y);
            bool hasOwnRange = heard.minValue != 0 || heard.maxValue != 1;
            return (chart.FitRange && !chart.HasOwnRange(axis)) || (hasOwnRange && isWithin);
        }

        private RadarChart FindChart()
        {
            for (Transform holder = radar != null ? radar.transform : transform; holder != null; holder = holder.parent)
            {
                if (holder.TryGetComponent(out IRadar found))
                {
                    return found.Chart;
                }
            }

            return null;
        }

        private RadarChart RequireChart()
        {
            RadarChart chart = FindChart();
            if (chart == null)
            {
                Debug.LogError($"{nameof(RadarAxisBinding)}: set Radar to an object with a radar chart", this);
            }

            return chart;
        }
    }
}
