#include "common/level/table.h"

#include "common/base/memory.h"
#include "common/level/table_lathe.h"
#include "common/math/trig.h"

#include <stdlib.h>

/* The bowl, in die edges. Six dice have room to lie apart on the flat, which a player at the table
 * can see over the rim. The wall rises from it so gently that a die slides down before it can lean,
 * and ends almost upright, to turn back all but the hardest throws. */
#define BOWL_RADIUS 6.6f
#define BOWL_FLAT 3.0f
#define BOWL_DEPTH 3.2f
#define BOWL_WALL 0.2f
#define BOWL_FOOT 0.6f
#define BOWL_RIM_DEGREES 86.0f
#define TALL_FENCE_RISE 3.8f /* a slope of 75° */
#define LOW_FENCE_RISE 1.43f /* 55° */

enum { WALL_BANDS = 12, LEG_COUNT = 6, FENCE_RAYS = 8 };
enum { SOLID_SEGMENTS = 32, DRAWN_SEGMENTS = 96, LEG_SEGMENTS = 14 };
enum {
    PORCELAIN = 0xe4ebe6,
    COBALT = 0x27488f,
    GLAZE = 0xb81c1c,
    GOLD = 0xdcae4c,
    ROSEWOOD = 0x6b3320,
    DARK_WOOD = 0x452015,
    BURL = 0x96592f,
};

/* In metres; heights are bowl-local. */
typedef struct {
    float edge;
    float radius;
    float top, floor;
} table_plan;

static table_plan plan_for(float edge, bowl_kind kind)
{
    float bowl_height = (BOWL_DEPTH + BOWL_FOOT) * edge;
    /* A large bowl gets a low table, so that players still see over the rim. */
    float table_height = kind == BOWL_BARE ? 0 : clamp_f(0.83f - bowl_height, 0.24f, 0.78f);
    float radius = kind == BOWL_TABLE         ? max_f(1.0f, BOWL_RADIUS * edge + 0.3f)
                   : kind == BOWL_SMALL_TABLE ? max_f(0.4f, BOWL_RADIUS * edge + 0.12f)
                                              : (BOWL_RADIUS + BOWL_WALL) * edge;
    return (table_plan){
        .edge = edge, .radius = radius, .top = -bowl_height, .floor = -bowl_height - table_height};
}

/* A point of the wall, an elliptical arc from the flat (0) to the rim (1), moved `out` edges into
 * the porcelain. */
static void add_wall_point(outline *shape, float edge, float along, float out, uint32_t colour)
{
    sin_cos rim = trig_degrees(BOWL_RIM_DEGREES), at = trig_degrees(BOWL_RIM_DEGREES * along);
    float radius = BOWL_FLAT + (BOWL_RADIUS - BOWL_FLAT) * at.sin / rim.sin + out * at.sin;
    float height = BOWL_DEPTH * ((1 - at.cos) / (1 - rim.cos) - 1) - out * at.cos;
    outline_add(shape, radius * edge, height * edge, colour);
}

static outline bowl_outline(float edge)
{
    outline shape = {0};
    outline_add(&shape, 0, -BOWL_DEPTH * edge, PORCELAIN);
    for (int i = 0; i < WALL_BANDS - 1; i++)
        add_wall_point(&shape, edge, (float)i / WALL_BANDS, 0, PORCELAIN);
    shape.points[shape.count - 1].teeth = COBALT;
    add_wall_point(&shape, edge, (WALL_BANDS - 1.0f) / WALL_BANDS, 0, COBALT);
    add_wall_point(&shape, edge, (WALL_BANDS - 0.75f) / WALL_BANDS, 0, PORCELAIN);
    add_wall_point(&shape, edge, (WALL_BANDS - 0.3f) / WALL_BANDS, 0, GOLD);
    outline_add(&shape, (BOWL_RADIUS + BOWL_WALL / 2) * edge, 0, GOLD);

    add_wall_point(&shape, edge, (WALL_BANDS - 0.3f) / WALL_BANDS, BOWL_WALL, GLAZE);
    for (int i = WALL_BANDS - 1; i > 0; i--) {
        add_wall_point(&shape, edge, (float)i / WALL_BANDS, BOWL_WALL, GLAZE);
        if (i == WALL_BANDS - 2)
            shape.points[shape.count - 1].teeth = GOLD;
    }
    outline_add(&shape, (BOWL_FLAT + 0.3f) * edge, -(BOWL_DEPTH + BOWL_FOOT * 0.7f) * edge, GOLD);
    outline_add(&shape, (BOWL_FLAT + 0.4f) * edge, -(BOWL_DEPTH + BOWL_FOOT) * edge, GOLD);
    return shape;
}

