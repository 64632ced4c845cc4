#if !UNITY_2023_2_OR_NEWER
using System;

namespace Meshwright
{
    // Unity has these attributes from 2023.2. Before that they do nothing, and each element's traits read its UXML.
    [AttributeUsage(AttributeTargets.Class)]
    internal sealed class UxmlElementAttribute : Attribute
    {
    }

    [AttributeUsage(AttributeTargets.Property)]
    internal sealed class UxmlAttributeAttribute : Attribute
    {
        public UxmlAttributeAttribute(string name) => Name = name;

        public string Name { get; }
    }

    [AttributeUsage(AttributeTargets.Property)]
    internal sealed class CreatePropertyAttribute : Attribute
    {
    }
}
#endif
