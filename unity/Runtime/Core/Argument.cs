using System;
using System.Runtime.CompilerServices;

namespace Meshwright
{
    internal static class Argument
    {
        /// <summary>Refuses a null style by name, before anything has been changed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void RequireStyle(object style)
        {
            if (style == null)
            {
                ThrowNoStyle(nameof(style));
            }
        }

        // Mono inlines no method that throws.
        private static void ThrowNoStyle(string name) =>
            throw new ArgumentNullException(name, "the style is null: for the defaults, pass a new one");
    }
}
