using System;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>Runs an element's update in every frame while it is changing, and never while it is not.</summary>
    internal sealed class ElementClock
    {
        // A resting timer is put off for ever. Pausing and resuming it instead would make garbage at each waking.
        private const long ForeverMilliseconds = long.MaxValue / 2;

        // What has just changed is likely to change again, though perhaps not in every frame.
        private const int QuietFramesBeforeRest = 10;

        private readonly IVisualElementScheduledItem timer;
        private readonly Action<float> update;
        private int quietFrames;
        private bool isResting;
        private bool hasJustWoken;

        /// <param name="update">Takes the seconds since it last ran, not counting a rest.</param>
        public ElementClock(VisualElement element, Action<float> update)
        {
            this.update = update;

            // The scheduler runs this only while the element is in a panel, in an editor window as in a game.
            timer = element.schedule.Execute(Tick).Every(0);
        }

        /// <summary>Runs the update in the next frame, and for a few more.</summary>
        public void Wake()
        {
            quietFrames = 0;
            if (isResting)
            {
                isResting = false;
                hasJustWoken = true;
                timer.Every(0).StartingIn(0);
            }
        }

        /// <summary>Runs the update once. The rest goes on unless that finds a change.</summary>
        public void UpdateIfResting()
        {
            if (isResting)
            {
                update(0);
            }
        }

        private void Tick(TimerState time)
        {
            float seconds = hasJustWoken ? 0 : time.deltaTime / 1000f;
            hasJustWoken = false;
            update(seconds);
            if (++quietFrames > QuietFramesBeforeRest)
            {
                isResting = true;
                timer.Every(ForeverMilliseconds);
            }
        }
    }
}
