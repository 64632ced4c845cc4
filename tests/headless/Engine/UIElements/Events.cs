namespace UnityEngine.UIElements
{
    public delegate void EventCallback<in TEventType>(TEventType evt);

    public abstract class EventBase
    {
        public bool isPropagationStopped { get; private set; }

        public object target { get; internal set; }

        public void StopPropagation() => isPropagationStopped = true;
    }

    public abstract class PointerEventBase : EventBase
    {
        public int pointerId { get; internal set; }
        public bool isPrimary { get; internal set; } = true;
        public int button { get; internal set; }
        public int pressedButtons { get; internal set; }
        public Vector3 localPosition { get; internal set; }
    }

    public sealed class PointerDownEvent : PointerEventBase { }
    public sealed class PointerMoveEvent : PointerEventBase { }
    public sealed class PointerUpEvent : PointerEventBase { }
    public sealed class PointerCancelEvent : PointerEventBase { }
    public sealed class PointerLeaveEvent : PointerEventBase { }
    public sealed class ClickEvent : PointerEventBase { }
    public class GeometryChangedEvent : EventBase { }
    public class AttachToPanelEvent : EventBase { public IPanel destinationPanel { get; internal set; } }
    public class DetachFromPanelEvent : EventBase { public IPanel originPanel { get; internal set; } }
    public sealed class TransitionStartEvent : EventBase { }
    public class CustomStyleResolvedEvent : EventBase { public ICustomStyle customStyle { get; internal set; } }

    public class WheelEvent : EventBase
    {
        public Vector3 delta { get; internal set; }
        public Vector2 localMousePosition { get; internal set; }
    }
}
