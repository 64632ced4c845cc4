// Draws the plugin's ribbons, and a few squares, with the package's own shader on llvmpipe, and measures them.
#define GL_GLEXT_PROTOTYPES
#include "meshwright.h"

#include <GL/osmesa.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 200

static unsigned char pixels[SIDE][SIDE][4];
static GLuint program;
static int failures;

static void attach(GLenum stage, const char *variant, const char *extension) {
    static char source[1 << 16];
    char path[99];
    sprintf(path, "%s.%s", variant, extension);
    FILE *file = fopen(path, "r");
    const char *text = source;
    source[fread(source, 1, sizeof source - 1, file)] = 0;
    fclose(file);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

// The translation puts a block's name before each uniform's, and each stage has its own copy.
static void set(const char *name, const float *value) {
    GLint count, size;
    GLenum type;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char found[99];
        glGetActiveUniform(program, (GLuint)i, sizeof found, NULL, &size, &type, found);
        const char *dot = strchr(found, '.');
        if (!dot || strcmp(dot + 1, name) != 0) continue;
        GLint at = glGetUniformLocation(program, found);
        if (type == GL_FLOAT) glUniform1fv(at, 1, value);
        if (type == GL_FLOAT_VEC4) glUniform4fv(at, 1, value);
        if (type == GL_FLOAT_MAT4) glUniformMatrix4fv(at, 1, GL_FALSE, value);
    }
}

// The camera is at the origin and looks along +Z, with a field of 90 degrees.
static void use(const char *variant) {
    const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, variant, "vert");
    attach(GL_FRAGMENT_SHADER, variant, "frag");
    glLinkProgram(program);
    glUseProgram(program);
    set("unity_ObjectToWorld", identity);
    set("unity_WorldToObject", identity);
    set("EyeV[0]", (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1});
    set("EyeP[0]", (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -0.2f, 0, 0, -1, 0});
    set("_ScreenParams", (float[4]){SIDE, SIDE});
    set("_ProjectionParams", (float[4]){1});
    set("_Color", (float[4]){1, 1, 1, 1});
    set("_Ribbons", (float[1]){1});
}

// The attributes are numbered as the shader declares them. Ribbons have no normal.
static void point_at_ribbons(const MwMesh *mesh) {
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, mesh->positions.data);
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, mesh->colors.data);
    glVertexAttribPointer(3, 2, GL_FLOAT, GL_FALSE, 0, mesh->uvs.data);
    glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, 0, mesh->uv1.data);
    glVertexAttribPointer(5, 4, GL_FLOAT, GL_FALSE, 0, mesh->uv2.data);
    for (GLuint attribute = 0; attribute < 6; attribute += attribute ? 1 : 2) glEnableVertexAttribArray(attribute);
    glDisableVertexAttribArray(1);
}

static void draw(MwLineShape shape, float width, uint8_t grey, const float ends[6]) {
    float positions[4][3], uvs[4][2], incoming[4][4], outgoing[4][4];
    MwColor colors[4];
    uint16_t indices[6];
    MwMesh mesh = {.positions = {(uint8_t *)positions, 12}, .colors = {(uint8_t *)colors, 4}, .uvs = {(uint8_t *)uvs, 8},
                   .uv1 = {(uint8_t *)incoming, 16}, .uv2 = {(uint8_t *)outgoing, 16}, .indices = (uint8_t *)indices,
                   .index_size = 2, .vertex_capacity = 4, .index_capacity = 6};
    MwLines lines;
    mw_lines_default(&lines);
    lines.points = ends;
    lines.offsets = (uint32_t[]){0, 2};
    lines.point_count = 2;
    lines.line_count = 1;
    lines.style.shape = shape;
    lines.style.width = width;
    lines.style.tint = (MwColor){grey, grey, grey, 255};
    MwContext *context = mw_context_create();
    failures += mw_lines_build(context, &lines, 1, &mesh) != MW_STATUS_OK;
    mw_context_destroy(context);

    point_at_ribbons(&mesh);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, indices);
    glFinish();
}

// A square round (0, 0, z), clockwise from the camera. It leans back by `slope`, and its normal points along -Z.
// The shadow pass has no normal, so its colour is the attribute before.
static void draw_square(float z, float slope, float opacity, GLuint color_attribute) {
    const float corners[4][3] = {{-1, -1, z - slope}, {-1, 1, z + slope}, {1, 1, z + slope}, {1, -1, z - slope}};
    for (GLuint attribute = 1; attribute < 6; attribute++) glDisableVertexAttribArray(attribute);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, corners);
    glVertexAttrib3f(1, 0, 0, -1);
    glVertexAttrib3f(4, 0, 0, 0);
    glVertexAttrib4f(color_attribute, 1, 1, 1, opacity);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
    glFinish();
}

// 1 if a square leaves its depth in the middle of the shadow map, or else 0.
static int casts_shadow(float z, float opacity) {
    float depth;
    draw_square(z, 0, opacity, 1);
    glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth < 1;
}

// The opacity summed up one column, in pixels.
static double thickness(int column) {
    double sum = 0;
    for (int row = 0; row < SIDE; row++) sum += pixels[row][column][3] / 255.0;
    return sum;
}

static void expect(const char *what, double measured, double expected, double tolerance) {
    int holds = fabs(measured - expected) <= tolerance;
    printf("%s: %.2f, %s %.2f\n", what, measured, holds ? "as it should be" : "FAILED: not", expected);
    failures += !holds;
}

