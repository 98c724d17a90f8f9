/* The ground, the pond and what grows. */
#include "common/base/memory.h"
#include "common/math/random.h"
#include "common/math/trig.h"
#include "server/courtyard/plan.h"

#define SQUARE_HALF 5.0f
#define WATER_Y (-0.14f)

typedef struct {
    float west, north, east, south;
} plot;

static plot plot_grown(plot area, float margin)
{
    return (plot){area.west - margin, area.north - margin, area.east + margin, area.south + margin};
}

static void pave(mesh_builder *m, plot area, float y)
{
    mesh_builder_floor(m, area.west, area.north, area.east, area.south, y);
}

static void pave_around(mesh_builder *m, plot outer, plot hole)
{
    pave(m, (plot){outer.west, outer.north, outer.east, hole.north}, 0);
    pave(m, (plot){outer.west, hole.south, outer.east, outer.south}, 0);
    pave(m, (plot){outer.west, hole.north, hole.west, hole.south}, 0);
    pave(m, (plot){hole.east, hole.north, outer.east, hole.south}, 0);
}

static void line_pond(mesh_builder *m)
{
    v3 rim[4], bed[4];
    for (int i = 0; i < 4; i++) {
        rim[i] = (v3){i < 2 ? POND_WEST : POND_EAST, 0, i == 1 || i == 2 ? POND_SOUTH : POND_NORTH};
        bed[i] = raised(rim[i], POND_BED_Y);
    }
    mesh_builder_tube(m, bed, rim);
}

static void build_ground(mesh_builder *m)
{
    const plot yard = {-YARD_HALF_WIDTH, -YARD_HALF_DEPTH, YARD_HALF_WIDTH, YARD_HALF_DEPTH};
    const plot square = {-SQUARE_HALF, -SQUARE_HALF, SQUARE_HALF, SQUARE_HALF};
    const plot pond = {POND_WEST, POND_NORTH, POND_EAST, POND_SOUTH};
    const float divide = pond.east + 0.375f;

    mesh_builder_use(m, SURFACE_FLOOR_TILE, COLOUR_PLAIN, ROLE_STRUCTURE);
    pave(m, square, 0);
    mesh_builder_use(m, SURFACE_PAINT, 0x77787a, ROLE_STRUCTURE);
    pave_around(m, plot_grown(square, 0.25f), square);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_STRUCTURE);
    pave_around(m, plot_grown(pond, 0.375f), pond);
    mesh_builder_use(m, SURFACE_GRANITE, 0xdcdcdc, ROLE_STRUCTURE);
    pave_around(m, (plot){divide, yard.north, yard.east, yard.south}, plot_grown(square, 0.25f));
    pave_around(m, (plot){yard.west, yard.north, divide, yard.south}, plot_grown(pond, 0.375f));
    line_pond(m);

    mesh_builder_use(m, SURFACE_PAINT, 0x24403c, ROLE_STRUCTURE);
    pave(m, pond, POND_BED_Y);
    mesh_builder_use(m, SURFACE_WATER, 0x24506e, ROLE_ORNAMENT);
    pave(m, pond, WATER_Y);
}

static void build_surroundings(mesh_builder *m, const banquet_plan *banquet)
{
    const plot yard = {-YARD_HALF_WIDTH, -YARD_HALF_DEPTH, YARD_HALF_WIDTH, YARD_HALF_DEPTH};
    plot walled = yard;
    mesh_builder_use(m, SURFACE_GLOW, 0x16242a, ROLE_ORNAMENT);
    if (banquet->tables) {
        walled = (plot){-banquet->half_width, yard.north, banquet->half_width, banquet->south};
        pave(m, (plot){walled.west, yard.north, yard.west, yard.south}, 0);
        pave(m, (plot){yard.east, yard.north, walled.east, yard.south}, 0);
    }
    pave_around(m, plot_grown(walled, 25), walled);
}

static void float_lotuses(mesh_builder *m, random_state *chance)
{
    static const lathe_ring pad[] = {{1, 0.05f, 0x4f9450}, {0, 0, 0x2f6a3c}};
    static const lathe_ring candle[] = {
        {0.4f, 0, 0xd8447a}, {1, 0.8f, 0xffb4c8}, {0.3f, 0.4f, 0xffd890}, {0, 1.1f, 0xfff4c8}};
    for (int i = 0; i < 18; i++) {
        v3 at = {0, WATER_Y + 0.02f, lerp_f(POND_NORTH + 0.5f, POND_SOUTH - 0.5f, (float)i / 17)};
        at.x = random_between(chance, POND_WEST + 0.5f, POND_EAST - 0.5f);
        mesh_builder_use(m, SURFACE_PAINT, COLOUR_PLAIN, ROLE_ORNAMENT);
        mesh_builder_lathe(m, at, random_between(chance, 0.2f, 0.32f), pad, COUNT_OF(pad), 8);
        if (i % 4 == 0) {
            mesh_builder_use(m, SURFACE_GLOW, COLOUR_PLAIN, ROLE_ORNAMENT);
            mesh_builder_lathe(m, at, 0.17f, candle, COUNT_OF(candle), 6);
            mesh_builder_light(m, (v3){at.x, at.y + 0.2f, at.z}, (v3){0.6f, 0.36f, 0.26f}, 2.5f);
        }
    }
}

