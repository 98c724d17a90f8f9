/* Everything that leaves the ground: the gallery, its two stairs and its ramp, and the bridge. */
#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/courtyard/plan.h"

enum { RISERS = 18 };
#define RISE (GALLERY_Y / RISERS)
#define TREAD_THICKNESS 0.06f
#define RAIL_HEIGHT 0.9f

#define STAIR_WEST 1.8f
#define STAIR_EAST 4.6f
#define RAMP_WEST 12.5f
#define SPIRAL_CENTRE ((v3){-10.75f, 0, -12.0f})
#define SPIRAL_RADIUS 1.95f

typedef struct {
    uint32_t colour;
    float thickness;
    float baluster_spacing;
} rail_style;

static const rail_style timber = {COLOUR_LACQUER, 0.08f, 0.4f};
static const rail_style stone = {COLOUR_STONE, 0.14f, 0.9f};

static void build_baluster(mesh_builder *m, v3 foot, float half_width, float height)
{
    v3 bottom[4], top[4];
    for (int i = 0; i < 4; i++) {
        v3 corner = {i < 2 ? -1 : 1, 0, i == 1 || i == 2 ? 1 : -1};
        bottom[i] = v3_add_scaled(foot, corner, half_width);
        top[i] = raised(bottom[i], height);
    }
    mesh_builder_tube(m, bottom, top);
}

/* Players slide along one smooth panel, and never catch on a baluster. */
static void build_rail_span(mesh_builder *m, v3 from, v3 to, const rail_style *style)
{
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_PLAIN, ROLE_BARRIER);
    mesh_builder_quad(m, from, to, raised(to, RAIL_HEIGHT), raised(from, RAIL_HEIGHT));

    float thickness = style->thickness, top = RAIL_HEIGHT - thickness / 2;
    mesh_builder_use(m, SURFACE_PAINT, style->colour, ROLE_ORNAMENT);
    mesh_builder_bar(m, raised(from, top), raised(to, top), thickness, thickness);
    mesh_builder_bar(m, raised(from, 0.55f), raised(to, 0.55f), thickness * 0.4f, thickness * 0.6f);
    int count = MAX(round_to_int(v3_distance(from, to) / style->baluster_spacing), 1);
    for (int i = 0; i < count; i++)
        build_baluster(m, v3_lerp(from, to, ((float)i + 0.5f) / (float)count), thickness * 0.3f,
                       top);
}

static void build_newel(mesh_builder *m, v3 foot, const rail_style *style)
{
    mesh_builder_use(m, SURFACE_PAINT, style->colour, ROLE_ORNAMENT);
    float half = style->thickness * 0.75f;
    mesh_builder_box(m, v3_add(foot, (v3){-half, -0.2f, -half}),
                     v3_add(foot, (v3){half, RAIL_HEIGHT + 0.12f, half}));
}

static void build_rail(mesh_builder *m, v3 from, v3 to, const rail_style *style)
{
    build_rail_span(m, from, to, style);
    build_newel(m, from, style);
    build_newel(m, to, style);
}

static void build_column(mesh_builder *m, float x, float height)
{
    v3 foot = {x, 0, GALLERY_EDGE_Z - 0.1f};
    const lathe_ring drum[] = {{0.2f, 0}, {0.27f, 0.17f}, {0.2f, 0.34f}, {0, 0.34f}};
    const lathe_ring shaft[] = {{0.15f, 0.3f}, {0.14f, height}};
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_ORNAMENT);
    mesh_builder_lathe(m, foot, 1, drum, COUNT_OF(drum), 8);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_LACQUER, ROLE_SLENDER);
    mesh_builder_lathe(m, foot, 1, shaft, COUNT_OF(shaft), 8);

    mesh_builder_use(m, SURFACE_PAINT, COLOUR_GOLD, ROLE_ORNAMENT);
    v3 head = raised(foot, height - 0.3f);
    mesh_builder_quad(m, v3_add(head, (v3){-0.6f, 0, 0}), v3_add(head, (v3){-0.15f, -0.3f, 0}),
                      v3_add(head, (v3){0.15f, -0.3f, 0}), v3_add(head, (v3){0.6f, 0, 0}));
}

static void build_deck(mesh_builder *m, float x0, float z0, float x1, float z1)
{
    mesh_builder_use(m, SURFACE_PLANKS, COLOUR_PLAIN, ROLE_STRUCTURE);
    mesh_builder_box(m, (v3){x0, GALLERY_Y - 0.16f, z0}, (v3){x1, GALLERY_Y, z1});
}

