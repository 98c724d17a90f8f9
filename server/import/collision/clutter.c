#include "server/import/collision/clutter.h"

#include "common/base/memory.h"
#include "common/character/character_config.h"
#include "common/collide/query.h"

#include <stdlib.h>

#define STRAND_WIDTH_M 0.05f
/* Upright cards with a picture of grass are wider. A cube shows a third of itself from above. */
#define TUFT_SIZE_M 0.8f
#define TUFT_LEVEL_SHARE 0.2f
/* A slat of a stair is thin and low as well, but it does not come down to the ground. */
#define ROOT_GAP_M 0.03f

typedef struct {
    bounds box;
    float area, level_area; /* the second as seen from above */
    bool dense, candidate, rooted;
} piece;

typedef struct {
    uint32_t *of_vertex;
    piece *items;
    uint32_t count;
} piece_list;

static uint32_t find_root(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

static piece_list number_pieces(const draft_mesh *mesh)
{
    uint32_t vertices = mesh->source->vertex_count;
    uint32_t *parents = memory_resize(NULL, vertices, sizeof *parents);
    for (uint32_t i = 0; i < vertices; i++)
        parents[i] = i;
    for (uint32_t slot = 0; slot < mesh->slot_count; slot++) {
        for (int i = 1; i < 3 && draft_mesh_holds(mesh, slot); i++) {
            uint32_t a = find_root(parents, mesh->corners[slot][0]);
            uint32_t b = find_root(parents, mesh->corners[slot][i]);
            parents[MAX(a, b)] = MIN(a, b);
        }
    }
    /* A parent comes before its children, so one pass can put numbers in their places. */
    piece_list pieces = {parents};
    for (uint32_t i = 0; i < vertices; i++)
        parents[i] = parents[i] == i ? pieces.count++ : parents[parents[i]];
    pieces.items = memory_zeroed(pieces.count, sizeof *pieces.items);
    return pieces;
}

static piece *piece_of(const piece_list *pieces, const draft_mesh *mesh, uint32_t slot)
{
    return &pieces->items[pieces->of_vertex[mesh->corners[slot][0]]];
}

static void measure_pieces(const piece_list *pieces, const draft_mesh *mesh, const bool *dense)
{
    for (uint32_t slot = 0; slot < mesh->slot_count; slot++) {
        if (!draft_mesh_holds(mesh, slot))
            continue;
        piece *own = piece_of(pieces, mesh, slot);
        if (own->area == 0)
            own->box = bounds_empty();
        for (int i = 0; i < 3; i++) {
            own->box = bounds_include(own->box, mesh->source->positions[mesh->corners[slot][i]]);
            own->dense |= dense[mesh->corners[slot][i]];
        }
        d3 face = d3_face(draft_mesh_corner(mesh, slot, 0), draft_mesh_corner(mesh, slot, 1),
                          draft_mesh_corner(mesh, slot, 2));
        own->area += (float)d3_length(face) / 2;
        own->level_area += (float)fabs(face.y) / 2;
    }
}

static bool is_thin(const piece *p)
{
    float size = v3_distance(p->box.min, p->box.max);
    return p->area <= STRAND_WIDTH_M * size ||
           (size <= TUFT_SIZE_M && p->level_area <= TUFT_LEVEL_SHARE * p->area);
}

static octree *build_ground(const piece_list *pieces, const draft_mesh *mesh)
{
    uint32_t(*corners)[3] = memory_resize(NULL, mesh->triangle_count, sizeof *corners);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < mesh->slot_count; slot++)
        if (draft_mesh_holds(mesh, slot) && !piece_of(pieces, mesh, slot)->candidate)
            memcpy(corners[count++], mesh->corners[slot], sizeof *corners);
    octree *ground =
        octree_build(mesh->source->positions, mesh->source->vertex_count, *corners, count);
    free(corners);
    return ground;
}

/* Looks down from the piece's top, since its roots may be buried. */
static void stand_on_ground(piece *p, v3 vertex, const octree *ground, float step_m)
{
    v3 from = {vertex.x, p->box.max.y + ROOT_GAP_M, vertex.z};
    collide_hit hit;
    if (collide_ray(&(collide_scene){ground}, from, (v3){0, vertex.y - step_m - from.y, 0}, &hit))
        p->rooted |= vertex.y - hit.point.y <= ROOT_GAP_M;
    else
        p->candidate = false;
}

void drop_clutter(draft_mesh *mesh, const bool *dense)
{
    float step_m = character_config_preset(CHARACTER_NATURAL).step_height_m;
    piece_list pieces = number_pieces(mesh);
    measure_pieces(&pieces, mesh, dense);
    bool any = false;
    for (piece *p = pieces.items; p < pieces.items + pieces.count; p++) {
        p->candidate = p->dense && p->box.max.y - p->box.min.y <= 2 * step_m && is_thin(p);
        any |= p->candidate;
    }
    if (any) {
        octree *ground = build_ground(&pieces, mesh);
        for (uint32_t i = 0; i < mesh->source->vertex_count; i++) {
            piece *own = &pieces.items[pieces.of_vertex[i]];
            if (own->candidate)
                stand_on_ground(own, mesh->source->positions[i], ground, step_m);
        }
        octree_destroy(ground);
    }
    for (uint32_t slot = 0; slot < mesh->slot_count && any; slot++) {
        const piece *own = draft_mesh_holds(mesh, slot) ? piece_of(&pieces, mesh, slot) : NULL;
        if (own && own->candidate && own->rooted)
            draft_mesh_drop(mesh, slot);
    }
    free(pieces.of_vertex);
    free(pieces.items);
}
