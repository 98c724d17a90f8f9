#include "server/courtyard/lanterns.h"

#include "common/base/memory.h"
#include "server/courtyard/plan.h"

enum { COLOUR_CORD = 0x2a1a14, COLOUR_CAP = 0x8a5a1c };

static const struct {
    float radius;
    uint32_t sides;
    uint32_t rim, paper, heart; /* the paper is brightest where it is nearest the flame */
    v3 light;
    float range_m;
} kinds[] = {
    [LANTERN_LARGE] = {0.32f, 12, 0xa8140e, 0xf0381c, 0xff8a3c, {1.7f, 0.85f, 0.34f}, 6.0f},
    [LANTERN_BANQUET] = {0.36f, 8, 0xa8140e, 0xf0381c, 0xff8a3c, {1.9f, 1.25f, 0.7f}, 8.5f},
    [LANTERN_RED] = {0.21f, 8, 0xb0180e, 0xf5401e, 0xff9040, {0.5f, 0.24f, 0.09f}, 7.5f},
    [LANTERN_AMBER] = {0.19f, 8, 0xd86a14, 0xffac38, 0xffe090, {0.5f, 0.32f, 0.12f}, 7.5f},
};

void lantern_hang(mesh_builder *m, v3 hook, float drop, lantern_kind kind)
{
    float radius = kinds[kind].radius;
    v3 centre = {hook.x, hook.y - drop, hook.z};
    const lathe_ring shade[] = {
        {0, -0.8f, kinds[kind].heart},
        {0.42f, -0.84f, kinds[kind].rim},
        {0.85f, -0.5f, kinds[kind].paper},
        {1, 0, kinds[kind].heart},
        {0.85f, 0.5f, kinds[kind].paper},
        {0.42f, 0.84f, kinds[kind].rim},
        {0, 0.95f, COLOUR_CAP},
    };
    const lathe_ring cord_and_tassel[] = {{0.13f, -1.9f, kinds[kind].rim},
                                          {0.04f, -1.1f, COLOUR_GOLD},
                                          {0.04f, 0, COLOUR_CORD},
                                          {0.04f, drop / radius, COLOUR_CORD}};
    mesh_builder_use(m, SURFACE_GLOW, COLOUR_PLAIN, ROLE_ORNAMENT);
    mesh_builder_lathe(m, centre, radius, shade, COUNT_OF(shade), kinds[kind].sides);
    mesh_builder_lathe(m, centre, radius, cord_and_tassel, COUNT_OF(cord_and_tassel), 3);
    mesh_builder_light(m, centre, kinds[kind].light, kinds[kind].range_m);
}

void lantern_string(mesh_builder *m, v3 from, v3 to, int count, lantern_kind odd, lantern_kind even)
{
    const float sag = 0.9f;
    v3 previous = from;
    for (int i = 1; i <= count + 1; i++) {
        float t = (float)i / (float)(count + 1);
        v3 hook = v3_lerp(from, to, t);
        hook.y -= sag * 4 * t * (1 - t);
        mesh_builder_use(m, SURFACE_GLOW, COLOUR_CORD, ROLE_ORNAMENT);
        mesh_builder_bar(m, previous, hook, 0.02f, 0.02f);
        if (i <= count)
            lantern_hang(m, hook, 0.35f, i % 2 ? odd : even);
        previous = hook;
    }
}

void lantern_pole(mesh_builder *m, v3 top)
{
    v3 foot = {top.x, 0, top.z};
    const lathe_ring plinth[] = {{0.24f, 0}, {0.24f, 0.4f}, {0.14f, 0.55f}, {0, 0.55f}};
    const lathe_ring pole[] = {{0.08f, 0.5f}, {0.06f, top.y + 0.1f}, {0, top.y + 0.3f}};
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_SLENDER);
    mesh_builder_lathe(m, foot, 1, plinth, COUNT_OF(plinth), 8);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_LACQUER, ROLE_SLENDER);
    mesh_builder_lathe(m, foot, 1, pole, COUNT_OF(pole), 6);
}

/* Four strings frame the square where the table stands. */
static void light_square(mesh_builder *m)
{
    static const v3 corners[] = {
        {-5.5f, 5, -5.5f}, {5.5f, 5, -5.5f}, {5.5f, 5, 5.5f}, {-5.5f, 5, 5.5f}};
    for (int i = 0; i < 4; i++) {
        lantern_pole(m, corners[i]);
        lantern_string(m, corners[i], corners[(i + 1) % 4], 5, LANTERN_RED, LANTERN_AMBER);
    }
}

static void light_gallery(mesh_builder *m)
{
    for (int bay = -2; bay <= 2; bay++) {
        float x = 3.2f * (float)bay;
        lantern_hang(m, (v3){x, HALL_EAVE_Y, GALLERY_EDGE_Z + 0.35f}, 0.65f, LANTERN_LARGE);
    }
    static const float below_x[] = {-4.8f, -1.6f, 1.6f, 4.8f, 11.5f};
    for (size_t i = 0; i < COUNT_OF(below_x); i++) {
        v3 hook = {below_x[i], GALLERY_Y - 0.1f, GALLERY_EDGE_Z - 1.6f};
        lantern_hang(m, hook, 0.5f, LANTERN_LARGE);
    }
}

/* A lantern on an arm, which reaches along +Z from a wall. */
static void build_bracket(mesh_builder *m, v3 root, float turns)
{
    mesh_builder_stand(m, root, turns);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_DARK_WOOD, ROLE_ORNAMENT);
    mesh_builder_beam(m, (v3){0}, (v3){0, 0, 0.85f}, 0.06f, 0.06f);
    mesh_builder_beam(m, (v3){0, -0.4f, 0}, (v3){0, 0, 0.45f}, 0.04f, 0.06f);
    lantern_hang(m, (v3){0, 0, 0.75f}, 0.5f, LANTERN_LARGE);
}

void build_lanterns(mesh_builder *m)
{
    mesh_builder_stand(m, (v3){0}, 0);
    light_square(m);
    light_gallery(m);
    build_bracket(m, (v3){-HALL_HALF_WIDTH, 3.0f, GALLERY_EDGE_Z}, 0.93f);
    build_bracket(m, (v3){-YARD_HALF_WIDTH, 3.6f, -11}, 0.25f);
    build_bracket(m, (v3){YARD_HALF_WIDTH, 3.7f, -1.5f}, 0.75f);
    build_bracket(m, (v3){-9, 3.6f, YARD_HALF_DEPTH}, 0.5f);
    build_bracket(m, (v3){9, 3.6f, YARD_HALF_DEPTH}, 0.5f);
    build_bracket(m, (v3){HALL_HALF_WIDTH, 6.1f, -YARD_HALF_DEPTH + 0.1f}, 0.125f);
    build_bracket(m, (v3){-HALL_HALF_WIDTH, 6.1f, -YARD_HALF_DEPTH + 0.1f}, 0.875f);
}
