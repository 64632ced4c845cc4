using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// What a <see cref="RegionMesh"/> or a <see cref="PathMesh"/> lies on: Terrains, colliders or an array of heights.
    /// The component notices when any of them is moved or edited.
    /// </summary>
    [Serializable]
    public sealed class Ground
    {
        [SerializeField]
        [Tooltip("Terrains, and objects with colliders. Where they overlap, the highest counts.")]
        private List<GameObject> objects = new List<GameObject>();

        [SerializeField]
        [Min(0)]
        [Tooltip("The distance in world units between the rays that sample colliders. 0 chooses it from their size. "
            + "With a Terrain, its cells are used.")]
        private float cellSize;

        [SerializeField]
        [Tooltip("Draw regions and flat paths a little higher and nearer to each camera, so that a distant Terrain does not "
            + "show through them, whatever their material.")]
        private bool pullTowardsCamera = true;

        // Reset turns it on, so that a component which was saved without a ground stays without one.
        [SerializeField]
        [HideInInspector]
        private bool takesTerrain;

        private readonly GroundSurvey survey = new GroundSurvey();
        private readonly ChangeWatch placement = new ChangeWatch();
        private readonly TiltedGround tilted = new TiltedGround();
        private readonly List<Rect> edits = new List<Rect>();

        // The array, in world space. Without the attribute, Unity would carry it over a domain reload.
        [NonSerialized]
        private float[] heights = Array.Empty<float>();

        [NonSerialized]
        private ArrayLayout layout;

        [NonSerialized]
        private int version;

        [NonSerialized]
        private int polledVersion;

        [NonSerialized]
        private int polledCount;

        [NonSerialized]
        private Ground mirrored;

        [NonSerialized]
        private int mirroredVersion;

        /// <summary>The Terrains, and the objects with colliders. Changes to the list are noticed.</summary>
        public List<GameObject> Objects => objects;

        /// <summary>The distance in world units between the rays that sample colliders. 0 chooses it from their size.</summary>
        public float CellSize
        {
            get => cellSize;
            set => cellSize = value;
        }

        /// <summary>
        /// Whether each camera draws regions and flat paths a little higher and nearer, where their material does not see to
        /// that. A distant Terrain would otherwise show through them.
        /// </summary>
        public bool PullTowardsCamera
        {
            get => pullTowardsCamera;
            set => pullTowardsCamera = value;
        }

        /// <summary>
        /// The areas of the object's XZ plane in which the last <see cref="Poll"/> found a change. There are none if that may
        /// be anywhere.
        /// </summary>
        internal List<Rect> Edits => edits;

        /// <summary>Whether there was nothing to lie on when the component last looked.</summary>
        internal bool IsEmpty => layout.Count == 0 && survey.IsEmpty;

        /// <summary>Whether any of its objects was then a Terrain that may be drawn coarsely.</summary>
        internal bool LiesOnTerrain => !survey.IsEmpty && survey.PixelError > 0;

        internal bool WantsCopy => pullTowardsCamera && LiesOnTerrain;

        /// <summary>The lift of the component's shapes, as of the last <see cref="Poll"/>.</summary>
        [field: NonSerialized]
        internal float Lift { get; private set; }

        /// <summary>Where those shapes are, as <see cref="Under"/> was last told.</summary>
        [field: NonSerialized]
        internal (Rect Area, Corridor Corridor, float Margin) Needed { get; private set; }

        /// <summary>Whether a script has added or removed something since the component last looked.</summary>
        internal bool WasSet => polledVersion != version || polledCount != objects.Count;

        /// <summary>Whether the first point that is drawn on a Terrain makes that the ground.</summary>
        internal bool TakesTerrain
        {
            get => takesTerrain && objects.Count == 0 && layout.Count == 0;
            set => takesTerrain = value;
        }

        /// <summary>Adds the object of a Terrain or a collider.</summary>
        public void Add(Component terrainOrCollider)
        {
            GameObject added = terrainOrCollider != null
                ? terrainOrCollider.gameObject
                : throw new ArgumentNullException(nameof(terrainOrCollider));
            if (!objects.Contains(added))
            {
                objects.Add(added);
            }
        }

        /// <summary>Copies a grid of heights in world space, to use in place of any objects. It is not saved.</summary>
        /// <param name="newHeights">Whole rows. Each runs along x, and the first has the least z.</param>
        /// <param name="columns">The heights in a row.</param>
        /// <param name="origin">Where the first height is, if it is zero.</param>
        /// <param name="size">The grid's extent in x and z. Its y multiplies each height.</param>
        /// <param name="diagonal">How each cell is split.</param>
        public void SetHeights(
            ReadOnlySpan<float> newHeights, int columns, Vector3 origin, Vector3 size, GroundDiagonal diagonal = default)
        {
            Capacity.Reserve(ref heights, newHeights.Length);
            newHeights.CopyTo(heights);
            layout = new ArrayLayout
            {
                Count = newHeights.Length,
                Columns = columns,
                Origin = origin,
                Size = size,
                Diagonal = diagonal,
            };
            version++;
        }

        /// <summary>Has the objects read again, after a collider's mesh has changed within the same bounds.</summary>
        public void SetDirty()
        {
            Forget();
#if MESHWRIGHT_TERRAIN
            foreach (GameObject source in objects)
            {
                if (source != null && source.TryGetComponent(out Terrain terrain))
                {
                    TerrainRelief.Outdate(terrain);
                }
            }
#endif
        }

        /// <summary>Removes the objects and the array.</summary>
        public void Clear()
        {
            objects.Clear();
            SetHeights(default, 0, default, default);
        }

        /// <summary>Whether it has been given any object or array.</summary>
        internal bool IsSet => objects.Count > 0 || layout.Count > 0;

        /// <summary>Lies on whatever another ground does. The array is shared, so nothing may set this one's.</summary>
        internal void Mirror(Ground other)
        {
            if (!ReferenceEquals(other, mirrored) || other.version != mirroredVersion)
            {
                mirrored = other;
                mirroredVersion = other.version;
                Forget();
            }

            objects.Clear();
            for (int i = 0; i < other.objects.Count; i++)
            {
                objects.Add(other.objects[i]);
            }

            cellSize = other.cellSize;
            pullTowardsCamera = other.pullTowardsCamera;
            heights = other.heights;
            layout = other.layout;
        }

        internal void Watch(ChangeWatch watch)
        {
            watch.Shape(cellSize);
            watch.Shape(takesTerrain);
            watch.Shape(pullTowardsCamera);
        }

        /// <summary>Returns whether the ground has changed, as an object sees it, since the last call.</summary>
        /// <param name="space">The object.</param>
        /// <param name="lift">How far its shapes are lifted, in its units.</param>
        internal bool Poll(Transform space, float lift = 0)
        {
            bool hasChanged = survey.Poll(layout.Count == 0 ? objects.ToSpan() : default, cellSize, space);
            polledCount = objects.Count;
            Lift = lift;
#if MESHWRIGHT_TERRAIN
            DrapedShapes.SetGround(space, this);
#endif
            if (!IsEmpty)
            {
                // An array stays where it is in the world. The survey knows whether its objects have moved with this one.
                placement.Shape(layout.Count > 0 ? space.position : default);
                GroundSurvey.WatchAxes(placement, space);
            }

            if (Setter.Change(ref polledVersion, version) | (placement.Finish() != MeshChange.None))
            {
                hasChanged = true;
                survey.Edited.Clear();
                survey.ForgetCorridor();
            }

            edits.Clear();
            if (hasChanged)
            {
                LocateEdits(space);
            }

            return hasChanged;
        }

        /// <summary>The ground under part of an object's XZ plane, in its space, as of the last <see cref="Poll"/>.</summary>
        /// <param name="area">The box round the shape.</param>
        /// <param name="space">The object.</param>
        /// <param name="corridor">If it is not null, it is in the object's space, and no more is needed than what lies within the margin of it.</param>
        /// <param name="margin">In the object's units.</param>
        internal GroundData Under(Rect area, Transform space, Corridor corridor = null, float margin = 0)
        {
            if (IsEmpty)
            {
                return default;
            }

            Needed = (area, corridor, margin);
            bool isArray = layout.Count > 0;
            if (!TiltedGround.IsTilted(space))
            {
                Rect inWorld = new PlanPlacement(space).ToWorld(area);
                float worldMargin = margin * Corridor.WidthScale(space);
                return (isArray ? DescribeArray() : survey.Cover(inWorld, corridor, worldMargin, space)).InSpaceOf(space);
            }

            if (isArray)
            {
                tilted.Cover(DescribeArray(), area, corridor, margin, space);
            }
            else
            {
                tilted.Cover(survey, area, corridor, margin, space);
            }

            return tilted.Data;
        }

        private void Forget()
        {
            survey.Forget();
            version++;
        }

        private void LocateEdits(Transform space)
        {
            bool isTilted = TiltedGround.IsTilted(space);
            if (survey.Edited.Count == 0 || (isTilted && !tilted.IsSampled))
            {
                tilted.Forget();
                return;
            }

            GroundExtent extent = survey.FindExtent();
            foreach (Rect edited in survey.Edited)
            {
                edits.Add(isTilted ? tilted.Outdate(edited, extent, space) : PlanPlacement.ToLocal(edited, extent, space));
            }
        }

        private GroundData DescribeArray() => new GroundData
        {
            Heights = heights.AsSpan(0, layout.Count),
            Columns = layout.Columns,
            Origin = layout.Origin,
            Size = layout.Size,
            Diagonal = layout.Diagonal,
        };

        private struct ArrayLayout
        {
            public int Count;
            public int Columns;
            public Vector3 Origin;
            public Vector3 Size;
            public GroundDiagonal Diagonal;
        }
    }
}
