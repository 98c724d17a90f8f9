#include "server/import/assembly/sides.h"

#include "common/base/memory.h"
#include "server/import/assembly/parts.h"
#include "server/import/assembly/pieces.h"

#include <stdlib.h>

enum { NORMAL_STEPS = 15, PROBES_MAX = 64, HULL_COMPARISONS_MAX = 1 << 24 };

#define HULL_GAP_MAX 0.15f /* of its longest side */

/* Some triangle has a corner at this point and faces this way. A free slot has the key 0. */
typedef struct {
    uint64_t key;
    uint32_t material;
} corner_slot;

typedef struct {
    level *target;
    uint32_t count;
    uint32_t *triangles, *materials; /* of the drawn ones */
    piece_list pieces;
    uint8_t *chosen;
    bool *may_hide;
    uint32_t *front_only; /* each material's copy, or 0 */
} side_search;

static uint64_t corner_key(uint32_t point, v3 normal)
{
    const float axes[] = {normal.x, normal.y, normal.z};
    uint64_t key = point;
    for (int i = 0; i < 3; i++)
        key = key << 8 | (uint64_t)(lroundf(axes[i] * NORMAL_STEPS) + NORMAL_STEPS + 1);
    return key;
}

/* The key's slot, or the one that it would take. */
static corner_slot *find_slot(corner_slot *slots, size_t count, uint64_t key)
{
    size_t at = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32) % count;
    for (int probe = 0; probe < PROBES_MAX && slots[at].key != 0 && slots[at].key != key; probe++)
        at = (at + 1) % count;
    return &slots[at];
}

static v3 normal_of(const side_search *search, uint32_t index)
{
    triangle shape = level_triangle(search->target, search->triangles[index]);
    return v3_unit_or(triangle_face(&shape), (v3){0});
}

/* By corners, since the two sides of a wall need not be cut along the same diagonal. */
static void choose_twins(side_search *search)
{
    size_t slot_count = 4 * (size_t)search->count + 1;
    corner_slot *slots = memory_zeroed(slot_count, sizeof *slots);
    for (uint32_t i = 0; i < search->count; i++) {
        v3 normal = normal_of(search, i);
        for (int side = 0; side < 3; side++) {
            uint64_t key = corner_key(search->pieces.points[i][side], normal);
            *find_slot(slots, slot_count, key) = (corner_slot){key, search->materials[i]};
        }
    }
    for (uint32_t i = 0; i < search->count; i++) {
        uint32_t material = search->materials[i];
        bool twinned = search->may_hide[material];
        bool differs = search->target->materials[material].texture != LEVEL_NO_TEXTURE ||
                       search->target->colours;
        v3 behind = v3_negate(normal_of(search, i));
        for (int side = 0; side < 3 && twinned; side++) {
            uint64_t key = corner_key(search->pieces.points[i][side], behind);
            const corner_slot *twin = find_slot(slots, slot_count, key);
            twinned = twin->key == key;
            differs |= twin->material != material;
        }
        search->chosen[search->triangles[i]] |= twinned && differs;
    }
    free(slots);
}

static bool wraps_closely(const piece *outer, const piece *inner)
{
    float side = bounds_longest_side(outer->box);
    v3 below = v3_sub(inner->box.min, outer->box.min),
       above = v3_sub(outer->box.max, inner->box.max);
    v3 least = v3_min(below, above);
    return v3_within(v3_max(below, above), HULL_GAP_MAX * side) &&
           min_f(least.x, min_f(least.y, least.z)) > -0.01f * side;
}

static void choose_hulls(side_search *search)
{
    const piece_list *pieces = &search->pieces;
    double *volumes = memory_zeroed(pieces->count, sizeof *volumes); /* negative when inside out */
    for (uint32_t i = 0; i < search->count; i++) {
        triangle shape = level_triangle(search->target, search->triangles[i]);
        v3 middle = bounds_middle(pieces->items[pieces->piece_of[i]].box);
        volumes[pieces->piece_of[i]] += v3_dot(triangle_face(&shape), v3_sub(shape.a, middle)) / 6;
    }
    bool *is_hull = memory_zeroed(pieces->count, sizeof *is_hull);
    uint32_t comparisons = 0;
    for (uint32_t i = 0; i < pieces->count; i++) {
        double side = bounds_longest_side(pieces->items[i].box);
        for (uint32_t j = 0; volumes[i] < -1e-5 * side * side * side && j < pieces->count &&
                             !is_hull[i] && comparisons < HULL_COMPARISONS_MAX;
             j++, comparisons++)
            is_hull[i] = volumes[j] > 0 && wraps_closely(&pieces->items[i], &pieces->items[j]);
    }
    for (uint32_t i = 0; i < search->count; i++)
        search->chosen[search->triangles[i]] |=
            is_hull[pieces->piece_of[i]] && search->may_hide[search->materials[i]];
    free(is_hull);
    free(volumes);
}

static level_part hide_backs(void *context, level_part part)
{
    side_search *search = context;
    level *target = search->target;
    uint32_t *copy = &search->front_only[part.material];
    if (*copy == 0 && target->material_count < LEVEL_MATERIALS_MAX) {
        *copy = target->material_count++;
        target->materials =
            memory_resize(target->materials, target->material_count, sizeof(level_material));
        target->materials[*copy] = target->materials[part.material];
        target->materials[*copy].flags |= MATERIAL_FRONT_ONLY;
    }
    part.material = *copy != 0 ? *copy : part.material;
    return part;
}

static void search_and_hide(side_search *search)
{
    level *target = search->target;
    search->triangles = memory_zeroed(target->triangle_count, sizeof(uint32_t));
    search->materials = memory_zeroed(target->triangle_count, sizeof(uint32_t));
    for (triangle_cursor at = {target, PART_DRAWN}; triangle_next(&at); search->count++) {
        search->triangles[search->count] = at.number;
        search->materials[search->count] = triangle_part(&at)->material;
    }
    search->pieces = pieces_find(target, search->triangles, search->count);
    search->chosen = memory_zeroed(target->triangle_count, 1);
    search->front_only = memory_zeroed(target->material_count, sizeof(uint32_t));
    choose_twins(search);
    choose_hulls(search);
    if (memchr(search->chosen, 1, target->triangle_count))
        parts_change_chosen(target, search->chosen, hide_backs, search);
    pieces_destroy(&search->pieces);
    free(search->triangles);
    free(search->materials);
    free(search->chosen);
    free(search->front_only);
}

void sides_decide(level *target)
{
    side_search search = {target, .may_hide = memory_zeroed(target->material_count, sizeof(bool))};
    bool any = false;
    for (uint32_t i = 0; i < target->material_count; i++) {
        search.may_hide[i] = target->materials[i].flags & MATERIAL_FRONT_ONLY;
        any |= search.may_hide[i];
        target->materials[i].flags &= ~(uint32_t)MATERIAL_FRONT_ONLY;
    }
    bool looks_differ = target->material_count > 1 || target->uvs || target->colours;
    if (any && looks_differ && target->triangle_count <= SIDES_TRIANGLES_MAX)
        search_and_hide(&search);
    free(search.may_hide);
}
