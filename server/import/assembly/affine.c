#include "server/import/assembly/affine.h"

affine affine_compose(const affine *outer, const affine *inner)
{
    return (affine){affine_direction(outer, inner->x), affine_direction(outer, inner->y),
                    affine_direction(outer, inner->z), affine_point(outer, inner->origin)};
}

affine affine_from_parts(const double move[3], const double turn[4], const double scale[3])
{
    double x = turn[0], y = turn[1], z = turn[2], w = turn[3];
    double squared = x * x + y * y + z * z + w * w;
    double k = squared > 0 ? 2 / squared : 0; /* exporters round, so it is seldom quite a unit */
    d3 right = {1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)};
    d3 up = {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)};
    d3 front = {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)};
    return (affine){d3_scale(right, scale[0]), d3_scale(up, scale[1]), d3_scale(front, scale[2]),
                    (d3){move[0], move[1], move[2]}};
}

affine affine_scaled(const affine *m, double k)
{
    return (affine){d3_scale(m->x, k), d3_scale(m->y, k), d3_scale(m->z, k),
                    d3_scale(m->origin, k)};
}

bool affine_mirrors(const affine *m)
{
    return d3_dot(m->x, d3_cross(m->y, m->z)) < 0;
}

affine affine_for_normals(const affine *m)
{
    double sign = affine_mirrors(m) ? -1 : 1;
    return (affine){.x = d3_scale(d3_cross(m->y, m->z), sign),
                    .y = d3_scale(d3_cross(m->z, m->x), sign),
                    .z = d3_scale(d3_cross(m->x, m->y), sign)};
}
