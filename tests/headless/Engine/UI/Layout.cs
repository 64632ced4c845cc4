using System.Collections.Generic;

namespace UnityEngine.UI
{
    public interface ILayoutElement
    {
        float minWidth { get; }
        float minHeight { get; }
        float preferredWidth { get; }
        float preferredHeight { get; }
        float flexibleWidth { get; }
        float flexibleHeight { get; }
        int layoutPriority { get; }
#if UNITY_6000_6_OR_NEWER
        float maxWidth { get; }
        float maxHeight { get; }
#endif

        void CalculateLayoutInputHorizontal();
        void CalculateLayoutInputVertical();
    }

    /// <summary>The stand-in's one layout controller. It acts only once its object has been marked.</summary>
    [ExecuteAlways]
    public partial class ContentSizeFitter : EventSystems.UIBehaviour
    {
        public enum FitMode { Unconstrained = 0, PreferredSize = 2 }

        public FitMode horizontalFit { get; set; }
        public FitMode verticalFit { get; set; }

        internal void Fit()
        {
            var target = (RectTransform)transform;
            ILayoutElement element = GetComponent<ILayoutElement>();
            element.CalculateLayoutInputHorizontal();
            element.CalculateLayoutInputVertical();
            target.sizeDelta = new Vector2(
                horizontalFit == FitMode.PreferredSize ? element.preferredWidth : target.sizeDelta.x,
                verticalFit == FitMode.PreferredSize ? element.preferredHeight : target.sizeDelta.y);
        }

        protected override void OnEnable() => LayoutRebuilder.MarkLayoutForRebuild((RectTransform)transform);
    }

    public partial class LayoutRebuilder
    {
        private static readonly List<ContentSizeFitter> Marked = new List<ContentSizeFitter>();

        public static void MarkLayoutForRebuild(RectTransform rect)
        {
            if (rect.TryGetComponent(out ContentSizeFitter fitter) && !Marked.Contains(fitter))
            {
                Marked.Add(fitter);
            }
        }

        internal static void RebuildMarked()
        {
            Marked.RemoveAll(fitter => !fitter.IsActive());
            Marked.ForEach(fitter => fitter.Fit());
            Marked.Clear();
        }
    }
}
