using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public sealed partial class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute() { }
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }
    public sealed partial class RenderSettings { public static Light sun { get; set; } }

    public enum LightType { Directional = 1, Point = 2 }

    public sealed partial class Light : Behaviour
    {
        public LightType type { get; set; } = LightType.Point;
        public Color color { get; set; } = Color.white;
        public float intensity { get; set; } = 1;
    }

    public partial class Transform
    {
        public Vector3 TransformDirection(Vector3 direction) =>
            parent == null ? localRotation * direction : parent.TransformDirection(localRotation * direction);
    }

    public sealed partial class Camera
    {
        public static CameraCallback onPreCull;

        public delegate void CameraCallback(Camera cam);

        /// <summary>Each pipeline raises only its own event.</summary>
        public void Render()
        {
            if (Rendering.GraphicsSettings.currentRenderPipeline == null)
            {
                onPreCull?.Invoke(this);
            }
            else
            {
                Rendering.RenderPipelineManager.Begin(this);
            }
        }
    }
}

namespace UnityEngine.Rendering
{
    public partial struct ScriptableRenderContext { }
    public partial class RenderPipelineAsset : ScriptableObject { public Material defaultMaterial { get; internal set; } }

    public sealed partial class GraphicsSettings
    {
        public static RenderPipelineAsset currentRenderPipeline { get; internal set; }
    }

    public static partial class RenderPipelineManager
    {
        private static readonly List<Camera> OneCamera = new List<Camera> { null };

        public static event Action<ScriptableRenderContext, List<Camera>> beginContextRendering;

        internal static void Begin(params Camera[] cameras) => beginContextRendering?.Invoke(default, new List<Camera>(cameras));

        // It makes no garbage.
        internal static void Begin(Camera camera)
        {
            OneCamera[0] = camera;
            beginContextRendering?.Invoke(default, OneCamera);
        }
    }
}
