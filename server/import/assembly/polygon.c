#include "server/import/assembly/polygon.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* Tests of a point against an ear: a few seconds' worth. */
#define WORK_MAX UINT64_C(500000000)

struct polygon_corner {
    double u, v; /* in the face's plane, where it runs anticlockwise */
    uint32_t before, after;
    bool clipped;
};

bool polygon_resize(polygon *face, size_t count, error_info *error)
{
    if (count > POLYGON_CORNERS_MAX)
        return error_set(error, "a face has more than %d corners", POLYGON_CORNERS_MAX);
    face->count = (uint32_t)count;
    if (count > face->capacity) {
        face->capacity = face->count;
        face->points = memory_resize(face->points, count, sizeof *face->points);
        face->triangles = memory_resize(face->triangles, count, sizeof *face->triangles);
        face->corners = memory_resize(face->corners, count, sizeof *face->corners);
        face->hollows = memory_resize(face->hollows, count, sizeof *face->hollows);
    }
    return true;
}

void polygon_destroy(polygon *face)
{
    free(face->points);
    free(face->triangles);
    free(face->corners);
    free(face->hollows);
    *face = (polygon){0};
}

static void set_triangle(uint32_t out[3], uint32_t a, uint32_t b, uint32_t c)
{
    out[0] = a;
    out[1] = b;
    out[2] = c;
}

/* Drops the axis that the face looks along most. */
static void flatten(polygon *face)
{
    const d3 *points = face->points;
    d3 normal = {0};
    for (uint32_t i = 2; i < face->count; i++)
        normal = d3_add(normal, d3_face(points[0], points[i - 1], points[i]));
    d3 size = {fabs(normal.x), fabs(normal.y), fabs(normal.z)};

    for (uint32_t i = 0; i < face->count; i++) {
        d3 p = d3_sub(points[i], points[0]);
        polygon_corner *corner = &face->corners[i];
        if (size.x >= size.y && size.x >= size.z)
            *corner = (polygon_corner){p.y, normal.x < 0 ? -p.z : p.z};
        else if (size.y >= size.z)
            *corner = (polygon_corner){p.z, normal.y < 0 ? -p.x : p.x};
        else
            *corner = (polygon_corner){p.x, normal.z < 0 ? -p.y : p.y};
        corner->before = (i > 0 ? i : face->count) - 1;
        corner->after = i + 1 < face->count ? i + 1 : 0;
    }
}

/* Positive for a turn to the left. */
static double turn(const polygon_corner *a, const polygon_corner *b, const polygon_corner *c)
{
    return (b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u);
}

static bool same_place(const polygon_corner *a, const polygon_corner *b)
{
    return a->u == b->u && a->v == b->v;
}

static bool fan_covers(const polygon *face)
{
    for (uint32_t i = 2; i < face->count; i++)
        if (turn(&face->corners[0], &face->corners[i - 1], &face->corners[i]) < 0)
            return false;
    return true;
}

/* Only a corner that is not convex can be the first to reach into an ear. */
static void list_hollows(polygon *face)
{
    const polygon_corner *corners = face->corners;
    face->hollow_count = 0;
    for (uint32_t i = 0; i < face->count; i++)
        if (turn(&corners[corners[i].before], &corners[i], &corners[corners[i].after]) <= 0)
            face->hollows[face->hollow_count++] = i;
}

static bool is_ear(polygon *face, uint32_t at)
{
    const polygon_corner *b = &face->corners[at];
    const polygon_corner *a = &face->corners[b->before], *c = &face->corners[b->after];
    double bend = turn(a, b, c);
    face->work++;
    if (bend == 0) /* A repeated point or a spike can go; a point along an edge must wait. */
        return (b->u - a->u) * (c->u - b->u) + (b->v - a->v) * (c->v - b->v) <= 0;
    if (bend < 0)
        return false;

    for (uint32_t i = 0; i < face->hollow_count;) {
        const polygon_corner *p = &face->corners[face->hollows[i]];
        if (p->clipped) {
            face->hollows[i] = face->hollows[--face->hollow_count];
            continue;
        }
        face->work++;
        /* The slit that joins a hole to the outline passes its corners twice. */
        if (turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && !same_place(p, a) &&
            !same_place(p, b) && !same_place(p, c))
            return false;
        i++;
    }
    return true;
}

static bool clip_ears(polygon *face)
{
    list_hollows(face);
    polygon_corner *corners = face->corners;
    uint32_t at = 0, misses = 0;
    for (uint32_t left = face->count; left >= 3 && face->work <= WORK_MAX;) {
        polygon_corner *corner = &corners[at];
        /* A face that crosses itself runs out of ears: then any corner will do. */
        if (left > 3 && misses++ < left && !is_ear(face, at)) {
            at = corner->after;
            continue;
        }
        set_triangle(face->triangles[face->count - left--], corner->before, at, corner->after);
        corners[corner->before].after = corner->after;
        corners[corner->after].before = corner->before;
        corner->clipped = true;
        at = corners[corner->after].after; /* skipping one avoids a fan of slivers */
        misses = 0;
    }
    return face->work <= WORK_MAX;
}

bool polygon_triangulate(polygon *face, error_info *error)
{
    if (face->count > 3) {
        flatten(face);
        if (!fan_covers(face))
            return clip_ears(face) ||
                   error_set(error, "the concave faces are too intricate; export as triangles");
    }
    for (uint32_t i = 2; i < face->count; i++)
        set_triangle(face->triangles[i - 2], 0, i - 1, i);
    return true;
}
