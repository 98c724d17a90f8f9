/* A triangle made ready for many questions about how near a point is. */
#pragma once

#include "server/import/assembly/affine.h"

typedef struct {
    d3 corners[3];
    d3 normal;    /* unit; zero if it has no area */
    d3 inward[3]; /* square to the edge that leaves each corner; of any length */
} facet;

static inline facet facet_of(d3 a, d3 b, d3 c)
{
    d3 face = d3_face(a, b, c), normal = d3_scale(face, 1 / (d3_length(face) + 1e-300));
    return (facet){{a, b, c},
                   normal,
                   {d3_cross(normal, d3_sub(b, a)), d3_cross(normal, d3_sub(c, b)),
                    d3_cross(normal, d3_sub(a, c))}};
}

static inline d3 segment_nearest(d3 from, d3 to, d3 point)
{
    d3 edge = d3_sub(to, from);
    double share = d3_dot(d3_sub(point, from), edge) / (d3_dot(edge, edge) + 1e-300);
    return d3_add(from, d3_scale(edge, share < 0 ? 0 : share > 1 ? 1 : share));
}

static inline double segment_distance(d3 from, d3 to, d3 point)
{
    return d3_length(d3_sub(point, segment_nearest(from, to, point)));
}

/* The distance from the face, or INFINITY for a point that is not over it. */
static inline double facet_face_distance(const facet *f, d3 point)
{
    for (int i = 0; i < 3; i++)
        if (d3_dot(d3_sub(point, f->corners[i]), f->inward[i]) <= 0)
            return INFINITY;
    return fabs(d3_dot(d3_sub(point, f->corners[0]), f->normal));
}

static inline double facet_edge_distance(const facet *f, d3 point)
{
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        double distance = segment_distance(f->corners[i], f->corners[(i + 1) % 3], point);
        least = distance < least ? distance : least;
    }
    return least;
}
