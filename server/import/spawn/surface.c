#include "server/import/spawn/surface.h"

#include "common/base/memory.h"
#include "common/math/trig.h"

#include <assert.h>
#include <stdlib.h>

static const int8_t side_steps[SIDES][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* Grass or a kerb may stand on the slope. */
static bool is_walkable(const surface *ground, uint32_t number)
{
    const span *own = &ground->field.spans[number];
    return own->high - own->floor_y <= ground->body.step_height_m;
}

/* What a slope adds to the difference in height between two tiles. */
static float slope_allowance(const surface *ground, uint32_t a, uint32_t b)
{
    return max_f(ground->field.spans[a].rise, ground->field.spans[b].rise) + 0.01f;
}

static void link_side(surface *ground, uint32_t number, int side, uint32_t column)
{
    const heightfield *field = &ground->field;
    const character_config *body = &ground->body;
    tile *own = &ground->tiles[number];
    float y = surface_height(ground, number);
    uint32_t other = TILE_NONE;
    for (uint32_t i = field->first[column];
         i < field->first[column + 1] && field->spans[i].low < y + body->height_m; i++)
        other = i;
    if (other == TILE_NONE)
        return;
    float other_y = surface_height(ground, other),
          allowance = slope_allowance(ground, number, other);
    float ceiling = min_f(y + heightfield_headroom(field, own->column, number),
                          other_y + heightfield_headroom(field, column, other));
    bool passes =
        other_y - y <= ground->jump_m + allowance && ceiling - max_f(y, other_y) >= body->height_m;
    /* A wide cell can hold two steps of a steep stair. */
    float step_m = max_f(body->step_height_m, min_f(2 * field->cell_m, 0.5f));
    own->beside[side] = passes ? other : TILE_WALL;
    if (passes && is_walkable(ground, other) && abs_f(other_y - y) <= step_m + allowance)
        own->walks |= 1 << side;
    if (!passes || other_y - y > THING_HEIGHT_LEAST_M + field->spans[other].rise)
        own->rises |= 1 << side;
}

static void link_column(surface *ground, uint32_t x, uint32_t z)
{
    const heightfield *field = &ground->field;
    uint32_t column = z * field->width + x;
    for (uint32_t i = field->first[column]; i < field->first[column + 1]; i++) {
        bool has_headroom = heightfield_headroom(field, column, i) >= ground->body.height_m;
        ground->tiles[i] = (tile){column,
                                  {TILE_NONE, TILE_NONE, TILE_NONE, TILE_NONE},
                                  .has_headroom = has_headroom,
                                  .is_floor = has_headroom && is_walkable(ground, i)};
        for (int side = 0; side < SIDES && has_headroom; side++) {
            uint32_t next_x = x + (uint32_t)side_steps[side][0];
            uint32_t next_z = z + (uint32_t)side_steps[side][1];
            if (next_x < field->width && next_z < field->depth)
                link_side(ground, i, side, next_z * field->width + next_x);
        }
    }
}

/* From a tile to the nearest obstacle's column, in cells. */
typedef struct {
    int8_t x, z;
    bool queued;
} offset;

static int squared(offset way)
{
    return way.x * way.x + way.z * way.z;
}

/* Passes each tile's nearest obstacle on to its neighbours, as far as `most_m`. */
static offset *find_obstacles(const surface *ground, bool walls_only, float most_m)
{
    int most = MIN((int)(most_m / ground->field.cell_m) + 2, INT8_MAX - 1);
    offset *nearest = memory_zeroed(ground->count, sizeof *nearest);
    uint32_t *queue = memory_resize(NULL, (size_t)ground->count + 1, sizeof *queue);
    uint32_t head = 0, tail = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        nearest[i] = (offset){(int8_t)(ground->tiles[i].is_floor || walls_only ? most : 0)};
        bool at_edge = ground->tiles[i].is_floor && ground->tiles[i].walks != ALL_SIDES;
        for (int side = 0; side < SIDES && at_edge && !nearest[i].queued; side++)
            if (walls_only ? ground->tiles[i].beside[side] == TILE_WALL
                           : surface_walk(ground, i, side) == TILE_NONE) {
                nearest[i] = (offset){side_steps[side][0], side_steps[side][1], true};
                queue[tail++] = i;
            }
    }
    for (; head != tail; head = head == ground->count ? 0 : head + 1) {
        uint32_t from = queue[head];
        nearest[from].queued = false;
        for (int side = 0; side < SIDES; side++) {
            uint32_t to = surface_walk(ground, from, side);
            offset way = {(int8_t)(nearest[from].x - side_steps[side][0]),
                          (int8_t)(nearest[from].z - side_steps[side][1]), true};
            if (to == TILE_NONE || squared(way) >= squared(nearest[to]) || squared(way) == 0)
                continue;
            if (!nearest[to].queued) {
                queue[tail] = to;
                tail = tail == ground->count ? 0 : tail + 1;
            }
            nearest[to] = way;
        }
    }
    free(queue);
    return nearest;
}

