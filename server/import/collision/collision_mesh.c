#include "server/import/collision/collision_mesh.h"

#include "common/base/memory.h"
#include "server/import/collision/clutter.h"
#include "server/import/collision/density.h"
#include "server/import/collision/edge_collapse.h"
#include "server/import/collision/flat_regions.h"

#include <stdlib.h>

/* Triangles in one of density.h's cells. A tidy town has about ten. Flat faces are merged where it
 * is busy; the surface may move only where it is still dense after that. */
enum { BUSY = 24, DENSE = 64, SLOW = 128 };
/* The mesh makes the file larger, so it has to save some triangles where the level is slow, or else
 * half of a large level's. */
enum { SAVING_MIN = 256, LARGE_LEVEL_TRIANGLES = 100000 };
enum { DENSE_BOWL_VERTICES = 8192 };
enum { COLLIDES = PART_SOLID | PART_BLOCKS_CAMERA };

#define EXACT_ERROR_M 0.0001f
#define EXACT_EDGE_MAX_M 4.0
#define ERROR_M 0.007f
#define EDGE_MAX_M 1.0
#define BOWL_ERROR_MAX_M 0.0004f
#define BOWL_ERROR_RADII (1.0f / 500)
#define NOT_IN_A_BOWL (-1.0f)

typedef struct {
    draft_mesh mesh;
    uint32_t vertex_count; /* before any were added */
    float *bowl_errors_m;  /* by vertex, as are the next two */
    float *errors_m;
    bool *marked;
    octree *tree;
} simplifier;

static bool bowl_holds(const bowl_site *bowl, v3 place)
{
    v3 from_rim = v3_sub(place, bowl->origin);
    float margin = bowl->radius_m / 4, reach = bowl->radius_m + margin;
    return from_rim.x * from_rim.x + from_rim.z * from_rim.z <= reach * reach &&
           from_rim.y <= margin && from_rim.y >= -bowl->depth_m - margin;
}

/* A bowl that is light enough stays exactly as it is. Returns whether any is not. */
static bool set_bowl_errors(simplifier *s, const bowl_site *bowls, uint32_t bowl_count)
{
    const v3 *positions = s->mesh.source->positions;
    bool any_dense = false;
    for (uint32_t i = 0; i < s->vertex_count; i++)
        s->bowl_errors_m[i] = NOT_IN_A_BOWL;
    for (size_t nth = 0; nth < bowl_count; nth++) {
        const bowl_site *bowl = &bowls[nth];
        uint32_t inside = 0;
        for (uint32_t i = 0; i < s->vertex_count; i++)
            inside += bowl_holds(bowl, positions[i]);
        bool dense = inside > DENSE_BOWL_VERTICES;
        float error_m = dense ? min_f(bowl->radius_m * BOWL_ERROR_RADII, BOWL_ERROR_MAX_M) : 0;
        for (uint32_t i = 0; i < s->vertex_count; i++)
            if (bowl_holds(bowl, positions[i]))
                s->bowl_errors_m[i] = error_m;
        any_dense |= dense;
    }
    return any_dense;
}

/* Marks the vertices, outside bowls, whose cells have more than `triangles`. Returns the most that
 * any of those cells has, up to SLOW. */
static uint32_t mark_vertices(simplifier *s, uint32_t triangles)
{
    if (!s->tree || octree_triangle_count(s->tree) != s->mesh.triangle_count) {
        octree_destroy(s->tree);
        s->tree = draft_mesh_octree(&s->mesh);
    }
    memset(s->marked, false, s->vertex_count);
    for (size_t i = 0; i < 3 * (size_t)s->mesh.slot_count; i++)
        s->marked[s->mesh.corners[i / 3][i % 3]] = true;
    density_map map = {s->tree, SLOW};
    uint32_t most = 0;
    for (uint32_t i = 0; i < s->vertex_count; i++) {
        bool wanted = s->marked[i] && s->bowl_errors_m[i] == NOT_IN_A_BOWL;
        uint32_t own = wanted ? density_at(&map, s->mesh.source->positions[i]) : 0;
        s->marked[i] = own > triangles;
        most = MAX(most, own);
    }
    density_free(&map);
    return most;
}

/* A fan is dense at its middle, but can only be thinned from its rim. */
static void mark_rims_of_fans(simplifier *s)
{
    uint8_t *valences = memory_zeroed(s->vertex_count, sizeof *valences);
    for (size_t i = 0; i < 3 * (size_t)s->mesh.slot_count; i++) {
        uint8_t *own = &valences[s->mesh.corners[i / 3][i % 3]];
        *own += *own <= DENSE;
    }
    for (uint32_t slot = 0; slot < s->mesh.slot_count; slot++) {
        const uint32_t *corners = s->mesh.corners[slot];
        if (MAX(MAX(valences[corners[0]], valences[corners[1]]), valences[corners[2]]) > DENSE)
            for (int i = 0; i < 3; i++)
                s->marked[corners[i]] = s->bowl_errors_m[corners[i]] == NOT_IN_A_BOWL;
    }
    free(valences);
}

static void merge_flat_faces(simplifier *s)
{
    for (uint32_t i = 0; i < s->vertex_count; i++) {
        float rounding = v3_length(s->mesh.source->positions[i]) * 1.2e-7f;
        s->errors_m[i] = s->marked[i] ? EXACT_ERROR_M + rounding : max_f(s->bowl_errors_m[i], 0);
    }
    collapse_edges(&s->mesh, s->tree, s->errors_m, EXACT_EDGE_MAX_M);
}

