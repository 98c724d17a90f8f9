#include "server/import/plan.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/import/assembly/image.h"

#include <stdlib.h>

enum { PANEL_PIXELS = 900, STOREYS_MAX = 4, PANEL_GAP = 12 };

#define GRID_M 5.0f

typedef struct {
    uint8_t red, green, blue;
} colour;

static const colour PAPER = {255, 255, 255}, WALL = {60, 60, 70}, OTHER_FLOOR = {205, 205, 210};
static const colour SPAWN = {30, 90, 230}, TABLE = {240, 140, 0}, HOT_SPOT = {225, 20, 40};

typedef struct {
    const reach *walkable;
    image_pixels image;
    uint32_t zoom, panel_width; /* pixels for a column, and for a storey */
    float lowest, highest;      /* of the floor that is reached */
} plan;

static bool is_reached(const reach *walkable, uint32_t number)
{
    return walkable->reached.labels[number] != 0 && walkable->ground.tiles[number].is_floor;
}

/* How many floors that are reached lie well under that height. */
static uint32_t storey_of(const reach *walkable, uint32_t column, float y)
{
    const heightfield *field = &walkable->ground.field;
    uint32_t storey = 0;
    for (uint32_t i = field->first[column]; i < field->first[column + 1]; i++)
        storey += is_reached(walkable, i) && field->spans[i].high < y - 1.5f;
    return storey;
}

static colour column_colour(const plan *drawn, uint32_t column, uint32_t storey)
{
    const surface *ground = &drawn->walkable->ground;
    uint32_t first = ground->field.first[column], end = ground->field.first[column + 1];
    for (uint32_t i = first, passed = 0; i < end; i++)
        if (is_reached(drawn->walkable, i) && passed++ == storey) {
            float height = (surface_height(ground, i) - drawn->lowest) /
                           max_f(drawn->highest - drawn->lowest, 2);
            return (colour){(uint8_t)lerp_f(110, 215, height), (uint8_t)lerp_f(190, 245, height),
                            (uint8_t)lerp_f(120, 170, height)};
        }
    if (first == end)
        return PAPER;
    for (uint32_t i = first; i < end; i++)
        if (ground->field.spans[i].high - ground->field.spans[i].low >
                0.5f + ground->field.spans[i].rise &&
            ground->field.spans[i].high > drawn->lowest + 0.5f)
            return WALL;
    return OTHER_FLOOR;
}

static void put(plan *drawn, uint32_t x, uint32_t y, colour ink)
{
    memcpy(drawn->image.rgba[(size_t)y * drawn->image.width + x],
           (uint8_t[]){ink.red, ink.green, ink.blue, UINT8_MAX}, 4);
}

static bool on_grid_line(float start_m, uint32_t pixel, float pixel_m)
{
    float place = start_m + (float)pixel * pixel_m;
    return floor_to_int(place / GRID_M) != floor_to_int((place + pixel_m) / GRID_M);
}

static void draw_floors(plan *drawn)
{
    const heightfield *field = &drawn->walkable->ground.field;
    float pixel_m = field->cell_m / (float)drawn->zoom;
    for (uint32_t y = 0; y < drawn->image.height; y++)
        for (uint32_t x = 0; x < drawn->image.width; x++) {
            uint32_t across = x % drawn->panel_width;
            colour ink = PAPER;
            if (across < field->width * drawn->zoom)
                ink = column_colour(drawn, y / drawn->zoom * field->width + across / drawn->zoom,
                                    x / drawn->panel_width);
            if (on_grid_line(field->west, across, pixel_m) ||
                on_grid_line(field->north, y, pixel_m))
                ink = (colour){ink.red - ink.red / 10, ink.green - ink.green / 10,
                               ink.blue - ink.blue / 10};
            put(drawn, x, y, ink);
        }
}

