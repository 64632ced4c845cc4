using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Headless
{
    /// <summary>One saved field with another value than its default. They are found by reflection, so new ones count.</summary>
    internal sealed class Option
    {
        private const byte Translucent = 128;

        // From the root to the field. A list stands for its first entry.
        private readonly FieldInfo[] path;
        private readonly object value;

        private Option(FieldInfo[] path, object value)
        {
            this.path = path;
            this.value = value;
        }

        /// <summary>Each number, flag, choice and colour that the inspector shows of an object, with each value to try.</summary>
        /// <param name="step">What a length of zero becomes.</param>
        public static IEnumerable<Option> Of(object root, float step) => Within(root, Array.Empty<FieldInfo>(), step);

        public void ApplyTo(object root) => Set(root, 0);

        public override string ToString() => FormattableString.Invariant(
            $"`{string.Join(".", path.Select(field => field.Name))}` = {Describe(value)}");

        private static IEnumerable<Option> Within(object owner, FieldInfo[] above, float step)
        {
            foreach (FieldInfo field in Serializer.Fields(owner.GetType()).Where(field => !field.IsDefined(typeof(HideInInspector))))
            {
                FieldInfo[] path = above.Append(field).ToArray();
                object current = field.GetValue(owner);
                object inner = current is IList list ? list.Cast<object>().FirstOrDefault() : current;
                bool isOurs = inner?.GetType().Namespace == nameof(Meshwright) && inner is not (Enum or UnityEngine.Object);
                IEnumerable<Option> found = isOurs
                    ? Within(inner, path, step)
                    : OtherValues(field, current, step).Select(other => new Option(path, other));
                foreach (Option option in found)
                {
                    yield return option;
                }
            }
        }

        private static IEnumerable<object> OtherValues(FieldInfo field, object current, float step)
        {
            // A slider that starts at zero is not a length, and goes half way.
            float? greatest = field.CustomAttributes.FirstOrDefault(each => each.AttributeType == typeof(RangeAttribute))
                ?.ConstructorArguments[1].Value as float?;
            float Other(float number) => number == 0 ? greatest / 2 ?? step : 2 * number <= (greatest ?? 2 * number) ? 2 * number : number / 2;
            object single = current switch
            {
                bool flag => !flag,
                int count => Math.Max(2 * count, count == 0 ? 4 : 1),
                float number => Other(number),
                Vector2 pair => new Vector2(Other(pair.x), Other(pair.y)),
                Vector3 triple => new Vector3(Other(triple.x), Other(triple.y), Other(triple.z)),
                Vector4 four => new Vector4(Other(four.x), Other(four.y), Other(four.z), Other(four.w)),
                Color32 color => OtherOpacity(color),
                Color color => (Color)OtherOpacity(color),
                _ => null,
            };
            return current is Enum
                ? Enum.GetValues(current.GetType()).Cast<object>().Where(other => !other.Equals(current))
                : new[] { single }.Where(other => other != null);
        }

        // Only a colour's opacity changes what is built.
        private static Color32 OtherOpacity(Color32 color) =>
            new Color32(color.r, color.g, color.b, color.a is 0 or byte.MaxValue ? Translucent : byte.MaxValue);

        private static object Describe(object value) => value switch
        {
            Color color => (Color32)color,
            Vector4 four => (four.x, four.y, four.z, four.w),
            _ => value,
        };

        // A struct is changed in a box, which is then stored back.
        private object Set(object owner, int depth)
        {
            FieldInfo field = path[depth];
            object current = field.GetValue(owner);
            if (depth == path.Length - 1)
            {
                field.SetValue(owner, value);
            }
            else if (current is IList list)
            {
                list[0] = Set(list[0], depth + 1);
            }
            else
            {
                field.SetValue(owner, Set(current, depth + 1));
            }

            return owner;
        }
    }
}
