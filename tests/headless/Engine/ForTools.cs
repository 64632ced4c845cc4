using System;
using Headless;

namespace UnityEngine
{
    public static partial class Snapping
    {
        public static Vector3 Snap(Vector3 val, Vector3 snap) => new Vector3(
            snap.x * MathF.Round(val.x / snap.x), snap.y * MathF.Round(val.y / snap.y), snap.z * MathF.Round(val.z / snap.z));
    }

    public sealed partial class Camera
    {
        public static Camera current { get; internal set; }
        public bool orthographic { get; set; }
    }

    public partial class Transform
    {
        // The stand-in keeps no order among roots.
        public int GetSiblingIndex() => parent != null ? parent.Children.IndexOf(this) : 0;
    }

    public sealed partial class Texture2D
    {
        internal bool IsApplied;

        public void Apply() => IsApplied = true;
    }
}

namespace UnityEngine.SceneManagement
{
    public partial class SceneManager
    {
        public static void MoveGameObjectToScene(GameObject go, Scene scene)
        {
            Engine.Require(go.transform.parent == null, "only a root can be moved to a scene");
            go.SceneHandle = scene.Handle;
        }
    }
}
