/* The buildings and walls round the yard. Each is built facing +Z, with its front at z = 0. */
#include "server/courtyard/lanterns.h"
#include "server/courtyard/plan.h"
#include "server/courtyard/roof.h"

#define SKIRT_Y 1.0f
#define WALL_Y 4.25f
#define WALL_THICKNESS 0.5f
#define BARRIER_Y 24.0f

static void upright(mesh_builder *m, float x0, float x1, float y0, float y1, float z)
{
    mesh_builder_quad(m, (v3){x0, y0, z}, (v3){x1, y0, z}, (v3){x1, y1, z}, (v3){x0, y1, z});
}

/* White granite below, red brick above, and a plastered frieze under the eaves. */
static void build_facing(mesh_builder *m, float x0, float x1, float top)
{
    mesh_builder_use(m, SURFACE_GRANITE, COLOUR_PLAIN, ROLE_STRUCTURE);
    upright(m, x0, x1, 0, SKIRT_Y, 0);
    mesh_builder_use(m, SURFACE_BRICK, COLOUR_PLAIN, ROLE_STRUCTURE);
    upright(m, x0, x1, SKIRT_Y, top - 0.4f, 0);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_PLASTER, ROLE_STRUCTURE);
    upright(m, x0, x1, top - 0.4f, top, 0);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_ORNAMENT);
    mesh_builder_box(m, (v3){x0, SKIRT_Y - 0.04f, -0.02f}, (v3){x1, SKIRT_Y + 0.04f, 0.04f});
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_JADE, ROLE_ORNAMENT);
    mesh_builder_box(m, (v3){x0, top - 0.45f, -0.02f}, (v3){x1, top - 0.37f, 0.04f});
}

static void build_window(mesh_builder *m, float x, float sill)
{
    const float half = 0.6f, height = 1.2f, frame = 0.12f;
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_ORNAMENT);
    mesh_builder_box(m, (v3){x - half - frame, sill - frame, -0.02f},
                     (v3){x + half + frame, sill + height + frame, 0.05f});
    mesh_builder_use(m, SURFACE_LATTICE, COLOUR_PLAIN, ROLE_ORNAMENT);
    mesh_builder_panel(m, (v3){x - half, sill, 0.07f}, 2 * half, height);
}

/* Two leaves in a stone frame, between red couplets. */
static void build_door(mesh_builder *m, float floor, float height)
{
    float top = floor + height;
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_ORNAMENT);
    mesh_builder_box(m, (v3){-1.4f, floor, -0.02f}, (v3){1.4f, top + 0.25f, 0.06f});
    for (int side = -1; side <= 1; side += 2) {
        float s = (float)side;
        mesh_builder_use(m, SURFACE_PAINT, COLOUR_DARK_WOOD, ROLE_ORNAMENT);
        mesh_builder_box(m, (v3){s * 0.45f - 0.44f, floor + 0.1f, 0},
                         (v3){s * 0.45f + 0.44f, top, 0.09f});
        mesh_builder_use(m, SURFACE_PAINT, 0xd42a1c, ROLE_ORNAMENT);
        upright(m, s * 1.15f - 0.14f, s * 1.15f + 0.14f, floor + 0.5f, top, 0.08f);
        float y = floor + height * 0.66f, x = s * 0.45f;
        mesh_builder_quad(m, (v3){x, y - 0.3f, 0.11f}, (v3){x + 0.3f, y, 0.11f},
                          (v3){x, y + 0.3f, 0.11f}, (v3){x - 0.3f, y, 0.11f});
        mesh_builder_use(m, SURFACE_PAINT, COLOUR_GOLD, ROLE_ORNAMENT);
        mesh_builder_box(m, (v3){s * 0.13f - 0.05f, floor + 1, 0.08f},
                         (v3){s * 0.13f + 0.05f, floor + 1.1f, 0.13f});
    }
}

