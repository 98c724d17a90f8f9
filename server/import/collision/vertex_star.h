/* The triangles round one vertex, and the shape that they take if it moves onto a neighbour.
 * Places are measured from that vertex. */
#pragma once

#include "server/import/collision/facet.h"

enum { STAR_TRIANGLES_MAX = 24, STAR_NEIGHBOURS_MAX = 2 * STAR_TRIANGLES_MAX };

typedef struct {
    uint32_t vertex;
    uint32_t triangles; /* that share the edge to it */
    d3 place;
} star_neighbour;

typedef struct {
    uint32_t corner;        /* the vertex's own, as 3 * slot + 0, 1 or 2 */
    uint32_t neighbours[2]; /* the other corners, in order, as indices into the star's */
    d3 face;
} star_triangle;

typedef struct {
    uint32_t triangle_count, neighbour_count;
    star_triangle triangles[STAR_TRIANGLES_MAX];
    star_neighbour neighbours[STAR_NEIGHBOURS_MAX];
} vertex_star;

/* What is left of a star. Every facet's first corner is the neighbour that it moved onto. */
typedef struct {
    uint32_t count;
    facet facets[STAR_TRIANGLES_MAX];
    uint32_t triangles[STAR_TRIANGLES_MAX]; /* which of the star's each one was */
} collapsed_star;

void star_add(vertex_star *star, uint32_t corner, const uint32_t vertices[2], const d3 places[2]);

/* Whether the edge to a neighbour is on the surface's border, or where more than two faces meet. */
static inline bool star_edge_is_border(const vertex_star *star, uint32_t neighbour)
{
    return star->neighbours[neighbour].triangles != 2;
}

static inline bool star_triangle_has(const star_triangle *t, uint32_t neighbour)
{
    return t->neighbours[0] == neighbour || t->neighbours[1] == neighbour;
}

/* Whether all of it lies unfolded, and within `thickness_m` of a plane through the vertex. */
bool star_is_flat(const vertex_star *star, double thickness_m);

/* False if the vertex would lie further than `error_m` from every new plane, or a triangle would
 * turn over, be lost, become a sliver, or grow an edge longer than `edge_max_m`. */
bool star_collapse(const vertex_star *star, uint32_t onto, double error_m, double edge_max_m,
                   collapsed_star *out);
