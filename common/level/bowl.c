#include "common/level/bowl.h"

#include "common/level/level.h"

/* The rim is whatever lies in this top share of the height, which leaves out feet and saucers. */
#define RIM_SHARE 0.15f

typedef struct {
    const v3 *positions;
    const uint32_t *indices;
    size_t corner_count;
} bowl_mesh;

static bounds bounds_above(const bowl_mesh *mesh, float height)
{
    bounds box = bounds_empty();
    for (size_t i = 0; i < mesh->corner_count; i++) {
        v3 point = mesh->positions[mesh->indices[i]];
        if (point.y >= height)
            box = bounds_include(box, point);
    }
    return box;
}

static float radius_above(const bowl_mesh *mesh, float height, v3 axis)
{
    float widest = 0;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        v3 point = mesh->positions[mesh->indices[i]];
        if (point.y >= height)
            widest = max_f(widest, v3_distance(point, (v3){axis.x, point.y, axis.z}));
    }
    return widest;
}

/* The lowest of the four quarters' highest points, so that a handle does not count. */
static float rim_height_above(const bowl_mesh *mesh, float height, v3 axis)
{
    float tops[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < mesh->corner_count; i++) {
        v3 point = mesh->positions[mesh->indices[i]];
        float *top = &tops[(point.x > axis.x) + 2 * (point.z > axis.z)];
        *top = max_f(*top, point.y);
    }
    float lowest = axis.y;
    for (int i = 0; i < 4; i++)
        if (tops[i] >= height)
            lowest = min_f(lowest, tops[i]);
    return lowest;
}

/* How far below `from` the first triangle lies, or a negative number when none does. */
static float drop_from(const bowl_mesh *mesh, v3 from)
{
    float nearest = -1;
    for (size_t i = 0; i < mesh->corner_count; i += 3) {
        v3 a = v3_sub(mesh->positions[mesh->indices[i]], from);
        v3 b = v3_sub(mesh->positions[mesh->indices[i + 1]], from);
        v3 c = v3_sub(mesh->positions[mesh->indices[i + 2]], from);
        v3 weights = {v3_cross(b, c).y, v3_cross(c, a).y, v3_cross(a, b).y};
        float sum = weights.x + weights.y + weights.z;
        if (sum == 0 || weights.x * sum < 0 || weights.y * sum < 0 || weights.z * sum < 0)
            continue;
        float drop = -v3_dot(weights, (v3){a.y, b.y, c.y}) / sum;
        if (drop >= 0 && (nearest < 0 || drop < nearest))
            nearest = drop;
    }
    return nearest;
}

/* The deepest of several soundings, since the very middle may have a boss or a drain. */
static float depth_below(const bowl_mesh *mesh, v3 origin, float radius)
{
    static const v3 soundings[] = {
        {0, 0, 0}, {0.2f, 0, 0}, {-0.2f, 0, 0}, {0, 0, 0.2f}, {0, 0, -0.2f}};
    float deepest = -1;
    for (size_t i = 0; i < sizeof soundings / sizeof *soundings; i++)
        deepest = max_f(deepest, drop_from(mesh, v3_add_scaled(origin, soundings[i], radius)));
    return deepest;
}

/* False when the mesh above `height` is no rim: it is a line, or has nothing under its middle. */
static bool measure_rim(const bowl_mesh *mesh, float height, bowl_site *site)
{
    bounds rim = bounds_above(mesh, height);
    v3 span = v3_sub(rim.max, rim.min);
    site->origin = (v3){rim.min.x + span.x / 2, rim.max.y, rim.min.z + span.z / 2};
    site->origin.y = rim_height_above(mesh, height, site->origin);
    site->radius_m = radius_above(mesh, height, site->origin);
    site->depth_m = depth_below(mesh, site->origin, site->radius_m);
    return min_f(span.x, span.z) > 0.25f * max_f(span.x, span.z) &&
           site->depth_m > site->origin.y - height;
}

bool bowl_measure(const v3 *positions, const uint32_t *indices, uint32_t triangle_count,
                  bowl_site *site)
{
    bowl_mesh mesh = {positions, indices, (size_t)triangle_count * 3};
    bounds whole = bounds_above(&mesh, -INFINITY);
    if (!(whole.max.x > whole.min.x && whole.max.z > whole.min.z))
        return false;

    /* A tall handle or a raised side is not the rim: look lower until there is a hollow. */
    float height = whole.max.y - whole.min.y;
    *site = (bowl_site){.kind = BOWL_LEVEL};
    for (int slab = 1; slab <= 5; slab++)
        if (measure_rim(&mesh, whole.max.y - height * RIM_SHARE * (float)slab, site))
            return bowl_site_valid(site);

    measure_rim(&mesh, whole.min.y, site);
    if (site->depth_m < 0)
        site->depth_m = height;
    return bowl_site_valid(site);
}

bool bowl_site_valid(const bowl_site *site)
{
    const float most = 4 * LEVEL_REACH_M;
    bool sized = site->kind == BOWL_NONE ? site->radius_m >= 0 : site->radius_m > 0;
    return site->kind < BOWL_KIND_COUNT && v3_within(site->origin, most) && sized &&
           site->radius_m <= most && site->depth_m >= 0 && site->depth_m <= most;
}
