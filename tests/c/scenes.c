// Builds scenes from the header alone, and prints a hash of each kind. Every platform must print the same.
#include "meshwright.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define POINTS 60
#define ROUNDS 48
#define SLOW_ROUNDS 8

typedef struct {
    float position[3], normal[3], tangent[4];
    MwColor color;
    float uv[2], uv1[4], uv2[4];
} Vertex;

typedef enum { RADAR, STROKES, REGIONS, PATHS, LINES, GRAPH, MAP, TRACE, FILES, KINDS } Kind;

static MwContext *context;
static MwMap *held_map;
static uint32_t seed = 1, hashes[KINDS];
static float numbers[3 * POINTS];
static const uint32_t offsets[] = {0, 23, POINTS};

static void require(int holds, const char *what) {
    if (!holds) {
        printf("%s: %s\n", what, (const char *)mw_context_error(context));
        exit(1);
    }
}

static uint32_t below(uint32_t limit) {
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 8) % limit;
}

static void hash(Kind kind, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hashes[kind] = (hashes[kind] ^ ((const uint8_t *)data)[i]) * 16777619u + 1;
}

static MwStatus build(Kind kind, const void *shape, MwMesh *mesh) {
    switch (kind) {
    case RADAR: return mw_radar_build(context, shape, 1, mesh);
    case STROKES: return mw_strokes_build(context, shape, 1, mesh);
    case REGIONS: return mw_regions_build(context, shape, 1, mesh);
    case PATHS: return mw_paths_build(context, shape, 1, mesh);
    case GRAPH: return mw_graph_build(context, shape, 1, mesh);
    case MAP: return mw_map_build(context, held_map, shape, mesh);
    default: return mw_lines_build(context, shape, 1, mesh);
    }
}

// Asks for the size, builds, and grows once more if the input crosses itself.
static void draw(Kind kind, const void *shape) {
    MwMesh mesh = {0};
    Vertex *vertices = NULL;
    require(build(kind, shape, &mesh) == MW_STATUS_OK, "the size query failed");
    MwStatus status = MW_STATUS_BUFFER_TOO_SMALL;
    for (int attempt = 0; attempt < 2 && status == MW_STATUS_BUFFER_TOO_SMALL; attempt++) {
        vertices = realloc(vertices, (mesh.needed_vertices + 1) * sizeof(Vertex));
        mesh.indices = realloc(mesh.indices, (mesh.needed_indices + 1) * sizeof(uint32_t));
        mesh.index_size = sizeof(uint32_t);
        mesh.vertex_capacity = mesh.needed_vertices;
        mesh.index_capacity = mesh.needed_indices;
        mesh.positions = (MwStream){(uint8_t *)vertices->position, sizeof(Vertex)};
        mesh.normals = (MwStream){(uint8_t *)vertices->normal, sizeof(Vertex)};
        mesh.tangents = (MwStream){(uint8_t *)vertices->tangent, sizeof(Vertex)};
        mesh.colors = (MwStream){(uint8_t *)&vertices->color, sizeof(Vertex)};
        mesh.uvs = (MwStream){(uint8_t *)vertices->uv, sizeof(Vertex)};
        mesh.uv1 = (MwStream){(uint8_t *)vertices->uv1, sizeof(Vertex)};
        mesh.uv2 = (MwStream){(uint8_t *)vertices->uv2, sizeof(Vertex)};
        status = build(kind, shape, &mesh);
    }
    require(status == MW_STATUS_OK && mesh.index_count > 0, "the build failed");
    hash(kind, vertices, mesh.vertex_count * sizeof(Vertex));
    hash(kind, mesh.indices, mesh.index_count * sizeof(uint32_t));
    hash(kind, mesh.bounds_min, sizeof mesh.bounds_min);
    hash(kind, mesh.bounds_max, sizeof mesh.bounds_max);
    free(vertices);
    free(mesh.indices);
}

static void draw_flat_shapes(void) {
    MwRadar radar;
    mw_radar_default(&radar);
    radar.values = numbers;
    radar.axis_count = 3 + below(12);
    radar.series_count = 2;
    radar.style.max_value = 9;
    radar.style.start_angle = (float)below(360);
    radar.style.outline_width = (float)below(9);
    radar.style.outline_align = below(3);
    radar.style.join = below(2) * below(3);
    radar.style.feather = (float)below(2);
    radar.style.uv_mode = below(2) * below(3);
    radar.style.grid = below(3);
    draw(RADAR, &radar);

    MwStrokes strokes;
    mw_strokes_default(&strokes);
    strokes.points = numbers;
    strokes.offsets = offsets;
    strokes.point_count = POINTS;
    strokes.line_count = 2;
    strokes.style.join = below(3);
    strokes.style.cap = below(3);
    strokes.style.closed = below(2);
    draw(STROKES, &strokes);

    MwRegions regions;
    mw_regions_default(&regions);
    regions.points = numbers;
    regions.ring_offsets = offsets;
    regions.point_count = POINTS;
    regions.ring_count = 2;
    regions.style.fill_rule = below(2);
    regions.style.border_width = (float)below(2) / 8;
    regions.style.height = (float)below(2);
    draw(REGIONS, &regions);

    MwRegionIndex *index;
    require(mw_region_index_create(context, &regions, &index) == MW_STATUS_OK, "the index failed");
    int32_t picked = mw_region_index_pick(index, 4.1f, 5.3f);
    hash(REGIONS, &picked, sizeof picked);
    mw_region_index_destroy(index);
}

