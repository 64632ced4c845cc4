using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Meshwright.Tests
{
    /// <summary>
    /// Marks the test that shows a field's effect on the mesh, for a field that does not travel in its native style.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class CoversAttribute : Attribute
    {
        public CoversAttribute(Type style, string field)
        {
            Style = style;
            Field = field;
        }

        public Type Style { get; }

        public string Field { get; }
    }

    /// <summary>Finds the styles and their fields by reflection, so that a new one is tested with no edit.</summary>
    public static class StyleFields
    {
        /// <summary>Every public class of the package whose name ends in "Style".</summary>
        public static IEnumerable<Type> Styles => typeof(MeshBuffer).Assembly.GetExportedTypes()
            .Where(type => type.IsClass && type.Name.EndsWith("Style", StringComparison.Ordinal));

        public static FieldInfo[] Of(Type type) => type.GetFields(BindingFlags.Instance | BindingFlags.Public);

        /// <summary>Whether a type is a number, flag, enum or vector, which <see cref="Altered"/> can change.</summary>
        public static bool IsPlain(Type type) =>
            type.IsPrimitive || type.IsEnum || (type.IsValueType && Parts(type).All(part => IsPlain(part.FieldType)));

        /// <summary>Another value of a plain type. Each part of a vector or colour gets a value of its own.</summary>
        public static object Altered(object value, int salt = 1)
        {
            switch (value)
            {
                case bool flag:
                    return !flag;
                case float number:
                    return float.IsInfinity(number) ? 1000f : number + (0.125f * salt);
                case byte channel:
                    return (byte)(channel ^ salt);
                case Enum choice:
                    return Enum.GetValues(value.GetType()).Cast<Enum>().First(other => !other.Equals(choice));
                case IConvertible number:
                    return Convert.ChangeType(number.ToDouble(null) + salt, value.GetType(), null);
                default:
                    object altered = Activator.CreateInstance(value.GetType());
                    foreach (FieldInfo part in Parts(value.GetType()))
                    {
                        part.SetValue(altered, Altered(part.GetValue(value), salt++));
                    }

                    return altered;
            }
        }

        /// <summary>The struct that a build passes to the plugin for a style.</summary>
        public static object NativeOf(object style)
        {
            object frozen = style.GetType().GetMethod("Freeze").Invoke(style, null);
            return Parts(frozen.GetType()).Single().GetValue(frozen);
        }

        /// <summary>A plain value as the plugin would hold it. A flag takes four bytes.</summary>
        public static unsafe byte[] BytesOf(object value)
        {
            value = value is bool || value is Enum ? Convert.ToInt32(value, null) : value;
            GCHandle pin = GCHandle.Alloc(value, GCHandleType.Pinned);
            byte[] bytes = new Span<byte>((void*)pin.AddrOfPinnedObject(), Marshal.SizeOf(value)).ToArray();
            pin.Free();
            return bytes;
        }

        /// <summary>The bytes of each field of a native struct.</summary>
        public static Dictionary<string, byte[]> Split(object native)
        {
            byte[] bytes = BytesOf(native);
            var fields = new Dictionary<string, byte[]>();
            int end = bytes.Length;
            foreach (FieldInfo field in Of(native.GetType()).Reverse())
            {
                int start = (int)Marshal.OffsetOf(native.GetType(), field.Name);
                fields[field.Name] = bytes.AsSpan(start, end - start).ToArray();
                end = start;
            }

            return fields;
        }

        private static FieldInfo[] Parts(Type type) =>
            type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
    }
}
