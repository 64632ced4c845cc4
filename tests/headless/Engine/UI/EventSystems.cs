namespace UnityEngine.EventSystems
{
    public interface IPointerMoveHandler { void OnPointerMove(PointerEventData eventData); }
    public interface IPointerExitHandler { void OnPointerExit(PointerEventData eventData); }
    public interface IPointerClickHandler { void OnPointerClick(PointerEventData eventData); }

    public partial class EventSystem : UIBehaviour { }

    public partial class PointerEventData
    {
        public PointerEventData(EventSystem eventSystem) { }

        public enum InputButton { Left, Right, Middle }

        public Vector2 position { get; set; }
        public InputButton button { get; set; }
        public Camera enterEventCamera => null;
        public Camera pressEventCamera => null;
    }

    public abstract partial class UIBehaviour : MonoBehaviour
    {
        public virtual bool IsActive() => isActiveAndEnabled;

        protected virtual void Awake() { }
        protected virtual void OnEnable() { }
        protected virtual void OnDisable() { }
        protected virtual void OnDestroy() { }
        protected virtual void OnDidApplyAnimationProperties() { }
        protected virtual void OnRectTransformDimensionsChange() { }
        protected virtual void OnTransformParentChanged() { }
#if UNITY_EDITOR
        protected virtual void OnValidate() { }
#endif
    }
}