/* The back and the gables, which rise to meet the tiles, and the boards under the front eave. */
static void build_shell(mesh_builder *m, const roof *cover, float half_width, float depth)
{
    enum { STRIPS = 6 };
    mesh_builder_use(m, SURFACE_BRICK, COLOUR_PLAIN, ROLE_STRUCTURE);
    upright(m, half_width, -half_width, 0, cover->eave_y + 0.1f, -depth);
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * half_width;
        for (int i = 0; i < STRIPS; i++) {
            float z0 = cover->ridge_z + cover->half_span * (2 * (float)i / STRIPS - 1);
            float z1 = z0 + cover->half_span * 2 / STRIPS;
            z0 = max_f(z0, -depth);
            mesh_builder_quad(m, (v3){x, cover->eave_y, z0}, (v3){x, cover->eave_y, z1},
                              (v3){x, roof_height(cover, x, z1), z1},
                              (v3){x, roof_height(cover, x, z0), z0});
        }
        mesh_builder_quad(m, (v3){x, 0, -depth}, (v3){x, 0, 0}, (v3){x, cover->eave_y, 0},
                          (v3){x, cover->eave_y, -depth});
    }
    float front = cover->ridge_z + cover->half_span - 0.05f;
    mesh_builder_use(m, SURFACE_PLANKS, 0xb09080, ROLE_STRUCTURE);
    mesh_builder_floor(m, -half_width, 0, half_width, front, cover->eave_y - 0.04f);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_DARK_WOOD, ROLE_ORNAMENT);
    for (int i = 0; i < 2 * STRIPS; i++) {
        float x0 = half_width * ((float)i / STRIPS - 1), x1 = x0 + half_width / STRIPS;
        mesh_builder_quad(m, (v3){x0, cover->eave_y - 0.2f, front},
                          (v3){x1, cover->eave_y - 0.2f, front},
                          (v3){x1, roof_height(cover, x1, front) - 0.04f, front},
                          (v3){x0, roof_height(cover, x0, front) - 0.04f, front});
    }
}

/* A grand roof has a second, shorter one riding on its middle. */
static void build_body(mesh_builder *m, float half_width, float depth, float eave_y, float overhang,
                       bool grand)
{
    float half_span = (depth + 0.3f + overhang) / 2;
    roof cover = {.half_length = half_width + 0.4f,
                  .ridge_z = overhang - half_span,
                  .half_span = half_span,
                  .eave_y = eave_y,
                  .rise = half_span * 0.55f,
                  .sweep = half_width * 0.07f};
    build_facing(m, -half_width, half_width, eave_y);
    build_shell(m, &cover, half_width, depth);
    roof_build(m, &cover);
    if (grand) {
        cover.half_length *= 0.5f;
        cover.half_span -= 0.15f;
        cover.eave_y += 0.3f;
        cover.rise += 0.15f;
        cover.sweep *= 0.6f;
        roof_build(m, &cover);
    }
}

static void build_hall(mesh_builder *m)
{
    float overhang = GALLERY_EDGE_Z + YARD_HALF_DEPTH + 0.7f;
    build_body(m, HALL_HALF_WIDTH, 5, HALL_EAVE_Y, overhang, true);
    for (int storey = 0; storey < 2; storey++) {
        float floor = GALLERY_Y * (float)storey;
        build_door(m, floor, 2.3f);
        for (int bay = -2; bay <= 2; bay++) {
            if (bay != 0)
                build_window(m, 3.2f * (float)bay, floor + 1.25f);
        }
    }
}

/* A house of one storey, with a window every three metres on each side of its door. */
static void build_house(mesh_builder *m, int windows_a_side, bool grand)
{
    const float eave_y = 3.9f;
    build_body(m, 2 + 3 * (float)windows_a_side, 4.5f, eave_y, 1.3f, grand);
    build_door(m, 0, 2.5f);
    for (int side = -1; side <= 1; side += 2) {
        for (int i = 1; i <= windows_a_side; i++) {
            float x = (float)(side * i) * 3;
            build_window(m, x + (float)side * 0.3f, 1.4f);
            lantern_hang(m, (v3){x - (float)side * 1.1f, eave_y, 0.9f}, 0.9f, LANTERN_LARGE);
        }
    }
}

