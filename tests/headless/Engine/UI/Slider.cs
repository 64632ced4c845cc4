using System;
using UnityEngine.Events;

namespace UnityEngine.UI
{
    public partial class Slider : EventSystems.UIBehaviour
    {
        private float current;

        public SliderEvent onValueChanged { get; set; } = new SliderEvent();

        public float minValue { get; set; }
        public float maxValue { get; set; } = 1;
        public float normalizedValue => minValue == maxValue ? 0 : (current - minValue) / (maxValue - minValue);

        public virtual float value
        {
            get => current;
            set
            {
                value = Math.Clamp(value, minValue, maxValue);
                if (value != current)
                {
                    onValueChanged.Invoke(current = value);
                }
            }
        }

        public virtual void SetValueWithoutNotify(float input) => current = Math.Clamp(input, minValue, maxValue);

        [Serializable] public class SliderEvent : UnityEvent<float> { }
    }
}