static void check_light_and_fog(void) {
    use("UNITY_COLORSPACE_GAMMA");
    set("_Headlight", (float[1]){1});
    draw_square(4, 0, 1, 2);
    expect("white that faces the camera, with no sun", pixels[100][100][0], 255, 1);
    set("_MeshwrightSunDirection", (float[4]){0.8f, 0, -0.6f, 1});
    set("_MeshwrightSunColor", (float[4]){1, 0.5f, 1, 1});
    draw_square(4, 0, 1, 2);
    expect("its red under a slanting sun", pixels[100][100][0], 0.8 * 255, 1);
    expect("its green, of which the sun has half", pixels[100][100][1], 0.4 * 255, 1);
    glFrontFace(GL_CCW);
    draw_square(4, 0, 1, 2);
    expect("its back", pixels[100][100][0], 0.2 * 255, 1);
    glFrontFace(GL_CW);

    use("FOG_LINEAR");
    set("unity_FogParams", (float[4]){0, 0, -0.1f, 1});
    draw_square(5.2f, 0, 1, 2);
    expect("white half way into black fog", pixels[100][100][0], 127.5, 1);
}

static void check_line_light(void) {
    use("UNITY_COLORSPACE_GAMMA");
    set("_LineLight", (float[1]){1});
    draw(MW_LINE_SHAPE_PIXEL_RIBBONS, 4, 128, (float[]){-0.8f, 0.6f, 4, 0.8f, -0.6f, 4});
    expect("a lit line that is square to the light", pixels[100][100][0], 0.95 * 128 + 0.2 * 255, 1.5);
    draw(MW_LINE_SHAPE_PIXEL_RIBBONS, 4, 128, (float[]){-0.36f, -0.48f, 4.8f, 0.36f, 0.48f, 3.2f});
    expect("one that points at it", pixels[100][100][0], 0.25 * 128, 1.5);
}

static void check_depth(void) {
    glEnable(GL_DEPTH_TEST);
    use("UNITY_COLORSPACE_GAMMA");
    for (int pull = 0; pull <= 8; pull += 8) {
        set("_DepthPull", (float[1]){0});
        draw_square(4, 3, 1, 2);
        set("_DepthPull", (float[1]){(float)pull});
        draw(MW_LINE_SHAPE_PIXEL_RIBBONS, 4, 128, (float[]){-1, 0, 4, 1, 0, 4});
        expect(pull ? "a border on a steep fill" : "the same with no pull", thickness(100), pull ? 4 : 2, 0.05);
    }

    // The sun looks along +Z, and its map runs from z = 1 to 11.
    use("SHADOWS_DEPTH");
    set("EyeP[0]", (float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.2f, -1.2f, 0, 0, 0, 1});
    set("_ZWrite", (float[1]){1});
    expect("the shadow of a solid", casts_shadow(5, 1), 1, 0);
    expect("of one nearer to the sun than the map", casts_shadow(-5, 1), 1, 0);
    expect("of a faint one", casts_shadow(5, 0.2f), 0, 0);
    set("_ZWrite", (float[1]){0});
    expect("of an overlay", casts_shadow(5, 1), 0, 0);
}

#include "borders.h"
#include "terrain.h"

int main(void) {
    OSMesaMakeCurrent(OSMesaCreateContext(OSMESA_RGBA, NULL), pixels, GL_UNSIGNED_BYTE, SIDE, SIDE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[]){255, 255, 255, 255});
    glFrontFace(GL_CW);
    use("UNITY_COLORSPACE_GAMMA");
    draw(MW_LINE_SHAPE_PIXEL_RIBBONS, 4, 128, (float[]){-1, 0.003f, 1, 1, 0.003f, 1});
    expect("a 4-pixel line at 1 unit", thickness(100), 4, 0.05);
    expect("its edge's opacity", pixels[102][100][3] / 255.0, 0.3, 0.02);
    expect("grey 128 in gamma space", pixels[100][100][0], 128, 1);
    draw(MW_LINE_SHAPE_PIXEL_RIBBONS, 4, 128, (float[]){-1, 0, 1.1f, 900, 0, 1000});
    expect("the near end of one that recedes to 1,000 units", thickness(20), 4, 0.05);
    expect("its far end", thickness(185), 4, 0.05);
    draw(MW_LINE_SHAPE_PIXEL_RIBBONS, 4, 128, (float[]){1, 0, -5, 1, 0, 20});
    expect("one that starts behind the camera", thickness(170), 4, 0.05);
    draw(MW_LINE_SHAPE_PIXEL_RIBBONS, 4, 128, (float[]){-1, -1, 2, 1, 1, 2});
    expect("one at 45 degrees", thickness(100) / sqrt(2), 4, 0.1);
    draw(MW_LINE_SHAPE_RIBBONS, 1, 128, (float[]){-9, 0, 10, 9, 0, 10});
    expect("a 1-unit ribbon at 10 units", thickness(100), 10, 0.05);

    use("LINEAR");
    set("_DashPeriod", (float[1]){10});
    set("_DashFill", (float[1]){0.5f});
    set("_FlowSpeed", (float[1]){1});
    draw(MW_LINE_SHAPE_RIBBONS, 1, 128, (float[]){-10, 0, 10, 10, 0, 10});
    expect("grey 128 in linear space", pixels[100][25][0], 55, 1);
    expect("a gap between dashes", thickness(75), 0, 0.05);
    set("_Time", (float[4]){0, 5});
    draw(MW_LINE_SHAPE_RIBBONS, 1, 128, (float[]){-10, 0, 10, 10, 0, 10});
    expect("the same place once a dash has flowed there", thickness(75), 10, 0.05);
    check_light_and_fog();
    check_line_light();
    check_borders();
    check_depth();
    check_terrain();
    return failures > 0;
}
