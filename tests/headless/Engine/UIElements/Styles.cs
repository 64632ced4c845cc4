using System;
using System.Collections.Generic;

namespace UnityEngine.UIElements
{
    public enum StyleKeyword { Undefined, Null }
    public enum Position { Relative, Absolute }
    public enum DisplayStyle { Flex, None }
    public enum Visibility { Visible, Hidden }
    public enum WhiteSpace { Normal, NoWrap }

    public struct StyleEnum<T> where T : struct, IConvertible
    {
        private T? value;

        public static implicit operator StyleEnum<T>(T v) => new StyleEnum<T> { value = v };
        public static implicit operator StyleEnum<T>(StyleKeyword keyword) => default;

        internal bool Is(T other) => value.HasValue && EqualityComparer<T>.Default.Equals(value.Value, other);
    }

    public struct Scale
    {
        public Scale(Vector3 scale) => value = scale;

        public Vector3 value { get; }
    }

    public struct Translate
    {
        internal Vector2 Offset;

        public Translate(float x, float y, float z) => Offset = new Vector2(x, y);
    }

    // In Unity it is an interface, and lengths and colours have wrappers that convert from these types.
    public sealed class IStyle
    {
        public float width { internal get; set; }
        public float height { internal get; set; }
        public float left { internal get; set; }
        public float top { internal get; set; }
        public float fontSize { internal get; set; }
        public Color color { internal get; set; }
        public Scale scale { internal get; set; }
        public Translate translate { internal get; set; }
        public StyleEnum<Position> position { internal get; set; }
        public StyleEnum<DisplayStyle> display { internal get; set; }
        public StyleEnum<Visibility> visibility { internal get; set; }
        public StyleEnum<WhiteSpace> whiteSpace { internal get; set; }
        public StyleEnum<TextAnchor> unityTextAlign { internal get; set; }
    }

    public struct CustomStyleProperty<T>
    {
        public CustomStyleProperty(string propertyName) => name = propertyName.StartsWith("--", StringComparison.Ordinal)
            ? propertyName
            : throw new ArgumentException("a custom property's name starts with --");

        public string name { get; }
    }

    public interface ICustomStyle
    {
        bool TryGetValue(CustomStyleProperty<float> property, out float value);
        bool TryGetValue(CustomStyleProperty<Color> property, out Color value);
    }

    /// <summary>The custom properties of the USS rules that match an element.</summary>
    internal sealed class CustomStyle : ICustomStyle
    {
        private readonly Dictionary<string, object> values = new Dictionary<string, object>();
        private bool hasChanged;

        /// <summary>Sets a property, or with null removes it.</summary>
        public void Set(string name, object value) => (values[name], hasChanged) = (value, true);

        public bool TryGetValue(CustomStyleProperty<float> property, out float value) => TryGet(property.name, out value);
        public bool TryGetValue(CustomStyleProperty<Color> property, out Color value) => TryGet(property.name, out value);

        public void Resolve(VisualElement element)
        {
            if (hasChanged)
            {
                hasChanged = false;
                element.Send(new CustomStyleResolvedEvent { customStyle = this });
            }
        }

        private bool TryGet<T>(string name, out T value)
        {
            bool isFound = values.TryGetValue(name, out object found) && found != null;
            value = isFound ? (T)found : default;
            return isFound;
        }
    }
}
