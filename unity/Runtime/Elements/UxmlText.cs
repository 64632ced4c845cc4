using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Lists in UXML attributes, whose entries are separated by commas.</summary>
    internal static class UxmlText
    {
        public static string[] Split(string text) => string.IsNullOrWhiteSpace(text)
            ? Array.Empty<string>()
            : Array.ConvertAll(text.Split(','), entry => entry.Trim());

        // An exception would stop the whole document from loading.
        public static void Report(MeshwrightElement owner, string complaint) =>
            Debug.LogError($"{owner.GetType().Name}: {RichText.Escape(complaint)}", null);
    }
}