/* A burl panel in a frame with brass inlay, then the moulded edge and the apron. */
static outline top_outline(const table_plan *plan)
{
    float r = plan->radius, y = plan->top;
    return (outline){{{0, y, BURL},
                      {r - 0.24f, y, GOLD},
                      {r - 0.232f, y, DARK_WOOD, BURL},
                      {r - 0.19f, y, GOLD},
                      {r - 0.182f, y, ROSEWOOD},
                      {r - 0.03f, y, ROSEWOOD},
                      {r - 0.02f, y, DARK_WOOD},
                      {r - 0.007f, y - 0.006f, DARK_WOOD},
                      {r, y - 0.02f, DARK_WOOD},
                      {r - 0.005f, y - 0.036f, DARK_WOOD},
                      {r - 0.02f, y - 0.045f, DARK_WOOD},
                      {r - 0.09f, y - 0.045f, ROSEWOOD},
                      {r - 0.09f, y - 0.11f, GOLD},
                      {r - 0.09f, y - 0.12f, DARK_WOOD},
                      {0, y - 0.12f}},
                     15};
}

static outline leg_outline(const table_plan *plan)
{
    /* Radii in metres, at shares of the way down. */
    static const outline_point turning[] = {
        {0.058f, 0, ROSEWOOD},     {0.058f, 0.1f, DARK_WOOD}, {0.038f, 0.13f, GOLD},
        {0.038f, 0.15f, ROSEWOOD}, {0.056f, 0.21f, ROSEWOOD}, {0.061f, 0.29f, ROSEWOOD},
        {0.048f, 0.48f, ROSEWOOD}, {0.033f, 0.7f, DARK_WOOD}, {0.046f, 0.73f, DARK_WOOD},
        {0.046f, 0.82f, ROSEWOOD}, {0.031f, 0.85f, ROSEWOOD}, {0.034f, 0.93f, GOLD},
        {0.047f, 0.97f, GOLD},     {0.044f, 1, GOLD},
    };
    outline shape = {0};
    for (size_t i = 0; i < COUNT_OF(turning); i++)
        outline_add(&shape, turning[i].radius,
                    lerp_f(plan->top - 0.12f, plan->floor, turning[i].height), turning[i].colour);
    return shape;
}

/* The legs, and the ring that braces them. */
static void turn_stand(level *mesh, const table_plan *plan)
{
    float r = plan->radius - 0.17f;
    outline leg = leg_outline(plan);
    for (int i = 0; i < LEG_COUNT; i++) {
        sin_cos turn = trig_turns((float)i / LEG_COUNT);
        lathe_turn(mesh, &leg, (v3){r * turn.cos, 0, r * turn.sin}, LEG_SEGMENTS);
    }
    float high = lerp_f(plan->top - 0.12f, plan->floor, 0.75f);
    float low = lerp_f(plan->top - 0.12f, plan->floor, 0.8f);
    outline brace = {{{r - 0.02f, high, DARK_WOOD},
                      {r + 0.02f, high, DARK_WOOD},
                      {r + 0.02f, low, DARK_WOOD},
                      {r - 0.02f, low, DARK_WOOD},
                      {r - 0.02f, high}},
                     5};
    lathe_turn(mesh, &brace, (v3){0}, DRAWN_SEGMENTS / 2);
}

static octree *solid_of(const outline *shapes, size_t count, uint32_t segments)
{
    level mesh = {0};
    for (size_t i = 0; i < count; i++)
        lathe_turn(&mesh, &shapes[i], (v3){0}, segments);
    octree *tree =
        octree_build(mesh.positions, mesh.vertex_count, mesh.indices, mesh.triangle_count);
    level_free(&mesh);
    return tree;
}

