using System;
using System.Collections;
using System.Globalization;
using System.Reflection;

namespace Meshwright.Editor
{
    /// <summary>Finds the values that serialized properties stand for.</summary>
    internal static class SavedFields
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        /// <summary>A field of a type or of its base types, or null.</summary>
        public static FieldInfo Find(Type type, string name) =>
            type == null ? null : type.GetField(name, Declared) ?? Find(type.BaseType, name);

        /// <summary>
        /// The value at a property's path, such as <c>chart.series.Array.data[0]</c>. It is null for an entry that the
        /// inspector has added but not yet applied.
        /// </summary>
        public static object Read(object root, string path)
        {
            object value = root;
            foreach (string step in path.Replace("Array.data[", "[").Split('.', StringSplitOptions.RemoveEmptyEntries))
            {
                if (value is IList list && step[0] == '[')
                {
                    int index = int.Parse(step.Trim('[', ']'), CultureInfo.InvariantCulture);
                    value = index < list.Count ? list[index] : null;
                }
                else
                {
                    value = Find(value?.GetType(), step)?.GetValue(value);
                }
            }

            return value;
        }
    }
}
