#include "server/import/collision/flat_regions.h"

#include "common/base/memory.h"
#include "common/math/random.h"
#include "server/import/collision/density.h"
#include "server/import/collision/trapezoid_cover.h"

#include <stdlib.h>

#define THICKNESS_M 0.003 /* on each side of the plane */
enum { GROUP_MIN = 16, PLANES_TRIED = 24, TRIANGLES_SAMPLED = 64, SAMPLE_HITS_MIN = 3 };
enum { MISSES_MAX = 2, TRAPEZOIDS_TO_SPARE = 1 << 14 };
/* Whatever the model, this stage takes a few seconds at most. What it leaves is a hot spot. */
enum { STEPS_MAX = 800000000, STEPS_TO_SORT = 32 };

typedef struct {
    d3 normal;
    double offset;
} plane;

typedef struct {
    uint64_t cell;
    uint32_t slot;
    bool tried;
} candidate;

typedef struct {
    draft_mesh *mesh;
    candidate *candidates; /* by cell */
    size_t count;
    uint32_t *group; /* slots */
    size_t group_count;
    random_state random;
    int64_t steps_left;
} recutter;

static bool lies_in(const recutter *r, const candidate *c, plane flat)
{
    for (int i = 0; i < 3 && !c->tried; i++)
        if (!(fabs(d3_dot(draft_mesh_corner(r->mesh, c->slot, i), flat.normal) - flat.offset) <=
              THICKNESS_M))
            return false;
    return !c->tried;
}

static const candidate *pick(recutter *r, const candidate *among, size_t count)
{
    return &among[random_below(&r->random, (uint32_t)count)];
}

/* A sliver's own normal is mostly rounding, so planes also go through three different triangles. */
static plane guess_plane(recutter *r, const candidate *among, size_t count, int attempt)
{
    d3 points[3];
    uint32_t slot = pick(r, among, count)->slot;
    for (int i = 0; i < 3; i++) {
        points[i] = draft_mesh_corner(r->mesh, slot, i);
        slot = attempt % 3 == 2 ? pick(r, among, count)->slot : slot;
    }
    d3 face = attempt % 3 == 0 ? (d3){0, 1, 0} : d3_face(points[0], points[1], points[2]);
    double length = d3_length(face);
    d3 normal = length > 0 ? d3_scale(face, 1 / length) : (d3){0, 1, 0};
    return (plane){normal, d3_dot(normal, points[0])};
}

static bool find_plane(recutter *r, const candidate *among, size_t count, plane *best)
{
    uint32_t most = 0;
    for (int attempt = 0; attempt < PLANES_TRIED; attempt++) {
        plane guess = guess_plane(r, among, count, attempt);
        uint32_t hits = 0;
        for (size_t i = 0; i < TRIANGLES_SAMPLED; i++)
            hits += lies_in(r, &among[i * count / TRIANGLES_SAMPLED], guess);
        if (hits > most)
            *best = guess;
        most = MAX(most, hits);
    }
    r->steps_left -= (int64_t)PLANES_TRIED * TRIANGLES_SAMPLED;
    return most >= SAMPLE_HITS_MIN && most * count >= (size_t)GROUP_MIN * TRIANGLES_SAMPLED;
}

/* The room in which a player's bounds meet a triangle's, and so what it adds to a mean step. */
static double cost_of(d3 a, d3 b, d3 c)
{
    v3 p = d3_to_v3(a), q = d3_to_v3(b), s = d3_to_v3(c);
    v3 size = v3_sub(v3_max(v3_max(p, q), s), v3_min(v3_min(p, q), s));
    return (size.x + 1.0) * (size.y + 2.0) * (size.z + 1.0);
}

/* Its x runs along the longest edge, as slivers do, and its z is the plane's normal. */
static affine frame_of_group(const recutter *r, plane flat)
{
    d3 longest = {0};
    for (size_t i = 0; i < 3 * r->group_count; i++) {
        uint32_t slot = r->group[i / 3];
        d3 edge = d3_sub(draft_mesh_corner(r->mesh, slot, (int)(i % 3)),
                         draft_mesh_corner(r->mesh, slot, (int)((i + 1) % 3)));
        edge = d3_sub(edge, d3_scale(flat.normal, d3_dot(edge, flat.normal)));
        longest = d3_dot(edge, edge) > d3_dot(longest, longest) ? edge : longest;
    }
    d3 x = d3_scale(longest, 1 / (d3_length(longest) + 1e-300));
    return (affine){x, d3_cross(flat.normal, x), flat.normal, d3_scale(flat.normal, flat.offset)};
}

static void trapezoid_corners(const trapezoid *shape, const affine *frame, d3 corners[4])
{
    for (int i = 0; i < 4; i++)
        corners[i] = affine_point(frame, (d3){shape->corners[i].x, shape->corners[i].y, 0});
}

