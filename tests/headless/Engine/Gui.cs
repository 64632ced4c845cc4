using System;

namespace UnityEngine
{
    public enum EventType { MouseDown = 0, MouseUp = 1, MouseDrag = 3, KeyDown = 4, Repaint = 7, Layout = 8, Used = 12 }
    public enum KeyCode { Return = 13, Escape = 27 }
    public enum FocusType { Passive = 2 }

    public sealed partial class Event
    {
        public static Event current { get; set; }
        public EventType type { get; set; }
        public Vector2 mousePosition { get; set; }
        public KeyCode keyCode { get; set; }
        public int button { get; set; }
        public bool alt { get; set; }
        public bool control { get; set; }
        public bool command { get; set; }

        public void Use()
        {
            Headless.Engine.Require(
                type != EventType.Layout && type != EventType.Repaint, "a Layout or Repaint event is used");
            type = EventType.Used;
        }
    }

    public sealed partial class ExitGUIException : Exception { }
    public sealed partial class GUILayoutOption { }
    public sealed partial class GUIStyle { public static implicit operator GUIStyle(string str) => new GUIStyle(); }

    public partial class GUIUtility
    {
        public static int hotControl { get; set; }

        public static int GetControlID(FocusType focus) => 1;
        public static void ExitGUI() => throw new ExitGUIException();
    }

    public partial class GUILayout
    {
        private static string pressed;
        private static int heldControl;

        /// <summary>The text of the control that the user presses. The button stays down until this is set again.</summary>
        internal static string Pressed { get => pressed; set => (pressed, heldControl) = (value, 0); }

        /// <summary>Whether a drag goes to a control. Its id is its place in the pass, and a drag follows the id.</summary>
        internal static bool TakeControl(string label, int id)
        {
            heldControl = heldControl == 0 && label == pressed ? id : heldControl;
            return heldControl == id;
        }

        public static bool Button(string text, params GUILayoutOption[] options) => text == Pressed;
        public static bool Toggle(bool value, string text, GUIStyle style, params GUILayoutOption[] options) =>
            value != (text == Pressed);
    }
}
