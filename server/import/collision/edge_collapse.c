#include "server/import/collision/edge_collapse.h"

#include "common/base/memory.h"
#include "server/import/collision/vertex_star.h"

#include <stdlib.h>
#include <string.h>

/* Two borders that meet without being joined may each give way, and must leave no crack. */
#define BORDER_ERROR_SHARE 0.25f
#define APPROXIMATE_FROM_M 0.0025
/* Among slivers one search can visit every triangle, so all searches share an allowance. */
enum { VISITS_A_TRIANGLE = 64, VISITS_TO_SPARE = 1 << 24 };
enum { VERTEX_QUEUED = 1, VERTEX_WAS_BORDER = 2 };

typedef struct {
    uint32_t *items;
    size_t count, capacity;
} index_list;

typedef struct {
    draft_mesh *mesh;
    const octree *before;
    const float *errors_m;
    double edge_max_m;
    int64_t visits_left;

    /* Linked lists: each vertex's corners, and the removed vertices that each triangle is near. */
    uint32_t *first_corner, *next_corner, *first_removed, *next_removed;
    uint8_t *flags;
    index_list queue;

    /* The collapse in hand. */
    uint32_t vertex;
    d3 origin;
    vertex_star star;
    collapsed_star left;
    index_list moves; /* pairs of a removed vertex and its new facet */
    double error_m;
} collapser;

static void list_add(index_list *list, uint32_t item)
{
    if (list->count == list->capacity)
        list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof item);
    list->items[list->count++] = item;
}

static uint32_t *empty_lists(size_t count)
{
    return memset(memory_resize(NULL, count, sizeof(uint32_t)), 0xff, count * sizeof(uint32_t));
}

static d3 place_of(const collapser *c, uint32_t vertex)
{
    return d3_sub(d3_from_v3(c->mesh->source->positions[vertex]), c->origin);
}

/* False if the vertex has too many triangles to move. Unlinks those that have been dropped. */
static bool gather_star(collapser *c, uint32_t vertex)
{
    c->vertex = vertex;
    c->origin = d3_from_v3(c->mesh->source->positions[vertex]);
    c->star.triangle_count = c->star.neighbour_count = 0;
    for (uint32_t *link = &c->first_corner[vertex]; *link != NO_INDEX;) {
        uint32_t corner = *link;
        if (!draft_mesh_holds(c->mesh, corner / 3)) {
            *link = c->next_corner[corner];
            continue;
        }
        if (c->star.triangle_count == STAR_TRIANGLES_MAX)
            return false;
        const uint32_t *own = c->mesh->corners[corner / 3];
        const uint32_t others[] = {own[(corner + 1) % 3], own[(corner + 2) % 3]};
        star_add(&c->star, corner, others, (d3[]){place_of(c, others[0]), place_of(c, others[1])});
        link = &c->next_corner[corner];
    }
    return true;
}

/* A facet within `error_m` of the point, or NO_INDEX. Neighbours in a list often share `likely`. */
static uint32_t facet_near(collapser *c, d3 point, double error_m, bool edges_only, uint32_t likely)
{
    for (int edges = edges_only; edges < 2; edges++) {
        for (uint32_t i = 0, at = likely; i < c->left.count; i++) {
            const facet *f = &c->left.facets[at];
            double distance = edges ? facet_edge_distance(f, point) : facet_face_distance(f, point);
            if (distance <= error_m) {
                c->error_m = MAX(c->error_m, distance);
                return at;
            }
            at = at + 1 < c->left.count ? at + 1 : 0;
        }
    }
    return NO_INDEX;
}

static bool plan_move(collapser *c, uint32_t removed)
{
    bool border = c->flags[removed] & VERTEX_WAS_BORDER;
    uint32_t likely = c->moves.count > 0 ? c->moves.items[c->moves.count - 1] : 0;
    uint32_t found =
        facet_near(c, place_of(c, removed),
                   c->errors_m[removed] * (border ? BORDER_ERROR_SHARE : 1), border, likely);
    list_add(&c->moves, removed);
    list_add(&c->moves, found);
    return found != NO_INDEX;
}

