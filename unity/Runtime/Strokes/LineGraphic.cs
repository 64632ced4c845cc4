using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace Meshwright
{
    /// <summary>A line, or a graph of several, on a canvas. Feathers are in screen pixels.</summary>
    [AddComponentMenu("UI/Meshwright/Line Graphic")]
    [Icon(PackagePaths.Icons + "Line.png")]
    [ManualPage("lines")]
    public sealed class LineGraphic : MeshwrightGraphic, IPointerMoveHandler, IPointerExitHandler
    {
        // The style, the points and the area are the graph's first series. They lie here so that one line needs no list.
        [SerializeField]
        private StrokeStyle style = GraphSeries.NewStyle();

        [SerializeField]
        [Tooltip("The graph's ranges fill the rectangle. They start as 0 to 1. Otherwise points are local units from the pivot.")]
        private bool relative = true;

        [SerializeField]
        private List<Vector2> points = new List<Vector2>
        {
            new Vector2(0.05f, 0.2f), new Vector2(0.35f, 0.7f), new Vector2(0.6f, 0.4f), new Vector2(0.95f, 0.9f),
        };

        [SerializeField]
        private AreaStyle area = new AreaStyle();

        [SerializeField]
        [Tooltip("The ranges, the grid, and further series.")]
        private LineGraph graph = new LineGraph();

        [SerializeField]
        private UnityEvent<int, int> onHover = new UnityEvent<int, int>();

        private readonly GraphInks inks = new GraphInks();

        /// <summary>The ranges, the grid and every series.</summary>
        public LineGraph Graph
        {
            get
            {
                // Loading and undoing may replace any of these objects.
                graph.Lead(style, area, points);
                return graph;
            }
        }

        /// <summary>The first series, which the graphic's own points and style belong to.</summary>
        public GraphSeries Series => Graph.GetSeries(0);

        public StrokeStyle Style => style;

        /// <summary>Whether the graph's ranges fill the rectangle, as opposed to points being local units from the pivot.</summary>
        public bool Relative
        {
            get => relative;
            set => SetDirtyIf(Setter.Change(ref relative, value));
        }

        public float Width
        {
            get => style.width;
            set => SetDirtyIf(Setter.Change(ref style.width, value));
        }

        public int PointCount => Series.Count;

        /// <summary>
        /// Raised with the series and the number of the sample nearest the pointer, when the pointer moves to another.
        /// Both are -1 when it leaves.
        /// </summary>
        public UnityEvent<int, int> OnHover => onHover;

        /// <summary>The sample that was nearest when the pointer last moved, or null if it is elsewhere.</summary>
        [field: NonSerialized]
        public GraphSample? Hovered { get; private set; }

        protected override Vector2 PreferredSize => new Vector2(100, 100);

        private bool IsTextured => Sprite != null || m_Material != null;

        private GraphLayout Layout => new GraphLayout(rectTransform.rect, PixelSize)
        {
            UVRect = IsTextured ? SpriteUVs : (Vector4?)null,
            IsUnscaled = !relative,
        };

        public Vector2 GetPoint(int index) => Series[index];

        public void SetPoint(int index, Vector2 point)
        {
            SetDirtyIf(!Series[index].Equals(point));
            Series[index] = point;
        }

        public void SetPoints(ReadOnlySpan<Vector2> newPoints)
        {
            int before = Series.Version;
            Series.SetPoints(newPoints);
            SetDirtyIf(Series.Version != before);
        }

        public void SetPoints(List<Vector2> newPoints) => SetPoints(newPoints.ToSpan());

        /// <summary>Finds the sample that is drawn nearest to a screen point, and returns whether there is one.</summary>
        public bool TryFindNearest(Vector2 screenPoint, Camera eventCamera, out GraphSample sample)
        {
            sample = default;
            return Error == null
                && ToLocal(screenPoint, eventCamera, out Vector2 point)
                && Graph.TryFindNearest(point, Layout, out sample);
        }

        public void OnPointerMove(PointerEventData eventData)
        {
            bool isFound = TryFindNearest(eventData.position, eventData.enterEventCamera, out GraphSample sample);
            Hover(isFound ? sample : (GraphSample?)null);
        }

        public void OnPointerExit(PointerEventData eventData) => Hover(null);

        protected override void Watch(ChangeWatch watch)
        {
            Graph.Watch(watch);
            watch.Shape(relative);
            watch.Shape(IsTextured);
        }

        protected override void Build(MeshBuffer buffer) => inks.Build(buffer, Graph, Layout, color);

        protected override bool TryRecolor() => inks.TryRecolor(Output.Buffer, Graph, color);

        protected override void OnDisable()
        {
            base.OnDisable();
            Hovered = null;
        }

#if UNITY_EDITOR
        protected override void OnValidate()
        {
            base.OnValidate();
            graph.Validate();
        }
#endif

        private void Hover(GraphSample? sample)
        {
            bool isNew = sample?.Series != Hovered?.Series || sample?.Index != Hovered?.Index;
            Hovered = sample;
            if (isNew)
            {
                onHover.Invoke(sample?.Series ?? -1, sample?.Index ?? -1);
            }
        }
    }
}