/* INFINITY if the cover pokes out of a level's reach. */
static double cost_of_cover(const trapezoid_list *cover, const affine *frame)
{
    double cost = 0;
    for (size_t i = 0; i < cover->count; i++) {
        d3 p[4];
        trapezoid_corners(&cover->items[i], frame, p);
        cost += cost_of(p[0], p[1], p[2]) + cost_of(p[0], p[2], p[3]);
        for (int k = 0; k < 4; k++)
            cost = v3_within(d3_to_v3(p[k]), LEVEL_REACH_M) ? cost : INFINITY;
    }
    return cost;
}

static void replace_group(recutter *r, const trapezoid_list *cover, const affine *frame)
{
    for (size_t i = 0; i < r->group_count; i++)
        draft_mesh_drop(r->mesh, r->group[i]);
    for (size_t i = 0; i < cover->count; i++) {
        d3 p[4];
        trapezoid_corners(&cover->items[i], frame, p);
        for (int k = 1; k < 3; k++)
            draft_mesh_add(r->mesh,
                           &(triangle){d3_to_v3(p[0]), d3_to_v3(p[k]), d3_to_v3(p[k + 1])});
    }
}

static bool recut_group(recutter *r, plane flat)
{
    affine frame = frame_of_group(r, flat);
    plane_triangle *shapes = memory_resize(NULL, r->group_count, sizeof *shapes);
    double cost = 0;
    for (size_t i = 0; i < r->group_count; i++) {
        d3 p[3];
        for (int k = 0; k < 3; k++) {
            p[k] = draft_mesh_corner(r->mesh, r->group[i], k);
            shapes[i].corners[k] = (plane_point){d3_dot(p[k], frame.x), d3_dot(p[k], frame.y)};
        }
        cost += cost_of(p[0], p[1], p[2]);
    }
    r->steps_left -= (int64_t)r->group_count * STEPS_TO_SORT;
    trapezoid_list cover = {0};
    bool better = d3_dot(frame.x, frame.x) > 0 &&
                  trapezoid_cover(shapes, r->group_count, r->group_count + TRAPEZOIDS_TO_SPARE,
                                  &r->steps_left, &cover) &&
                  cost_of_cover(&cover, &frame) < cost / 2;
    if (better)
        replace_group(r, &cover, &frame);
    free(cover.items);
    free(shapes);
    return better;
}

static bool recut_plane(recutter *r, plane flat)
{
    r->group_count = 0;
    for (candidate *c = r->candidates; c < r->candidates + r->count; c++) {
        if (lies_in(r, c, flat)) {
            c->tried = true;
            r->group[r->group_count++] = c->slot;
        }
    }
    r->steps_left -= (int64_t)r->count;
    return r->group_count >= GROUP_MIN && recut_group(r, flat);
}

/* Moves the untried ones to the front, and returns how many they are. */
static size_t gather_untried(candidate *among, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        candidate own = among[i];
        among[i].tried = true;
        if (!own.tried)
            among[kept++] = own;
    }
    return kept;
}

static void recut_from_cell(recutter *r, candidate *among, size_t count)
{
    plane flat = {0};
    for (int misses = 0; misses < MISSES_MAX && r->steps_left > 0;) {
        count = gather_untried(among, count);
        if (count < GROUP_MIN || !find_plane(r, among, count, &flat))
            return;
        misses += !recut_plane(r, flat);
    }
}

static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    return a->cell != b->cell ? (a->cell > b->cell) - (a->cell < b->cell)
                              : (a->slot > b->slot) - (a->slot < b->slot);
}

void recut_flat_regions(draft_mesh *mesh, const bool *dense)
{
    recutter r = {mesh, .random = random_from_seed(1), .steps_left = STEPS_MAX};
    size_t capacity = 0;
    for (uint32_t slot = 0; slot < mesh->slot_count; slot++) {
        for (int i = 0; i < 3 && draft_mesh_holds(mesh, slot) && !mesh->approximate[slot]; i++) {
            uint32_t vertex = mesh->corners[slot][i];
            if (!dense[vertex])
                continue;
            r.candidates = memory_reserve(r.candidates, &capacity, r.count + 1, sizeof(candidate));
            r.candidates[r.count++] =
                (candidate){density_key(mesh->source->positions[vertex]), slot};
            break;
        }
    }
    if (r.count == 0)
        return;
    qsort(r.candidates, r.count, sizeof *r.candidates, compare_candidates);
    r.group = memory_resize(NULL, r.count, sizeof *r.group);
    for (size_t first = 0, end = 0; first < r.count; first = end) {
        while (end < r.count && r.candidates[end].cell == r.candidates[first].cell)
            end++;
        recut_from_cell(&r, r.candidates + first, end - first);
    }
    free(r.candidates);
    free(r.group);
}
