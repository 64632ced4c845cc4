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
        [Tooltip("The slider whose value the axis shows. With none, it is any slider on this object.")]
        private Slider slider;

        [SerializeField]
        [Tooltip("Automatic takes the slider's own value if you have given it a range within the axis's. "
            + "Otherwise the slider runs from the centre to the rim.")]
        private SliderMapping mapping;

        [NonSerialized]
        private Slider heard;

        [NonSerialized]
        private bool needsFirstValue;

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
        public void SetValue(float value) => FindChart()?.SetValue(axis, value, series);

        /// <summary>Sets the axis to a fraction of its range: 0 is the centre, and 1 is the rim.</summary>
        public void SetFraction(float fraction)
        {
            if (FindChart() is RadarChart chart)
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
            }
        }

        // The slider's present value waits until now, so that a script which adds the binding can set its axis first.
        private void Update()
        {
            if (needsFirstValue && heard != null)
            {
                needsFirstValue = false;
                Follow(heard.value);
            }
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
            if (FindChart() is not RadarChart chart)
            {
                return;
            }

            if (mapping == SliderMapping.Value || (mapping == SliderMapping.Automatic && IsInAxisUnits(chart)))
            {
                SetValue(value);
            }
            else
            {
                SetFraction(heard.normalizedValue);
            }
        }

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

            Debug.LogError($"{nameof(RadarAxisBinding)}: set Radar to an object with a radar chart", this);
            return null;
        }
    }
}