static void build_foliage(mesh_builder *m, v3 centre, float radius)
{
    static const lathe_ring clump[] = {{0, -0.55f, 0x24482c},
                                       {0.75f, -0.42f, 0x2a5432},
                                       {1, 0, 0x3a6e3c},
                                       {0.72f, 0.5f, 0x55904a},
                                       {0, 0.72f, 0x6aa456}};
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_PLAIN, ROLE_ORNAMENT);
    mesh_builder_lathe(m, centre, radius, clump, COUNT_OF(clump), 7);
}

static void plant_tree(mesh_builder *m, v3 foot, float height, int clumps, random_state *chance)
{
    static const lathe_ring trunk[] = {{0.075f, 0}, {0.045f, 0.1f}, {0.035f, 0.75f}};
    mesh_builder_stand(m, foot, random_unit(chance));
    mesh_builder_use(m, SURFACE_PAINT, 0x5c4634, ROLE_SLENDER);
    mesh_builder_lathe(m, (v3){0}, height, trunk, COUNT_OF(trunk), 6);
    build_foliage(m, (v3){0, height * 0.84f, 0}, height * 0.26f);
    for (int i = 0; i < clumps; i++) {
        sin_cos around = trig_turns((float)i / (float)clumps);
        float y = random_between(chance, 0.58f, 0.74f);
        v3 centre = v3_scale((v3){around.sin * 0.22f, y, around.cos * 0.22f}, height);
        build_foliage(m, centre, height * random_between(chance, 0.16f, 0.22f));
    }
}

/* An osmanthus, in a round bed that is low enough to step onto. */
static void plant_osmanthus(mesh_builder *m, v3 foot, random_state *chance)
{
    static const lathe_ring bed[] = {
        {1.2f, 0}, {1.2f, 0.3f}, {1, 0.3f}, {0.98f, 0.3f, 0x3c4a2c}, {0, 0.3f, 0x3c4a2c}};
    plant_tree(m, foot, 5.2f, 5, chance);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_SLENDER);
    mesh_builder_lathe(m, (v3){0}, 1, bed, COUNT_OF(bed), 12);
}

static void pot_shrub(mesh_builder *m, v3 foot)
{
    static const lathe_ring pot[] = {{0.24f, 0}, {0.4f, 0.35f}, {0.34f, 0.6f}, {0, 0.6f}};
    mesh_builder_stand(m, foot, 0);
    mesh_builder_use(m, SURFACE_PAINT, 0x35608c, ROLE_SLENDER);
    mesh_builder_lathe(m, (v3){0}, 1, pot, COUNT_OF(pot), 8);
    build_foliage(m, (v3){0, 0.9f, 0}, 0.55f);
}

static void build_bench(mesh_builder *m, v3 foot, float turns)
{
    mesh_builder_stand(m, foot, turns);
    mesh_builder_use(m, SURFACE_PAINT, COLOUR_STONE, ROLE_SLENDER);
    mesh_builder_box(m, (v3){-1, 0.3f, -0.25f}, (v3){1, 0.42f, 0.25f});
    mesh_builder_box(m, (v3){-0.8f, 0, -0.2f}, (v3){-0.6f, 0.3f, 0.2f});
    mesh_builder_box(m, (v3){0.6f, 0, -0.2f}, (v3){0.8f, 0.3f, 0.2f});
}

void build_garden(mesh_builder *m, const banquet_plan *banquet)
{
    static const v3 pots[] = {{-2.1f, 0, -13.3f}, {2.1f, 0, -13.3f}, {-2.2f, 0, 13.3f},
                              {2.2f, 0, 13.3f},   {11.7f, 0, -5.5f}, {11.7f, 0, -8.5f}};
    static const v3 beyond_the_walls[] = {
        {-13, 0, -19}, {-19.5f, 0, -12}, {23, 0, 3}, {-11, 0, 19}, {12, 0, 19.5f}};
    random_state chance = random_from_seed(815);
    mesh_builder_stand(m, (v3){0}, 0);
    build_ground(m);
    build_surroundings(m, banquet);
    float_lotuses(m, &chance);
    plant_osmanthus(m, (v3){-10.5f, 0, 10}, &chance);
    plant_osmanthus(m, (v3){10.5f, 0, 10}, &chance);
    for (size_t i = 0; i < COUNT_OF(beyond_the_walls); i++) {
        v3 foot = beyond_the_walls[i];
        if (banquet->tables && foot.z > YARD_HALF_DEPTH)
            foot.z += banquet->south - YARD_HALF_DEPTH;
        plant_tree(m, foot, random_between(&chance, 7.5f, 9.5f), 4, &chance);
    }
    for (size_t i = 0; i < COUNT_OF(pots); i++)
        pot_shrub(m, pots[i]);
    build_bench(m, (v3){-6.5f, 0, 13.2f}, 0);
    build_bench(m, (v3){6.5f, 0, 13.2f}, 0);
    build_bench(m, (v3){-9, 0, 5.4f}, 0);
}
