using System.Runtime.InteropServices;
using UnityEngine;

// The plugin writes these fields.
#pragma warning disable CS0649

namespace Meshwright
{
    /// <summary>A place where paths meet, or where one ends.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NetworkNode
    {
        public readonly Vector3 Position;
        internal readonly int FirstArm;

        /// <summary>1 at a dead end, 2 where one path carries on from another, and 3 at a T.</summary>
        public readonly int ArmCount;
    }

    /// <summary>The part of a path between two nodes. The links of each path follow one another.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NetworkLink
    {
        public readonly int Path;

        /// <summary>The node at which it starts.</summary>
        public readonly int From;

        /// <summary>The node at which it ends.</summary>
        public readonly int To;

        /// <summary>The distance along its path at which it starts.</summary>
        public readonly float Start;

        /// <summary>The distance along its path at which it ends.</summary>
        public readonly float End;

        /// <summary>Its length as it is drawn, after snapping and on any ground.</summary>
        public readonly float Length;
    }

    /// <summary>A way to leave a node, and so a step of a route.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NetworkArm
    {
        public readonly int Link;

        /// <summary>The node at the far end of the link.</summary>
        public readonly int Node;
        private readonly int isReversed;

        /// <summary>Whether it runs against the link's direction.</summary>
        public bool IsReversed => isReversed != 0;
    }

    /// <summary>One point of a path as a network draws it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct NetworkPoint
    {
        public readonly Vector3 Position;

        /// <summary>What multiplies the style's width and height.</summary>
        public readonly Vector2 Size;
        public readonly float Roll;
    }

    /// <summary>A part of a network that can be built, culled and cooked alone.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NetworkChunk
    {
        /// <summary>While this stays the same, so does the chunk's mesh.</summary>
        public readonly ulong Fingerprint;

        /// <summary>The x of the middle of its square, in chunk sizes.</summary>
        public readonly int Column;

        /// <summary>The z of the middle of its square, in chunk sizes.</summary>
        public readonly int Row;
    }
}
