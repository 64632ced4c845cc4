using System.Collections.Generic;

namespace UnityEngine.UI
{
    [RequireComponent(typeof(CanvasRenderer))]
    public partial class Image : MaskableGraphic { }

    [ExecuteAlways]
    public partial class Mask : EventSystems.UIBehaviour
    {
        private static readonly Material Stenciled = new Material { name = "Stencil" };

        /// <summary>A mask acts only where its object has a graphic, whose shape it takes.</summary>
        internal static Material Apply(Graphic graphic)
        {
            Mask mask = graphic.transform.parent?.gameObject.GetComponentInParent<Mask>();
            return mask != null && mask.GetComponent<Graphic>() != null ? Stenciled : graphic.material;
        }
    }

    // Only the nearest mask counts.
    [ExecuteAlways]
    [RequireComponent(typeof(RectTransform))]
    public partial class RectMask2D : EventSystems.UIBehaviour
    {
        internal static readonly List<RectMask2D> Enabled = new List<RectMask2D>();
        internal readonly List<MaskableGraphic> Targets = new List<MaskableGraphic>();
        private readonly Vector3[] corners = new Vector3[4];

        public virtual void PerformClipping()
        {
            Rect clip = OnCanvas((RectTransform)transform, corners);
            foreach (MaskableGraphic target in Targets)
            {
                target.SetClipRect(clip, true);
                target.Cull(clip, true);
            }
        }

        internal static RectMask2D Above(Transform target)
        {
            RectMask2D mask = target.parent?.gameObject.GetComponentInParent<RectMask2D>();
            return mask == null || mask.IsActive() ? mask : Above(mask.transform);
        }

        /// <summary>The box round a rectangle, in the units of its root canvas.</summary>
        internal static Rect OnCanvas(RectTransform target, Vector3[] corners)
        {
            Transform root = target.gameObject.GetComponentInParent<Canvas>()?.rootCanvas.transform ?? target;
            Vector2 min = Vector2.one * float.MaxValue;
            Vector2 max = Vector2.one * float.MinValue;
            target.GetWorldCorners(corners);
            foreach (Vector3 corner in corners)
            {
                min = Vector2.Min(min, root.InverseTransformPoint(corner));
                max = Vector2.Max(max, root.InverseTransformPoint(corner));
            }

            return new Rect(min, max - min);
        }

        protected override void OnEnable() { Enabled.Add(this); Notify(transform); }
        protected override void OnDisable() { Enabled.Remove(this); Notify(transform); }

        private static void Notify(Transform target)
        {
            target.GetComponent<MaskableGraphic>()?.RecalculateClipping();
            target.Children.ForEach(Notify);
        }
    }
}
