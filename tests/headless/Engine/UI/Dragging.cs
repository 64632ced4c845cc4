namespace UnityEngine.EventSystems
{
    public interface IDragHandler { void OnDrag(PointerEventData eventData); }
    public interface IScrollHandler { void OnScroll(PointerEventData eventData); }

    public partial class PointerEventData
    {
        public Vector2 delta { get; set; }
        public Vector2 scrollDelta { get; set; }
        public bool eligibleForClick { get; set; }
    }
}
