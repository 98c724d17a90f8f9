#include "tests/support/course.h"

typedef struct {
    double x, y, z;
} d3;

static d3 between(v3 from, v3 to)
{
    return (d3){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static d3 plus(d3 a, d3 b, double k)
{
    return (d3){a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
}

static double dot(d3 a, d3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static d3 cross(d3 a, d3 b)
{
    return (d3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double point_to_segment(d3 point, d3 from, d3 to)
{
    d3 edge = plus(to, from, -1), offset = plus(point, from, -1);
    double share = dot(edge, edge) > 0 ? fmin(fmax(dot(offset, edge) / dot(edge, edge), 0), 1) : 0;
    offset = plus(offset, edge, -share);
    return sqrt(dot(offset, offset));
}

/* From the segment between the origin and `end`. The least is at an end, or between the lines. */
static double segment_to_segment(d3 end, d3 from, d3 to)
{
    double least = fmin(point_to_segment((d3){0}, from, to), point_to_segment(end, from, to));
    least = fmin(least, point_to_segment(from, (d3){0}, end));
    d3 edge = plus(to, from, -1), normal = cross(end, edge);
    if (dot(normal, normal) == 0)
        return least;
    double share = fmin(fmax(dot(cross(from, edge), normal) / dot(normal, normal), 0), 1);
    return fmin(least, point_to_segment(plus((d3){0}, end, share), from, to));
}

static bool lies_over(const d3 corners[3], d3 normal, d3 point)
{
    for (int i = 0; i < 3; i++)
        if (dot(cross(plus(corners[(i + 1) % 3], corners[i], -1), plus(point, corners[i], -1)),
                normal) < 0)
            return false;
    return dot(normal, normal) > 0;
}

static d3 normal_of(const triangle *shape)
{
    return cross(between(shape->a, shape->b), between(shape->a, shape->c));
}

double reference_crossing(const triangle *shape, v3 from, v3 motion)
{
    d3 corners[3] = {between(from, shape->a), between(from, shape->b), between(from, shape->c)};
    d3 normal = normal_of(shape), end = between((v3){0}, motion);
    if (dot(normal, end) == 0)
        return -1;
    double share = dot(normal, corners[0]) / dot(normal, end);
    return share >= 0 && share <= 1 && lies_over(corners, normal, plus((d3){0}, end, share)) ? share
                                                                                             : -1;
}

double reference_segment_distance(const triangle *shape, v3 from, v3 motion)
{
    if (reference_crossing(shape, from, motion) >= 0)
        return 0;
    d3 corners[3] = {between(from, shape->a), between(from, shape->b), between(from, shape->c)};
    d3 normal = normal_of(shape), ends[2] = {{0}, between((v3){0}, motion)};
    double least = INFINITY;
    for (int i = 0; i < 3; i++)
        least = fmin(least, segment_to_segment(ends[1], corners[i], corners[(i + 1) % 3]));
    for (int i = 0; i < 2; i++)
        if (lies_over(corners, normal, ends[i]))
            least = fmin(least, fabs(dot(plus(ends[i], corners[0], -1), normal)) /
                                    sqrt(dot(normal, normal)));
    return least;
}

typedef struct {
    v3 from, motion;
    double distance;
    bool crossed;
} segment_search;

static bool measure(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    segment_search *search = context;
    search->distance =
        fmin(search->distance, reference_segment_distance(shape, search->from, search->motion));
    return true;
}

double reference_capsule_depth(const octree *tree, v3 feet, float radius, float height)
{
    segment_search search = {
        {feet.x, feet.y + radius, feet.z}, {0, height - 2 * radius, 0}, radius};
    bounds axis = {search.from, v3_add(search.from, search.motion)};
    octree_visit_triangles(tree, bounds_grow(axis, radius), measure, &search);
    return radius - search.distance;
}

static bool look_for_crossing(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    segment_search *search = context;
    search->crossed = reference_crossing(shape, search->from, search->motion) >= 0;
    return !search->crossed;
}

static bool line_crosses(const octree *tree, v3 from, v3 to)
{
    segment_search search = {from, v3_sub(to, from)};
    octree_visit_triangles(tree, (bounds){v3_min(from, to), v3_max(from, to)}, look_for_crossing,
                           &search);
    return search.crossed;
}

bool reference_crosses(const octree *tree, v3 from, v3 to)
{
    static const v3 SIDES[] = {{0},       {0, 1, 0},  {1, 0, 0}, {-1, 0, 0},
                               {0, 0, 1}, {0, 0, -1}, {0, -1, 0}};
    for (int i = 0; i < 7; i++) {
        v3 by = v3_add_scaled(v3_lerp(from, to, 0.5f), SIDES[i], v3_distance(from, to) / 2);
        if (!line_crosses(tree, from, by) && !line_crosses(tree, by, to))
            return false;
    }
    return true;
}
