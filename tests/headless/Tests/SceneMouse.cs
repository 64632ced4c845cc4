using UnityEditor;
using UnityEngine;

namespace Headless
{
    /// <summary>
    /// A user's mouse and keyboard in the Scene view. Places are in world units along the screen's axes.
    /// </summary>
    internal sealed class SceneMouse
    {
        public bool Shift { get; set; }

        public bool Control { get; set; }

        public static bool Key(KeyCode key) => SceneView.Send(new Event { type = EventType.KeyDown, keyCode = key });

        /// <summary>Unity executes a command only where it has been validated.</summary>
        public static bool Command(string name) =>
            SceneView.Send(new Event { type = EventType.ValidateCommand, commandName = name })
            && SceneView.Send(new Event { type = EventType.ExecuteCommand, commandName = name });

        /// <summary>Clicks at each pair of coordinates.</summary>
        public void Click(params float[] places)
        {
            for (int i = 0; i < places.Length; i += 2)
            {
                Drag(places[i], places[i + 1]);
            }
        }

        public void DoubleClick(float x, float y)
        {
            Click(x, y);
            Send(EventType.MouseDown, x, y, clicks: 2);
            Send(EventType.MouseUp, x, y);
        }

        /// <summary>Presses at the first pair of coordinates, and drags through the others.</summary>
        public void Drag(params float[] places)
        {
            for (int i = 0; i < places.Length; i += 2)
            {
                Send(i == 0 ? EventType.MouseDown : EventType.MouseDrag, places[i], places[i + 1]);
            }

            Send(EventType.MouseUp, places[^2], places[^1]);
        }

        /// <summary>Sends an event, and then runs a frame and repaints.</summary>
        public void Send(EventType type, float x, float y, int clicks = 1)
        {
            Vector2 at = new Vector2(x, y) * 100;
            SceneView.Send(
                new Event { type = type, mousePosition = at, shift = Shift, control = Control, clickCount = clicks });
            Engine.Frame();
            Handles.Dots.Clear();
            Gizmos.Lines.Clear();
            SceneView.Send(new Event { type = EventType.Repaint, mousePosition = at });
        }
    }
}