static void build_gallery(mesh_builder *m)
{
    const float y = GALLERY_Y, edge = GALLERY_EDGE_Z, rail_z = edge - 0.1f;
    const float west = -HALL_HALF_WIDTH;
    build_deck(m, west, -YARD_HALF_DEPTH, YARD_HALF_WIDTH, edge);
    /* The middle bay juts out, with no rail: the place to jump from. */
    build_deck(m, -1.3f, edge, 1.3f, edge + 0.8f);

    for (int i = 0; i < 6; i++)
        build_column(m, west + 3.2f * (float)i, HALL_EAVE_Y);
    build_column(m, RAMP_WEST - 0.3f, y - 0.1f);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_JADE, ROLE_ORNAMENT);
    mesh_builder_beam(m, (v3){west, HALL_EAVE_Y - 0.17f, rail_z},
                      (v3){-west, HALL_EAVE_Y - 0.17f, rail_z}, 0.16f, 0.26f);
    mesh_builder_beam(m, (v3){west, y - 0.28f, rail_z}, (v3){RAMP_WEST, y - 0.28f, rail_z}, 0.16f,
                      0.26f);

    build_rail_span(m, (v3){west, y, rail_z}, (v3){-1.6f, y, rail_z}, &timber);
    build_rail_span(m, (v3){4.8f, y, rail_z}, (v3){RAMP_WEST, y, rail_z}, &timber);
}

/* Treads on two stringers, with no risers and nothing beneath. */
static void build_open_stair(mesh_builder *m)
{
    const float going = 0.28f;
    mesh_builder_use(m, SURFACE_PLANKS, COLOUR_PLAIN, ROLE_STRUCTURE);
    for (int step = 1; step < RISERS; step++) {
        float back = GALLERY_EDGE_Z + going * (float)(RISERS - 1 - step), y = RISE * (float)step;
        mesh_builder_box(m, (v3){STAIR_WEST, y - TREAD_THICKNESS, back},
                         (v3){STAIR_EAST, y, back + going + 0.02f});
    }
    for (int side = 0; side < 2; side++) {
        float x = side ? STAIR_EAST : STAIR_WEST;
        v3 foot = {x, RISE, GALLERY_EDGE_Z + going * (RISERS - 1)};
        v3 head = {x, GALLERY_Y, GALLERY_EDGE_Z};
        mesh_builder_use(m, SURFACE_PAINT, COLOUR_DARK_WOOD, ROLE_ORNAMENT);
        mesh_builder_beam(m, raised(foot, -0.16f), raised(head, -0.16f), 0.1f, 0.42f);
        build_rail(m, foot, head, &timber);
    }
}

/* It winds from the east round by the south, and arrives in the north. */
static v3 spiral_point(int edge, float radius, float y)
{
    sin_cos around = trig_degrees(-180 + 15 * (float)(RISERS - edge));
    return v3_add(SPIRAL_CENTRE, (v3){around.sin * radius, y, around.cos * radius});
}

static void build_spiral_stair(mesh_builder *m)
{
    enum { OPEN_STEPS = 3 }; /* the lowest have no rail, to be boarded from the side */
    for (int step = 1; step < RISERS; step++) {
        float y = RISE * (float)step;
        v3 top[4] = {spiral_point(step, 0.1f, y), spiral_point(step + 1, 0.1f, y),
                     spiral_point(step + 1, SPIRAL_RADIUS, y),
                     spiral_point(step, SPIRAL_RADIUS, y)};
        v3 bottom[4];
        for (int i = 0; i < 4; i++)
            bottom[i] = raised(top[i], -RISE);
        mesh_builder_use(m, SURFACE_PAINT, step % 2 ? COLOUR_STONE : 0xb4b0a6, ROLE_SLENDER);
        mesh_builder_prism(m, bottom, top);
        if (step > OPEN_STEPS)
            build_rail_span(m, raised(top[3], -0.1f), raised(top[2], RISE - 0.1f), &timber);
    }
    build_newel(m, spiral_point(OPEN_STEPS + 1, SPIRAL_RADIUS, RISE * OPEN_STEPS), &timber);

    v3 centre = SPIRAL_CENTRE;
    const lathe_ring pole[] = {{0.2f, 0},
                               {0.2f, GALLERY_Y + 1.1f},
                               {0.26f, GALLERY_Y + 1.25f, COLOUR_GOLD},
                               {0, GALLERY_Y + 1.6f, COLOUR_GOLD}};
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_LACQUER, ROLE_SLENDER);
    mesh_builder_lathe(m, centre, 1, pole, COUNT_OF(pole), 10);

    v3 corner = {-HALL_HALF_WIDTH, GALLERY_Y, centre.z};
    build_deck(m, centre.x, -YARD_HALF_DEPTH, corner.x, corner.z);
    build_rail(m, raised(centre, GALLERY_Y), corner, &timber);
    build_rail_span(m, corner, (v3){corner.x, GALLERY_Y, GALLERY_EDGE_Z - 0.1f}, &timber);
}

