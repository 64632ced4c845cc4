using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Places boxes round a chart's rim, within a rectangle about the origin and off each other. In order, it shrinks
    /// the chart, slides crowded labels up or down, shrinks the text, and shows only every second label, or third.
    /// </summary>
    internal sealed class RimLabels
    {
        /// <summary>Text shrinks in steps, down to half its size. Any smaller, it could not be read.</summary>
        public const int ShrinkSteps = 10;
        public const float LeastScale = 1 - (ShrinkSteps * ShrinkPerStep);

        /// <summary>Text shrinks sooner than leave the chart less than this share of its radius.</summary>
        public const float WantedRadiusShare = 0.4f;

        // The chart keeps this share even from the smallest text.
        private const float LeastRadiusShare = 0.2f;

        private const float ShrinkPerStep = 0.05f;

        // Once labels are left out, those that stay are worth reading: they shrink by at most these steps.
        private const int ThinnedShrinkSteps = 5;

        // A label that slid further than this share of its height would seem to belong to another axis.
        private const float GreatestSlide = 0.75f;

        // Sliding can push a label out of the rectangle. The chart then shrinks, at most this often.
        private const int SlideRetries = 3;

        // A label lies wholly to one side of its axis's tip once the axis leans that way by a third.
        private const float SideSharpness = 3;

        // In font sizes: the space beside a label, and above one of several lines, which would else read as its neighbour's.
        private const float SpaceBeside = 0.5f;
        private const float SpaceAbove = 0.3f;

        // In font sizes: no font makes one line this tall, or two lines less.
        private const float TallestLine = 1.8f;

        // Rounding may let boxes overlap, or pass the rectangle, by this much.
        private const float Slack = 1e-3f;

        private Vector2[] directions = Array.Empty<Vector2>();

        // The axes from the most level to the most upright, in which order labels give way to each other.
        private int[] order = Array.Empty<int>();
        private Vector2[] sizes = Array.Empty<Vector2>();
        private float[] scales = Array.Empty<float>();
        private Rect[] boxes = Array.Empty<Rect>();
        private Vector2 room;
        private float fullRadius;
        private float clearance;
        private float fontSize;
        private bool isCurrent;

        /// <summary>The chart's radius.</summary>
        public float Radius { get; private set; }

        /// <summary>The scale that labels share.</summary>
        public float Scale { get; private set; }

        /// <summary>One label in this many is shown.</summary>
        public int Stride { get; private set; }

        public static float ScaleOf(int step) => 1 - (step * ShrinkPerStep);

        /// <summary>Where a label lies from its anchor: from -1 for wholly left or below, to 1 for right or above.</summary>
        public static Vector2 SideOf(Vector2 direction) =>
            new Vector2(Math.Clamp(direction.x * SideSharpness, -1, 1), Math.Clamp(direction.y * SideSharpness, -1, 1));

        /// <summary>How wide a label may be, if it is anchored at a distance from the centre.</summary>
        public static float WidthAt(Vector2 direction, float distance, float halfWidth) =>
            Spare(halfWidth, direction.x, SideOf(direction).x, distance);

        public void SetDirections(Vector2[] unitDirections)
        {
            directions = unitDirections;
            sizes = new Vector2[directions.Length];
            scales = new float[directions.Length];
            boxes = new Rect[directions.Length];
            order = new int[directions.Length];
            for (int axis = 0; axis < order.Length; axis++)
            {
                order[axis] = axis;
            }

            Array.Sort(Array.ConvertAll(directions, direction => Math.Abs(direction.y)), order);
            isCurrent = false;
        }

        /// <summary>Sets the full size of a label. It is zero for an axis that has none.</summary>
        public void SetSize(int axis, Vector2 size) => isCurrent &= !Setter.Change(ref sizes[axis], size);

        /// <summary>Zero for a label that is left out.</summary>
        public float GetScale(int axis) => scales[axis];

        public Rect GetBox(int axis) => boxes[axis];

        /// <summary>Places the labels, unless nothing has changed.</summary>
        /// <param name="halfSize">Half the rectangle's size, which may be infinite.</param>
        /// <param name="radius">The radius that the chart would have with no labels.</param>
        /// <param name="gap">How far past the rim the labels start.</param>
        /// <param name="fullFontSize">The size of text that has not shrunk.</param>
        public void Arrange(Vector2 halfSize, float radius, float gap, float fullFontSize)
        {
            bool hasChanged = Setter.Change(ref room, halfSize) | Setter.Change(ref fullRadius, radius)
                | Setter.Change(ref clearance, gap) | Setter.Change(ref fontSize, fullFontSize);
            if (isCurrent && !hasChanged)
            {
                return;
            }

            isCurrent = true;
            for (Stride = 1; ; Stride++)
            {
                int lastStep = Stride == 1 ? ShrinkSteps : ThinnedShrinkSteps;
                for (int step = 0; step <= lastStep; step++)
                {
                    Scale = ScaleOf(step);
                    if (TryPlace(isLastResort: step == lastStep, isSpaced: true))
                    {
                        return;
                    }
                }

                // Labels that touch are better than labels that are left out.
                if ((Stride == 1 && TryPlace(isLastResort: true, isSpaced: false)) || Stride >= sizes.Length)
                {
                    return;
                }
            }
        }

        /// <summary>The greatest size along one coordinate of a label that is anchored at a distance.</summary>
        private static float Spare(float room, float direction, float side, float distance) =>
            (room - (Math.Abs(direction) * distance)) * 2 / (Math.Abs(side) + 1);

        /// <summary>How far out along one coordinate a label's anchor may be, in lengths of its axis.</summary>
        private static float Reach(float room, float direction, float side, float size)
        {
            float spare = room - ((Math.Abs(side) + 1) * size / 2);
            return direction != 0 ? spare / Math.Abs(direction) : spare >= 0 ? float.PositiveInfinity : float.NegativeInfinity;
        }

        private bool TryPlace(bool isLastResort, bool isSpaced)
        {
            ChooseLabels();
            float leastRadius = (isLastResort ? LeastRadiusShare : WantedRadiusShare) * fullRadius;
            Radius = FitRadius();
            if (Radius < leastRadius)
            {
                if (!isLastResort)
                {
                    return false;
                }

                Radius = leastRadius;
                SqueezeLongLabels();
            }

            for (int retry = 0; TrySlideApart(isSpaced, out float excess); retry++)
            {
                if (excess <= Slack)
                {
                    return true;
                }

                if (retry == SlideRetries || Radius - excess < leastRadius)
                {
                    break;
                }

                Radius -= excess;
            }

            return false;
        }

        /// <summary>Gives the shared scale to one label in each stride, and zero to the rest.</summary>
        private void ChooseLabels()
        {
            int count = 0;
            foreach (Vector2 size in sizes)
            {
                count += size.y > 0 ? 1 : 0;
            }

            // The last one shown must be a whole stride from the first, too.
            int number = 0;
            for (int axis = 0; axis < sizes.Length; axis++)
            {
                bool isShown = sizes[axis].y > 0 && number % Stride == 0 && (number == 0 || number + Stride <= count);
                scales[axis] = isShown ? Scale : 0;
                boxes[axis] = default;
                number += sizes[axis].y > 0 ? 1 : 0;
            }
        }

        /// <summary>The greatest radius that keeps every label in the room. It is negative if none does.</summary>
        private float FitRadius()
        {
            float radius = fullRadius;
            for (int axis = 0; axis < sizes.Length; axis++)
            {
                if (scales[axis] > 0)
                {
                    Vector2 side = SideOf(directions[axis]);
                    float across = Reach(room.x, directions[axis].x, side.x, sizes[axis].x * Scale);
                    float up = Reach(room.y, directions[axis].y, side.y, sizes[axis].y * Scale);
                    radius = Math.Min(radius, Math.Min(across, up) - clearance);
                }
            }

            return radius;
        }

        /// <summary>Shrinks each label that is still too large by itself, since nothing else can keep it inside.</summary>
        private void SqueezeLongLabels()
        {
            for (int axis = 0; axis < sizes.Length; axis++)
            {
                if (scales[axis] > 0)
                {
                    Vector2 side = SideOf(directions[axis]);
                    float across = Spare(room.x, directions[axis].x, side.x, Radius + clearance) / sizes[axis].x;
                    float up = Spare(room.y, directions[axis].y, side.y, Radius + clearance) / sizes[axis].y;
                    scales[axis] = Math.Max(Math.Min(Scale, Math.Min(across, up)), 0);
                }
            }
        }

        /// <summary>
        /// Places each label by its axis, and slides it away from the chart's middle until it clears those before it.
        /// <paramref name="excess"/> is how far the furthest then passes the top or the bottom.
        /// </summary>
        private bool TrySlideApart(bool isSpaced, out float excess)
        {
            excess = 0;
            for (int rank = 0; rank < order.Length; rank++)
            {
                int axis = order[rank];
                if (scales[axis] == 0)
                {
                    continue;
                }

                Vector2 size = sizes[axis] * scales[axis];
                Vector2 middle = (directions[axis] * (Radius + clearance)) + (Vector2.Scale(SideOf(directions[axis]), size) * 0.5f);
                float outward = directions[axis].y < 0 ? -1 : 1;
                float home = middle.y;
                bool hasLines = sizes[axis].y > TallestLine * fontSize;
                Vector2 space = isSpaced ? new Vector2(SpaceBeside, hasLines ? SpaceAbove : 0) * (fontSize * scales[axis]) : default;
                for (int earlier = 0; earlier < rank; earlier++)
                {
                    Rect other = boxes[order[earlier]];
                    Vector2 clear = ((size + other.size) * 0.5f) + space;
                    if (scales[order[earlier]] > 0 && Math.Abs(middle.x - other.center.x) < clear.x - Slack
                        && Math.Abs(middle.y - other.center.y) < clear.y - Slack)
                    {
                        float slid = other.center.y + (outward * clear.y);
                        if (!(Math.Abs(slid - home) <= GreatestSlide * size.y) || slid == middle.y)
                        {
                            return false;
                        }

                        // In its new place it may meet one that it had cleared.
                        middle.y = slid;
                        earlier = -1;
                    }
                }

                boxes[axis] = new Rect(middle - (size * 0.5f), size);
                excess = Math.Max(excess, Math.Abs(middle.y) + (size.y / 2) - room.y);
            }

            return true;
        }
    }
}