static void build_wall(mesh_builder *m, float x0, float x1)
{
    const float middle = -WALL_THICKNESS / 2, reach = 0.5f;
    build_facing(m, x0, x1, WALL_Y);
    mesh_builder_use(m, SURFACE_BRICK, COLOUR_PLAIN, ROLE_STRUCTURE);
    upright(m, x1, x0, 0, WALL_Y, -WALL_THICKNESS);
    for (int side = -1; side <= 1; side += 2) {
        float edge = middle + (float)side * reach;
        mesh_builder_use(m, SURFACE_ROOF, COLOUR_PLAIN, ROLE_STRUCTURE);
        mesh_builder_quad(m, (v3){x0, WALL_Y + 0.3f, middle}, (v3){x0, WALL_Y, edge},
                          (v3){x1, WALL_Y, edge}, (v3){x1, WALL_Y + 0.3f, middle});
    }
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_PLASTER, ROLE_ORNAMENT);
    mesh_builder_box(m, (v3){x0, WALL_Y - 0.06f, middle - reach}, (v3){x1, WALL_Y, middle + reach});
    mesh_builder_beam(m, (v3){x0, WALL_Y + 0.32f, middle}, (v3){x1, WALL_Y + 0.32f, middle}, 0.14f,
                      0.12f);
}

/* Stands the builder at the building on one side of the yard, `shift` to the right of the side's
 * middle, and walls the rest of that side. */
static void enclose_side(mesh_builder *m, v3 centre, float turns, float half_length, float shift,
                         float building_half_width)
{
    mesh_builder_stand(m, centre, turns);
    float left = -half_length - shift, right = half_length - shift;
    build_wall(m, left - WALL_THICKNESS, -building_half_width);
    build_wall(m, building_half_width, right + WALL_THICKNESS);
    /* However high the room lets people jump, they stay in. */
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_PLAIN, ROLE_BARRIER);
    upright(m, left, right, 3.5f, BARRIER_Y, 0);
}

/* An open way through two walls, under a small roof. */
static void build_open_gate(mesh_builder *m)
{
    const float depth = BANQUET_NORTH - YARD_HALF_DEPTH, half = GATE_HALF_WIDTH;
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * half;
        mesh_builder_use(m, SURFACE_GRANITE, COLOUR_PLAIN, ROLE_STRUCTURE);
        mesh_builder_box(m, (v3){x - 0.2f, 0, -depth - 0.1f}, (v3){x + 0.2f, WALL_Y + 0.4f, 0.1f});
        lantern_hang(m, (v3){x, WALL_Y + 0.4f, -depth - 0.6f}, 1.1f, LANTERN_LARGE);
    }
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_LACQUER, ROLE_STRUCTURE);
    mesh_builder_box(m, (v3){-half, 3.5f, -depth - 0.05f}, (v3){half, WALL_Y + 0.4f, 0.05f});
    roof_build(m, &(roof){.half_length = half + 0.9f,
                          .ridge_z = -depth / 2,
                          .half_span = 1.4f,
                          .eave_y = WALL_Y + 0.4f,
                          .rise = 0.8f,
                          .sweep = 0.3f});
}

static void enclose_banquet(mesh_builder *m, const banquet_plan *banquet)
{
    float half_width = banquet->half_width, half_depth = (banquet->south - BANQUET_NORTH) / 2;
    float middle = BANQUET_NORTH + half_depth;
    enclose_side(m, (v3){0, 0, BANQUET_NORTH}, 0, half_width, 0, GATE_HALF_WIDTH);
    enclose_side(m, (v3){-half_width, 0, middle}, 0.25f, half_depth, 0, 0);
    enclose_side(m, (v3){half_width, 0, middle}, 0.75f, half_depth, 0, 0);
    enclose_side(m, (v3){0, 0, banquet->south}, 0.5f, half_width, 0, 5);
    build_house(m, 1, true);
}

void build_houses(mesh_builder *m, const banquet_plan *banquet)
{
    enclose_side(m, (v3){0, 0, -YARD_HALF_DEPTH}, 0, YARD_HALF_WIDTH, 0, HALL_HALF_WIDTH);
    build_hall(m);
    enclose_side(m, (v3){0, 0, YARD_HALF_DEPTH}, 0.5f, YARD_HALF_WIDTH, 0,
                 banquet->tables ? GATE_HALF_WIDTH : 5);
    if (banquet->tables) {
        build_open_gate(m);
        enclose_banquet(m, banquet);
    } else {
        build_house(m, 1, true);
    }
    enclose_side(m, (v3){-YARD_HALF_WIDTH, 0, 1}, 0.25f, YARD_HALF_DEPTH, -1, 8);
    build_house(m, 2, false);
    enclose_side(m, (v3){YARD_HALF_WIDTH, 0, 6}, 0.75f, YARD_HALF_DEPTH, 6, 5);
    build_house(m, 1, false);
}
