using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// Looks after the elements of one panel whose styles a script has fetched. A style is plain fields, and the script may
    /// have kept it, so only a comparison can find a later write. The elements take turns, which bounds a frame's cost
    /// however many there are. A panel with no such element has no lookout.
    /// </summary>
    internal sealed class StyleLookout
    {
        // With no more elements than this, a write shows in the next frame, as on a canvas.
        internal const int LooksPerFrame = 4;

        private static readonly ConditionalWeakTable<IPanel, StyleLookout> OfPanels =
            new ConditionalWeakTable<IPanel, StyleLookout>();

        // Each element's way to compare its styles. The first has waited longest.
        private readonly LinkedList<Action> looks = new LinkedList<Action>();
        private readonly IVisualElementScheduledItem timer;

        private StyleLookout(IPanel panel) => timer = panel.visualTree.schedule.Execute(Tick).Every(0);

        public static void Join(IPanel panel, LinkedListNode<Action> look) =>
            OfPanels.GetValue(panel, joined => new StyleLookout(joined)).looks.AddLast(look);

        public static void Leave(IPanel panel, LinkedListNode<Action> look)
        {
            if (OfPanels.TryGetValue(panel, out StyleLookout lookout))
            {
                lookout.looks.Remove(look);
                if (lookout.looks.Count == 0)
                {
                    lookout.timer.Pause();
                    OfPanels.Remove(panel);
                }
            }
        }

        // A look may raise an event, whose listener may add or remove elements.
        private void Tick(TimerState time)
        {
            for (int turn = 0; turn < Math.Min(LooksPerFrame, looks.Count); turn++)
            {
                LinkedListNode<Action> look = looks.First;
                looks.RemoveFirst();
                looks.AddLast(look);
                look.Value();
            }
        }
    }
}
