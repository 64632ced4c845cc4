using System;
using UnityEngine.Events;

namespace UnityEngine.UI
{
    public partial class Slider : EventSystems.UIBehaviour
    {
        private float current;

        public SliderEvent onValueChanged { get; set; } = new SliderEvent();

        public virtual float value
        {
            get => current;
            set
            {
                value = Math.Clamp(value, 0, 1);
                if (value != current)
                {
                    onValueChanged.Invoke(current = value);
                }
            }
        }

        [Serializable] public class SliderEvent : UnityEvent<float> { }
    }
}
