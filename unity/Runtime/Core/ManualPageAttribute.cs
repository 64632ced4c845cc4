using System;
using System.Diagnostics;
using System.IO;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Points a component's help button at a page of the manual in the installed package.</summary>
    [Conditional("UNITY_EDITOR")]
    [AttributeUsage(AttributeTargets.Class)]
    internal sealed class ManualPageAttribute : HelpURLAttribute
    {
        /// <param name="page">The name of a file of the manual, without its extension.</param>
        public ManualPageAttribute(string page)
            : base(AddressOf(page))
        {
        }

        // In the editor, GetFullPath turns a package's path into the folder where it is installed.
        private static string AddressOf(string page) =>
            new Uri(Path.Combine(Path.GetFullPath(PackagePaths.Root), "Documentation~", page + ".md")).AbsoluteUri;
    }
}
