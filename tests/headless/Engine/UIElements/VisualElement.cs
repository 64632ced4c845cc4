using System;
using System.Collections.Generic;
using Headless;

namespace UnityEngine.UIElements
{
    public enum PickingMode { Position, Ignore }

    public partial class VisualElement
    {
        internal readonly List<VisualElement> Children = new List<VisualElement>();
        internal readonly List<Delegate> Callbacks = new List<Delegate>();
        internal readonly List<string> Classes = new List<string>();
        internal readonly Scheduler Scheduler = new Scheduler();
        internal readonly CustomStyle Custom = new CustomStyle();
        internal readonly MeshGenerationContext Painted = new MeshGenerationContext();
        internal Panel OwnPanel;
        internal bool NeedsRepaint, IsStretched, HasNewLayout;
        internal int Repaints;

        // The stand-in has no flexbox or transforms. A test sets these.
        internal float Border, Padding, Scale = 1;

        public VisualElement parent { get; private set; }
        public IPanel panel => Panel;
        public IStyle style { get; } = new IStyle();
        public IVisualElementScheduler schedule => Scheduler;
        public PickingMode pickingMode { get; set; }
        public Action<MeshGenerationContext> generateVisualContent { get; set; }
        public Rect layout { get; internal set; } = new Rect(float.NaN, float.NaN, float.NaN, float.NaN);
        public Rect contentRect => new Rect(Vector2.one * (Border + Padding), layout.size - Vector2.one * 2 * (Border + Padding));

#if UNITY_6000_0_OR_NEWER
        public
#else
        internal
#endif
        float scaledPixelsPerPoint => Panel.PixelsPerPoint;

        internal Panel Panel => OwnPanel ?? parent?.Panel;

        public void Add(VisualElement child) => Insert(Children.Count, child);
        public void AddToClassList(string className) => Classes.Add(className);
        public void RegisterCallback<T>(EventCallback<T> callback) where T : EventBase => Callbacks.Add(callback);

        public virtual bool ContainsPoint(Vector2 localPoint) =>
            localPoint.x >= 0 && localPoint.y >= 0 && localPoint.x < layout.width && localPoint.y < layout.height;

        public void Insert(int index, VisualElement element)
        {
            RequireNoRepaint("an element was added");
            element.RemoveFromHierarchy();
            Children.Insert(index, element);
            element.parent = this;
            element.Visit(each => each.NeedsRepaint = true);
        }

        public void Clear() => Children.GetRange(0, Children.Count).ForEach(child => child.RemoveFromHierarchy());

        public void RemoveFromHierarchy()
        {
            RequireNoRepaint("an element was removed");
            if (Panel != null)
            {
                Visit(each => each.Send(new DetachFromPanelEvent()));
                Visit(each => each.Painted.Clear());
            }

            parent?.Children.Remove(this);
            parent = null;
        }

        public void MarkDirtyRepaint()
        {
            RequireNoRepaint("an element was marked dirty");
            NeedsRepaint = true;
        }

        /// <summary>Visits the element and all under it, in the order in which they are painted.</summary>
        internal void Visit(Action<VisualElement> visit)
        {
            visit(this);
            for (int i = 0; i < Children.Count; i++)
            {
                Children[i].Visit(visit);
            }
        }

        internal T Send<T>(T sent) where T : EventBase
        {
            for (int i = 0; i < Callbacks.Count; i++)
            {
                (Callbacks[i] as EventCallback<T>)?.Invoke(sent);
            }

            return sent;
        }

        internal virtual Vector2 Measure() => new Vector2(style.width, style.height);

        private void RequireNoRepaint(string what)
        {
            if (Panel?.IsRepainting == true)
            {
                Engine.Require(false, what + " during a repaint");
            }
        }
    }

    public class TextElement : VisualElement
    {
        public virtual string text { get; set; } = "";

        internal override Vector2 Measure() => Font.Measure(text.AsSpan(), style.fontSize);
    }

    public static class VisualElementExtensions
    {
        public static void StretchToParentSize(this VisualElement elem) => elem.IsStretched = true;

        // The stand-in converts only to an ancestor.
        public static Vector2 ChangeCoordinatesTo(this VisualElement src, VisualElement dest, Vector2 point) =>
            src == dest ? point : src.parent.ChangeCoordinatesTo(dest, src.layout.min + point * src.Scale);
    }

    public static class PointerCaptureHelper
    {
        public static void CapturePointer(this VisualElement handler, int pointerId) => handler.Panel.Capturing = handler;
        public static void ReleasePointer(this VisualElement handler, int pointerId) => handler.Panel.Capturing = null;
    }
}
