using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Where the things of a ground are, in the world and from the object that lies on them.</summary>
    internal sealed class GroundPlaces
    {
        // Two positions that move together are each rounded, by a few of a float's steps. This is four of those.
        private const float RoundingShare = 4f / (1 << 23);

        // However far from the origin, a slip of more than a quarter of a map's default lift is a real move.
        private const float MostRounding = 0.005f;

        private readonly List<Vector3> places = new List<Vector3>();
        private readonly ChangeWatch watch = new ChangeWatch();

        // Each place from the object when that last changed, so that many small slips add up, and how it was rounded then.
        private readonly List<Vector3> offsets = new List<Vector3>();
        private float offsetRounding;

        /// <summary>Whether the last <see cref="Compare"/> found that any of them has moved in the world.</summary>
        public bool HaveMoved { get; private set; }

        /// <summary>Whether it found that any has moved as the object sees it. It has not if they all moved together.</summary>
        public bool HaveSlipped { get; private set; }

        /// <summary>Where the object then was.</summary>
        public Vector3 Owner { get; private set; }

        /// <summary>The height of the first.</summary>
        public float Height => places.Count > 0 ? places[0].y : 0;

        public void Clear() => places.Clear();

        public void Add(Vector3 place)
        {
            places.Add(place);
            watch.Shape(place);
        }

        /// <summary>Ends the list, and compares it with the last. The object is at the given position.</summary>
        public void Compare(Vector3 owner)
        {
            Owner = owner;
            HaveMoved = watch.Finish() != MeshChange.None;
            float rounding = RoundingShare * Greatest(owner);
            foreach (Vector3 place in places)
            {
                rounding = Math.Max(rounding, RoundingShare * Greatest(place));
            }

            float allowed = Math.Min(Math.Max(rounding, offsetRounding), MostRounding);
            HaveSlipped = places.Count != offsets.Count;
            for (int i = 0; i < places.Count && !HaveSlipped; i++)
            {
                HaveSlipped = !(Greatest(places[i] - owner - offsets[i]) <= allowed);
            }

            if (HaveSlipped)
            {
                offsetRounding = rounding;
                offsets.Clear();
                foreach (Vector3 place in places)
                {
                    offsets.Add(place - owner);
                }
            }
        }

        private static float Greatest(Vector3 vector) => Math.Max(Math.Abs(vector.x), Math.Max(Math.Abs(vector.y), Math.Abs(vector.z)));
    }
}
