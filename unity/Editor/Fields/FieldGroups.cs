using System;
using System.Collections.Generic;
using System.Linq;

namespace Meshwright.Editor
{
    /// <summary>
    /// The titled groups of each component's inspector. A field that none lists is shown after them all.
    /// </summary>
    internal static class FieldGroups
    {
        /// <summary>Ends a path whose own fields are shown in its place, with no foldout.</summary>
        public const string Inline = ".*";

        /// <summary>The group that a radar's sliders follow.</summary>
        public const string RadarData = "Data";

        public const string Events = "Events";

        private static readonly (string, string[]) Chart =
            Group(RadarData, "chart.axisCount", "chart.axes", "chart.series", "chart.fitRange");

        private static readonly (string, string[]) MapColors = Group(
            "Colours", "layer.colors", "layer.colorBy", "layer.gradient", "layer.valueRange");

        private static readonly (string, string[]) Owners =
            Group("Owners", "layer.groupBy", "layer.colorByOwner", "layer.ownerColors");

        public static IReadOnlyDictionary<Type, (string Title, string[] Paths)[]> ByComponent { get; } =
            new Dictionary<Type, (string, string[])[]>
            {
                [typeof(PathMesh)] = new[]
                {
                    Group("Source", "source", "controls", "points", "spline", "file", "lineUp", "sharedPath",
                        "progress"),
                    Group("Shape", "style.*", "networkLayer"),
                    Group("Openings", "openings"),
                    Group("Ground", "ground.*"),
                    Group("Materials", "separateMaterials"),
                },
                [typeof(PathNetwork)] = new[]
                {
                    Group("File", "file", "widthProperty", "classWidths", "lineUp"),
                    Group("Shape", "style.*"),
                    Group("Ground", "ground.*"),
                },
                [typeof(PathBentMesh)] = new[]
                {
                    Group("Path", "path", "pathIndex"),
                    Group("Copies", "mesh", "spacing", "offset"),
                },
                [typeof(PathFollower)] = new[]
                {
                    Group("Path", "path", "pathIndex"),
                    Group("Motion", "speed", "distance", "ending"),
                    Group("Pose", "offset", "rotates"),
                },
                [typeof(OpeningFollower)] = new[]
                {
                    Group("Opening", "path", "opening", "copy"),
                    Group("Pose", "offset", "fitsSize"),
                },
                [typeof(PathPlacer)] = new[]
                {
                    Group("Path", "path"),
                    Group("Copies", "prefab", "spacing", "offset", "upright"),
                },
                [typeof(RegionMesh)] = new[]
                {
                    Group("Map", "layer.asset", "layer.snap", "size", "lineUp", "separateObjects"),
                    MapColors,
                    Owners,
                    Group("Style", "layer.style.*", "heights"),
                    Group("Borders and Lines", "borderPixels", "layer.mapStyle.*", "layer.lines"),
                    Group("Ground", "ground.*"),
                },
                [typeof(RegionGraphic)] = new[]
                {
                    Group("Map", "layer.asset", "layer.snap", "window"),
                    MapColors,
                    Owners,
                    Group("Style", "layer.style.*", "sprite"),
                    Group("Borders and Lines", "layer.mapStyle.*", "layer.lines"),
                    Group(Events, "onHover", "onClick"),
                },
                [typeof(RadarGraphic)] = new[]
                {
                    Chart,
                    Group("Style", "fitToRect", "chart.colorByAxis", "sprite", "chart.style.*"),
                    Group("Labels", "labels.*", "chart.labelOffset"),
                    Group("Animation", "chart.easing", "blend"),
                    Group(Events, "onHover", "onClick", "onAnimationEnd"),
                },
                [typeof(RadarMesh)] = new[]
                {
                    Chart,
                    Group("Style", "smoothEdges", "viewer", "chart.colorByAxis", "chart.style.*"),
                    Group("Labels", "labels.*", "chart.labelOffset"),
                    Group("Animation", "chart.easing", "blend"),
                    Group(Events, "onAnimationEnd"),
                },
                [typeof(LineGraphic)] = new[]
                {
                    Group("Points", "relative", "points"),
                    Group("Line", "style.*", "sprite"),
                    Group("Area", "area.*"),
                    Group("Graph", "graph.style.*", "graph.series"),
                    Group(Events, "onHover"),
                },
                [typeof(StreamlineMesh)] = new[]
                {
                    Group("Source", "asset", "fieldAsset", "fieldTexture", "lineUp"),
                    Group("Tracing", "seedShape", "trace.*", "seeds"),
                    Group("Scalars", "scalarName", "scalarChannel"),
                    Group("Style", "fitWidth", "style.*", "filters"),
                },
                [typeof(LegendGraphic)] = new[]
                {
                    Group("Scale", "source", "sprite"),
                    Group("Labels", "titleLabel", "leastLabel", "greatestLabel", "format"),
                },
            };

        /// <summary>A component's groups, which are none for a type of the user's own.</summary>
        public static (string Title, string[] Paths)[] Of(Type component) =>
            ByComponent.GetValueOrDefault(component) ?? Array.Empty<(string, string[])>();

        /// <summary>Whether the groups deal out the fields inside a path, and do not take it whole.</summary>
        public static bool Opens(Type component, string path) =>
            Of(component)
                .Any(group => group.Paths.Any(listed => listed.StartsWith(path + ".", StringComparison.Ordinal)));

        private static (string, string[]) Group(string title, params string[] paths) => (title, paths);
    }
}
