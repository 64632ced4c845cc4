using System.Linq;
using Headless;

namespace UnityEngine.SceneManagement
{
    public partial struct Scene
    {
        internal int Handle;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Handle == rhs.Handle;
        public static bool operator !=(Scene lhs, Scene rhs) => lhs.Handle != rhs.Handle;
        public bool IsValid() => Handle != 0;
        public override bool Equals(object other) => other is Scene scene && this == scene;
        public override int GetHashCode() => Handle;
    }

    public enum LoadSceneMode { Single = 0 }

    public partial class SceneManager
    {
        public static event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded;

        internal static void AnnounceLoad() => sceneLoaded?.Invoke(new Scene { Handle = 1 }, LoadSceneMode.Single);
    }
}

namespace UnityEngine
{
    public sealed partial class GameObject
    {
        /// <summary>Only a root's counts. A prefab in the project has 0.</summary>
        internal int SceneHandle = 1;

        public SceneManagement.Scene scene =>
            transform.parent != null ? transform.parent.gameObject.scene : new SceneManagement.Scene { Handle = SceneHandle };
    }

    public sealed partial class Resources
    {
        // Inactive objects are found too. Unity promises no order, so this is not that of their making.
        public static T[] FindObjectsOfTypeAll<T>() where T : Object
        {
            Engine.RequireMainThread();
            return Engine.Objects.OfType<T>().Where(found => found != null).Reverse().ToArray();
        }
    }
}
