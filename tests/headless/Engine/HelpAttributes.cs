using System;
using System.Diagnostics;

namespace UnityEngine
{
    [AttributeUsage(AttributeTargets.Class)]
    public partial class HelpURLAttribute : Attribute
    {
        public HelpURLAttribute(string url) => URL = url;

        public string URL { get; }
    }

    [Conditional("UNITY_EDITOR"), AttributeUsage(AttributeTargets.Class)]
    public partial class IconAttribute : Attribute
    {
        public IconAttribute(string path) => this.path = path;

        public string path { get; }
    }
}