surface surface_create(const level *source, bounds area, float cell_m)
{
    surface ground = {.body = character_config_preset(CHARACTER_NATURAL)};
    ground.jump_m =
        ground.body.jump_speed_mps * ground.body.jump_speed_mps / (2 * ground.body.gravity_mps2);
    ground.field =
        heightfield_create(source, area, cell_m, trig_degrees(ground.body.max_slope_degrees).cos);
    ground.count = heightfield_span_count(&ground.field);
    ground.tiles = memory_resize(NULL, (size_t)ground.count + 1, sizeof *ground.tiles);
    for (uint32_t z = 0; z < ground.field.depth; z++)
        for (uint32_t x = 0; x < ground.field.width; x++)
            link_column(&ground, x, z);

    offset *walls = find_obstacles(&ground, true, ground.body.radius_m);
    offset *edges = find_obstacles(&ground, false, OPENNESS_MAX_M);
    for (uint32_t i = 0; i < ground.count; i++) {
        tile *own = &ground.tiles[i];
        own->wall_m = sqrtf((float)squared(walls[i])) * ground.field.cell_m;
        own->openness_m = clamp_f((sqrtf((float)squared(edges[i])) - 0.5f) * ground.field.cell_m, 0,
                                  OPENNESS_MAX_M);
    }
    free(walls);
    free(edges);
    return ground;
}

void surface_destroy(surface *ground)
{
    heightfield_destroy(&ground->field);
    free(ground->tiles);
    *ground = (surface){0};
}

v3 surface_point(const surface *ground, uint32_t number)
{
    return heightfield_point(&ground->field, ground->tiles[number].column,
                             surface_height(ground, number));
}

uint32_t surface_tile_at(const surface *ground, v3 point, float tolerance_m)
{
    uint32_t column, found = TILE_NONE;
    if (!heightfield_column_at(&ground->field, point, &column))
        return TILE_NONE;
    for (uint32_t i = ground->field.first[column]; i < ground->field.first[column + 1]; i++) {
        float gap_m = abs_f(surface_height(ground, i) - point.y);
        if (gap_m <= tolerance_m) {
            tolerance_m = gap_m;
            found = i;
        }
    }
    return found;
}

uint32_t surface_floor_near(const surface *ground, v3 point)
{
    enum { RINGS = 10, DIRECTIONS = 16 };
    for (int i = DIRECTIONS - 1; i < (RINGS + 1) * DIRECTIONS; i++) {
        int ring = i / DIRECTIONS;
        v3 way = heading_direction((uint16_t)(i * HEADING_STEPS / DIRECTIONS));
        uint32_t number =
            surface_tile_at(ground, v3_add_scaled(point, way, 0.15f * (float)ring), 0.6f);
        if (number != TILE_NONE && ground->tiles[number].is_floor &&
            surface_fits_player(ground, number))
            return number;
    }
    return TILE_NONE;
}

flood flood_create(const surface *ground)
{
    return (flood){memory_zeroed(ground->count, sizeof(uint32_t)),
                   memory_zeroed(ground->count, sizeof(uint32_t))};
}

void flood_destroy(flood *search)
{
    free(search->labels);
    free(search->order);
    *search = (flood){0};
}

void flood_start_at(flood *search, uint32_t number, uint32_t label)
{
    assert(number < TILE_WALL && label != 0);
    if (search->labels[number] != 0)
        return;
    search->labels[number] = label;
    search->order[search->count++] = number;
}

static uint32_t move_across(const surface *ground, uint32_t from, int side, flood_moves moves)
{
    const tile *own = &ground->tiles[from];
    uint32_t walked = surface_walk(ground, from, side);
    if (walked != TILE_NONE && own->is_floor && surface_fits_player(ground, walked))
        return walked;
    uint32_t to = moves == FLOOD_WALKING ? walked : own->beside[side];
    if (to >= TILE_WALL)
        return TILE_NONE;
    float climb_m = surface_height(ground, to) - surface_height(ground, from);
    if (!own->is_floor && climb_m > 0) /* from what is too steep, the only way is down */
        return TILE_NONE;
    /* Whoever drops from a ledge lands by its wall, and then moves away from it. */
    bool lands = climb_m < 0 && (walked == TILE_NONE || !own->is_floor);
    return surface_fits_player(ground, to) || lands || ground->tiles[to].wall_m > own->wall_m
               ? to
               : TILE_NONE;
}

void flood_spread(flood *search, const surface *ground, flood_moves moves)
{
    for (; search->spread < search->count; search->spread++) {
        uint32_t from = search->order[search->spread];
        for (int side = 0; side < SIDES; side++) {
            uint32_t next = ground->tiles[from].beside[side];
            if (next < TILE_WALL && search->labels[next] == 0 &&
                move_across(ground, from, side, moves) == next)
                flood_start_at(search, next, search->labels[from]);
        }
    }
}

void flood_to_walls(flood *search, const surface *ground)
{
    int rounds = 2 * (int)(ground->body.radius_m / ground->field.cell_m);
    for (uint32_t at = 0; rounds-- > 0;)
        for (uint32_t end = search->count; at < end; at++)
            for (int side = 0; side < SIDES; side++) {
                uint32_t from = search->order[at], next = surface_walk(ground, from, side);
                if (next != TILE_NONE && search->labels[next] == 0 &&
                    !surface_fits_player(ground, next))
                    flood_start_at(search, next, search->labels[from]);
            }
    search->spread = search->count;
}
