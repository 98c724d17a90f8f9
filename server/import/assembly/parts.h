/* Regrouping a level's triangles into parts. */
#pragma once

#include "common/level/level.h"

/* Leaves one part for each material and set of flags, in order of first use. */
void parts_merge(level *target);

/* Given a part's material and flags, returns those of its chosen triangles. No flags drops them. */
typedef level_part part_change(void *context, level_part part);
/* `chosen` has a byte for each triangle. Triangles get new numbers. */
void parts_change_chosen(level *target, const uint8_t *chosen, part_change *change, void *context);

static inline triangle level_triangle(const level *source, uint32_t number)
{
    const uint32_t *corners = source->indices + (size_t)number * 3;
    return (triangle){source->positions[corners[0]], source->positions[corners[1]],
                      source->positions[corners[2]]};
}

/* Out of the front of a triangle, and twice as long as its area. */
static inline v3 triangle_face(const triangle *shape)
{
    return v3_cross(v3_sub(shape->b, shape->a), v3_sub(shape->c, shape->a));
}

static inline v3 triangle_middle(const triangle *shape)
{
    return v3_scale(v3_add(shape->a, v3_add(shape->b, shape->c)), 1.0f / 3);
}

static inline bounds triangle_extent(const triangle *shape)
{
    return bounds_include(bounds_include((bounds){shape->a, shape->a}, shape->b), shape->c);
}

static inline float bounds_longest_side(bounds box)
{
    v3 size = v3_sub(box.max, box.min);
    return max_f(size.x, max_f(size.y, size.z));
}

static inline bounds bounds_join(bounds a, bounds b)
{
    return (bounds){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}

static inline v3 bounds_middle(bounds box)
{
    return v3_lerp(box.min, box.max, 0.5f);
}

/* Steps through the triangles of the parts that have a role, or are PART_BACKDROP:
 *   for (triangle_cursor at = {source, PART_SOLID}; triangle_next(&at);) use(at.shape); */
typedef struct {
    const level *source;
    uint32_t flag;
    uint32_t number, end, next_part;
    triangle shape;
} triangle_cursor;

static inline bool triangle_next(triangle_cursor *at)
{
    for (at->number++; at->number >= at->end; at->next_part++) {
        if (at->next_part == at->source->part_count)
            return false;
        const level_part *part = &at->source->parts[at->next_part];
        at->number = part->first_triangle;
        uint32_t roles = level_part_roles(part) | (part->flags & PART_BACKDROP);
        at->end = at->number + (roles & at->flag ? part->triangle_count : 0);
    }
    at->shape = level_triangle(at->source, at->number);
    return true;
}

static inline const level_part *triangle_part(const triangle_cursor *at)
{
    return &at->source->parts[at->next_part - 1];
}