static bool removed_stay_near(collapser *c)
{
    c->moves.count = 0;
    c->error_m = 0;
    if (!plan_move(c, c->vertex))
        return false;
    for (uint32_t i = 0; i < c->star.triangle_count; i++)
        for (uint32_t removed = c->first_removed[c->star.triangles[i].corner / 3];
             removed != NO_INDEX; removed = c->next_removed[removed])
            if (!plan_move(c, removed))
                return false;
    return true;
}

typedef struct {
    collapser *c;
    d3 point;
    bool found;
} surface_search;

static bool visit_surface(void *context, uint32_t id, const triangle *shape)
{
    (void)id;
    surface_search *search = context;
    facet f = facet_of(d3_from_v3(shape->a), d3_from_v3(shape->b), d3_from_v3(shape->c));
    double error_m = search->c->errors_m[search->c->vertex];
    search->found = facet_face_distance(&f, search->point) <= error_m ||
                    facet_edge_distance(&f, search->point) <= error_m;
    return !search->found && --search->c->visits_left > 0;
}

static bool near_first_surface(collapser *c, d3 point)
{
    surface_search search = {c, d3_add(c->origin, point)};
    v3 at = d3_to_v3(search.point);
    octree_visit_triangles(c->before, bounds_grow((bounds){at, at}, c->errors_m[c->vertex]),
                           visit_surface, &search);
    return search.found;
}

/* Where the surface bends, two meshes can agree at every vertex and part along their edges. */
static bool edges_stay_near(collapser *c, uint32_t onto)
{
    d3 target = c->star.neighbours[onto].place;
    double error_m = c->errors_m[c->vertex];
    for (uint32_t i = 0; i < c->star.neighbour_count; i++) {
        d3 end = c->star.neighbours[i].place;
        if (d3_length(end) > 2 * error_m &&
            facet_near(c, d3_scale(end, 0.5), error_m, false, 0) == NO_INDEX)
            return false;
    }
    uint64_t joined = 1ull << onto;
    for (uint32_t i = 0; i < c->star.triangle_count; i++) {
        const star_triangle *t = &c->star.triangles[i];
        if (star_triangle_has(t, onto))
            joined |= 1ull << t->neighbours[0] | 1ull << t->neighbours[1];
    }
    for (uint32_t i = 0; i < c->star.neighbour_count; i++) {
        d3 end = c->star.neighbours[i].place;
        if (joined >> i & 1 || d3_length(d3_sub(end, target)) <= 2 * error_m)
            continue;
        if (!near_first_surface(c, d3_scale(d3_add(target, end), 0.5)) ||
            !near_first_surface(c, segment_nearest(target, end, (d3){0})))
            return false;
    }
    return true;
}

static void apply(collapser *c, uint32_t onto)
{
    uint32_t target = c->star.neighbours[onto].vertex;
    for (uint32_t i = 0; i < c->star.triangle_count; i++) {
        uint32_t corner = c->star.triangles[i].corner, slot = corner / 3;
        c->first_removed[slot] = NO_INDEX;
        if (star_triangle_has(&c->star.triangles[i], onto)) {
            draft_mesh_drop(c->mesh, slot);
            continue;
        }
        c->mesh->corners[slot][corner % 3] = target;
        c->mesh->approximate[slot] = c->error_m > APPROXIMATE_FROM_M;
        c->next_corner[corner] = c->first_corner[target];
        c->first_corner[target] = corner;
    }
    c->first_corner[c->vertex] = NO_INDEX;
    for (size_t i = 0; i < c->moves.count; i += 2) {
        uint32_t slot = c->star.triangles[c->left.triangles[c->moves.items[i + 1]]].corner / 3;
        c->next_removed[c->moves.items[i]] = c->first_removed[slot];
        c->first_removed[slot] = c->moves.items[i];
    }
    for (uint32_t i = 0; i < c->star.neighbour_count; i++) {
        uint32_t neighbour = c->star.neighbours[i].vertex;
        if (c->errors_m[neighbour] > 0 && !(c->flags[neighbour] & VERTEX_QUEUED))
            list_add(&c->queue, neighbour);
        c->flags[neighbour] |= VERTEX_QUEUED;
    }
}

