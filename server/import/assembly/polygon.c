#include "server/import/assembly/polygon.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* Work is tests of a point or a box against an ear. A model starts with some to spare, and
 * each corner of a concave face brings what an honest outline needs. */
enum { WORK_FREE = 20000000, WORK_PER_CORNER = 200, LAPS_OF_PLENTY = 16 };

/* In the face's plane, where it runs anticlockwise. */
typedef struct {
    double u, v;
} polygon_point;

struct polygon_corner {
    polygon_point at;
    uint32_t before, after;
    bool clipped;
};

struct polygon_box {
    polygon_point low, high;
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
        face->reflex = memory_resize(face->reflex, count, sizeof *face->reflex);
        face->boxes = memory_resize(face->boxes, 2 * count, sizeof *face->boxes);
    }
    return true;
}

void polygon_destroy(polygon *face)
{
    free(face->points);
    free(face->triangles);
    free(face->corners);
    free(face->reflex);
    free(face->boxes);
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
            *corner = (polygon_corner){{p.y, normal.x < 0 ? -p.z : p.z}};
        else if (size.y >= size.z)
            *corner = (polygon_corner){{p.z, normal.y < 0 ? -p.x : p.x}};
        else
            *corner = (polygon_corner){{p.x, normal.z < 0 ? -p.y : p.y}};
        corner->before = (i > 0 ? i : face->count) - 1;
        corner->after = i + 1 < face->count ? i + 1 : 0;
    }
}

/* Positive for a turn to the left. */
static double turn(polygon_point a, polygon_point b, polygon_point c)
{
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

static bool same_place(polygon_point a, polygon_point b)
{
    return a.u == b.u && a.v == b.v;
}

static bool fan_covers(const polygon *face)
{
    for (uint32_t i = 2; i < face->count; i++)
        if (turn(face->corners[0].at, face->corners[i - 1].at, face->corners[i].at) < 0)
            return false;
    return true;
}

static polygon_box box_around(polygon_box a, polygon_box b)
{
    return (polygon_box){{MIN(a.low.u, b.low.u), MIN(a.low.v, b.low.v)},
                         {MAX(a.high.u, b.high.u), MAX(a.high.v, b.high.v)}};
}

/* Only a corner that is not convex can be the first to reach into an ear. Neighbours on an outline
 * lie near each other, so boxes round runs of them make a good tree with no sorting: box i holds
 * boxes 2i and 2i + 1, and the last `reflex_count` are the corners themselves. */
static void index_reflex_corners(polygon *face)
{
    const polygon_corner *corners = face->corners;
    size_t count = 0;
    for (uint32_t i = 0; i < face->count; i++)
        if (turn(corners[corners[i].before].at, corners[i].at, corners[corners[i].after].at) <= 0)
            face->reflex[count++] = i;
    face->reflex_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        polygon_point at = corners[face->reflex[i]].at;
        face->boxes[count + i] = (polygon_box){at, at};
    }
    for (size_t i = count; i-- > 1;)
        face->boxes[i] = box_around(face->boxes[2 * i], face->boxes[2 * i + 1]);
}

static bool box_meets_ear(const polygon_box *box, const polygon_point ear[3])
{
    if (box->high.u < MIN(ear[0].u, MIN(ear[1].u, ear[2].u)) ||
        box->high.v < MIN(ear[0].v, MIN(ear[1].v, ear[2].v)) ||
        box->low.u > MAX(ear[0].u, MAX(ear[1].u, ear[2].u)) ||
        box->low.v > MAX(ear[0].v, MAX(ear[1].v, ear[2].v)))
        return false;
    for (int i = 0; i < 3; i++) {
        polygon_point from = ear[i], to = ear[(i + 1) % 3];
        polygon_point leftmost = {to.v > from.v ? box->low.u : box->high.u,
                                  to.u > from.u ? box->high.v : box->low.v};
        if (turn(from, to, leftmost) < 0)
            return false;
    }
    return true;
}

static bool reflex_in_ear(polygon *face, uint32_t box, const polygon_point ear[3])
{
    face->work++;
    if (!box_meets_ear(&face->boxes[box], ear))
        return false;
    if (box < face->reflex_count)
        return reflex_in_ear(face, 2 * box, ear) || reflex_in_ear(face, 2 * box + 1, ear);
    /* The slit that joins a hole to the outline passes its corners twice. */
    const polygon_corner *p = &face->corners[face->reflex[box - face->reflex_count]];
    return !p->clipped && !same_place(p->at, ear[0]) && !same_place(p->at, ear[1]) &&
           !same_place(p->at, ear[2]);
}

static bool is_ear(polygon *face, const polygon_corner *tip)
{
    polygon_point a = face->corners[tip->before].at, b = tip->at, c = face->corners[tip->after].at;
    double bend = turn(a, b, c);
    face->work++;
    if (bend == 0) /* A repeated point or a spike can go; a point along an edge must wait. */
        return (b.u - a.u) * (c.u - b.u) + (b.v - a.v) * (c.v - b.v) <= 0;
    return bend > 0 &&
           (face->reflex_count == 0 || !reflex_in_ear(face, 1, (polygon_point[]){a, b, c}));
}

static bool clip_ears(polygon *face)
{
    index_reflex_corners(face);
    face->work_earned += (uint64_t)WORK_PER_CORNER * face->count;
    polygon_corner *corners = face->corners;
    uint32_t at = 0, misses = 0;
    uint64_t tries = 0;
    for (uint32_t left = face->count; left >= 3; tries++) {
        if (face->work > WORK_FREE + face->work_earned)
            return false;
        polygon_corner *corner = &corners[at];
        /* A face that crosses itself runs out of ears: then any corner will do. */
        if (left > 3 && misses++ < left && !is_ear(face, corner)) {
            at = corner->after;
            continue;
        }
        set_triangle(face->triangles[face->count - left--], corner->before, at, corner->after);
        corners[corner->before].after = corner->after;
        corners[corner->after].before = corner->before;
        corner->clipped = true;
        /* Skipping one avoids a fan of slivers; but on a ribbon the next ear is beside the last. */
        bool scarce = tries > (uint64_t)LAPS_OF_PLENTY * face->count;
        at = scarce ? corner->before : corners[corner->after].after;
        misses = 0;
    }
    return true;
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
