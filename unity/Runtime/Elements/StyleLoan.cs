using System;
using System.Collections.Generic;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>Knows whether a script may hold one of an element's styles, and if so has a <see cref="Lookout"/> watch.</summary>
    internal sealed class StyleLoan
    {
        private readonly ElementClock clock;
        private readonly LinkedListNode<Action> look;
        private IPanel panel;
        private bool isLent;
        private int ownReadings;

        public StyleLoan(VisualElement element, ElementClock clock)
        {
            this.clock = clock;
            look = new LinkedListNode<Action>(clock.UpdateIfResting);
            element.RegisterCallback<AttachToPanelEvent>(attach => MoveTo(attach.destinationPanel));
            element.RegisterCallback<DetachFromPanelEvent>(_ => MoveTo(null));
        }

        /// <summary>Is told whenever a style is fetched.</summary>
        public void NoteFetch()
        {
            if (ownReadings > 0)
            {
                return;
            }

            clock.Wake();
            if (!isLent)
            {
                isLent = true;
                MoveTo(panel);
            }
        }

        private void MoveTo(IPanel destination)
        {
            if (look.List != null)
            {
                Lookout.ForStyles.Leave(panel, look);
            }

            panel = destination;
            if (isLent && panel != null)
            {
                Lookout.ForStyles.Join(panel, look);
            }
        }

        /// <summary>
        /// Until it is disposed of, a fetch is the element's own: the code that it shares with a graphic reads styles as a
        /// script does. No listener may run meanwhile.
        /// </summary>
        internal readonly ref struct OwnReading
        {
            private readonly StyleLoan loan;

            public OwnReading(StyleLoan loan)
            {
                this.loan = loan;
                loan.ownReadings++;
            }

            public void Dispose() => loan.ownReadings--;
        }
    }
}
