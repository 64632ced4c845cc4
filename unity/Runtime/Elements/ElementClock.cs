using System;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// Runs an element's update in every frame while it is changing, and rests when it is not. UI Toolkit announces no
    /// change of scale, so even at rest the update runs a few times a second, to keep the feather a pixel wide.
    /// </summary>
    internal sealed class ElementClock
    {
        private const long RestingIntervalMilliseconds = 200;

        // What changes once, such as a scale in a transition, is likely to change again soon.
        private const int QuietFramesBeforeRest = 10;

        private readonly IVisualElementScheduledItem timer;
        private readonly Action<float> update;
        private int quietFrames;
        private bool isResting;
        private bool mayRest = true;

        /// <param name="update">Takes the seconds since it last ran.</param>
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
                // Pausing and resuming the timer instead would make garbage in Unity 2021.3.
                isResting = false;
                timer.Every(0).ExecuteLater(0);
            }
        }

        public void StayAwake()
        {
            mayRest = false;
            Wake();
        }

        private void Tick(TimerState time)
        {
            update(time.deltaTime / 1000f);
            if (mayRest && !isResting && ++quietFrames > QuietFramesBeforeRest)
            {
                isResting = true;
                timer.Every(RestingIntervalMilliseconds);
            }
        }
    }
}
