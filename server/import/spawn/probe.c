#include "server/import/spawn/probe.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/import/assembly/parts.h"

#include <stdlib.h>

enum { NUDGE_DIRECTIONS = 8 };

#define SKIN_M 0.02f
#define IN_THE_ROOM_M 2.3f /* a floor this near below comes before one above */
#define MARKER_DROP_M 50.0f

static v3 raised(v3 point, float by)
{
    return (v3){point.x, point.y + by, point.z};
}

static bool cast(const floor_probe *probe, v3 from, v3 motion, collide_hit *hit)
{
    return collide_ray(&probe->scene, from, motion, hit);
}

static bool blocked(const floor_probe *probe, v3 from, v3 motion)
{
    collide_hit hit;
    return cast(probe, from, motion, &hit);
}

floor_probe probe_create(const level *source, bounds area)
{
    uint32_t(*indices)[3] = NULL;
    size_t count = 0, capacity = 0;
    area = bounds_grow(area, 2);
    area.min.y -= MARKER_DROP_M;
    for (triangle_cursor at = {source, PART_SOLID}; triangle_next(&at);)
        if (bounds_overlap(triangle_extent(&at.shape), area)) {
            indices = memory_reserve(indices, &capacity, count + 1, sizeof *indices);
            memcpy(indices[count++], source->indices + 3 * (size_t)at.number, sizeof *indices);
        }
    floor_probe probe = {.body = character_config_preset(CHARACTER_NATURAL)};
    probe.tree = octree_build(source->positions, source->vertex_count, (const uint32_t *)indices,
                              (uint32_t)count);
    probe.scene.level = probe.tree;
    probe.floor_normal_y = trig_degrees(probe.body.max_slope_degrees).cos;
    free(indices);
    return probe;
}

void probe_destroy(floor_probe *probe)
{
    octree_destroy(probe->tree);
    *probe = (floor_probe){0};
}

bool probe_drop(const floor_probe *probe, v3 from, float depth_m, v3 *place)
{
    collide_hit hit;
    if (!cast(probe, from, (v3){0, -depth_m, 0}, &hit) || hit.normal.y < probe->floor_normal_y)
        return false;
    *place = hit.point;
    return true;
}

/* The upward part of the floor's normal, or 0. */
static float levelness(const floor_probe *probe, v3 place)
{
    collide_hit hit;
    return cast(probe, raised(place, 0.1f), (v3){0, -0.2f, 0}, &hit) ? hit.normal.y : 0;
}

static bool stand(const floor_probe *probe, v3 place, v3 *feet)
{
    float radius = probe->body.radius_m, step = probe->body.step_height_m;
    float normal_y = levelness(probe, place);
    if (normal_y < probe->floor_normal_y)
        return false;
    for (int i = 0; i < 4; i++) {
        v3 toe = v3_add_scaled(place, heading_direction((uint16_t)(i * HEADING_STEPS / 4)), 0.2f);
        if (!blocked(probe, raised(toe, step), (v3){0, -2 * step, 0}))
            return false;
    }
    /* On a slope the capsule rests on its side; on rough ground, on the bumps. */
    for (int lift = 0; lift < 3; lift++) {
        *feet = raised(place, radius * (1 / normal_y - 1) + 0.05f * (float)lift);
        if (collide_capsule_depth(&probe->scene, raised(*feet, SKIN_M / 4), radius,
                                  probe->body.height_m) == 0)
            return true;
    }
    return false;
}

bool probe_land(const floor_probe *probe, v3 from, float depth_m, v3 *feet)
{
    v3 place;
    return probe_drop(probe, from, depth_m, &place) && stand(probe, place, feet);
}

bool probe_settle(const floor_probe *probe, v3 point, v3 *feet)
{
    v3 knee = raised(point, probe->body.step_height_m), head = raised(point, probe->body.height_m);
    if (probe_land(probe, knee, IN_THE_ROOM_M, feet) ||
        probe_land(probe, head, MARKER_DROP_M, feet) ||
        probe_land(probe, knee, MARKER_DROP_M, feet))
        return true;
    for (int i = 0; i < NUDGE_DIRECTIONS; i++) {
        v3 nudge = v3_scale(heading_direction((uint16_t)(i * HEADING_STEPS / NUDGE_DIRECTIONS)),
                            2 * probe->body.radius_m);
        if (!blocked(probe, knee, nudge) &&
            probe_land(probe, v3_add(knee, nudge), MARKER_DROP_M, feet))
            return true;
    }
    return false;
}
