using System;
using Headless;
using UnityEngine.Rendering;

namespace UnityEngine.Rendering
{
    public enum ShadowCastingMode { Off = 0, On = 1, TwoSided = 2, ShadowsOnly = 3 }
    public enum LightProbeUsage { Off = 0, BlendProbes = 1 }
    public enum ReflectionProbeUsage { Off = 0, BlendProbes = 1 }
}

namespace UnityEngine
{
    [AttributeUsage(AttributeTargets.Class)]
    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }

    [Flags] public enum MeshColliderCookingOptions { None = 0, CookForFasterSimulation = 2, EnableMeshCleaning = 4 }

    // Unity 6 calls it PhysicsMaterial, so the package never names it.
    public class PhysicMaterial : Object { }

    public partial class Renderer
    {
        [field: SerializeField] public ShadowCastingMode shadowCastingMode { get; set; } = ShadowCastingMode.On;
        [field: SerializeField] public bool receiveShadows { get; set; } = true;
        [field: SerializeField] public int sortingLayerID { get; set; }
        [field: SerializeField] public int sortingOrder { get; set; }
        [field: SerializeField] public uint renderingLayerMask { get; set; } = 1;
        [field: SerializeField] public LightProbeUsage lightProbeUsage { get; set; } = LightProbeUsage.BlendProbes;
        [field: SerializeField]
        public ReflectionProbeUsage reflectionProbeUsage { get; set; } = ReflectionProbeUsage.BlendProbes;
    }

    public partial class Collider
    {
        [SerializeField] private bool trigger;

        [field: SerializeField] public bool enabled { get; set; } = true;
        [field: SerializeField] public PhysicMaterial sharedMaterial { get; set; }

        public bool isTrigger
        {
            get => trigger;
            set
            {
                Engine.Require(!value || !(this is MeshCollider { convex: false }), "a concave trigger is not supported");
                trigger = value;
            }
        }
    }

    public partial class MeshCollider
    {
        [field: SerializeField] public bool convex { get; set; }
        [field: SerializeField]
        public MeshColliderCookingOptions cookingOptions { get; set; } = MeshColliderCookingOptions.EnableMeshCleaning;
    }
}

namespace UnityEngine.Events
{
    public partial class UnityEvent<T0>
    {
        public void RemoveListener(UnityAction<T0> call) => listeners -= call;
    }
}
