using System;

#if UNITY_2023_2_OR_NEWER
namespace Unity.Properties
{
    public class CreatePropertyAttribute : Attribute { }
}

namespace UnityEngine.UIElements
{
    public readonly struct BindingId
    {
        internal readonly string Path;

        public BindingId(string path) => Path = path;
    }

    public partial class VisualElement
    {
        internal string LastNotified;

        protected void NotifyPropertyChanged(in BindingId property) => LastNotified = property.Path;
    }

    public class UxmlElementAttribute : Attribute { }
    public class UxmlAttributeAttribute : Attribute { public UxmlAttributeAttribute(string name) { } }
}
#else
namespace UnityEngine.Scripting
{
    public class PreserveAttribute : Attribute { }
    public class AlwaysLinkAssemblyAttribute : Attribute { }
}

namespace UnityEngine.UIElements
{
    public interface IUxmlAttributes { bool TryGetAttributeValue(string attributeName, out string value); }
    public struct CreationContext { }

    public abstract class TypedUxmlAttributeDescription<T>
    {
        public string name { get; set; }
        public T defaultValue { get; set; }

        public T GetValueFromBag(IUxmlAttributes bag, CreationContext cc) =>
            !bag.TryGetAttributeValue(name, out string text) ? defaultValue
            : typeof(T).IsEnum ? (T)Enum.Parse(typeof(T), text, true)
            : (T)Convert.ChangeType(text, typeof(T), System.Globalization.CultureInfo.InvariantCulture);
    }

    public class UxmlFloatAttributeDescription : TypedUxmlAttributeDescription<float> { }
    public class UxmlIntAttributeDescription : TypedUxmlAttributeDescription<int> { }
    public class UxmlBoolAttributeDescription : TypedUxmlAttributeDescription<bool> { }
    public class UxmlEnumAttributeDescription<T> : TypedUxmlAttributeDescription<T> where T : struct, IConvertible { }

    public class UxmlStringAttributeDescription : TypedUxmlAttributeDescription<string>
    {
        public UxmlStringAttributeDescription() => defaultValue = "";
    }

    public abstract class UxmlTraits
    {
        public virtual void Init(VisualElement ve, IUxmlAttributes bag, CreationContext cc) { }
    }

    public class UxmlFactory<TCreatedType, TTraits> where TCreatedType : VisualElement, new() where TTraits : UxmlTraits, new()
    {
        public virtual VisualElement Create(IUxmlAttributes bag, CreationContext cc)
        {
            var element = new TCreatedType();
            new TTraits().Init(element, bag, cc);
            return element;
        }
    }

    public partial class VisualElement
    {
        public class UxmlFactory : UxmlFactory<VisualElement, UxmlTraits> { }
        public class UxmlTraits : UIElements.UxmlTraits { }
    }
}
#endif
