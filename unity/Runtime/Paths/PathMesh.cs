using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Where a <see cref="PathMesh"/> takes its points from.</summary>
    public enum PathSource
    {
        Points = 0,
        Transforms = 1,

        /// <summary>The first spline of a SplineContainer, where Unity's Splines package is installed.</summary>
        Spline = 2,
    }

    /// <summary>A wall, road or pipe. Its width and height are in local units.</summary>
    [AddComponentMenu("Mesh/Meshwright/Path Mesh")]
    public sealed class PathMesh : MeshwrightMesh
    {
        [SerializeField]
        private PathSource source;

        [SerializeField]
        private List<PathPoint> points = new List<PathPoint>
        {
            new PathPoint(new Vector3(-3, 0, 0)), new PathPoint(new Vector3(2, 0, 0)),
                new PathPoint(new Vector3(2, 0, 4)),
        };

        [SerializeField]
        private List<Transform> controls = new List<Transform>();

        [SerializeField]
        [Tooltip("An object with a SplineContainer.")]
        private GameObject spline;

        [SerializeField]
        private PathStyle style = new PathStyle();

        [SerializeField]
        [Range(0, 1)]
        [Tooltip("How much of the path is drawn. Timeline and Animator can key it.")]
        private float progress = 1;

        [SerializeField]
        [Tooltip("Give the top, the sides and the caps a submesh and a material each.")]
        private bool separateMaterials;

        // The pipeline's default, which the menu sets. A player cannot look it up.
        [SerializeField]
        [HideInInspector]
        private Material litMaterial;

        private readonly PathPoints collected = new PathPoints();
        private readonly MeshRange[] materialRanges = new MeshRange[Paths.MaterialCount];

        // Whether a script has been given the empty list of controls, so that any in it now are that script's.
        [NonSerialized]
        private bool awaitsControls;

        public PathStyle Style => style;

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
            set
            {
                SetDirtyIf(Setter.Change(ref spline, value));
                if (value != null)
                {
                    Source = PathSource.Spline;
                }
            }
        }

        /// <summary>How much of the path is drawn, from 0 to 1.</summary>
        public float Progress
        {
            get => progress;
            set => SetDirtyIf(Setter.Change(ref progress, value));
        }

        public bool SeparateMaterials
        {
            get => separateMaterials;
            set => SetDirtyIf(Setter.Change(ref separateMaterials, value));
        }

        public int PointCount => points.Count;

        /// <summary>The length in local units.</summary>
        public float Length => Paths.Sample(Collect(), style, default, default);

        internal List<PathPoint> Points => points;

        protected override MeshChannels Channels => MeshChannels.Scene | MeshChannels.Tangents;

        protected override ReadOnlySpan<MeshRange> Submeshes => separateMaterials ? materialRanges : null;

        public PathPoint GetPoint(int index) => points[index];

        public void SetPoint(int index, PathPoint point)
        {
            SetDirtyIf(points[index] != point);
            points[index] = point;
        }

        /// <summary>Sets the points, in local units.</summary>
        public void SetPoints(ReadOnlySpan<PathPoint> newPoints) => SetDirtyIf(Setter.Change(points, newPoints));

        /// <summary>Sets the points, in local units. Those that were there keep their size, roll and colour.</summary>
        public void SetPoints(ReadOnlySpan<Vector3> positions)
        {
            SetDirtyIf(positions.Length != points.Count);
            points.RemoveRange(Math.Min(positions.Length, points.Count), Math.Max(points.Count - positions.Length, 0));
            for (int i = 0; i < positions.Length; i++)
            {
                if (i == points.Count)
                {
                    points.Add(new PathPoint(positions[i]));
                }

                PathPoint point = points[i];
                point.position = positions[i];
                SetPoint(i, point);
            }
        }

        public void SetPoints(List<PathPoint> newPoints) => SetPoints(newPoints.ToSpan());

        public void SetPoints(List<Vector3> positions) => SetPoints(positions.ToSpan());

        /// <summary>The place in world space at a distance in local units. A loop wraps round.</summary>
        public PathSample Sample(float distance)
        {
            Span<PathSample> sample = stackalloc PathSample[1];
            Sample(stackalloc[] { distance }, sample);
            return sample[0];
        }

        /// <summary>The same for many distances, at little more cost than for one.</summary>
        public void Sample(ReadOnlySpan<float> distances, Span<PathSample> samples)
        {
            Paths.Sample(Collect(), style, distances, samples);
            foreach (ref PathSample sample in samples.Slice(0, distances.Length))
            {
                Vector3 forward = transform.TransformVector(sample.Forward).normalized;
                Vector3 up = transform.TransformVector(sample.Up);

                // Uneven scale leaves the two no longer square.
                up = (up - (forward * Vector3.Dot(up, forward))).normalized;
                sample = new PathSample(transform.TransformPoint(sample.Position), forward, up);
            }
        }

        protected override void Watch(ChangeWatch watch)
        {
            style.Watch(watch);
            watch.Shape(Source);
            watch.Shape(progress);
            watch.Shape(separateMaterials);
        }

        /// <summary>Draws with a lit material for as long as the path is white, since that ignores vertex colours.</summary>
        internal void PreferLitMaterial(Material material)
        {
            litMaterial = material;
            SetDirty();
            Refresh();
        }

        private protected override Material ChooseMaterial(Material current)
        {
            Material stock = StockMaterials.Get(DefaultMaterial);
            Material chosen = base.ChooseMaterial(current);
            if (litMaterial == null || (chosen != stock && chosen != litMaterial))
            {
                return chosen;
            }

            Color tint = (Color)style.color * StockMaterials.CommonBits(collected.Data.Colors);
            return tint.Equals(Color.white) ? litMaterial : stock;
        }

        protected override void Poll() => Collect();

        protected override void Build(MeshBuffer buffer)
        {
            PathData data = collected.Data;
            data.End = progress < 1 ? Math.Min(style.end, progress * Paths.Sample(data, style, default, default)) : (float?)null;
            buffer.AddPaths(data, style, separateMaterials ? materialRanges : null);
        }

        private void NoticeNewControls()
        {
            if (awaitsControls && controls.Count > 0)
            {
                Source = PathSource.Transforms;
            }
        }

        private PathData Collect()
        {
            NoticeNewControls();
            if (source == PathSource.Transforms)
            {
                SetDirtyIf(collected.Collect(controls, points, transform));
            }
            else if (source == PathSource.Spline)
            {
                SetDirtyIf(collected.Collect(spline, transform));
            }
            else if (IsDirty)
            {
                collected.Collect(points);
            }

            return collected.Data;
        }
    }
}
