using System;

namespace Headless
{
    /// <summary>
    /// Marks a public static method as a case of the benchmark. It runs on Mono, and calls <see cref="Program.Report"/>.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class CaseAttribute : Attribute
    {
        public CaseAttribute(string name) => Name = name;

        public string Name { get; }
    }
}
