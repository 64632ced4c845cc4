using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>A field that USS may set. It gets its own value back when the rule stops matching, as after :hover.</summary>
    internal sealed class StyleOverride<T>
        where T : struct
    {
        private readonly Func<T> get;
        private readonly Action<T> set;
        private T? ownValue;

        // The field as USS left it. If it differs now, a script has given it a new value of its own.
        private T overriding;

        public StyleOverride(Func<T> get, Action<T> set)
        {
            this.get = get;
            this.set = set;
        }

        public void Apply(bool isGiven, T value)
        {
            if (ownValue != null && !EqualityComparer<T>.Default.Equals(get(), overriding))
            {
                ownValue = get();
            }

            if (isGiven)
            {
                ownValue ??= get();
                set(value);
                overriding = get();
            }
            else if (ownValue is T restored)
            {
                set(restored);
                ownValue = null;
            }
        }
    }
}
