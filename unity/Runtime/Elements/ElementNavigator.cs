using System;
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>Pans a <see cref="RegionElement"/> by dragging, and zooms it with the wheel.</summary>
    internal sealed class ElementNavigator
    {
        // A press that wanders less than this, in local units, is still a click.
        private const float DragThreshold = 5;

        // How much one notch of the wheel magnifies.
        private const float ZoomStep = 1.25f;

        // The zoom that shows the whole map, with room for rounding.
        private const float WholeZoom = 1.0001f;

        private readonly RegionElement map;
        private int? pressedPointer;
        private Vector2 lastPoint;

        public ElementNavigator(RegionElement map)
        {
            this.map = map;
            map.RegisterCallback<PointerDownEvent>(Press);
            map.RegisterCallback<PointerMoveEvent>(Move);
            map.RegisterCallback<PointerUpEvent>(up => LetGo(up.pointerId));
            map.RegisterCallback<PointerCancelEvent>(cancel => LetGo(cancel.pointerId));
            map.RegisterCallback<WheelEvent>(Scroll);
        }

        /// <summary>Whether the last press became a drag, so that letting go is no click.</summary>
        public bool HasDragged { get; private set; }

        private void Press(PointerDownEvent down)
        {
            if (down.button == 0 && down.isPrimary)
            {
                HasDragged = false;
                pressedPointer = map.CanNavigate ? down.pointerId : (int?)null;
                lastPoint = down.localPosition;
            }
        }

        private void Move(PointerMoveEvent move)
        {
            // The button may have been let go elsewhere, before the pointer was captured.
            if ((move.pressedButtons & 1) == 0 || !map.CanNavigate)
            {
                LetGo(move.pointerId);
            }

            if (move.pointerId != pressedPointer)
            {
                return;
            }

            Vector2 point = move.localPosition;
            if (HasDragged || Vector2.Distance(point, lastPoint) >= DragThreshold)
            {
                HasDragged = true;
                map.CapturePointer(move.pointerId);
                map.Pan(point - lastPoint);
                lastPoint = point;
            }

            move.StopPropagation();
        }

        private void LetGo(int pointerId)
        {
            if (pointerId == pressedPointer)
            {
                pressedPointer = null;
                map.ReleasePointer(pointerId);
            }
        }

        private void Scroll(WheelEvent wheel)
        {
            if (map.CanNavigate)
            {
                // Turning the wheel away gives a negative y. Its size differs by device, so it counts as one notch at most.
                bool isWhole = map.Zoom <= WholeZoom;
                map.ZoomAt(wheel.localMousePosition, MathF.Pow(ZoomStep, Math.Clamp(-wheel.delta.y, -1, 1)));

                // A map that can zoom out no further leaves the wheel to any ScrollView round it.
                if (!isWhole || wheel.delta.y < 0)
                {
                    wheel.StopPropagation();
                }
            }
        }
    }
}
