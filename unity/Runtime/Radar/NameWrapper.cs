using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Chooses how many lines the axes' names may take. More lines leave the chart more room at the sides, and fewer
    /// leave room for more labels, so it lays each choice out with guessed sizes and keeps the best.
    /// </summary>
    internal sealed class NameWrapper
    {
        private const int MostLines = 3;

        // Names wrap rather than leave the chart less than this share of its radius.
        private const float ComfortableRadiusShare = 0.6f;

        // Each further line must make the layout this much better.
        private const float LeastGain = 1.03f;

        // The letters that are allowed for a value. Its true length would rewrap the names as it changed.
        private const int ValueLetters = 4;

        private readonly RimLabels trial = new RimLabels();
        private Vector2[] directions = Array.Empty<Vector2>();
        private char[] text = Array.Empty<char>();
        private Vector2 room;
        private float fontSize;
        private float gap;
        private bool isCurrent;

        private float FullRadius => Math.Min(room.x, room.y);

        public void SetDirections(Vector2[] unitDirections)
        {
            directions = unitDirections;
            trial.SetDirections(directions);
            isCurrent = false;
        }

        /// <summary>Gives each caption its wrap for a rectangle's size, or for none, unless nothing has changed.</summary>
        public void Wrap(List<RadarCaption> captions, bool isReworded, Vector2? size, RadarLabels labels)
        {
            bool hasChanged = Setter.Change(ref room, (size ?? Vector2.zero) * 0.5f)
                | Setter.Change(ref fontSize, labels.fontSize) | Setter.Change(ref gap, labels.gap);
            if (isCurrent && !hasChanged && !isReworded)
            {
                return;
            }

            isCurrent = true;
            int bestLines = 0;
            float bestScore = 0;
            for (int lines = 1; lines <= MostLines && FullRadius > 0 && fontSize > 0 && captions.Count > 0; lines++)
            {
                float score = Score(captions, lines);
                if (score > bestScore * LeastGain)
                {
                    bestScore = score;
                    bestLines = lines;
                }
            }

            for (int axis = 0; axis < captions.Count; axis++)
            {
                captions[axis].SetWrap(bestLines > 0 ? WrapOf(axis, bestLines) : default);
            }
        }

        private NameWrap WrapOf(int axis, int lines)
        {
            float EmsAt(float share) => RimLabels.WidthAt(directions[axis], (share * FullRadius) + gap, room.x) / fontSize;
            return new NameWrap(lines, EmsAt(ComfortableRadiusShare), EmsAt(RimLabels.WantedRadiusShare) / RimLabels.LeastScale);
        }

        /// <summary>How well the chart reads: whole names count most, then the size of the text, then the chart's.</summary>
        private float Score(List<RadarCaption> captions, int lines)
        {
            float leastKeptShare = 1;
            for (int axis = 0; axis < captions.Count; axis++)
            {
                string name = captions[axis].Name;
                Capacity.Reserve(ref text, NameWrap.LongestText(name));
                int length = WrapOf(axis, lines).Write(name.AsSpan(), text, out int kept);
                leastKeptShare = Math.Min(leastKeptShare, (kept + 1f) / (name.Length + 1));
                Vector2 size = NameWrap.Measure(text.AsSpan(0, length));
                if (captions[axis].HasValue)
                {
                    size = new Vector2(Math.Max(size.x, ValueLetters * NameWrap.LetterWidth), size.y + NameWrap.LineHeight);
                }

                trial.SetSize(axis, size * fontSize);
            }

            trial.Arrange(room, FullRadius, gap, fontSize);
            float radiusShare = Math.Min(trial.Radius / FullRadius, ComfortableRadiusShare);
            return leastKeptShare / (trial.Stride * trial.Stride) * trial.Scale * MathF.Sqrt(radiusShare);
        }
    }
}