static void draw_circle(plan *drawn, v3 place, float radius_m, bool filled, colour ink)
{
    const heightfield *field = &drawn->walkable->ground.field;
    uint32_t column;
    if (!heightfield_column_at(field, place, &column))
        return;
    float per_m = (float)drawn->zoom / field->cell_m,
          radius = clamp_f(radius_m * per_m, 2, PANEL_PIXELS);
    uint32_t storey = MIN(storey_of(drawn->walkable, column, place.y),
                          drawn->image.width / drawn->panel_width - 1);
    int32_t middle_x =
        (int32_t)((place.x - field->west) * per_m) + (int32_t)(storey * drawn->panel_width);
    int32_t middle_y = (int32_t)((place.z - field->north) * per_m), most = (int32_t)radius;
    for (int32_t dy = -most; dy <= most; dy++)
        for (int32_t dx = -most; dx <= most; dx++) {
            float distance = sqrtf((float)(dx * dx + dy * dy));
            uint32_t x = (uint32_t)(middle_x + dx), y = (uint32_t)(middle_y + dy);
            if (distance <= radius && (filled || distance > radius - 2) && x < drawn->image.width &&
                y < drawn->image.height)
                put(drawn, x, y, ink);
        }
}

static void draw_places(plan *drawn, const level *source)
{
    uint32_t tables = 0;
    for (uint32_t i = 0; i < source->bowl_count; i++)
        draw_circle(drawn, source->bowls[i].origin, source->bowls[i].radius_m, tables++ == 0,
                    TABLE);
    if (source->has_table_spot)
        draw_circle(drawn, source->table_spot, table_spot_radius_m(TABLE_SPOT_FULL), tables++ == 0,
                    TABLE);
    for (uint32_t i = 0; i < source->table_spot_count; i++)
        draw_circle(drawn, source->table_spots[i].position,
                    table_spot_radius_m(source->table_spots[i].kind), tables++ == 0, TABLE);
    for (size_t i = 0; i < source->spawn_count; i++) {
        const level_spawn *spawn = &source->spawns[i];
        v3 nose = v3_add_scaled(spawn->feet, heading_direction((uint16_t)spawn->facing), 0.38f);
        draw_circle(drawn, spawn->feet, 0.3f, true, SPAWN);
        draw_circle(drawn, nose, 0.1f, true, SPAWN);
    }
    for (uint32_t i = 0; i < source->hot_spot_count; i++) {
        draw_circle(drawn, source->hot_spots[i], 0.3f, true, HOT_SPOT);
        draw_circle(drawn, source->hot_spots[i], 1, false, HOT_SPOT);
    }
}

void plan_draw_png(const level *source, const reach *walkable, byte_buffer *out)
{
    const surface *ground = &walkable->ground;
    const heightfield *field = &ground->field;
    plan drawn = {walkable, .lowest = level_extent(source).max.y, .highest = -LEVEL_REACH_M};
    uint32_t tiles[STOREYS_MAX] = {0}, storeys = 1;
    for (uint32_t i = 0; i < ground->count; i++)
        if (is_reached(walkable, i)) {
            float y = surface_height(ground, i);
            drawn.lowest = min_f(drawn.lowest, y);
            drawn.highest = max_f(drawn.highest, y);
            tiles[MIN(storey_of(walkable, ground->tiles[i].column, y), STOREYS_MAX - 1)]++;
        }
    while (storeys < STOREYS_MAX && (float)tiles[storeys] * field->cell_m * field->cell_m > 4)
        storeys++;
    drawn.zoom = MAX(1, PANEL_PIXELS / MAX(field->width, field->depth));
    drawn.panel_width = field->width * drawn.zoom + PANEL_GAP;
    drawn.image = (image_pixels){storeys * drawn.panel_width, field->depth * drawn.zoom};
    drawn.image.rgba = memory_zeroed((size_t)drawn.image.width * drawn.image.height, 4);
    draw_floors(&drawn);
    draw_places(&drawn, source);
    image_encode_png(&drawn.image, out);
    free(drawn.image.rgba);
}
