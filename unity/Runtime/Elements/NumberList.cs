using System.Globalization;

namespace Meshwright
{
    /// <summary>An attribute that lists numbers. It reads each text once, though a binding sets it in every frame.</summary>
    internal sealed class NumberList
    {
        private bool isRead;

        // Null if the text has an entry that is no number.
        private float[] numbers;

        public NumberList(string text) => Text = text;

        public string Text { get; private set; }

        /// <summary>Takes a text, in which an empty entry is a missing number. One that is no number is reported.</summary>
        public bool TryRead(MeshwrightElement owner, string text, out float[] read)
        {
            if (!isRead || text != Text)
            {
                isRead = true;
                Text = text;
                numbers = Parse(owner, UxmlText.Split(text));
            }

            read = numbers;
            return read != null;
        }

        private static float[] Parse(MeshwrightElement owner, string[] entries)
        {
            float[] parsed = new float[entries.Length];
            for (int i = 0; i < entries.Length; i++)
            {
                if (entries[i].Length == 0)
                {
                    parsed[i] = float.NaN;
                }
                else if (!float.TryParse(entries[i], NumberStyles.Float, CultureInfo.InvariantCulture, out parsed[i]))
                {
                    UxmlText.Report(owner, $"\"{entries[i]}\" among its values is not a number");
                    return null;
                }
            }

            return parsed;
        }
    }
}