static table_fence fence_of(const table_plan *plan, float roof_rise)
{
    float r = plan->radius;
    const outline shape = {{{0, r * roof_rise}, {r, 0}, {r, plan->floor}}, 3};
    return (table_fence){roof_rise, solid_of(&shape, 1, SOLID_SEGMENTS)};
}

table_prop *table_create(float die_size_m, bowl_kind kind)
{
    table_plan plan = plan_for(die_size_m, kind);
    float r = plan.radius;
    const outline for_dice[] = {bowl_outline(die_size_m),
                                {{{0, plan.top}, {r, plan.top}, {r, plan.top - 0.045f}}, 3}};

    table_prop *table = memory_zeroed(1, sizeof *table);
    *table = (table_prop){.kind = kind,
                          .radius_m = r,
                          .rim_height_m = -plan.floor,
                          .bowl_radius_m = (BOWL_RADIUS + BOWL_WALL / 2) * die_size_m,
                          .bowl_depth_m = BOWL_DEPTH * die_size_m,
                          .for_dice = solid_of(for_dice, kind == BOWL_BARE ? 1 : 2, SOLID_SEGMENTS),
                          .tall_fence = fence_of(&plan, TALL_FENCE_RISE),
                          .low_fence = fence_of(&plan, LOW_FENCE_RISE)};
    return table;
}

void table_destroy(table_prop *table)
{
    if (!table)
        return;
    octree_destroy(table->for_dice);
    octree_destroy(table->tall_fence.solid);
    octree_destroy(table->low_fence.solid);
    free(table);
}

bowl_site table_site(const table_prop *table, v3 floor)
{
    return (bowl_site){.kind = table->kind,
                       .origin = {floor.x, floor.y + table->rim_height_m, floor.z},
                       .radius_m = table->bowl_radius_m,
                       .depth_m = table->bowl_depth_m};
}

/* The tall one, unless its roof would come up through something, such as the floor of a storey. */
static const table_fence *fence_at(const table_prop *table, const bowl_site *site,
                                   const octree *solid)
{
    v3 peak = v3_add(site->origin, (v3){0, table->radius_m * TALL_FENCE_RISE, 0});
    for (int i = 0; i < FENCE_RAYS; i++) {
        v3 out = heading_direction((uint16_t)(i * HEADING_STEPS / FENCE_RAYS));
        v3 eaves = v3_add_scaled(site->origin, out, 0.9f * table->radius_m);
        collide_hit hit;
        if (collide_ray(&(collide_scene){.level = solid}, eaves, v3_sub(peak, eaves), &hit))
            return &table->low_fence;
    }
    return &table->tall_fence;
}

bool table_encloses(const table_prop *table, const bowl_site *site, const octree *solid, v3 feet,
                    float body_height_m)
{
    v3 local = v3_sub(feet, site->origin);
    float out_m = v3_length((v3){local.x, 0, local.z});
    return site->kind == table->kind && out_m < table->radius_m &&
           local.y + body_height_m > -table->rim_height_m &&
           out_m < table->radius_m - max_f(local.y, 0) / fence_at(table, site, solid)->roof_rise;
}

collide_prop table_fence_prop(const table_prop *table, const bowl_site *site, const octree *solid)
{
    return (collide_prop){fence_at(table, site, solid)->solid, site->origin, table->radius_m};
}

level table_model(float die_size_m, bowl_kind kind)
{
    table_plan plan = plan_for(die_size_m, kind);
    outline bowl = bowl_outline(die_size_m), top = top_outline(&plan);
    level model = {0};
    lathe_turn(&model, &bowl, (v3){0}, DRAWN_SEGMENTS);
    if (kind != BOWL_BARE) {
        lathe_turn(&model, &top, (v3){0}, DRAWN_SEGMENTS);
        turn_stand(&model, &plan);
    }

    level_part part = {.triangle_count = model.triangle_count, .flags = PART_DRAWN};
    level_material paint = {
        .colour = {1, 1, 1, 1}, .texture = LEVEL_NO_TEXTURE, .emissive_texture = LEVEL_NO_TEXTURE};
    model.parts = memory_copy(&part, sizeof part);
    model.materials = memory_copy(&paint, sizeof paint);
    model.part_count = model.material_count = 1;
    return model;
}
