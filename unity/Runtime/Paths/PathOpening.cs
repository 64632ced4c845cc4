using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The outline of an opening. Each fills its width, from its bottom to its top.</summary>
    public enum OpeningShape
    {
        Rectangle = 0,

        /// <summary>Its head is a semicircle, which is flattened if the opening is too low for it.</summary>
        Arch = 1,

        /// <summary>Its head is a pointed arch, which is flattened if the opening is too low for it.</summary>
        Pointed = 2,

        /// <summary>An ellipse.</summary>
        Round = 3,
    }

    /// <summary>What an opening's bottom and top count upwards from, at its middle.</summary>
    public enum OpeningAnchor
    {
        /// <summary>The wall's foot. On a ground, that is where the path runs, and not the buried part.</summary>
        Foot = 0,

        /// <summary>The wall's top, so that heights in the wall are negative.</summary>
        Top = 1,
    }

    /// <summary>How an opening repeats.</summary>
    public enum OpeningRepeat
    {
        Once = 0,

        /// <summary>A count of copies, starting at its distance. They stop at the path's end, or after one lap.</summary>
        Row = 1,

        /// <summary>Copies all along the path, which leave each end and each hard corner solid.</summary>
        Fitted = 2,
    }

    /// <summary>A hole right through a wall, or a row of them, in local units. Openings that overlap merge.</summary>
    [Serializable]
    public struct PathOpening : IEquatable<PathOpening>
    {
        /// <summary>As <see cref="path"/>, puts it in every path.</summary>
        public const int EveryPath = -1;

        [Tooltip("The distance along the path to its middle. A fitted opening has no use for it.")]
        public float distance;

        [Min(0)]
        public float width;

        [Tooltip("The height of its sill. At or below the wall's foot it has none.")]
        public float bottom;

        [Tooltip("The height of its top. A rectangle that reaches the wall's top is open above.")]
        public float top;
        public OpeningShape shape;

        [Tooltip("Whether the bottom and the top count from the wall's foot, or from its top.")]
        public OpeningAnchor anchor;

        [Tooltip("A row is a count of copies. Fitted copies fill the path between its ends and corners, as battlements do.")]
        public OpeningRepeat repeat;

        [Min(0)]
        [Tooltip("The copies in a row.")]
        public int count;

        [Tooltip("From the middle of one copy to that of the next.")]
        public float spacing;

        [Min(EveryPath)]
        [Tooltip("Which path it is in, where there are several splines or lines. -1 puts it in all of them.")]
        public int path;

        /// <summary>One rectangle, with its middle at a distance along the first path.</summary>
        public PathOpening(float distance, float width, float bottom, float top)
            : this()
        {
            this.distance = distance;
            this.width = width;
            this.bottom = bottom;
            this.top = top;
            count = 2;
            spacing = 2 * width;
        }

        public static bool operator ==(PathOpening left, PathOpening right) => left.Equals(right);

        public static bool operator !=(PathOpening left, PathOpening right) => !left.Equals(right);

        public static PathOpening Door(float distance, float width, float height) => new PathOpening(distance, width, 0, height);

        /// <summary>A door with a round head. Its height is that of the crown.</summary>
        public static PathOpening Arch(float distance, float width, float height) =>
            new PathOpening(distance, width, 0, height) { shape = OpeningShape.Arch };

        /// <summary>Notches all along the top of every path.</summary>
        public static PathOpening Battlements(float width, float depth, float spacing) => new PathOpening(0, width, -depth, 0)
        {
            anchor = OpeningAnchor.Top,
            repeat = OpeningRepeat.Fitted,
            spacing = spacing,
            path = EveryPath,
        };

        /// <summary>A row of this opening, which starts where it is.</summary>
        public readonly PathOpening Repeated(int count, float spacing)
        {
            PathOpening row = this;
            row.repeat = OpeningRepeat.Row;
            row.count = count >= 0 ? count : throw new ArgumentOutOfRangeException(nameof(count), $"a row cannot have {count} copies");
            row.spacing = spacing;
            return row;
        }

        public readonly bool Equals(PathOpening other)
        {
            return distance.Equals(other.distance) && width.Equals(other.width) && bottom.Equals(other.bottom)
                && top.Equals(other.top) && shape == other.shape && anchor == other.anchor && repeat == other.repeat
                && count == other.count && spacing.Equals(other.spacing) && path == other.path;
        }

        public override readonly bool Equals(object obj) => obj is PathOpening other && Equals(other);

        public override readonly int GetHashCode() => distance.GetHashCode();
    }

    /// <summary>Where a door goes in one copy of an opening. On a curve or a corner it is straight, from jamb to jamb.</summary>
    public readonly struct OpeningFrame
    {
        /// <summary>The middle of the sill, halfway through the wall. With no sill, it is at the wall's foot.</summary>
        public readonly Vector3 Position;

        /// <summary>Through the wall, towards the path's right.</summary>
        public readonly Vector3 Forward;
        public readonly Vector3 Up;

        /// <summary>The width from jamb to jamb, the height within the wall, and the wall's thickness, in local units.</summary>
        public readonly Vector3 Size;

        /// <summary>The distance along the path to its middle.</summary>
        public readonly float Distance;

        /// <summary>The index of its opening.</summary>
        public readonly int Opening;

        /// <summary>Which copy of that it is, from 0.</summary>
        public readonly int Copy;

        /// <summary>The same frame in another space.</summary>
        internal OpeningFrame(in OpeningFrame frame, in PathSample place)
        {
            this = frame;
            Position = place.Position;
            Forward = place.Forward;
            Up = place.Up;
        }

        internal OpeningFrame(in OpeningFrame frame, in PathSample place, Vector3 size, float distance, int opening)
            : this(frame, place)
        {
            Size = size;
            Distance = distance;
            Opening = opening;
        }

        public Quaternion Rotation => Quaternion.LookRotation(Forward, Up);
    }
}
