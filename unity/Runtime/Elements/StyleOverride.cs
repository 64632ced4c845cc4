using System;

namespace Meshwright
{
    /// <summary>A field that USS may set. It gets its own value back when the rule stops matching, as after :hover.</summary>
    internal sealed class StyleOverride<T>
        where T : struct
    {
        private readonly Func<T> get;
        private readonly Action<T> set;
        private T? ownValue;

        public StyleOverride(Func<T> get, Action<T> set)
        {
            this.get = get;
            this.set = set;
        }

        public void Apply(bool isGiven, T value)
        {
            if (isGiven)
            {
                ownValue ??= get();
                set(value);
            }
            else if (ownValue is T restored)
            {
                set(restored);
                ownValue = null;
            }
        }
    }
}
