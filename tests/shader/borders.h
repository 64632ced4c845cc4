// Draws the translucent borders of small maps, and looks for pixels that are blended twice or missed where they meet.

#define BORDER_PIXELS 8.0f
// The owner of a last wedge that is no region.
#define SEA -1
#define MOST_WEDGES 8
#define MOST_BORDER_VERTICES 512

// A map of wedges round the origin, whose straight borders leave it at these bearings in degrees.
typedef struct {
    const char *name;
    uint32_t count;
    float bearings[MOST_WEDGES];
    int32_t owners[MOST_WEDGES];
} Wedges;

// How far the camera looks down, in degrees, and the object's scale along z.
typedef struct {
    const char *name;
    float pitch, z_scale;
    int has_perspective;
} Sight;

static const float degree = 3.14159265f / 180;

// The wedges reach far outside the picture, so only their shared borders are seen.
static void draw_wedges(const Wedges *wedges, MwBorderStyle lesser) {
    float points[MOST_WEDGES][4][3] = {{{0}}};
    uint32_t ring_offsets[MOST_WEDGES + 1] = {0}, region_offsets[MOST_WEDGES + 1] = {0};
    for (uint32_t wedge = 0; wedge < wedges->count; wedge++) {
        const float from = wedges->bearings[wedge], to = wedges->bearings[(wedge + 1) % wedges->count];
        const float rim[3] = {from, (from + to) / 2 + (to < from ? 180 : 0), to};
        for (int corner = 0; corner < 3; corner++) {
            points[wedge][corner + 1][0] = 20 * sinf(rim[corner] * degree);
            points[wedge][corner + 1][2] = 20 * cosf(rim[corner] * degree);
        }
        ring_offsets[wedge + 1] = 4 * (wedge + 1);
        region_offsets[wedge + 1] = wedge + 1;
    }
    MwRegions regions;
    mw_regions_default(&regions);
    regions.points = **points;
    regions.ring_offsets = ring_offsets;
    regions.region_offsets = region_offsets;
    regions.ring_count = regions.region_count = wedges->count - (wedges->owners[wedges->count - 1] == SEA);
    regions.point_count = 4 * regions.ring_count;

    MwMapView borders;
    mw_map_view_default(&borders);
    borders.owners = wedges->owners;
    borders.style.plane = MW_PLANE_GROUND;
    borders.style.lift = 0;
    borders.style.border_width = lesser.width;
    borders.style.border_color = lesser.color;
    borders.map_style.owner_border = (MwBorderStyle){BORDER_PIXELS, {0, 255, 0, 128}};

    static float positions[MOST_BORDER_VERTICES][3], uvs[MOST_BORDER_VERTICES][2];
    static float incoming[MOST_BORDER_VERTICES][4], outgoing[MOST_BORDER_VERTICES][4];
    static MwColor colors[MOST_BORDER_VERTICES];
    static uint16_t indices[3 * MOST_BORDER_VERTICES];
    MwMesh mesh = {.positions = {(uint8_t *)positions, 12}, .colors = {(uint8_t *)colors, 4}, .uvs = {(uint8_t *)uvs, 8},
                   .uv1 = {(uint8_t *)incoming, 16}, .uv2 = {(uint8_t *)outgoing, 16}, .indices = (uint8_t *)indices,
                   .index_size = 2, .vertex_capacity = MOST_BORDER_VERTICES, .index_capacity = 3 * MOST_BORDER_VERTICES};
    MwContext *context = mw_context_create();
    MwMap *map = NULL;
    failures += mw_map_create(context, &regions, 0, &map) != MW_STATUS_OK;
    failures += mw_map_build(context, map, &borders, &mesh) != MW_STATUS_OK;
    mw_map_destroy(map);
    mw_context_destroy(context);

    point_at_ribbons(&mesh);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, (GLsizei)mesh.index_count, GL_UNSIGNED_SHORT, indices);
    glFinish();
}

// The camera is 4 units from the origin, where the picture is 2 units wide.
static void look(const Sight *sight) {
    const float c = cosf(sight->pitch * degree), s = sinf(sight->pitch * degree);
    set("EyeV[0]", (float[16]){1, 0, 0, 0, 0, c, s, 0, 0, s, -c, -4, 0, 0, 0, 1});
    set("EyeP[0]", (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.01f, 0, 0, 0, 0, 1});
    if (sight->has_perspective) set("EyeP[0]", (float[16]){4, 0, 0, 0, 0, 4, 0, 0, 0, 0, -1, -0.2f, 0, 0, -1, 0});
    set("unity_ObjectToWorld", (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, sight->z_scale, 0, 0, 0, 0, 1});
}

