// Draws fields that the plugin has laid on hills, over those hills at the coarser levels that a Terrain is drawn at.
// A patch of 16 by 16 quads is divided until its greatest height error, seen from its nearest node, is within the Pixel
// Error. Unity does not publish its rule, so this is the coarsest land that the Pixel Error allows.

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
static unsigned char view[HEIGHT][WIDTH][4], due_view[HEIGHT][WIDTH][4];
static float land[CELLS * CELLS * 6][3];
static int land_count;
// For each cell, how many cells the quad that draws it spans.
static int steps[CELLS][CELLS];
static float eye[3], pitch;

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

static void choose_steps(int left, int near, int step, float pixel_error) {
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
        for (int i = 0; i < 4; i++) choose_steps(left + i % 2 * side / 2, near + i / 2 * side / 2, step / 2, pixel_error);
        return;
    }
    for (int at = 0; at < side * side; at++) steps[near + at / side][left + at % side] = step;
}

static int step_at(int x, int z) {
    return x < 0 || z < 0 || x >= CELLS || z >= CELLS ? 1 : steps[z][x];
}

// The edge of a patch follows that of a coarser neighbour, so that there is no crack between them.
static float stitched_height(int x, int z) {
    int step = 1;
    for (int i = 0; i < 4; i++) step = (int)fmax(step, step_at(x - i % 2, z - i / 2));
    const int past_x = x % step, past_z = z % step;
    if (past_x == 0 && past_z == 0) return heights[z][x];
    const float first = stitched_height(x - past_x, z - past_z);
    const float last = past_x ? stitched_height(x - past_x + step, z) : stitched_height(x, z - past_z + step);
    return first + (last - first) * (float)(past_x + past_z) / step;
}

static void make_land(float pixel_error) {
    const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    const float cell = EXTENT / CELLS;
    choose_steps(0, 0, CELLS / PATCH, pixel_error);
    land_count = 0;
    for (int at = 0; at < CELLS * CELLS; at++) {
        const int left = at % CELLS, near = at / CELLS, step = steps[near][left];
        if (left % step || near % step) continue;
        for (int i = 0; i < 6; i++) {
            const int x = left + corners[i][0] * step, z = near + corners[i][1] * step;
            memcpy(land[land_count++], (float[3]){x * cell, stitched_height(x, z), z * cell}, sizeof *land);
        }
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

// A material's two ways to keep clear of the land.
typedef struct {
    float pull, clears_terrain;
} Clearance;

static void use_clearance(Clearance clearance) {
    set("_DepthPull", &clearance.pull);
    set("_ClearTerrain", &clearance.clears_terrain);
}

// The land is green, and the fields red.
static void draw_land(void) {
    use_clearance((Clearance){0, 0});
    glDisableVertexAttribArray(1);
    glVertexAttrib4f(2, 0, 1, 0, 1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, land);
    glDrawArrays(GL_TRIANGLES, 0, land_count);
}

static void draw_fields(const MwMesh *fields, Clearance clearance) {
    use_clearance(clearance);
    glEnableVertexAttribArray(1);
    glVertexAttrib4f(2, 1, 0, 0, 1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, fields->positions.data);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 0, fields->normals.data);
    glDrawElements(GL_TRIANGLES, (GLsizei)fields->index_count, GL_UNSIGNED_INT, fields->indices);
    glFinish();
}

static void draw_landscape(const MwMesh *fields, Clearance clearance) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_land();
    draw_fields(fields, clearance);
}

