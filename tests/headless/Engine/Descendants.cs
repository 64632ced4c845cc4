using System.Collections.Generic;

namespace UnityEngine
{
    public partial class Component
    {
        /// <summary>Those of this object and all below it, depth first.</summary>
        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result)
        {
            result.Clear();
            Gather(transform, includeInactive, result);
        }

        private static void Gather<T>(Transform parent, bool includeInactive, List<T> result)
        {
            foreach (Component component in parent.gameObject.Components)
            {
                if (component is T found)
                {
                    result.Add(found);
                }
            }

            for (int i = 0; i < parent.childCount; i++)
            {
                if (includeInactive || parent.GetChild(i).gameObject.activeInHierarchy)
                {
                    Gather(parent.GetChild(i), includeInactive, result);
                }
            }
        }
    }
}
