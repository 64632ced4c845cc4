using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Where traced lines start.</summary>
    public enum Seeding
    {
        /// <summary>Wherever there is room, so that the lines are evenly spaced through the field.</summary>
        Even = 0,

        /// <summary>At points that are given.</summary>
        Points = 1,

        /// <summary>Along the seed shape's x, from end to end.</summary>
        Line = 2,

        /// <summary>Over the seed shape's x and y, as a Quad lies.</summary>
        Plane = 3,
        Sphere = 4,
        Box = 5,
    }

    /// <summary>Which way lines are traced from their seeds. Their points always run downstream.</summary>
    public enum TraceDirection
    {
        Both = 0,
        Forward = 1,
        Backward = 2,
    }

    /// <summary>How to trace a vector field. Lengths are in the field's units.</summary>
    [Serializable]
    public sealed class TraceStyle
    {
        public Seeding seeding;

        [Min(0)]
        [Tooltip("The seeds of a line, a plane, a sphere or a box.")]
        public int seedCount = 200;

        [Min(0)]
        [Tooltip("The distance between evenly spaced lines. 0 suits it to the field.")]
        public float spacing;
        public TraceDirection direction;

        [Min(0)]
        [Tooltip("The longest step. 0 suits it to the field's cells.")]
        public float step;

        [Min(0)]
        [Tooltip("Steps shorten until none strays by more than this share of the longest. With 0 they do not adapt.")]
        public float tolerance = 0.01f;

        [Min(0)]
        [Tooltip("How far a line runs from its seed, each way. 0 is three times the field's diagonal.")]
        public float length;

        [Min(1)]
        [Tooltip("The most steps from a seed, each way.")]
        public int maxSteps = 10_000;

        [Min(0)]
        [Tooltip("Lines end where the flow is no faster than this.")]
        public float stillSpeed;

        [Tooltip("End a line where it closes on itself.")]
        public bool closeLoops = true;

        /// <summary>The style as plain data, for a <see cref="MeshTarget"/> and for jobs.</summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public void Watch(ChangeWatch watch) => watch.Shape(ToNative());

        private MwTraceStyle ToNative() => new MwTraceStyle
        {
            seeding = (MwSeeding)seeding,
            seed_count = (uint)Math.Max(seedCount, 0),
            spacing = spacing,
            direction = (MwTraceDirection)direction,
            step = step,
            tolerance = tolerance,
            length = length,
            max_steps = (uint)Math.Max(maxSteps, 0),
            still_speed = stillSpeed,
            close_loops = closeLoops.ToNative(),
        };

        /// <summary>A copy of a style that holds no object, so that it can be a field of a Burst job.</summary>
        public readonly struct Frozen
        {
            internal readonly MwTraceStyle Native;

            internal Frozen(in MwTraceStyle native) => Native = native;
        }
    }
}
