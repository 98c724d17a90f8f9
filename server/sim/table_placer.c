#include "server/sim/table_placer.h"

#include "common/base/memory.h"
#include "server/sim/table_floor.h"

#include <stdlib.h>

/* The walk covers a square of 120 m round the first spawn, which holds TABLES_MAX twice over. */
#define CELL_M 0.75f
#define STOREY_M 2.0f /* tables further apart in height do not crowd each other */
enum { GRID_SIDE = 161, GRID_CELLS = GRID_SIDE * GRID_SIDE };

typedef struct {
    uint8_t column, row;
    float floor_y;
} walked_cell;

struct table_placer {
    bool seen[GRID_SIDE][GRID_SIDE];
    walked_cell cells[GRID_CELLS]; /* the nearest to walk to first */
    uint32_t cell_count;           /* 0 until the floor is needed */
};

typedef struct {
    const loaded_level *loaded;
    const table_set *props;
    const character_config *body;
    table_layout *layout;
    uint32_t placed;
} placing;

/* In capsule widths: the aisle round a table, and the gap between two. */
typedef struct {
    bowl_kind kind;
    float aisle_widths, gap_widths;
} spacing;

/* The most generous first. The widest gap leaves a way between two rings of players. */
static const spacing spacings[] = {
    {BOWL_TABLE, 2, 4.3f}, {BOWL_TABLE, 1.15f, 2.5f}, {BOWL_SMALL_TABLE, 1.15f, 2.5f}};

table_placer *table_placer_create(void)
{
    return memory_resize(NULL, 1, sizeof(table_placer));
}

void table_placer_destroy(table_placer *placer)
{
    free(placer);
}

static void add(placing *p, bowl_site site)
{
    if (p->placed < p->layout->count)
        p->layout->bowls[p->placed++] = site;
}

static bool stands_apart(const placing *p, const bowl_site *site, float gap_widths)
{
    float own_m = table_set_radius_m(p->props, site) + gap_widths * 2 * p->body->radius_m;
    for (uint32_t i = p->placed; i-- > 0;) {
        const bowl_site *other = &p->layout->bowls[i];
        v3 gap = v3_sub(other->origin, site->origin);
        float least_m = own_m + table_set_radius_m(p->props, other);
        if (abs_f(gap.y) < STOREY_M && gap.x * gap.x + gap.z * gap.z < least_m * least_m)
            return false;
    }
    return true;
}

static void add_spots(placing *p, bool marked)
{
    static const struct {
        bowl_kind kind;
        float room_m; /* that the importer found there */
    } by_spot[] = {[TABLE_SPOT_FULL] = {BOWL_TABLE, 1},
                   [TABLE_SPOT_SMALL] = {BOWL_SMALL_TABLE, 0.45f},
                   [TABLE_SPOT_BOWL] = {BOWL_BARE, 0.33f}};
    const level *source = &p->loaded->contents;
    for (uint32_t i = 0; i < source->table_spot_count; i++) {
        const level_table_spot *spot = &source->table_spots[i];
        const table_prop *table = table_set_prop(p->props, by_spot[spot->kind].kind);
        bowl_site site = table_site(table, spot->position);
        bool fits = table->radius_m < by_spot[spot->kind].room_m + 0.02f;
        if ((bool)spot->marked == marked && (marked || (fits && stands_apart(p, &site, 2))))
            add(p, site);
    }
}

static v3 cell_floor(const placing *p, walked_cell cell)
{
    const int middle = GRID_SIDE / 2;
    v3 start = p->loaded->contents.spawns[0].feet;
    return (v3){start.x + (float)(cell.column - middle) * CELL_M, cell.floor_y,
                start.z + (float)(cell.row - middle) * CELL_M};
}

/* Sets the floor of `to`, a neighbour of `from`, if no wall or drop lies between. */
static bool can_walk(const placing *p, walked_cell from, walked_cell *to)
{
    const collide_scene scene = {.level = p->loaded->solid};
    const v3 waist = {0, CELL_M, 0};
    v3 start = v3_add(cell_floor(p, from), waist), end = v3_add(cell_floor(p, *to), waist);
    collide_hit hit;
    if (collide_ray(&scene, start, v3_sub(end, start), &hit) ||
        !collide_ray(&scene, end, v3_scale(waist, -2), &hit))
        return false;
    to->floor_y = hit.point.y;
    return true;
}

