// Draws fields that the plugin has laid on hills, over those hills at the coarser levels that a Terrain is drawn at.
// As in Unity, a patch of 16 by 16 quads is divided until its greatest height error is within the Pixel Error.

#define CELLS 256
#define EXTENT 500.0f
#define PATCH 16
#define PIXEL_ERROR 5.0f
#define WIDTH 960
#define HEIGHT 540
#define FIELDS 12
// One over the tangent of half the field of view, which is 60 degrees.
#define ZOOM 1.732f

static float heights[CELLS + 1][CELLS + 1];
static unsigned char view[HEIGHT][WIDTH][4], true_view[HEIGHT][WIDTH][4];
static float land[CELLS * CELLS * 6][3];
static int land_count;
static float eye[3];

// Each octave is half as long and half as high as the one before, and runs another way.
static void make_hills(void) {
    for (int z = 0; z <= CELLS; z++) {
        for (int x = 0; x <= CELLS; x++) {
            for (int octave = 0; octave < 6; octave++) {
                float pace = 0.03f * (float)(1 << octave), turn = 2.4f * (float)octave;
                float along = x * cosf(turn) + z * sinf(turn), across = z * cosf(turn) - x * sinf(turn);
                heights[z][x] += 0.45f / pace * sinf(pace * along + turn) * cosf(0.8f * pace * across);
            }
        }
    }
}

// The height at a node, when only every `step`th node is drawn.
static float coarse_height(int x, int z, int step) {
    int left = x / step * step, near = z / step * step;
    float u = (float)(x - left) / step, v = (float)(z - near) / step;
    float first = heights[near][left], middle = u > v ? heights[near][left + step] : heights[near + step][left];
    return first + (middle - first) * fmaxf(u, v) + (heights[near + step][left + step] - middle) * fminf(u, v);
}

static void add_patch(int left, int near, int step, float pixel_error) {
    const float cell = EXTENT / CELLS;
    const int side = PATCH * step;
    float error = 0, distance = INFINITY;
    for (int z = near; z < near + side; z++) {
        for (int x = left; x < left + side; x++) {
            error = fmaxf(error, fabsf(heights[z][x] - coarse_height(x, z, step)));
            distance = fminf(distance, hypotf(hypotf(x * cell - eye[0], z * cell - eye[2]), heights[z][x] - eye[1]));
        }
    }
    if (step > 1 && error * ZOOM * HEIGHT / 2 >= pixel_error * distance) {
        for (int i = 0; i < 4; i++) add_patch(left + i % 2 * side / 2, near + i / 2 * side / 2, step / 2, pixel_error);
        return;
    }
    const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int at = 0; at < PATCH * PATCH * 6; at++) {
        int x = left + (at / 6 % PATCH + corners[at % 6][0]) * step, z = near + (at / 6 / PATCH + corners[at % 6][1]) * step;
        memcpy(land[land_count++], (float[3]){x * cell, heights[z][x], z * cell}, sizeof *land);
    }
}

// Strips that run aslant, and cover half of the land.
static MwMesh lay_fields(void) {
    static float positions[CELLS * CELLS * 2][3], normals[CELLS * CELLS * 2][3];
    static uint32_t indices[CELLS * CELLS * 9];
    float points[FIELDS][4][3];
    uint32_t ring_offsets[FIELDS + 1], region_offsets[FIELDS + 1];
    for (uint32_t field = 0; field <= FIELDS; field++) {
        ring_offsets[field] = 4 * field;
        region_offsets[field] = field;
        const float width = EXTENT / (2 * FIELDS + 6), x = 2 * width * field + 1, far = EXTENT - 1;
        const float ring[4][3] = {{x, 0, 1}, {x + 6 * width, 0, far}, {x + 7 * width, 0, far}, {x + width, 0, 1}};
        if (field < FIELDS) memcpy(points[field], ring, sizeof ring);
    }
    MwGround ground;
    mw_ground_default(&ground);
    ground.heights = *heights;
    ground.columns = ground.rows = CELLS + 1;
    ground.size[0] = ground.size[2] = EXTENT;
    MwRegions regions;
    mw_regions_default(&regions);
    regions.points = **points;
    regions.ring_offsets = ring_offsets;
    regions.region_offsets = region_offsets;
    regions.point_count = 4 * FIELDS;
    regions.ring_count = regions.region_count = FIELDS;
    regions.ground = &ground;
    regions.style.lift = 0.02f;
    MwMesh mesh = {.positions = {(uint8_t *)positions, 12}, .normals = {(uint8_t *)normals, 12},
                   .indices = (uint8_t *)indices, .index_size = 4,
                   .vertex_capacity = CELLS * CELLS * 2, .index_capacity = CELLS * CELLS * 9};
    MwContext *context = mw_context_create();
    failures += mw_regions_build(context, &regions, 1, &mesh) != MW_STATUS_OK;
    mw_context_destroy(context);
    return mesh;
}

