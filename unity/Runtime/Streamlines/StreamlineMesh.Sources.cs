using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;

namespace Meshwright
{
    // Where the lines come from. What a script gave comes first, then a field asset, a texture and a line asset.
    public sealed partial class StreamlineMesh
    {
        private LineStore store;
        private FieldTracer tracer;
        private Task loading;
        private Exception loadError;
        private object revision;

        [NonSerialized]
        private LineSet lines;

        [NonSerialized]
        private VectorField givenField;

        // The field that is in use, as of the last look at the sources, or null for lines.
        [NonSerialized]
        private VectorField tracedField;

        // As of the last look at the sources. It is false after loading, so a saved seeding is kept.
        [NonSerialized]
        private bool lackedSeedShape;

        public LineAsset Asset
        {
            get => asset;
            set
            {
                if (asset != value || !UsesLineAsset)
                {
                    ForgetSources();
                }

                asset = value;
                fieldAsset = null;
                fieldTexture = null;
                ForgetLoad();
            }
        }

        /// <summary>An imported vector field to trace.</summary>
        public FieldAsset FieldAsset
        {
            get => fieldAsset;
            set
            {
                if (Setter.Change(ref fieldAsset, value) || HasGivenSource)
                {
                    ForgetSources();
                }

                ForgetLoad();
            }
        }

        /// <summary>A readable Texture3D or Texture2D to trace. It is one local unit across, round the origin.</summary>
        public Texture FieldTexture
        {
            get => fieldTexture;
            set
            {
                if (Setter.Change(ref fieldTexture, value) | Setter.Change(ref fieldAsset, null) || HasGivenSource)
                {
                    ForgetSources();
                }

                ForgetLoad();
            }
        }

        /// <summary>
        /// The Transform whose unit cube the seeds fill. Moving it traces again. Setting one turns evenly spaced
        /// lines into a sphere of seeds.
        /// </summary>
        public Transform SeedShape
        {
            get => seedShape;
            set
            {
                seedShape = value;
                lackedSeedShape = value == null;
                trace.seeding = value != null && trace.seeding == Seeding.Even ? Seeding.Sphere : trace.seeding;
            }
        }

        public TraceStyle TraceStyle => trace;

        /// <summary>The lines of the field, which say why each ends. Null if no field is in use.</summary>
        public TracedLines Traced
        {
            get
            {
                PrepareLines();
                return tracedField != null ? tracer.Lines : null;
            }
        }

        public bool IsLoading => loading != null && !loading.IsCompleted;

        private bool HasGivenSource => lines != null || store != null || givenField != null;

        private bool UsesLineAsset => !HasGivenSource && fieldAsset == null && fieldTexture == null;

        private bool ShowsSample => UsesLineAsset && asset == null;

        private LineSet Set => Place(UsesLineAsset && asset != null ? asset.Lines : lines);

        private TraceData TraceData => new TraceData
        {
            Field = tracedField.GetData(),
            Seeds = trace.seeding == Seeding.Points ? seeds.ToSpan() : default,
            Frame = seedShape != null && trace.seeding > Seeding.Points
                ? SeedFrame.Of(seedShape, transform)
                : (SeedFrame?)null,
        };

        /// <summary>
        /// Draws a copy of these lines. It allocates nothing once it has seen as many, so it can run every frame.
        /// </summary>
        public void SetLines(in LineData data)
        {
            LineStore kept = store ?? new LineStore();
            kept.Set(data);
            ForgetSources(keepsMask: store != null);
            store = kept;
        }

        /// <summary>Draws lines that have been read already.</summary>
        public void SetLines(LineSet set)
        {
            ForgetSources();
            lines = set;
        }

        /// <summary>Traces a field, and again whenever it is marked as changed.</summary>
        public void SetField(VectorField field)
        {
            ForgetSources(keepsMask: field == givenField);
            givenField = field;
            field?.MarkChanged();
        }

        /// <summary>Starts a line at each of these points, in local units.</summary>
        public void SetSeeds(ReadOnlySpan<Vector3> points)
        {
            Setter.Change(seeds, points);
            trace.seeding = Seeding.Points;
        }

        public void SetSeeds(List<Vector3> points) => SetSeeds(points.ToSpan());

        /// <summary>
        /// Reads a file on another thread, and draws it when that is done. A failure stays in
        /// <see cref="MeshwrightMesh.Error"/> until other lines are given.
        /// </summary>
        public Task<LineSet> LoadAsync(string path, LineOptions options = null) =>
            Load(() => LineSet.Read(FileSource.Open(path), options ?? new LineOptions()));

