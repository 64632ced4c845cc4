using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Hands an object's MeshFilter and MeshCollider between its component, whose mesh is never saved, and what the
    /// scene or the prefab has saved in them.
    /// </summary>
    internal static class MeshSlots
    {
        /// <summary>A component beside the owner, or null. Unity is asked only if the known one is missing or destroyed.</summary>
        public static T Find<T>(this Component owner, ref T known)
            where T : Component => known != null || owner.TryGetComponent(out known) ? known : null;

        /// <summary>Call it before assigning a generated mesh.</summary>
        public static void Take(Component owner)
        {
#if UNITY_EDITOR
            if (!Application.isPlaying && UnityEditor.PrefabUtility.IsPartOfPrefabInstance(owner))
            {
                Driven.Register<MeshFilter>(owner);
#if MESHWRIGHT_PHYSICS
                Driven.Register<MeshCollider>(owner);
#endif
            }
#endif
            if (owner.TryGetComponent(out BakedMeshes baked))
            {
                baked.HideChildren();
            }
        }

        /// <summary>Call it once the generated mesh has been taken out.</summary>
        public static void GiveBack(Component owner)
        {
#if UNITY_EDITOR
            Driven.Unregister(owner);
#endif
            if (owner.TryGetComponent(out BakedMeshes baked))
            {
                baked.Show();
            }
        }

#if UNITY_EDITOR
        /// <summary>
        /// Unity neither saves a driven property nor counts it as a prefab's override, which is how a layout group
        /// moves its children. Only RectTransforms have a public way to ask for that. If a release drops the internal
        /// one, nothing is lost but that an instance shows an override.
        /// </summary>
        private static class Driven
        {
            private static readonly System.Action<Object, Object, string> TryRegisterProperty =
                Find<System.Action<Object, Object, string>>(nameof(TryRegisterProperty));

            private static readonly System.Action<Object> UnregisterProperties =
                Find<System.Action<Object>>(nameof(UnregisterProperties));

            public static void Register<T>(Component driver)
                where T : Component
            {
                if (driver.TryGetComponent(out T target))
                {
                    TryRegisterProperty?.Invoke(driver, target, "m_Mesh");
                }
            }

            public static void Unregister(Component driver) => UnregisterProperties?.Invoke(driver);

            private static T Find<T>(string name)
                where T : System.Delegate
            {
                System.Type manager = typeof(Object).Assembly.GetType("UnityEngine.DrivenPropertyManager");
                System.Reflection.MethodInfo method = manager?.GetMethod(name);
                return method == null ? null : (T)System.Delegate.CreateDelegate(typeof(T), method, false);
            }
        }
#endif
    }
}
