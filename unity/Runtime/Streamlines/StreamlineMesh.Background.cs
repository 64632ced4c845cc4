using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    // Tracing and building on a worker.
    public sealed partial class StreamlineMesh
    {
        private protected override BackgroundBuild Capture(BackgroundBuild last)
        {
            RequireChannel();
            FitScale();
            var build = (LineBuild)last ?? new LineBuild(this);
            build.Capture();
            return build;
        }

        // It works with the component's splits and layers, which a later change of colours needs.
        private sealed class LineBuild : BackgroundBuild
        {
            private readonly StreamlineMesh owner;
            private readonly List<Part> parts = new List<Part>();
            private readonly BackgroundTrace trace = new BackgroundTrace();

            // A set never changes, and traced lines change only when a build is shown, so those are not copied.
            private readonly LineStore copy = new LineStore();
            private LineSet set;
            private TracedLines traced;
            private int channel;
            private float? width;

            private LineStyle.Frozen style;
            private LineShape shape;
            private MeshChannels channels;
            private long bufferBytes;

            public LineBuild(StreamlineMesh owner) => this.owner = owner;

            public override bool IsSolid => shape == LineShape.Tubes;

            private LineData Data
            {
                get
                {
                    LineData copied = copy.Data;
                    LineData data = set != null ? set.GetData(channel) : traced != null ? traced.GetData(channel) : copied;
                    data.Mask = trace.IsDue && IsMaskOutdated(copied.Mask, trace.LineCountBefore, traced) ? default : copied.Mask;
                    data.Filters = copied.Filters;
                    data.Palette = copied.Palette;
                    data.Width = width;
                    data.PrefersDirection = true;
                    return data;
                }
            }

            public void Capture()
            {
                bool traces = owner.tracedField?.IsEmpty == false;
                trace.Forget();
                if (traces)
                {
                    owner.tracer.Capture(trace, owner.TraceData, owner.trace);
                }

                traced = !traces ? null : trace.IsDue ? trace.Lines : owner.tracer.Lines;
                set = owner.tracedField == null ? owner.Set : null;
                LineData drawn = owner.DrawnData;
                bool isCopied = set == null && traced == null;
                copy.Set(isCopied ? drawn : new LineData { Mask = drawn.Mask, Filters = drawn.Filters, Palette = drawn.Palette });
                width = drawn.Width;
                channel = owner.ScalarChannel;
                style = owner.style.Freeze();
                shape = owner.style.shape;
                channels = owner.style.Channels;
                bufferBytes = SystemInfo.maxGraphicsBufferSize;
            }

            public override void Upload()
            {
                for (int part = 0; part < owner.splits.Count; part++)
                {
                    Mesh mesh = owner.Output.GetMesh(part);
                    owner.layers.Upload(parts[part].Buffer, mesh, parts[part].Submeshes.Span);
                    Widen(mesh, shape, Data);
                }
            }

            public override void Show()
            {
                if (trace.IsDue)
                {
                    owner.tracer.Take(trace);
                    owner.DropOutdatedMask(trace.LineCountBefore);
                    owner.ForgetIndex();
                }

                owner.isScaleCurrent = false;
                owner.Show(owner.splits.Count, IsSolid);
            }

            public override void Dispose()
            {
                parts.ForEach(part => part.Buffer.Dispose());
                parts.Clear();
                base.Dispose();
            }

            protected override void Build()
            {
                trace.RunIfDue();
                LineData data = Data;
                owner.layers.Sort(data, style);
                owner.splits.Find(ref data, style, bufferBytes);
                for (int number = 0; number < owner.splits.Count; number++)
                {
                    Part part = EmptyPart(number);
                    owner.splits.Choose(ref data, number);
                    owner.layers.Build(part.Buffer, data, style);
                    part.Submeshes.Set(owner.layers.Submeshes);
                }
            }

            private Part EmptyPart(int number)
            {
                if (number == parts.Count)
                {
                    parts.Add(new Part { Buffer = new MeshBuffer(channels) });
                }

                Part part = parts[number];
                if (part.Buffer.Channels != channels)
                {
                    part.Buffer.Dispose();
                    part.Buffer = new MeshBuffer(channels);
                }

                part.Buffer.Clear();
                return part;
            }

            private sealed class Part
            {
                public MeshBuffer Buffer;
                public GrowingArray<MeshRange> Submeshes;
            }
        }
    }
}
