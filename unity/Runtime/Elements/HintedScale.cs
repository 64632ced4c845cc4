using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// Follows the scale of one element that has a transform usage hint, such as a ScrollView's content. The renderer leaves
    /// such a transform to its shader, so no <see cref="ScaleProbe"/> below is told of a change. One comparison serves
    /// them all.
    /// </summary>
    internal sealed class HintedScale
    {
        private const UsageHints MovedByTheShader = UsageHints.DynamicTransform | UsageHints.GroupTransform;

        private static readonly ConditionalWeakTable<VisualElement, HintedScale> OfElements =
            new ConditionalWeakTable<VisualElement, HintedScale>();

        private readonly HashSet<Action> listeners = new HashSet<Action>();
        private readonly VisualElement hinted;
        private readonly IPanel panel;
        private readonly LinkedListNode<Action> look;
        private float scale;

        private HintedScale(VisualElement hinted)
        {
            this.hinted = hinted;
            scale = ElementPixel.MeanScale(hinted.worldTransform);
            panel = hinted.panel;
            look = new LinkedListNode<Action>(Compare);
            Lookout.ForScales.Join(panel, look);
        }

        /// <summary>The nearest element with such a hint, from this one upwards, or null.</summary>
        public static VisualElement FindHinted(VisualElement element)
        {
            while (element != null && (element.usageHints & MovedByTheShader) == 0)
            {
                element = element.hierarchy.parent;
            }

            return element;
        }

        public static void Join(VisualElement hinted, Action listener) =>
            OfElements.GetValue(hinted, joined => new HintedScale(joined)).listeners.Add(listener);

        public static void Leave(VisualElement hinted, Action listener)
        {
            if (OfElements.TryGetValue(hinted, out HintedScale followed) && followed.listeners.Remove(listener)
                && followed.listeners.Count == 0)
            {
                Lookout.ForScales.Leave(followed.panel, followed.look);
                OfElements.Remove(hinted);
            }
        }

        private void Compare()
        {
            if (Setter.Change(ref scale, ElementPixel.MeanScale(hinted.worldTransform)))
            {
                foreach (Action listener in listeners)
                {
                    listener();
                }
            }
        }
    }
}
