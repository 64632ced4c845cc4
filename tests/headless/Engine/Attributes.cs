using System;

namespace UnityEngine
{
    public sealed partial class SerializeField : Attribute { }
    public sealed partial class HideInInspector : Attribute { }
    public sealed partial class ExecuteAlways : Attribute { }
    public sealed partial class DisallowMultipleComponent : Attribute { }
    public sealed partial class PreferBinarySerialization : Attribute { }
    public sealed partial class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }

    [AttributeUsage(AttributeTargets.Field)] public abstract partial class PropertyAttribute : Attribute { }
    public partial class SpaceAttribute : PropertyAttribute { }
    public partial class HeaderAttribute : PropertyAttribute { public HeaderAttribute(string header) { } }
    public partial class TooltipAttribute : PropertyAttribute { public TooltipAttribute(string tooltip) { } }
    public sealed partial class MinAttribute : PropertyAttribute { public MinAttribute(float min) { } }
    public sealed partial class RangeAttribute : PropertyAttribute { public RangeAttribute(float min, float max) { } }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public sealed partial class RequireComponent : Attribute
    {
        public Type m_Type0, m_Type1;

        public RequireComponent(Type requiredComponent) => m_Type0 = requiredComponent;
        public RequireComponent(Type requiredComponent, Type requiredComponent2) =>
            (m_Type0, m_Type1) = (requiredComponent, requiredComponent2);
    }
}
