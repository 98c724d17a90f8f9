#include "server/import/spawn/placement.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/import/spawn/floor_search.h"

#include <stdlib.h>

enum { RING_SPAWNS = 6, NUDGE_DIRECTIONS = 8, MARKERS_IGNORED_MAX = 64 };

#define MARKER_DROP_M 50.0f
#define RING_RADIUS_M 1.5f

static void add_spawn(level *target, v3 feet, uint16_t facing)
{
    if (target->spawn_count < LEVEL_SPAWNS_MAX && v3_within(feet, LEVEL_REACH_M))
        target->spawns[target->spawn_count++] = (level_spawn){feet, facing};
}

static bool land(const floor_probe *probe, v3 from, float depth_m, v3 *feet)
{
    v3 place;
    return probe_drop(probe, from, depth_m, &place) && probe_stand(probe, place, feet);
}

/* An empty may hang in the air, be sunk a little into the floor, or be too close to a wall. */
static bool settle_point(const floor_probe *probe, v3 point, v3 *feet)
{
    v3 knee = {point.x, point.y + probe->body.step_height_m, point.z};
    v3 head = {point.x, point.y + probe->body.height_m, point.z};
    if (land(probe, knee, 1, feet) || land(probe, head, MARKER_DROP_M, feet) ||
        land(probe, knee, MARKER_DROP_M, feet))
        return true;
    for (int i = 0; i < NUDGE_DIRECTIONS; i++) {
        v3 nudge = v3_scale(heading_direction((uint16_t)(i * HEADING_STEPS / NUDGE_DIRECTIONS)),
                            2 * probe->body.radius_m);
        collide_hit wall;
        if (!collide_ray(&probe->scene, knee, nudge, &wall) &&
            land(probe, v3_add(knee, nudge), MARKER_DROP_M, feet))
            return true;
    }
    return false;
}

static bool settle(const floor_probe *probe, const marker *mark, bool has_origin, v3 *feet)
{
    bounds shape = mark->shape;
    if (shape.min.x > shape.max.x)
        return has_origin && v3_within(mark->origin, LEVEL_REACH_M) &&
               settle_point(probe, mark->origin, feet);
    if (!v3_within(shape.min, LEVEL_REACH_M) || !v3_within(shape.max, LEVEL_REACH_M))
        return false;
    /* Stand inside a room, but on top of a pad or a block. */
    v3 size = v3_sub(shape.max, shape.min), middle = v3_lerp(shape.min, shape.max, 0.5f);
    v3 bottom = {middle.x, shape.min.y, middle.z}, top = {middle.x, shape.max.y, middle.z};
    bool inside = !mark->solid || (size.y > probe->body.height_m && min_f(size.x, size.z) > 3);
    return (inside && settle_point(probe, bottom, feet)) || settle_point(probe, top, feet);
}

static void apply_markers(level *target, const floor_probe *probe, const marker_list *markers,
                          warning_list *warnings)
{
    for (size_t i = 0, ignored = 0; i < markers->count && ignored < MARKERS_IGNORED_MAX; i++) {
        const marker *mark = &markers->items[i];
        bool spawn = mark->marks & MARK_SPAWN;
        bool table = (mark->marks & MARK_TABLE) && !target->has_table_spot;
        v3 feet;
        if (mark->holds_others || (!spawn && !table))
            continue;
        if (!settle(probe, mark, !markers->without_origins, &feet)) {
            warning_add(warnings, "the mark on \"%s\" is ignored: there is no free floor under it",
                        mark->name);
            ignored++;
        } else if (spawn) {
            add_spawn(target, feet, mark->facing);
        } else {
            target->has_table_spot = v3_within(feet, LEVEL_REACH_M);
            target->table_spot = feet;
        }
    }
}

/* One at the best place, and a ring around it where the floor allows. */
static void find_spawns(level *target, const floor_probe *probe)
{
    v3 centre, feet;
    uint16_t facing;
    if (!floor_search(target, probe, &centre, &facing) || !probe_stand(probe, centre, &feet))
        return;
    add_spawn(target, feet, facing);
    for (int i = 0; i < RING_SPAWNS; i++) {
        v3 direction = heading_direction(
            (uint16_t)(facing + HEADING_STEPS / 4 + i * HEADING_STEPS / RING_SPAWNS));
        if (probe_stand_beside(probe, centre, direction, RING_RADIUS_M, &feet) ||
            probe_stand_beside(probe, centre, direction, RING_RADIUS_M / 2, &feet))
            add_spawn(target, feet, facing);
    }
}

void placement_apply(level *target, const marker_list *markers, warning_list *warnings)
{
    free(target->spawns);
    target->spawns = memory_zeroed(LEVEL_SPAWNS_MAX, sizeof *target->spawns);
    target->spawn_count = 0;

    octree *solid = level_octree(target, PART_SOLID);
    if (octree_triangle_count(solid) > 0) {
        floor_probe probe = probe_create(solid);
        apply_markers(target, &probe, markers, warnings);
        if (target->spawn_count == 0)
            find_spawns(target, &probe);
    }
    octree_destroy(solid);
}
