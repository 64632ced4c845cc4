using System;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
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
                heard.onValueChanged.AddListener(SetValue);
                needsFirstValue = true;
            }
        }

        // The slider's present value waits until now, so that a script which adds the binding can set its axis first.
        private void Update()
        {
            if (needsFirstValue && heard != null)
            {
                needsFirstValue = false;
                SetValue(heard.value);
            }
        }

        private void OnDisable()
        {
            if (heard != null)
            {
                heard.onValueChanged.RemoveListener(SetValue);
            }

            heard = null;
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