static void build_ramp(mesh_builder *m)
{
    const float foot_z = -1, east = YARD_HALF_WIDTH;
    v3 foot = {RAMP_WEST, 0, foot_z}, head = {RAMP_WEST, GALLERY_Y, GALLERY_EDGE_Z};
    v3 base = {RAMP_WEST, 0, GALLERY_EDGE_Z}, far_head = {east, GALLERY_Y, GALLERY_EDGE_Z};
    mesh_builder_use(m, SURFACE_GRANITE, COLOUR_PLAIN, ROLE_STRUCTURE);
    mesh_builder_quad(m, foot, (v3){east, 0, foot_z}, far_head, head);
    mesh_builder_use(m, SURFACE_BRICK, COLOUR_PLAIN, ROLE_STRUCTURE);
    mesh_builder_quad(m, foot, head, base, base);
    mesh_builder_quad(m, base, raised(head, -0.16f), raised(far_head, -0.16f),
                      (v3){east, 0, GALLERY_EDGE_Z});
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_ORNAMENT);
    mesh_builder_beam(m, foot, head, 0.24f, 0.16f);
    build_rail(m, foot, head, &stone);
}

/* A point on the bridge's deck, and the one on the arch below it; `t` is from -1 to 1. */
static v3 deck_point(float t, float z)
{
    return (v3){3.6f * t, 1.2f * (1 - t * t), z};
}

static v3 arch_point(float t, float z)
{
    float x = 3.6f * t, across = x / ((POND_EAST - POND_WEST) / 2);
    return (v3){x, POND_BED_Y + 1.3f * sqrtf(max_f(1 - across * across, 0)), z};
}

static void build_bridge(mesh_builder *m)
{
    enum { SPANS = 18, SPANS_A_RAIL = 3 };
    const float half_width = 1.1f;
    mesh_builder_stand(m, (v3){(POND_WEST + POND_EAST) / 2, 0, -2.5f}, 0);
    for (int i = 0; i < SPANS; i++) {
        float t0 = 2 * (float)i / SPANS - 1, t1 = 2 * (float)(i + 1) / SPANS - 1;
        mesh_builder_use(m, SURFACE_GRANITE, COLOUR_PLAIN, ROLE_STRUCTURE);
        mesh_builder_quad(m, deck_point(t0, -half_width), deck_point(t0, half_width),
                          deck_point(t1, half_width), deck_point(t1, -half_width));
        mesh_builder_quad(m, arch_point(t0, -half_width), arch_point(t1, -half_width),
                          arch_point(t1, half_width), arch_point(t0, half_width));
        for (int side = -1; side <= 1; side += 2) {
            float z = (float)side * half_width;
            mesh_builder_quad(m, arch_point(t0, z), arch_point(t1, z), deck_point(t1, z),
                              deck_point(t0, z));
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        float z = (float)side * (half_width - 0.12f);
        for (int i = 0; i <= SPANS; i += SPANS_A_RAIL) {
            v3 here = raised(deck_point(2 * (float)i / SPANS - 1, z), -0.12f);
            v3 next = raised(deck_point(2 * (float)(i + SPANS_A_RAIL) / SPANS - 1, z), -0.12f);
            build_newel(m, here, &stone);
            if (i < SPANS)
                build_rail_span(m, here, next, &stone);
        }
    }
}

void build_walkways(mesh_builder *m)
{
    mesh_builder_stand(m, (v3){0}, 0);
    build_gallery(m);
    build_open_stair(m);
    build_spiral_stair(m);
    build_ramp(m);
    build_bridge(m);
}
