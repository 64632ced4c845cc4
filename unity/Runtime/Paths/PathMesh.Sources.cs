using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <content>Where the points come from, and noticing when they change.</content>
    public sealed partial class PathMesh
    {
        private readonly PathPoints collected = new PathPoints();
        private readonly ChangeWatch shapeWatch = new ChangeWatch();

        [NonSerialized]
        private bool isCollected;

        [NonSerialized]
        private PathSource collectedSource;

        [NonSerialized]
        private bool isCollecting;

        [NonSerialized]
        private int collectedFrame;

        [NonSerialized]
        private int shapeVersion;

        // Whether a script has been given the empty list of controls, so that any in it now are that script's.
        [NonSerialized]
        private bool awaitsControls;

        public PathSource Source
        {
            get
            {
                NoticeNewControls();
                return source;
            }

            set
            {
                awaitsControls = false;
                SetDirtyIf(Setter.Change(ref source, value));
            }
        }

        /// <summary>
        /// The Transforms that the path runs through. Setting them, or adding the first, makes them the source.
        /// </summary>
        public List<Transform> Controls
        {
            get
            {
                awaitsControls |= controls.Count == 0;
                return controls;
            }

            set
            {
                controls = value ?? throw new ArgumentNullException(nameof(value));
                Source = PathSource.Transforms;
            }
        }

        /// <summary>The object with the SplineContainer. Setting one makes it the source.</summary>
        public GameObject Spline
        {
            get => spline;
            set => SetSource(ref spline, value, PathSource.Spline);
        }

        /// <summary>An imported file of lines. Setting one makes it the source.</summary>
        public LineAsset File
        {
            get => file;
            set => SetSource(ref file, value, PathSource.File);
        }

        /// <summary>Another component whose paths this one runs along. Setting one makes it the source.</summary>
        public PathMesh SharedPath
        {
            get => sharedPath;
            set => SetSource(ref sharedPath, value, PathSource.SharedPath);
        }

        public int PointCount => points.Count;

        /// <summary>The number of paths: one, unless the source has several splines or lines.</summary>
        public int PathCount
        {
            get
            {
                CatchUp();
                return collected.PathCount;
            }
        }

        /// <summary>A number that changes whenever the paths or their surface do.</summary>
        internal int ShapeVersion => OwnShapeVersion + CourseVersion;

        /// <summary>The same, but for what a network makes of them.</summary>
        internal int OwnShapeVersion
        {
            get
            {
                Collect();
                CatchUp();
                return shapeVersion;
            }
        }

        internal PathData Collected => collected.Data;

        internal List<PathPoint> Points => points;

        public PathPoint GetPoint(int index) => points[index];

        public void SetPoint(int index, PathPoint point)
        {
            NoticeEdit(points[index], point);
            points[index] = point;
        }

        /// <summary>Sets the points, in local units.</summary>
        public void SetPoints(ReadOnlySpan<PathPoint> newPoints) => SetDirtyIf(Setter.Change(points, newPoints));

        /// <summary>Sets the points, in local units. Those that were there keep their size, roll and colour.</summary>
        public unsafe void SetPoints(ReadOnlySpan<Vector3> positions)
        {
            bool hasChanged = positions.Length != points.Count;
            points.RemoveRange(Math.Min(positions.Length, points.Count), Math.Max(points.Count - positions.Length, 0));
            while (points.Count < positions.Length)
            {
                points.Add(new PathPoint(Vector3.zero));
            }

            // On Mono, copying each whole point out of the list and back would cost more than the sweep.
            fixed (PathPoint* held = points.ToSpan())
            {
                for (int i = 0; i < positions.Length; i++)
                {
                    ref Vector3 position = ref held[i].position;
                    hasChanged = hasChanged || !position.Equals(positions[i]);
                    position = positions[i];
                }
            }

            SetDirtyIf(hasChanged);
        }

        public void SetPoints(List<PathPoint> newPoints) => SetPoints(newPoints.ToSpan());

        public void SetPoints(List<Vector3> positions) => SetPoints(positions.ToSpan());

        public override void SetDirty()
        {
            // Collecting the points later would count as a change of shape.
            isCollected &= IsEditingColors;
            if (isCollected && collectedSource == PathSource.Points)
            {
                collected.Collect(points);
            }

            base.SetDirty();
            TellNetwork();
        }

        private void SetSource<T>(ref T field, T value, PathSource kind)
            where T : UnityEngine.Object
        {
            SetDirtyIf(Setter.Change(ref field, value));
            if (value != null)
            {
                Source = kind;
            }
        }

        private void NoticeNewControls()
        {
            if (awaitsControls && controls.Count > 0)
            {
                Source = PathSource.Transforms;
            }
        }

        // Brings the points and the version up to date, cheaply enough to run for every sample.
        private void CatchUp()
        {
            style.Watch(shapeWatch);
            shapeWatch.Shape(Source);
            if (shapeWatch.Finish() == MeshChange.Shape)
            {
                shapeVersion++;
                isCollected &= source == PathSource.Points && collectedSource == source;
            }

            bool isSelfContained = source == PathSource.Points && ground.IsEmpty;
            bool isRecent = isSelfContained || (Application.isPlaying && collectedFrame == Time.frameCount);
            if (!isCollected || !isRecent || IsGroundStale)
            {
                Collect();
            }
        }

        private void Collect()
        {
            // Components that share each other's paths in a circle have no path, and must not recurse.
            if (isCollecting)
            {
                return;
            }

            isCollected &= collectedSource == Source;
            isCollecting = true;
            bool hasChanged;
            try
            {
                hasChanged = CollectFromSource() | PollGround();
            }
            finally
            {
                isCollecting = false;
            }

            isCollected = true;
            collectedSource = source;
            collectedFrame = Time.frameCount;
            if (hasChanged)
            {
                shapeVersion++;
                Request(MeshChange.Shape);
            }
        }

        private bool CollectFromSource()
        {
            LineSet lines = PlaceFile();
            switch (source)
            {
                case PathSource.Transforms:
                    return collected.Collect(controls, points, transform);
                case PathSource.Spline:
                    return collected.Collect(spline, transform);
                case PathSource.File:
                    return collected.Collect(file, lines, style);
                case PathSource.SharedPath:
                    return collected.Collect(sharedPath != null && !sharedPath.isCollecting ? sharedPath : null, transform);
                default:
                    if (!isCollected)
                    {
                        collected.Collect(points);
                    }

                    return !isCollected;
            }
        }
    }
}