// Draws what is due to be seen of the fields. A line of sight that leaves the land again has passed through a crest, so
// the land's back faces alone hide all that is rightly hidden.
static void draw_due_view(const MwMesh *fields, float raised_pixels) {
    // The shape is raised here by a matrix, as TerrainPull.cs raises its copies, and is not pulled.
    const float rise = raised_pixels * 2 / (ZOOM * HEIGHT) * cosf(pitch);
    const float up = -rise * sinf(pitch), forward = rise * cosf(pitch);
    const float raising[16] = {1, 0, 0, 0, 0, 1 + up, forward, -up * eye[1], 0, 0, 1, 0, 0, 0, 0, 1};
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    draw_land();
    glDisable(GL_CULL_FACE);
    set("unity_ObjectToWorld", raising);
    draw_fields(fields, (Clearance){0, 0});
    set("unity_ObjectToWorld", (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    memcpy(due_view, view, sizeof view);
}

// The pixels of field that the view has lost, or has gained, for each 10,000 that are due.
static double changed_share(int is_lost) {
    int changed = 0, all = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        int was = due_view[at / WIDTH][at % WIDTH][0] > 0, is = view[at / WIDTH][at % WIDTH][0] > 0;
        all += was;
        changed += was != is && was == is_lost;
    }
    return 1e4 * changed / all;
}

// The camera stands at the near edge, and looks along +Z and down at the middle.
static void stand_at(float rise) {
    memcpy(eye, (float[3]){EXTENT / 2, heights[0][CELLS / 2] + rise, 0}, sizeof eye);
    pitch = atan2f(rise, EXTENT / 2);
    const float c = cosf(pitch), s = sinf(pitch);
    set("EyeV[0]", (float[16]){1, 0, 0, -eye[0], 0, c, s, -c * eye[1], 0, s, -c, -s * eye[1], 0, 0, 0, 1});
    set("EyeP[0]", (float[16]){ZOOM * HEIGHT / WIDTH, 0, 0, 0, 0, ZOOM, 0, 0, 0, 0, -1.001f, -2.001f, 0, 0, -1, 0});
}

// How many pixels of a post on a level road are hidden by the road, at the middle of the view.
static double hidden_of_post(Clearance clearance) {
    const float x = EXTENT / 2, y = heights[0][CELLS / 2], z = EXTENT / 2;
    const float road[4][3] = {{x - 99, y, 9}, {x - 99, y, 2 * z}, {x + 99, y, 2 * z}, {x + 99, y, 9}};
    const float post[4][3] = {{x - 9, y, z}, {x - 9, y + 40, z}, {x + 9, y + 40, z}, {x + 9, y, z}};
    int seen[2] = {0, 0};
    glDisableVertexAttribArray(1);
    for (int has_road = 0; has_road < 2; has_road++) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        use_clearance((Clearance){0, 0});
        glVertexAttrib4f(2, 0, 0, 1, 1);
        glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, post);
        glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
        use_clearance(clearance);
        glVertexAttrib4f(2, 1, 0, 0, 1);
        glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, road);
        glDrawArrays(GL_TRIANGLE_FAN, 0, has_road ? 4 : 0);
        glFinish();
        for (int row = 0; row < HEIGHT; row++) seen[has_road] += view[row][WIDTH / 2][2] > 0;
    }
    return seen[0] - seen[1];
}

// What stands on a road loses no more than the Terrain itself may hide of it.
static void check_cars(Clearance stock) {
    const float rises[] = {2, 80, 250};
    for (int i = 0; i < 3; i++) {
        stand_at(rises[i]);
        set("_MeshwrightClearance", (float[4]){PIXEL_ERROR});
        expect("the pixels that a road hides of what stands on it", hidden_of_post(stock), 0, PIXEL_ERROR);
        set("_MeshwrightClearance", (float[4]){1});
        expect("  where a Terrain may rise by one pixel", hidden_of_post(stock), 0, 2);
        set("_MeshwrightClearance", (float[4]){0});
        expect("  and where no Terrain is coarse", hidden_of_post(stock), 0, 1);
    }
}

static void check_terrain(void) {
    OSMesaMakeCurrent(OSMesaGetCurrentContext(), view, GL_UNSIGNED_BYTE, WIDTH, HEIGHT);
    glViewport(0, 0, WIDTH, HEIGHT);
    use("UNITY_COLORSPACE_GAMMA");
    set("_ScreenParams", (float[4]){WIDTH, HEIGHT});
    set("_Ribbons", (float[1]){0});
    make_hills();
    const MwMesh fields = lay_fields();
    const char *draped = "Resources/Meshwright/Draped.mat";
    const Clearance stock = {read_property(draped, "_DepthPull"), read_property(draped, "_ClearTerrain")};
    const float rises[] = {2, 8, 20, 80, 400};
    for (int i = 0; i < 10; i++) {
        const float rise = rises[i % 5], pixel_error = i < 5 ? PIXEL_ERROR : 3 * PIXEL_ERROR;
        stand_at(rise);
        make_land(pixel_error);
        // These are the greatest moves. The C# tests check the lesser ones that gentler land is given.
        set("_MeshwrightClearance", (float[4]){pixel_error});
        draw_due_view(&fields, 0);
        draw_landscape(&fields, (Clearance){0, 0});
        const double plain = changed_share(1) / 100;
        printf("from %.0f above land with a Pixel Error of %.0f, plain fields lose %.1f %%\n", rise, pixel_error, plain);
        failures += plain < 3;

        draw_due_view(&fields, pixel_error);
        draw_landscape(&fields, stock);
        // The pull takes a field through the very tip of a crest, and rounding moves a few pixels at its edges.
        expect("  the pixels in 10,000 that Draped loses", changed_share(1), 0, 1);
        expect("  and that it shows through hills", changed_share(0), 0, 1);
    }
    check_cars(stock);
}
