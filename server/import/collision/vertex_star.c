#include "server/import/collision/vertex_star.h"

#include "common/base/memory.h"

/* A triangle whose height is a smaller share of its length is a sliver. That matters if it is also
 * so few errors high that they could tilt it. */
#define SLIVER_SHARE 0.05
#define SLIVER_ERRORS 20

static uint32_t count_neighbour(vertex_star *star, uint32_t vertex, d3 place)
{
    uint32_t i = 0;
    while (i < star->neighbour_count && star->neighbours[i].vertex != vertex)
        i++;
    if (i == star->neighbour_count)
        star->neighbours[star->neighbour_count++] = (star_neighbour){vertex, 0, place};
    star->neighbours[i].triangles++;
    return i;
}

void star_add(vertex_star *star, uint32_t corner, const uint32_t vertices[2], const d3 places[2])
{
    star_triangle *added = &star->triangles[star->triangle_count++];
    added->corner = corner;
    added->face = d3_cross(places[0], places[1]);
    for (int i = 0; i < 2; i++)
        added->neighbours[i] = count_neighbour(star, vertices[i], places[i]);
}

bool star_is_flat(const vertex_star *star, double thickness_m)
{
    d3 sum = {0};
    for (uint32_t i = 0; i < star->triangle_count; i++)
        sum = d3_add(sum, star->triangles[i].face);
    for (uint32_t i = 0; i < star->triangle_count; i++)
        if (d3_dot(star->triangles[i].face, sum) <= 0)
            return false;
    double most = thickness_m * d3_length(sum);
    for (uint32_t i = 0; i < star->neighbour_count; i++)
        if (fabs(d3_dot(star->neighbours[i].place, sum)) > most)
            return false;
    return true;
}

static double squared(d3 a)
{
    return d3_dot(a, a);
}

/* The square of a triangle's height over its length. */
static double stoutness(d3 a, d3 b, d3 c, d3 face)
{
    double longest = MAX(MAX(squared(d3_sub(a, b)), squared(d3_sub(b, c))), squared(d3_sub(c, a)));
    return squared(face) / (longest * longest);
}

static d3 corner_of(const vertex_star *star, uint32_t triangle, int which)
{
    return star->neighbours[star->triangles[triangle].neighbours[which]].place;
}

static bool makes_slivers(const vertex_star *star, d3 target, const collapsed_star *left,
                          const d3 *faces, double error_m)
{
    double worst = INFINITY;
    for (uint32_t i = 0; i < left->count; i++) {
        uint32_t was = left->triangles[i];
        double own = stoutness(target, corner_of(star, was, 0), corner_of(star, was, 1), faces[i]);
        double height_squared = sqrt(own * squared(faces[i]));
        if (height_squared < SLIVER_ERRORS * SLIVER_ERRORS * error_m * error_m)
            worst = MIN(worst, own);
    }
    if (worst >= SLIVER_SHARE * SLIVER_SHARE)
        return false;
    for (uint32_t i = 0; i < star->triangle_count; i++)
        if (stoutness((d3){0}, corner_of(star, i, 0), corner_of(star, i, 1),
                      star->triangles[i].face) <= worst)
            return false;
    return true;
}

/* A long edge may get a little longer, or slivers could never merge. */
static bool edges_stay_short(const vertex_star *star, d3 target, double edge_max_m)
{
    for (uint32_t i = 0; i < star->neighbour_count; i++) {
        d3 place = star->neighbours[i].place;
        if (squared(d3_sub(place, target)) > MAX(edge_max_m * edge_max_m, 1.1 * squared(place)))
            return false;
    }
    return true;
}

bool star_collapse(const vertex_star *star, uint32_t onto, double error_m, double edge_max_m,
                   collapsed_star *out)
{
    d3 target = star->neighbours[onto].place, faces[STAR_TRIANGLES_MAX];
    uint64_t still_joined = 1ull << onto;
    bool near_a_plane = false;
    out->count = 0;
    for (uint32_t i = 0; i < star->triangle_count; i++) {
        const star_triangle *old = &star->triangles[i];
        if (star_triangle_has(old, onto))
            continue;
        d3 face = d3_face(target, corner_of(star, i, 0), corner_of(star, i, 1));
        if (d3_dot(face, old->face) < 0 || squared(face) == 0)
            return false;
        double height = d3_dot(face, target);
        near_a_plane |= height * height <= error_m * error_m * squared(face);
        still_joined |= 1ull << old->neighbours[0] | 1ull << old->neighbours[1];
        faces[out->count] = face;
        out->triangles[out->count++] = i;
    }
    if (!near_a_plane || still_joined + 1 != 1ull << star->neighbour_count ||
        !edges_stay_short(star, target, edge_max_m) ||
        makes_slivers(star, target, out, faces, error_m))
        return false;
    for (uint32_t i = 0; i < out->count; i++)
        out->facets[i] = facet_of(target, corner_of(star, out->triangles[i], 0),
                                  corner_of(star, out->triangles[i], 1));
    return true;
}
