namespace UnityEngine
{
    public enum TextAnchor { UpperLeft = 0, MiddleLeft = 3, MiddleCenter = 4, MiddleRight = 5 }
    public enum HorizontalWrapMode { Wrap = 0, Overflow = 1 }
    public enum VerticalWrapMode { Truncate = 0, Overflow = 1 }

    public sealed partial class Font : Object
    {
        /// <summary>The size of some text in the stand-in's one typeface, whose letters are all as wide.</summary>
        internal static Vector2 Measure(System.ReadOnlySpan<char> text, float size)
        {
            int lines = 1, column = 0, widest = 0;
            foreach (char letter in text)
            {
                lines += letter == '\n' ? 1 : 0;
                column = letter == '\n' ? 0 : column + 1;
                widest = System.Math.Max(widest, column);
            }

            return new Vector2(0.6f * widest, 1.2f * lines) * size;
        }
    }

    public sealed partial class Resources
    {
        private static Font builtInFont;

        public static T GetBuiltinResource<T>(string path) where T : Object
        {
#if UNITY_2022_2_OR_NEWER
            Headless.Engine.Require(path == "LegacyRuntime.ttf", "there is no built-in " + path);
#else
            Headless.Engine.Require(path == "Arial.ttf", "there is no built-in " + path);
#endif
            return (T)(Object)(builtInFont ??= new Font { name = path });
        }
    }
}
