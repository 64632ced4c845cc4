using System;
using System.Collections.Generic;
using Headless;

namespace UnityEngine.UIElements
{
    public interface IPanel { VisualElement visualTree { get; } }
    public interface IVisualElementScheduler { IVisualElementScheduledItem Execute(Action<TimerState> timerUpdateEvent); }
    public struct TimerState { public long deltaTime { get; internal set; } }

    public interface IVisualElementScheduledItem
    {
        IVisualElementScheduledItem Every(long intervalMs);
        IVisualElementScheduledItem StartingIn(long delayMs);
        void Pause();
    }

    /// <summary>An element's one scheduled item, which runs once unless it is told to repeat.</summary>
    internal sealed class Scheduler : IVisualElementScheduler, IVisualElementScheduledItem
    {
        private readonly VisualElement owner;
        private Action<TimerState> action;
        private bool repeats;
        private long interval, delay, waited;

        public Scheduler(VisualElement owner) => this.owner = owner;

        public int Runs { get; private set; }
        public bool HasItem => action != null;

        public IVisualElementScheduledItem Execute(Action<TimerState> timerUpdateEvent)
        {
            Engine.Require(action == null, "the stand-in gives an element one scheduled item");
            action = timerUpdateEvent;
            if (owner.Panel?.Schedulers.Contains(this) == false)
            {
                owner.Panel.Schedulers.Add(this);
            }

            return this;
        }

        public void Pause() => action = null;

        public IVisualElementScheduledItem Every(long intervalMs)
        {
            repeats = true;
            interval = intervalMs;
            return this;
        }

        public IVisualElementScheduledItem StartingIn(long delayMs)
        {
            delay = delayMs;
            return this;
        }

        // As in Unity, a new interval counts only from the next run.
        public void Run()
        {
            waited += Panel.FrameMilliseconds;
            if (action == null || waited < delay)
            {
                return;
            }

            Runs++;
            action(new TimerState { deltaTime = waited });
            action = repeats ? action : null;
            (delay, waited) = (interval, 0);
        }
    }

    /// <summary>Runs frames in Unity's order: the scheduler, styles, layout until it settles, then the repaint. As in Unity, each
    /// does nothing unless something has asked for it.</summary>
    internal sealed class Panel : IPanel
    {
        public const int FrameMilliseconds = 20;

        // Unity 2021.3 logs an error and gives up after so many.
        private const int MostLayouts = 5;

        private static readonly GeometryChangedEvent GeometryChanged = new GeometryChangedEvent();

        public readonly VisualElement Root = new VisualElement();
        public readonly List<Scheduler> Schedulers = new List<Scheduler>();
        public readonly List<VisualElement> Unpainted = new List<VisualElement>();
        public bool IsRepainting, NeedsStyles, NeedsLayout;
        public VisualElement Capturing;

        private float pixelsPerPoint = 1;

        public Panel() => Root.Panel = this;

        public VisualElement visualTree => Root;

        // It moves nothing, and only has the styles resolved again.
        public float PixelsPerPoint
        {
            get => pixelsPerPoint;
            set
            {
                pixelsPerPoint = value;
                Root.Restyle();
            }
        }

        public void Frame()
        {
            for (int i = 0; i < Schedulers.Count; i++)
            {
                Schedulers[i].Run();
            }

            if (NeedsStyles)
            {
                NeedsStyles = false;
                Root.Visit(ResolveStyles);
            }

            for (int pass = 0; NeedsLayout; pass++)
            {
                NeedsLayout = false;
                if (Lay(Root))
                {
                    Engine.Require(pass < MostLayouts, "the layout does not settle");
                    Root.Visit(Announce);
                }
            }

            IsRepainting = true;
            for (int i = 0; i < Unpainted.Count; i++)
            {
                Repaint(Unpainted[i]);
            }

            Unpainted.Clear();
            IsRepainting = false;
        }

        /// <summary>The meshes on screen, from back to front, each with its element's corner in the panel.</summary>
        public List<(MeshWriteData Mesh, Vector2 Corner)> Meshes()
        {
            var meshes = new List<(MeshWriteData, Vector2)>();
            Root.Visit(element =>
            {
                for (int i = 0; i < element.Painted.Count && element.Scale != 0; i++)
                {
                    meshes.Add((element.Painted.Pool[i], element.worldTransform.MultiplyPoint3x4(default)));
                }
            });
            return meshes;
        }

        private static readonly Action<VisualElement> Announce = element =>
        {
            if (element.HasNewLayout)
            {
                element.HasNewLayout = false;
                element.Send(GeometryChanged);
            }
        };

        private static readonly Action<VisualElement> ResolveStyles = element =>
        {
            if (element.NeedsStyles)
            {
                element.NeedsStyles = false;
                element.Custom.Resolve();
            }
        };

        private static void Repaint(VisualElement element)
        {
            element.NeedsRepaint = false;
            element.Repaints++;
            element.Painted.Clear();
            element.generateVisualContent?.Invoke(element.Painted);
            element.Painted.Check();
        }

        // Every element lies at the corner of its parent, inside the border.
        private static bool Lay(VisualElement element)
        {
            Vector2 corner = Vector2.one * (element.parent?.Border ?? 0);
            Vector2 size = element.IsStretched ? element.parent.layout.size - corner * 2 : element.Measure();
            var layout = new Rect(corner, element.style.display.Is(DisplayStyle.None) ? Vector2.zero : size);
            bool hasChanged = element.HasNewLayout = !layout.Equals(element.layout);
            if (hasChanged)
            {
                element.layout = layout;
                element.MarkDirtyRepaint();
                element.NoteTransform();
            }

            for (int i = 0; i < element.Children.Count; i++)
            {
                hasChanged |= Lay(element.Children[i]);
            }

            return hasChanged;
        }
    }
}
