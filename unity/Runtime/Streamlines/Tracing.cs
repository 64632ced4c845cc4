using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Vectors at the points of an axis-aligned grid, which run along x first and along z last. A vector that is not
    /// finite is missing. With one point along an axis the field is 2D, and its vectors' part along that is ignored.
    /// </summary>
    public ref struct FieldData
    {
        public ReadOnlySpan<Vector3> Vectors;

        /// <summary>Any number of channels, one after another, each with a scalar for each point.</summary>
        public ReadOnlySpan<float> Scalars;

        /// <summary>The number of points along each axis.</summary>
        public Vector3Int Size;

        /// <summary>The first point, along each axis that is even.</summary>
        public Vector3 Origin;

        /// <summary>The distance between points, along each axis that is even.</summary>
        public Vector3 Spacing;

        /// <summary>The rising x of each plane of points, or none if they are even.</summary>
        public ReadOnlySpan<float> XPlanes;
        public ReadOnlySpan<float> YPlanes;
        public ReadOnlySpan<float> ZPlanes;

        /// <summary>Whether y was the data's own z, so that colouring by direction keeps its convention.</summary>
        public bool WasZUp;

        internal readonly int ChannelCount => Vectors.IsEmpty ? 0 : Scalars.Length / Vectors.Length;
    }

    /// <summary>A box, which may be turned, that a shape of seeds fills. X, Y and Z are its whole edges.</summary>
    public struct SeedFrame
    {
        public Vector3 Center;
        public Vector3 X;
        public Vector3 Y;
        public Vector3 Z;

        /// <summary>The unit cube of one Transform, in the local space of another.</summary>
        public static SeedFrame Of(Transform shape, Transform space) => new SeedFrame
        {
            Center = space.InverseTransformPoint(shape.position),
            X = space.InverseTransformVector(shape.TransformVector(new Vector3(1, 0, 0))),
            Y = space.InverseTransformVector(shape.TransformVector(new Vector3(0, 1, 0))),
            Z = space.InverseTransformVector(shape.TransformVector(new Vector3(0, 0, 1))),
        };
    }

    /// <summary>What to trace.</summary>
    public ref struct TraceData
    {
        public FieldData Field;

        /// <summary>The seeds, for <see cref="Seeding.Points"/>.</summary>
        public ReadOnlySpan<Vector3> Seeds;

        /// <summary>Where a shape of seeds lies. With null it fills the field.</summary>
        public SeedFrame? Frame;

        /// <summary>The first seed to trace. However seeds are split over jobs, their lines are the same.</summary>
        public int First;

        /// <summary>The most seeds to trace, or null for all the rest.</summary>
        public int? Count;
    }

    /// <summary>Traces vector fields straight into meshes. To read the lines, use <see cref="TracedLines"/>.</summary>
    public static unsafe class Tracing
    {
        /// <summary>Traces a field and adds its lines, whose scalar is their speed.</summary>
        public static BuildResult AddTrace(
            this ref MeshTarget target,
            in TraceData trace,
            in TraceStyle.Frozen style,
            in LineStyle.Frozen look,
            ReadOnlySpan<Color32> palette = default)
        {
            if (!target.TryBegin(out BuildResult refusal))
            {
                return refusal;
            }

            MwTracedLines traced = default;
            BuildResult result = Call(trace, style, new TraceCall { Context = target.Context, Lines = &traced });
            target.ReleaseContext();
            if (!result.Succeeded)
            {
                return result;
            }

            int count = (int)traced.point_count;
            var lines = new LineData
            {
                Points = new ReadOnlySpan<Vector3>(traced.points, count),
                Offsets = new ReadOnlySpan<int>(traced.offsets, (int)traced.line_count + 1),
                Scalars = new ReadOnlySpan<float>(traced.speeds, count),
                Times = new ReadOnlySpan<float>(traced.times, count),
                Palette = palette,
                WasZUp = trace.Field.WasZUp,
                PrefersScalars = true,
                ScalarRange = *(Vector2*)traced.speed_range,
            };
            return target.AddLines(lines, look);
        }

        /// <summary>Shares many seeds with Unity's workers, if this thread can. Burst cannot compile it.</summary>
        /// <returns>Lines that point into the context, until that next traces.</returns>
        internal static MwTracedLines TraceWithWorkers(Context context, in TraceData trace, in TraceStyle.Frozen style)
        {
            MwTracedLines lines = default;
            context.Check(Call(trace, style, new SharedTraceCall { Context = context.Pointer, Lines = &lines }));
            return lines;
        }

        private static BuildResult Call<TCall>(in TraceData trace, in TraceStyle.Frozen style, TCall call)
            where TCall : struct, IPluginCall<MwTrace>
        {
            FieldData field = trace.Field;
            BuildResult check = Check(field);
            if (!check.Succeeded)
            {
                return check;
            }

            if (trace.First < 0 || trace.Count.GetValueOrDefault() < 0)
            {
                return new BuildResult(CallFault.SelectionOutside, trace.First, trace.Seeds.Length);
            }

            SeedFrame frame = trace.Frame.GetValueOrDefault();
            fixed (void* vectors = field.Vectors, scalars = field.Scalars, seeds = trace.Seeds)
            fixed (float* xPlanes = field.XPlanes, yPlanes = field.YPlanes, zPlanes = field.ZPlanes)
            {
                var native = new MwTrace
                {
                    field = new MwField
                    {
                        vectors = (float*)vectors,
                        scalars = (float*)scalars,
                        x_planes = xPlanes,
                        y_planes = yPlanes,
                        z_planes = zPlanes,
                        channel_count = (uint)field.ChannelCount,
                    },
                    seeds = (float*)seeds,
                    frame = trace.Frame.HasValue ? (MwSeedFrame*)&frame : null,
                    seed_count = (uint)trace.Seeds.Length,
                    first_seed = (uint)trace.First,
                    most_seeds = (uint)trace.Count.GetValueOrDefault(int.MaxValue),
                    style = style.Native,
                };
                *(Vector3Int*)native.field.size = field.Size;
                *(Vector3*)native.field.origin = field.Origin;
                *(Vector3*)native.field.spacing = field.Spacing;
                return call.Invoke(&native);
            }
        }

        private static BuildResult Check(in FieldData field)
        {
            // A double holds the product exactly wherever it could equal a length.
            Vector3Int size = field.Size;
            double points = (double)Math.Max(size.x, 0) * Math.Max(size.y, 0) * Math.Max(size.z, 0);
            if (points != field.Vectors.Length)
            {
                return new BuildResult(CallFault.WrongFieldSize, field.Vectors.Length, (int)Math.Min(points, int.MaxValue));
            }

            return BuildResult.Ok
                .Require(InputArray.Scalars, field.Scalars.Length, Math.Max(field.ChannelCount, 1) * field.Vectors.Length)
                .Require(InputArray.XPlanes, field.XPlanes.Length, size.x)
                .Require(InputArray.YPlanes, field.YPlanes.Length, size.y)
                .Require(InputArray.ZPlanes, field.ZPlanes.Length, size.z);
        }

        private struct TraceCall : IPluginCall<MwTrace>
        {
            public MwContext* Context;
            public MwTracedLines* Lines;

            public BuildResult Invoke(MwTrace* description) => new BuildResult(NativeMethods.mw_trace(Context, description, Lines));
        }

        private struct SharedTraceCall : IPluginCall<MwTrace>
        {
            // This many make four ranges that fill the integrator's lanes.
            private const int LeastSharedSeeds = 128;

            public MwContext* Context;
            public MwTracedLines* Lines;

            public BuildResult Invoke(MwTrace* description) => SharedSeedCount(description) >= LeastSharedSeeds && Workers.CanHelp
                ? Team.Trace(Context, description, Lines)
                : new TraceCall { Context = Context, Lines = Lines }.Invoke(description);

            // Evenly spaced lines depend on each other, so they cannot be shared.
            private static long SharedSeedCount(MwTrace* trace)
            {
                long all = trace->style.seeding switch
                {
                    MwSeeding.Even => 0,
                    MwSeeding.Points => trace->seed_count,
                    _ => trace->style.seed_count,
                };
                return Math.Min(all - trace->first_seed, trace->most_seeds);
            }
        }
    }
}
