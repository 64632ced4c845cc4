using System;
using UnityEngine;

namespace TMPro
{
    public enum TextAlignmentOptions { Left = 513, Center = 514, Right = 516 }

    public partial class TMP_FontAsset : ScriptableObject { }

    public partial class TMP_Settings : ScriptableObject
    {
        /// <summary>The default font, once the project has imported the essential resources.</summary>
        internal static TMP_FontAsset Imported;

        private static readonly TMP_Settings Instance = new TMP_Settings();

        public static TMP_FontAsset defaultFontAsset => Imported ?? throw new NullReferenceException();

        public static TMP_Settings LoadDefaultSettings() => Imported == null ? null : Instance;
    }

    [RequireComponent(typeof(CanvasRenderer))]
    public partial class TextMeshProUGUI : UnityEngine.UI.MaskableGraphic
    {
        private char[] characters = new char[256];
        private int length;

        public string text => new string(characters, 0, length);
        public TMP_FontAsset font { get; set; }
        public float fontSize { get; set; } = 36;
        public TextAlignmentOptions alignment { get; set; }

        public void SetCharArray(char[] sourceText, int start, int length)
        {
            Array.Copy(sourceText, start, characters, 0, this.length = length);
            SetVerticesDirty();
        }

        public Vector2 GetPreferredValues(float width, float height) =>
            font == null ? default : Font.Measure(characters.AsSpan(0, length), fontSize);
    }
}
