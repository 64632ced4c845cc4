using System;

namespace UnityEngine
{
    public enum EventType
    {
        MouseDown = 0, MouseUp = 1, MouseMove = 2, MouseDrag = 3, KeyDown = 4, Repaint = 7, Layout = 8, Ignore = 11, Used = 12,
        ValidateCommand = 13, ExecuteCommand = 14,
    }

    public enum KeyCode { Return = 13, Escape = 27, KeypadEnter = 271 }
    public enum ScaleMode { ScaleToFit = 2 }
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
        public bool shift { get; set; }
        public int clickCount { get; set; }
        public string commandName { get; set; } = "";

        // While one control holds the mouse, the others do not hear of it.
        public EventType GetTypeForControl(int controlID) =>
            type <= EventType.MouseDrag && GUIUtility.hotControl != 0 && GUIUtility.hotControl != controlID ? EventType.Ignore : type;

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

    public partial class GUIContent
    {
        public GUIContent(Texture image, string tooltip) => (this.image, this.tooltip) = (image, tooltip);

        public Texture image { get; }
        public string tooltip { get; }
    }

    public partial class GUI
    {
        internal static Texture LastTexture;

        public static void DrawTexture(Rect position, Texture image, ScaleMode scaleMode)
        {
            Headless.Engine.Require(image != null, "a null texture is drawn");
            LastTexture = image;
        }
    }

    public partial class GUIUtility
    {
        public static int hotControl { get; set; }

        /// <summary>An id is a control's place in the pass, so the pass starts by setting this to 0.</summary>
        internal static int LastControl;

        public static int GetControlID(FocusType focus) => ++LastControl;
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
