using UnityEngine;
using UnityEngine.UI;
#if MESHWRIGHT_TEXTMESHPRO
using TMPro;
#endif

namespace Meshwright
{
    /// <summary>One piece of text that a chart made, or the canvas that holds them in a scene. It is never saved.</summary>
    [AddComponentMenu("")]
    public sealed class RadarLabelPart : MonoBehaviour
    {
#if UNITY_2022_2_OR_NEWER
        private const string BuiltInFont = "LegacyRuntime.ttf";
#else
        private const string BuiltInFont = "Arial.ttf";
#endif

        // Text that exactly fills its rectangle may wrap, by rounding.
        internal const float WrapSlack = 1;

        internal const HideFlags Flags = HideFlags.DontSave | HideFlags.NotEditable;

        private Graphic graphic;

        /// <summary>The TextMeshProUGUI or the Text.</summary>
        public Graphic Graphic => graphic != null ? graphic : graphic = GetComponent<Graphic>();

        /// <summary>Whether text in this font, or in the default one, is drawn by TextMeshPro.</summary>
        internal static bool UsesTextMeshPro(Object font)
        {
#if MESHWRIGHT_TEXTMESHPRO
            // Without its essential resources TextMeshPro draws nothing. Unlike TMP_Settings.instance, this way of
            // asking does not open their importer.
            return !(font is Font && font != null) && TMP_Settings.LoadDefaultSettings() != null
                && ChooseAsset(font) != null;
#else
            return false;
#endif
        }

        internal static RadarLabelPart Create(Transform parent, bool usesTextMeshPro)
        {
            var part = new GameObject("Label", typeof(RectTransform)) { hideFlags = HideFlags.DontSave };
            part.transform.SetParent(parent, false);
#if MESHWRIGHT_TEXTMESHPRO
            if (usesTextMeshPro)
            {
                part.AddComponent<TextMeshProUGUI>();
                return part.AddComponent<RadarLabelPart>();
            }
#endif
            part.AddComponent<Text>();
            return part.AddComponent<RadarLabelPart>();
        }

        /// <summary>Takes a caption's text, and tells the caption its size.</summary>
        internal void Show(RadarCaption caption, RadarLabels labels, float oversampling)
        {
            gameObject.hideFlags = Flags;
            Graphic.raycastTarget = false;
            Vector2 size = Vector2.zero;
            if (Graphic is Text text)
            {
                text.font = labels.font is Font font && font != null ? font : Resources.GetBuiltinResource<Font>(BuiltInFont);
                text.fontSize = (int)System.Math.Round(labels.fontSize * oversampling);
                text.horizontalOverflow = HorizontalWrapMode.Overflow;
                text.verticalOverflow = VerticalWrapMode.Overflow;
                text.text = new string(caption.Characters, 0, caption.Length);
                size = new Vector2(text.preferredWidth, text.preferredHeight);
            }
#if MESHWRIGHT_TEXTMESHPRO
            else if (Graphic is TextMeshProUGUI pro)
            {
                pro.font = ChooseAsset(labels.font);
                pro.fontSize = labels.fontSize * oversampling;
                pro.SetCharArray(caption.Characters, 0, caption.Length);
                size = pro.GetPreferredValues(short.MaxValue, short.MaxValue);
            }
#endif

            caption.SetMeasuredSize((size / oversampling) + new Vector2(WrapSlack, 0));
            Graphic.rectTransform.sizeDelta = caption.Size * oversampling;
        }

        /// <summary>Sets the lines against the edge that faces the chart.</summary>
        internal void Align(float side)
        {
            bool isLeft = side > 0.5f;
            bool isRight = side < -0.5f;
            if (Graphic is Text text)
            {
                text.alignment = isLeft ? TextAnchor.MiddleLeft : isRight ? TextAnchor.MiddleRight : TextAnchor.MiddleCenter;
            }
#if MESHWRIGHT_TEXTMESHPRO
            else if (Graphic is TextMeshProUGUI pro)
            {
                pro.alignment = isLeft ? TextAlignmentOptions.Left
                    : isRight ? TextAlignmentOptions.Right : TextAlignmentOptions.Center;
            }
#endif
        }

#if MESHWRIGHT_TEXTMESHPRO
        private static TMP_FontAsset ChooseAsset(Object font) =>
            font is TMP_FontAsset asset && asset != null ? asset : TMP_Settings.defaultFontAsset;
#endif
    }
}