static void draw_curves(void) {
    MwPaths paths;
    mw_paths_default(&paths);
    paths.points = numbers;
    paths.offsets = offsets;
    paths.rolls = below(2) ? numbers : NULL;
    paths.point_count = POINTS;
    paths.path_count = 2;
    paths.style.profile = below(3);
    paths.style.frame_mode = below(2);
    paths.style.join = below(3);
    paths.style.closed = below(2);
    paths.style.smoothing = (float)below(2) / 4;
    draw(PATHS, &paths);

    MwLines lines;
    mw_lines_default(&lines);
    lines.points = lines.scalars = numbers;
    lines.offsets = offsets;
    lines.point_count = POINTS;
    lines.line_count = 2;
    lines.style.shape = below(4);
    lines.style.coloring = below(6);
    draw(LINES, &lines);
}

static void draw_graph(void) {
    float samples[POINTS][2];
    for (int i = 0; i < POINTS; i++) {
        samples[i][0] = (float)i;
        samples[i][1] = numbers[i];
    }
    MwGraphSeries series;
    mw_graph_series_default(&series);
    series.points = &samples[0][0];
    series.point_count = POINTS;
    series.style.feather = 1;
    series.style.color.a = 128;
    series.style.smooth = below(2);

    MwGraph graph;
    mw_graph_default(&graph);
    graph.series = &series;
    graph.series_count = 1;
    graph.rect[2] = graph.rect[3] = (float)(40 + below(400));
    graph.style.x.range = graph.style.y.range = MW_AXIS_RANGE_FIT;
    draw(GRAPH, &graph);
}

static MwRegions two_regions(void) {
    MwRegions regions;
    mw_regions_default(&regions);
    regions.points = numbers;
    regions.ring_offsets = offsets;
    regions.point_count = POINTS;
    regions.ring_count = regions.region_count = 2;
    return regions;
}

static void draw_map(void) {
    MwRegions regions = two_regions();
    require(mw_map_create(context, &regions, 0, &held_map) == MW_STATUS_OK, "holding the map failed");
    MwMapView view;
    mw_map_view_default(&view);
    view.style.plane = MW_PLANE_CANVAS;
    view.style.scale = (float)(10 + below(50));
    view.style.border_width = 1;
    view.style.feather = 1;
    draw(MAP, &view);
    mw_map_destroy(held_map);
}

static void draw_on_ground(void) {
    MwGround ground = {.heights = numbers, .columns = 6, .rows = 6, .size = {10, 0.25f, 10}, .axes = {1, 0, 0, 1}};
    MwRegions regions = two_regions();
    regions.ground = &ground;
    draw(REGIONS, &regions);
}

static void trace_field(void) {
    MwTrace trace;
    mw_trace_default(&trace);
    trace.field.vectors = numbers;
    for (int axis = 0; axis < 3; axis++) {
        trace.field.size[axis] = 3;
        trace.field.spacing[axis] = 1;
    }
    MwTracedLines lines;
    require(mw_trace(context, &trace, &lines) == MW_STATUS_OK && lines.line_count > 0, "tracing failed");
    hash(TRACE, lines.points, 3 * lines.point_count * sizeof(float));
}

static void read_files(void) {
    const char *map = "{\"type\":\"Polygon\",\"coordinates\":[[[2.35,48.85],[13.4,52.52],[12.5,41.9]]]}", *bad = "1 2 3\n4 5\n";
    MwMapOptions options = {.projection = MW_PROJECTION_WEB_MERCATOR};
    MwFile file;
    require(mw_file_read_regions(context, (const uint8_t *)map, strlen(map), &options, &file) == MW_STATUS_OK, "reading failed");
    hash(FILES, file.points, 3 * file.point_count * sizeof(float));
    hash(FILES, file.origin, sizeof file.origin);
    mw_file_free(&file);
    require(mw_file_read_lines(context, (const uint8_t *)bad, strlen(bad), NULL, &file) == MW_STATUS_INVALID_FORMAT, "a bad file was read");
    require(strstr((const char *)mw_context_error(context), "line 2") != NULL, "the message names no line");
}

int main(void) {
    context = mw_context_create();
    require(mw_abi_version() == MW_ABI_VERSION, "the ABI differs");
    for (int round = 0; round < ROUNDS; round++) {
        // Every other round is on a grid, where zeros, repeats and touches are common.
        for (int i = 0; i < 3 * POINTS; i++) numbers[i] = round % 2 ? (float)below(10) : (float)below(9000) / 1024;
        draw_flat_shapes();
        draw_curves();
        if (round < SLOW_ROUNDS) {
            draw_graph();
            draw_map();
            draw_on_ground();
            trace_field();
        }
    }
    read_files();
    const char *names[KINDS] = {"radar", "strokes", "regions", "paths", "lines", "graph", "map", "trace", "files"};
    for (int kind = 0; kind < KINDS; kind++) printf("%s %08lx\n", names[kind], (unsigned long)hashes[kind]);
    mw_context_destroy(context);
    return 0;
}
