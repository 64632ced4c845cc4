using System;
using UnityEngine;
using UnityEngine.EventSystems;

namespace Meshwright
{
    /// <summary>
    /// Pans a <see cref="RegionGraphic"/> by dragging, and zooms it with the wheel. It is a component of its own because a
    /// graphic that handled drags would take them from any scroll view round it.
    /// </summary>
    [AddComponentMenu("UI/Meshwright/Map Navigator")]
    [Icon(PackagePaths.Icons + "MapNavigator.png")]
    [ManualPage("regions")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(RegionGraphic))]
    public sealed class MapNavigator : MonoBehaviour, IDragHandler, IScrollHandler
    {
        [Min(1)]
        [Tooltip("How much one notch of the wheel magnifies.")]
        public float zoomStep = 1.25f;

        [Min(1)]
        [Tooltip("The greatest magnification, where 1 shows the whole map.")]
        public float maxZoom = 100;

        private RegionGraphic Graphic => GetComponent<RegionGraphic>();

        public void OnDrag(PointerEventData eventData)
        {
            // Letting go after a drag would otherwise click the region under the pointer.
            eventData.eligibleForClick = false;
            if (ToLocal(eventData.position, eventData.pressEventCamera, out Vector2 to)
                && ToLocal(eventData.position - eventData.delta, eventData.pressEventCamera, out Vector2 from))
            {
                Graphic.Pan(to - from);
            }
        }

        public void OnScroll(PointerEventData eventData)
        {
            // Input modules report from 1 to 120 for a notch, and a trackpad reports less.
            float notches = Math.Clamp(eventData.scrollDelta.y, -1, 1);
            if (ToLocal(eventData.position, eventData.enterEventCamera, out Vector2 point))
            {
                Graphic.ZoomAt(point, MathF.Pow(zoomStep, notches), maxZoom);
            }
        }

        private void OnEnable() => Graphic.CatchesSea = true;

        private void OnDisable()
        {
            if (TryGetComponent(out RegionGraphic graphic))
            {
                graphic.CatchesSea = false;
            }
        }

        private bool ToLocal(Vector2 screenPoint, Camera eventCamera, out Vector2 point)
        {
            point = default;
            return Graphic.Error == null && RectTransformUtility.ScreenPointToLocalPointInRectangle(
                Graphic.rectTransform, screenPoint, eventCamera, out point);
        }
    }
}