static void walk_from_spawn(table_placer *placer, const placing *p)
{
    static const int ways[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    memset(placer->seen, 0, sizeof placer->seen);
    placer->seen[GRID_SIDE / 2][GRID_SIDE / 2] = true;
    placer->cells[0] =
        (walked_cell){GRID_SIDE / 2, GRID_SIDE / 2, p->loaded->contents.spawns[0].feet.y};
    placer->cell_count = 1;
    for (uint32_t i = 0; i < placer->cell_count; i++) {
        walked_cell from = placer->cells[i];
        for (int way = 0; way < 4; way++) {
            walked_cell to = {(uint8_t)(from.column + ways[way][0]),
                              (uint8_t)(from.row + ways[way][1]), from.floor_y};
            if (to.column < GRID_SIDE && to.row < GRID_SIDE && !placer->seen[to.column][to.row] &&
                can_walk(p, from, &to)) {
                placer->seen[to.column][to.row] = true;
                placer->cells[placer->cell_count++] = to;
            }
        }
    }
}

static void fill_floor(const table_placer *placer, placing *p, const spacing *space)
{
    const table_prop *table = table_set_prop(p->props, space->kind);
    for (uint32_t i = 0; i < placer->cell_count && p->placed < p->layout->count; i++) {
        v3 floor = cell_floor(p, placer->cells[i]);
        bowl_site site = table_site(table, floor);
        if (stands_apart(p, &site, space->gap_widths) &&
            table_floor_is_clear(p->loaded, p->body, table, space->aisle_widths, floor))
            add(p, site);
    }
}

/* With the most generous spacing that fits them all, or else the one that fits the most. */
static void add_on_open_floor(table_placer *placer, placing *p)
{
    if (placer->cell_count == 0)
        walk_from_spawn(placer, p);
    uint32_t before = p->placed, most = 0;
    const spacing *best = spacings;
    for (const spacing *space = spacings; space < spacings + COUNT_OF(spacings); space++) {
        p->placed = before;
        fill_floor(placer, p, space);
        if (p->placed == p->layout->count)
            return;
        if (p->placed > most) {
            most = p->placed;
            best = space;
        }
    }
    p->placed = before;
    fill_floor(placer, p, best);
}

/* Starts again after the `marked` tables. Returns how many are placed in all. */
static uint32_t add_unmarked(table_placer *placer, placing *p, uint32_t marked, bool use_spots)
{
    const table_prop *table = table_set_prop(p->props, BOWL_TABLE);
    v3 floor;
    p->placed = marked;
    if (use_spots)
        add_spots(p, false);
    if (p->placed == 0 && table_floor_near_spawn(p->loaded, p->body, table, &floor))
        add(p, table_site(table, floor));
    if (p->placed < p->layout->count && p->layout->count > 1 && p->loaded->contents.spawn_count > 0)
        add_on_open_floor(placer, p);
    return p->placed;
}

void table_placer_place(table_placer *placer, const loaded_level *loaded, const table_set *props,
                        const world_config *config, table_layout *layout)
{
    const level *source = &loaded->contents;
    const table_prop *table = table_set_prop(props, BOWL_TABLE);
    placing p = {loaded, props, &config->character, layout};
    placer->cell_count = 0;
    layout->count = config->evening.tables;
    layout->dice = config->dice;

    for (uint32_t i = 0; i < source->bowl_count; i++)
        add(&p, source->bowls[i]);
    if (source->has_table_spot)
        add(&p, table_site(table, source->table_spot));
    add_spots(&p, true);
    if (config->table) {
        /* The importer's spots are far apart, so more tables may fit without them. */
        uint32_t marked = p.placed, with_spots = add_unmarked(placer, &p, marked, true);
        if (with_spots < layout->count && source->table_spot_count > 0 &&
            add_unmarked(placer, &p, marked, false) <= with_spots)
            add_unmarked(placer, &p, marked, true);
    }
    memset(&layout->bowls[p.placed], 0, (TABLES_MAX - p.placed) * sizeof(bowl_site));
}

uint32_t tables_fitting(const loaded_level *loaded, const world_config *config)
{
    table_placer *placer = table_placer_create();
    table_set *props = table_set_create(config->dice.size_m);
    table_layout layout;
    table_placer_place(placer, loaded, props, config, &layout);
    table_set_destroy(props);
    table_placer_destroy(placer);
    return table_layout_placed(&layout);
}