// The number after a property's name in a material's file.
static float read_property(const char *path, const char *name) {
    char text[4096] = {0};
    FILE *file = fopen(path, "r");
    failures += fread(text, 1, sizeof text - 1, file) == 0;
    fclose(file);
    return strtof(strstr(text, name) + strlen(name) + 1, NULL);
}

// The land is green, and the fields red.
static void draw_landscape(const MwMesh *fields, float pixel_error, float pull) {
    land_count = 0;
    add_patch(0, 0, CELLS / PATCH, pixel_error);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set("_DepthPull", (float[1]){0});
    glDisableVertexAttribArray(1);
    glVertexAttrib4f(2, 0, 1, 0, 1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, land);
    glDrawArrays(GL_TRIANGLES, 0, land_count);

    set("_DepthPull", &pull);
    glEnableVertexAttribArray(1);
    glVertexAttrib4f(2, 1, 0, 0, 1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, fields->positions.data);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, fields->normals.data);
    glDrawElements(GL_TRIANGLES, (GLsizei)fields->index_count, GL_UNSIGNED_INT, fields->indices);
    glFinish();
}

// The pixels of field that the view has lost, or has gained, for each hundred in the true view.
static double changed_share(int is_lost) {
    int changed = 0, all = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int was = true_view[at / WIDTH][at % WIDTH][0] > 0, is = view[at / WIDTH][at % WIDTH][0] > 0;
        all += was;
        changed += was != is && was == is_lost;
    }
    return 100.0 * changed / all;
}

// The camera stands at the near edge, and looks along +Z and down at the middle.
static void stand_at(float rise) {
    memcpy(eye, (float[3]){EXTENT / 2, heights[0][CELLS / 2] + rise, 0}, sizeof eye);
    const float pitch = atan2f(rise, EXTENT / 2), c = cosf(pitch), s = sinf(pitch);
    set("EyeV[0]", (float[16]){1, 0, 0, -eye[0], 0, c, s, -c * eye[1], 0, s, -c, -s * eye[1], 0, 0, 0, 1});
    set("EyeP[0]", (float[16]){ZOOM * HEIGHT / WIDTH, 0, 0, 0, 0, ZOOM, 0, 0, 0, 0, -1.001f, -2.001f, 0, 0, -1, 0});
}

static void check_terrain(void) {
    OSMesaMakeCurrent(OSMesaGetCurrentContext(), view, GL_UNSIGNED_BYTE, WIDTH, HEIGHT);
    glViewport(0, 0, WIDTH, HEIGHT);
    use("UNITY_COLORSPACE_GAMMA");
    set("_ScreenParams", (float[4]){WIDTH, HEIGHT});
    set("_Ribbons", (float[1]){0});
    make_hills();
    const MwMesh fields = lay_fields();
    const float stock = read_property("Resources/Meshwright/Draped.mat", "_DepthPull");
    const float rises[] = {2, 20, 80, 400};
    for (int i = 0; i < 4; i++) {
        stand_at(rises[i]);
        // Far away, the lift alone is less than the depth buffer can tell.
        draw_landscape(&fields, 0, 1);
        memcpy(true_view, view, sizeof view);
        draw_landscape(&fields, PIXEL_ERROR, 0);
        const double unpulled = changed_share(1);
        printf("from %.0f above the land, fields with no pull lose %.1f %%\n", rises[i], unpulled);
        failures += unpulled < 3;
        draw_landscape(&fields, PIXEL_ERROR, stock);
        expect("  the percentage that Draped loses", changed_share(1), 0, 0.5);
        expect("  and that it shows through hills", changed_share(0), 0, 0.5);
    }
}