static void simplify_dense_places(simplifier *s)
{
    if (mark_vertices(s, DENSE) > DENSE)
        drop_clutter(&s->mesh, s->marked);
    if (mark_vertices(s, DENSE) <= DENSE)
        return;
    mark_rims_of_fans(s);
    for (uint32_t i = 0; i < s->vertex_count; i++)
        s->errors_m[i] = s->marked[i] ? ERROR_M : 0;
    collapse_edges(&s->mesh, s->tree, s->errors_m, EDGE_MAX_M);
    mark_vertices(s, DENSE);
    recut_flat_regions(&s->mesh, s->marked);
}

/* `items` may be NULL, for an array that the level lacks. */
static void *grow_zeroed(void *items, size_t had, size_t count, size_t size)
{
    if (!items)
        return NULL;
    uint8_t *grown = memory_resize(items, count, size);
    memset(grown + had * size, 0, (count - had) * size);
    return grown;
}

static void append_part(const simplifier *s, const bool *replaced, uint32_t kind)
{
    level *target = s->mesh.source;
    size_t had = s->vertex_count, has = target->vertex_count;
    target->normals = grow_zeroed(target->normals, had, has, sizeof *target->normals);
    target->uvs = grow_zeroed(target->uvs, had, has, sizeof *target->uvs);
    target->colours = grow_zeroed(target->colours, had, has, sizeof *target->colours);

    for (uint32_t i = 0; i < target->part_count; i++)
        target->parts[i].flags |= replaced[i] ? PART_SIMPLIFIED : 0;
    target->parts = memory_resize(target->parts, target->part_count + 1, sizeof(level_part));
    target->parts[target->part_count++] =
        (level_part){target->triangle_count, s->mesh.triangle_count, 0, kind | PART_COLLISION_MESH};
    target->indices =
        memory_resize(target->indices, (size_t)target->triangle_count + s->mesh.triangle_count,
                      sizeof *s->mesh.corners);
    for (uint32_t slot = 0; slot < s->mesh.slot_count; slot++)
        if (draft_mesh_holds(&s->mesh, slot))
            memcpy(target->indices + 3 * (size_t)target->triangle_count++, s->mesh.corners[slot],
                   sizeof *s->mesh.corners);
}

static bool fits(const level *target, const draft_mesh *mesh)
{
    return target->triangle_count + mesh->triangle_count <= LEVEL_TRIANGLES_MAX &&
           target->vertex_count <= LEVEL_VERTICES_MAX && target->part_count < LEVEL_PARTS_MAX;
}

/* For the parts that stop just what `kind` says. Returns whether they were slow. */
static bool simplify_parts(level *target, uint32_t kind, const bowl_site *bowls,
                           uint32_t bowl_count)
{
    bool *wanted = memory_zeroed(target->part_count, sizeof *wanted);
    uint32_t before = 0;
    for (uint32_t i = 0; i < target->part_count; i++) {
        wanted[i] = (target->parts[i].flags & (COLLIDES | PART_COLLISION_MESH)) == kind;
        before += wanted[i] ? target->parts[i].triangle_count : 0;
    }
    if (before < SLOW) {
        free(wanted);
        return false;
    }
    uint32_t vertices = target->vertex_count;
    simplifier s = {
        draft_mesh_create(target, wanted), vertices, memory_resize(NULL, vertices, sizeof(float)),
        memory_resize(NULL, vertices, sizeof(float)), memory_resize(NULL, vertices, sizeof(bool))};
    bool copies = before - s.mesh.triangle_count >= SAVING_MIN;
    bool dense_bowl = set_bowl_errors(&s, bowls, bowl_count);
    uint32_t most = mark_vertices(&s, BUSY);
    bool slow = copies || dense_bowl || most >= SLOW, large = before >= LARGE_LEVEL_TRIANGLES;
    if (slow || (large && most > BUSY))
        merge_flat_faces(&s);
    if (most >= SLOW)
        simplify_dense_places(&s);
    octree_destroy(s.tree);

    bool worthwhile =
        slow ? s.mesh.triangle_count + SAVING_MIN <= before || target->vertex_count > vertices
             : large && s.mesh.triangle_count <= before / 2;
    if (worthwhile && fits(target, &s.mesh))
        append_part(&s, wanted, kind);
    else
        target->vertex_count = vertices;
    draft_mesh_destroy(&s.mesh);
    free(s.bowl_errors_m);
    free(s.errors_m);
    free(s.marked);
    free(wanted);
    return slow;
}

bool collision_mesh_add(level *target, bool all_bowl)
{
    const bowl_site *bowls = target->bowls;
    uint32_t bowl_count = target->bowl_count;
    bowl_site whole;
    if (all_bowl) {
        bounds box = level_extent(target);
        v3 size = v3_sub(box.max, box.min);
        whole = (bowl_site){.origin = {box.min.x + size.x / 2, box.max.y, box.min.z + size.z / 2},
                            .radius_m = 0.6f * max_f(size.x, size.z),
                            .depth_m = size.y};
        bowls = &whole;
        bowl_count = 1;
    }
    bool slow = simplify_parts(target, COLLIDES, bowls, bowl_count);
    slow |= simplify_parts(target, PART_SOLID, bowls, bowl_count);
    simplify_parts(target, PART_BLOCKS_CAMERA, bowls, bowl_count);
    return slow;
}

void collision_mesh_remove(level *target)
{
    while (target->part_count > 0 &&
           target->parts[target->part_count - 1].flags & PART_COLLISION_MESH)
        target->triangle_count -= target->parts[--target->part_count].triangle_count;
    for (uint32_t i = 0; i < target->part_count; i++)
        target->parts[i].flags &= ~(uint32_t)PART_SIMPLIFIED;
    target->hot_spot_count = 0;
}
