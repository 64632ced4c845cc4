using System;
using System.Globalization;
using UnityEngine;
using UnityEngine.UI;

namespace Meshwright
{
    /// <summary>
    /// A bar of the colours that a <see cref="StreamlineMesh"/> gives its scalars, along the longer side of its
    /// rectangle. It writes the channel's name and the ends of the range into labels of yours.
    /// </summary>
    [AddComponentMenu("UI/Meshwright/Legend Graphic")]
    [Icon(PackagePaths.Icons + "Legend.png")]
    [ManualPage("streamlines")]
    public sealed class LegendGraphic : MeshwrightGraphic
    {
        // Every third of the scale's 256 colours, with both ends.
        private const int Stride = 3;
        private const int Stops = 86;

        private readonly StrokeStyle bar = new StrokeStyle();

        [SerializeField]
        private StreamlineMesh source;

        [SerializeField]
        [Tooltip("A Text or a TextMeshPro text, for the name of the scalars.")]
        private Graphic titleLabel;

        [SerializeField]
        [Tooltip("For the scalar at the left or the bottom.")]
        private Graphic leastLabel;

        [SerializeField]
        [Tooltip("For the scalar at the right or the top.")]
        private Graphic greatestLabel;

        [SerializeField]
        [Tooltip("A .NET number format. With none, numbers get enough digits to tell the two ends apart.")]
        private string format = "";

        [NonSerialized]
        private bool areLabelsCurrent;

        [NonSerialized]
        private Vector2 shownRange;

        [NonSerialized]
        private string shownName;

        public StreamlineMesh Source
        {
            get => source;
            set => source = value;
        }

        public string Format
        {
            get => format;
            set => areLabelsCurrent &= !Setter.Change(ref format, value);
        }

        protected override Vector2 PreferredSize => new Vector2(200, 16);

        protected override bool CanOverflow => false;

        private ColorScale Scale => source != null ? source.ColorScale : null;

        /// <summary>Chooses the labels to write into. Each is a Text, a TextMeshPro text or null.</summary>
        public void SetLabels(Graphic title, Graphic least, Graphic greatest)
        {
            titleLabel = title;
            leastLabel = least;
            greatestLabel = greatest;
            areLabelsCurrent = false;
        }

        protected override void Watch(ChangeWatch watch) => watch.Shape(Scale is ColorScale scale ? scale.Colors : default);

        protected override void Build(MeshBuffer buffer)
        {
            if (!(Scale is ColorScale scale))
            {
                return;
            }

            Rect rect = rectTransform.rect;
            bool isUpright = rect.height > rect.width;
            Vector2 along = isUpright ? new Vector2(0, rect.height) : new Vector2(rect.width, 0);
            Span<Vector2> points = stackalloc Vector2[Stops];
            Span<Color32> colors = stackalloc Color32[Stops];
            for (int i = 0; i < Stops; i++)
            {
                points[i] = rect.center + (along * ((i / (Stops - 1f)) - 0.5f));
                colors[i] = scale.Colors[i * Stride];
            }

            bar.width = Mathf.Max(isUpright ? rect.width : rect.height, 0);
            bar.color = color;
            buffer.AddStroke(points, bar, default, colors);
        }

        protected override void LateUpdate()
        {
            base.LateUpdate();
            ColorScale scale = Scale;
            Vector2 range = scale?.Range ?? default;
            if (!areLabelsCurrent || shownName != scale?.Name || !shownRange.Equals(range))
            {
                areLabelsCurrent = true;
                shownName = scale?.Name;
                shownRange = range;
                string chosen = string.IsNullOrEmpty(format) ? FormatFor(range) : format;
                Write(titleLabel, RichText.EscapeForLabel(shownName ?? ""));
                Write(leastLabel, scale != null ? range.x.ToString(chosen, CultureInfo.CurrentCulture) : "");
                Write(greatestLabel, scale != null ? range.y.ToString(chosen, CultureInfo.CurrentCulture) : "");
            }
        }

#if UNITY_EDITOR
        protected override void OnValidate()
        {
            base.OnValidate();
            areLabelsCurrent = false;
        }
#endif

        // Three digits of the range's width, so that 101,300 and 101,350 do not read the same.
        private static string FormatFor(Vector2 range)
        {
            double width = Math.Abs((double)range.y - range.x);
            double reach = Math.Max(Math.Abs(range.x), Math.Abs(range.y));
            if (width < 1e-3 || reach >= 1e7)
            {
                return width > reach / 100 ? "G3" : "G7";
            }

            return "0." + new string('#', Math.Max(2 - (int)Math.Floor(Math.Log10(width)), 0));
        }

        private static void Write(Graphic label, string text)
        {
            if (label != null && label is Text plain)
            {
                plain.text = text;
            }
#if MESHWRIGHT_TEXTMESHPRO
            else if (label != null && label is TMPro.TextMeshProUGUI pro)
            {
                pro.SetCharArray(text.ToCharArray(), 0, text.Length);
            }
#endif
        }
    }
}
