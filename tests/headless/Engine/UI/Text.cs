namespace UnityEngine.UI
{
    [RequireComponent(typeof(CanvasRenderer))]
    public partial class Text : MaskableGraphic
    {
        [SerializeField] private string m_Text = "";
        [SerializeField] private Font m_Font;
        [SerializeField] private int m_FontSize = 14;
        [SerializeField] private TextAnchor m_Alignment;

        public virtual string text { get => m_Text; set => Set(ref m_Text, value, value != m_Text); }
        public Font font { get => m_Font; set => Set(ref m_Font, value, value != m_Font); }
        public int fontSize { get => m_FontSize; set => Set(ref m_FontSize, value, value != m_FontSize); }
        public TextAnchor alignment { get => m_Alignment; set => Set(ref m_Alignment, value, value != m_Alignment); }
        public HorizontalWrapMode horizontalOverflow { get; set; }
        public VerticalWrapMode verticalOverflow { get; set; }
        public virtual float preferredWidth => Size.x;
        public virtual float preferredHeight => Size.y;

        // Without a font there is nothing to draw.
        private Vector2 Size => m_Font == null ? default : Font.Measure(System.MemoryExtensions.AsSpan(m_Text), m_FontSize);

        private void Set<T>(ref T field, T value, bool differs)
        {
            if (differs)
            {
                field = value;
                SetVerticesDirty();
            }
        }
    }
}
