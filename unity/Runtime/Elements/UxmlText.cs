using System;
using System.Globalization;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Lists in UXML attributes, whose entries are separated by commas.</summary>
    internal static class UxmlText
    {
        public static string[] Split(string text) => string.IsNullOrWhiteSpace(text)
            ? Array.Empty<string>()
            : Array.ConvertAll(text.Split(','), entry => entry.Trim());

        /// <summary>Reads numbers, of which an empty one is missing. Text that is no number is reported.</summary>
        public static bool TryReadNumbers(MeshwrightElement owner, string text, out float[] numbers)
        {
            string[] entries = Split(text);
            numbers = new float[entries.Length];
            for (int i = 0; i < entries.Length; i++)
            {
                if (entries[i].Length == 0)
                {
                    numbers[i] = float.NaN;
                }
                else if (!float.TryParse(entries[i], NumberStyles.Float, CultureInfo.InvariantCulture, out numbers[i]))
                {
                    Report(owner, $"\"{entries[i]}\" among its values is not a number");
                    return false;
                }
            }

            return true;
        }

        // An exception would stop the whole document from loading.
        public static void Report(MeshwrightElement owner, string complaint) =>
            Debug.LogError($"{owner.GetType().Name}: {RichText.Escape(complaint)}", null);
    }
}