        /// <summary>The same for bytes, such as a download's.</summary>
        public Task<LineSet> LoadAsync(byte[] bytes, LineOptions options = null) =>
            Load(() => LineSet.Read(bytes, options ?? new LineOptions()));

        /// <summary>Reads a VTK grid on another thread, and traces it when that is done. It fails as lines do.</summary>
        public Task<VectorField> LoadFieldAsync(string path, LineOptions options = null) =>
            Load(() => VectorField.Read(FileSource.Open(path).Bytes, options ?? new LineOptions()));

        /// <summary>The same for bytes, such as a download's.</summary>
        public Task<VectorField> LoadFieldAsync(byte[] bytes, LineOptions options = null) =>
            Load(() => VectorField.Read(bytes, options ?? new LineOptions()));

        // A seed shape that is dropped into the inspector takes effect as one that a script sets.
        protected override void OnValidate()
        {
            if (lackedSeedShape)
            {
                SeedShape = seedShape;
            }

            base.OnValidate();
        }

        // Whether a mask was of lines that a trace has replaced.
        private static bool IsMaskOutdated(ReadOnlySpan<bool> isSelected, int lineCountBefore, TracedLines traced) =>
            isSelected.Length == lineCountBefore && traced.LineCount != lineCountBefore;

        /// <summary>Notices a finished load, an import, or a change to the field or its seeds. It traces nothing.</summary>
        private void LookAtSources()
        {
            FinishLoading();
            lackedSeedShape = seedShape == null;
            bool hasChanged = Setter.Change(ref revision, UsesLineAsset && asset != null ? asset.Revision : null);
            hasChanged |= Setter.Change(ref placedLines, Set);
            hasChanged |= Setter.Change(ref tracedField, FindField());
            if (tracedField != null)
            {
                hasChanged |= (tracer ??= new FieldTracer()).Notice(tracedField, TraceData, trace);
            }

            if (hasChanged)
            {
                ForgetPoints();
            }
        }

        private VectorField FindField()
        {
            if (HasGivenSource || UsesLineAsset)
            {
                return givenField;
            }

            return fieldAsset != null ? fieldAsset.Field : (tracer ??= new FieldTracer()).FieldOf(fieldTexture);
        }

        /// <summary>Brings the lines up to date, though not their mesh. Where a worker traces, they stay as they are shown.</summary>
        private void PrepareLines()
        {
            LookAtSources();
            if (!UsesBackground && !IsBuilding)
            {
                TraceIfStale();
            }
        }

        private void TraceIfStale()
        {
            if (tracedField != null && !tracedField.IsEmpty)
            {
                int countBefore = tracer.Lines.LineCount;
                tracer.TraceIfStale(TraceData, trace);
                DropOutdatedMask(countBefore);
            }
        }

        private void DropOutdatedMask(int lineCountBefore)
        {
            if (IsMaskOutdated(mask.Span, lineCountBefore, tracer.Lines))
            {
                mask.Set(default);
            }
        }

        private LineData SourceData(int channel)
        {
            if (tracedField != null)
            {
                return tracedField.IsEmpty ? default : tracer.Lines.GetData(channel);
            }

            return Set != null ? Set.GetData(channel) : (store ?? Sample.Store).Data;
        }

        private void ForgetSources(bool keepsMask = false)
        {
            lines = null;
            store = null;
            givenField = null;
            tracedField = null;
            if (!keepsMask)
            {
                mask.Set(default);
            }

            ForgetLoad();
            ForgetPoints();
        }

        private Task<T> Load<T>(Func<T> read)
        {
            ForgetLoad();

            // Lines that were given stay until the new ones are ready. The sample must not pass for the file.
            if (ShowsSample)
            {
                SetLines(new LineSet());
            }

#if UNITY_WEBGL && !UNITY_EDITOR
            // A browser build has no other thread.
            var task = new Task<T>(read);
            task.RunSynchronously();
#else
            Task<T> task = Task.Run(read);
#endif
            loading = task;
            RequestUpdate();
            return task;
        }

        private void FinishLoading()
        {
            if (loading == null)
            {
                return;
            }

            if (!loading.IsCompleted)
            {
                RequestUpdate();
            }
            else if (loading.IsFaulted)
            {
                loadError = loading.Exception.InnerException;
                loading = null;
                Output.Report(loadError);
            }
            else if (loading is Task<VectorField> field)
            {
                SetField(field.Result);
            }
            else
            {
                SetLines(((Task<LineSet>)loading).Result);
            }
        }

        private void ForgetLoad()
        {
            loading = null;
            if (loadError != null)
            {
                loadError = null;
                Output.Report(null);
                SetDirty();
            }
        }

        private static class Sample
        {
            public static readonly LineStore Store = LineStore.CreateSample();
        }
    }
}