/* A bit for each neighbour that the vertex may move onto. On a border it only slides along it. */
static uint64_t choose_targets(collapser *c)
{
    uint64_t borders = 0;
    for (uint32_t i = 0; i < c->star.neighbour_count; i++)
        borders |= (uint64_t)star_edge_is_border(&c->star, i) << i;
    if (borders == 0)
        return (1ull << c->star.neighbour_count) - 1;
    c->flags[c->vertex] |= VERTEX_WAS_BORDER;
    d3 from = c->star.neighbours[__builtin_ctzll(borders)].place;
    d3 to = c->star.neighbours[63 - __builtin_clzll(borders)].place;
    bool straight =
        segment_distance(from, to, (d3){0}) <= c->errors_m[c->vertex] * BORDER_ERROR_SHARE;
    return __builtin_popcountll(borders) == 2 && straight ? borders : 0;
}

static uint32_t nearest_of(const vertex_star *star, uint64_t neighbours)
{
    uint32_t nearest = 0;
    for (double least = INFINITY; neighbours; neighbours &= neighbours - 1) {
        uint32_t i = (uint32_t)__builtin_ctzll(neighbours);
        double squared = d3_dot(star->neighbours[i].place, star->neighbours[i].place);
        nearest = squared < least ? i : nearest;
        least = MIN(least, squared);
    }
    return nearest;
}

static void try_to_remove(collapser *c, uint32_t vertex)
{
    if (!gather_star(c, vertex))
        return;
    double error_m = c->errors_m[vertex];
    for (uint64_t targets = choose_targets(c); targets;) {
        uint32_t onto = nearest_of(&c->star, targets);
        targets ^= 1ull << onto;
        if (star_collapse(&c->star, onto, error_m, c->edge_max_m, &c->left) &&
            removed_stay_near(c) &&
            (star_is_flat(&c->star, error_m / 2) || edges_stay_near(c, onto))) {
            apply(c, onto);
            return;
        }
    }
}

void collapse_edges(draft_mesh *mesh, const octree *before, const float *errors_m,
                    double edge_max_m)
{
    uint32_t vertices = mesh->source->vertex_count;
    collapser c = {mesh, before, errors_m, edge_max_m,
                   (int64_t)mesh->triangle_count * VISITS_A_TRIANGLE + VISITS_TO_SPARE};
    for (uint32_t vertex = 0; vertex < vertices; vertex++)
        if (errors_m[vertex] > 0)
            list_add(&c.queue, vertex);
    if (c.queue.count == 0)
        return;
    c.first_corner = empty_lists(vertices);
    c.next_corner = memory_resize(NULL, mesh->slot_count, 3 * sizeof *c.next_corner);
    c.first_removed = empty_lists(mesh->slot_count);
    c.next_removed = memory_resize(NULL, vertices, sizeof *c.next_removed);
    c.flags = memory_zeroed(vertices, sizeof *c.flags);
    for (uint32_t corner = 0; corner < 3 * mesh->slot_count; corner++) {
        uint32_t vertex = mesh->corners[corner / 3][corner % 3];
        if (!draft_mesh_holds(mesh, corner / 3))
            continue;
        c.next_corner[corner] = c.first_corner[vertex];
        c.first_corner[vertex] = corner;
    }

    /* The neighbours of a removed vertex wait for the next pass, so triangles grow evenly. */
    while (c.queue.count > 0) {
        index_list pass = c.queue;
        c.queue = (index_list){0};
        for (size_t i = 0; i < pass.count; i++)
            c.flags[pass.items[i]] &= VERTEX_WAS_BORDER;
        for (size_t i = 0; i < pass.count; i++)
            if (!(c.flags[pass.items[i]] & VERTEX_QUEUED))
                try_to_remove(&c, pass.items[i]);
        free(pass.items);
    }
    free(c.first_corner);
    free(c.next_corner);
    free(c.first_removed);
    free(c.next_removed);
    free(c.flags);
    free(c.moves.items);
}