// The distance in pixels from the middle of a pixel to the nearest border.
static float distance_to_borders(const Wedges *wedges, const Sight *sight, int row, int column) {
    const float x = column + 0.5f - SIDE / 2, y = row + 0.5f - SIDE / 2;
    float nearest = hypotf(x, y);
    for (uint32_t wedge = 0; wedge < wedges->count; wedge++) {
        const float right = sinf(wedges->bearings[wedge] * degree);
        const float up = cosf(wedges->bearings[wedge] * degree) * sinf(sight->pitch * degree) * sight->z_scale;
        if (x * right + y * up > 0) nearest = fminf(nearest, fabsf(x * up - y * right) / hypotf(right, up));
    }
    return nearest;
}

static void check_borders(void) {
    const Wedges maps[] = {
        {"a Y", 3, {5, 125, 245}, {0}},
        {"a T", 3, {5, 95, 185}, {0}},
        {"a cross", 4, {5, 95, 185, 275}, {0}},
        {"a fork of 30 degrees", 3, {5, 35, 200}, {0}},
        {"an arrow", 3, {5, 50, 95}, {0}},
        {"a T round an owner's corner", 3, {5, 95, 185}, {0, 1, 1}},
        {"a T on an owner's straight border", 3, {5, 95, 185}, {0, 0, 1}},
        {"a Y round an owner's corner", 3, {5, 125, 245}, {0, 1, 1}},
        {"a cross round an owner's corner", 4, {5, 95, 185, 275}, {0, 1, 1, 1}},
        {"a cross through an owner's corner", 4, {5, 65, 125, 245}, {0, 0, 1, 1}},
        {"a fork that is an owner's corner", 3, {5, 35, 200}, {0, 1, 1}},
        {"a fork beside an owner's border", 3, {5, 35, 200}, {0, 0, 1}},
        {"an arrow in an owner's corner", 3, {5, 50, 95}, {0, 0, 1}},
        {"an arrow beside an owner's corner", 3, {5, 50, 95}, {0, 1, 1}},
        {"an owner's border that ends at a straight coast", 3, {5, 95, 185}, {0, 1, SEA}},
        {"an owner's border that ends at a bay", 3, {5, 125, 245}, {0, 1, SEA}},
        {"an owner's border that ends at a cape", 3, {5, 50, 95}, {0, 1, SEA}},
    };
    const Sight sights[] = {
        {"from above", 90, 1, 0}, {"aslant", 35, 1, 0}, {"in perspective", 35, 1, 1}, {"mirrored", 90, -1, 0}, {"from below", -90, 1, 0},
    };
    use("UNITY_COLORSPACE_GAMMA");
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (size_t map = 0; map < sizeof maps / sizeof *maps; map++) {
        for (size_t sight = 0; sight < sizeof sights / sizeof *sights; sight++) {
            look(&sights[sight]);
            draw_wedges(&maps[map], (MwBorderStyle){BORDER_PIXELS, {255, 0, 0, 128}});
            int dark = 0, faint = 0;
            for (int at = 0; at < SIDE * SIDE; at++) {
                const int opacity = pixels[at / SIDE][at % SIDE][3];
                const float distance = distance_to_borders(&maps[map], &sights[sight], at / SIDE, at % SIDE);
                // One layer gives 128, and two give 192.
                dark += opacity > 160;
                faint += opacity < 96 && distance < BORDER_PIXELS / 2 - 1;
            }
            printf("%s, seen %s\n", maps[map].name, sights[sight].name);
            expect("  pixels blended twice", dark, 0, 0);
            expect("  pixels missed", faint, 0, 0);
        }
    }

    // The owners' border runs up the middle, and covers columns 96 to 103.
    const Wedges tee = {"", 3, {0, 90, 180}, {0, 0, 1}};
    look(&sights[0]);
    draw_wedges(&tee, (MwBorderStyle){4, {0, 0, 255, 255}});
    printf("a thin opaque border that meets a wide translucent one\n");
    for (int column = 96; column < 108; column++) {
        expect("  opacity", pixels[SIDE / 2][column][3], column < 104 ? 128 : 255, 2);
    }
    glDisable(GL_BLEND);
}
