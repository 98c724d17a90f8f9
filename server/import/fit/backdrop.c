#include "server/import/fit/backdrop.h"

#include "common/base/memory.h"
#include "server/import/assembly/affine.h"
#include "server/import/assembly/parts.h"
#include "server/import/assembly/pieces.h"

#include <stdlib.h>

enum { CORNERS_TRIED = 32 };
enum { LARGE_TRIANGLES_MAX = 1 << 17, SHELLS_TRIED_MAX = 8, LAYERS_MAX = 3, ROUND_TRIANGLES = 32 };

/* Shares of the longest side: of the model for the first two, and then of the shell. */
#define LARGE_TRIANGLE (1.0f / 300)
#define LARGE_SHELL 0.1f
#define GROUND_SIZE 0.5f
#define CLEARANCE 0.05

#define FACE_ON_COSINE 0.25f
#define WHOLE_SPHERE (4 * 3.14159265358979)

typedef struct {
    level *target;
    uint32_t *large, large_count; /* a sky's triangles are among these, and they are few */
    piece_list pieces;
    bounds small_things;
    bool glows[LARGE_TRIANGLES_MAX];
} sky_search;

/* A piece's triangles that keep clear of the contents. */
typedef struct {
    uint32_t count, glowing;
    double view;        /* the share of all directions from the contents that they fill */
    double signed_view; /* in which the two faces of a thick wall cancel */
    double area, flattest_area;
    double near_view; /* the same for the piece's other triangles */
} shell;

static bool material_glows(const level_material *material)
{
    return (material->flags & MATERIAL_UNLIT) ||
           material->emissive[0] + material->emissive[1] + material->emissive[2] > 0;
}

/* False if there are too many. */
static bool list_large_triangles(sky_search *search, float least_side)
{
    search->large_count = 0;
    search->small_things = bounds_empty();
    for (triangle_cursor at = {search->target, PART_ORDINARY}; triangle_next(&at);) {
        const level_part *part = triangle_part(&at);
        bounds box = triangle_extent(&at.shape);
        if (part->flags & PART_BACKDROP)
            continue;
        if (bounds_longest_side(box) < least_side) {
            search->small_things = bounds_join(search->small_things, box);
        } else if (part->flags & PART_DRAWN) {
            if (search->large_count == LARGE_TRIANGLES_MAX)
                return false;
            search->glows[search->large_count] =
                material_glows(&search->target->materials[part->material]);
            search->large[search->large_count++] = at.number;
        }
    }
    return true;
}

/* Everything else, but for ground that runs out toward the shell, unless that is all there is. */
static bounds contents_of(const sky_search *search, uint32_t shell_piece)
{
    const piece *items = search->pieces.items;
    bounds contents = search->small_things, ground = bounds_empty();
    float side = bounds_longest_side(items[shell_piece].box);
    for (uint32_t i = 0; i < search->pieces.count; i++) {
        bounds *kind = bounds_longest_side(items[i].box) < GROUND_SIZE * side ? &contents : &ground;
        if (i != shell_piece)
            *kind = bounds_join(*kind, items[i].box);
    }
    return contents.min.x <= contents.max.x ? contents : ground;
}

/* Van Oosterom and Strackee's formula. It is negative for a triangle that faces the eye. */
static double solid_angle(const triangle *shape, v3 eye)
{
    d3 a = d3_from_v3(v3_sub(shape->a, eye)), b = d3_from_v3(v3_sub(shape->b, eye));
    d3 c = d3_from_v3(v3_sub(shape->c, eye));
    double la = d3_length(a), lb = d3_length(b), lc = d3_length(c);
    return 2 * atan2(d3_dot(a, d3_cross(b, c)),
                     la * lb * lc + d3_dot(a, b) * lc + d3_dot(a, c) * lb + d3_dot(b, c) * la);
}

/* Ground is seen edge on, and a sky face on. */
static bool keeps_clear(const triangle *shape, bounds contents, double side)
{
    v3 normal = v3_unit_or(triangle_face(shape), (v3){0});
    v3 half = v3_scale(v3_sub(contents.max, contents.min), 0.5f);
    v3 sight = v3_sub(triangle_middle(shape), bounds_middle(contents));
    float plane_distance = abs_f(v3_dot(normal, sight));
    return plane_distance > FACE_ON_COSINE * v3_length(sight) &&
           plane_distance - v3_dot(v3_max(normal, v3_negate(normal)), half) > CLEARANCE * side;
}

/* As a cave or a scanned room is not. Each triangle is tried against a few corners from all over.
 */
static bool is_convex(const sky_search *search, uint32_t number)
{
    const piece *own = &search->pieces.items[number];
    v3 corners[CORNERS_TRIED];
    uint32_t count = 0, passed = 0, dented = 0;
    for (uint32_t i = 0; i < search->large_count; i++)
        if (search->pieces.piece_of[i] == number &&
            passed++ % (own->triangle_count / CORNERS_TRIED + 1) == 0)
            corners[count++] = level_triangle(search->target, search->large[i]).a;
    float tolerance = 0.01f * bounds_longest_side(own->box);
    for (uint32_t i = 0; i < search->large_count; i++) {
        if (search->pieces.piece_of[i] != number)
            continue;
        triangle shape = level_triangle(search->target, search->large[i]);
        v3 normal = v3_unit_or(triangle_face(&shape), (v3){0});
        bool ahead = false, behind = false;
        for (uint32_t j = 0; j < count; j++) {
            float distance = v3_dot(normal, v3_sub(corners[j], shape.a));
            ahead |= distance > tolerance;
            behind |= distance < -tolerance;
        }
        dented += ahead && behind;
    }
    return dented <= own->triangle_count / 50;
}

/* Also marks the shell's triangles in `chosen`, which may be NULL. */
static shell measure_shell(const sky_search *search, uint32_t number, bounds contents,
                           uint8_t *chosen)
{
    shell found = {0};
    double side = bounds_longest_side(search->pieces.items[number].box);
    v3 first_normal = {0};
    for (uint32_t i = 0; i < search->large_count; i++) {
        if (search->pieces.piece_of[i] != number)
            continue;
        triangle shape = level_triangle(search->target, search->large[i]);
        v3 face = triangle_face(&shape), normal = v3_unit_or(face, (v3){0});
        double view = solid_angle(&shape, bounds_middle(contents)) / WHOLE_SPHERE;
        if (!keeps_clear(&shape, contents, side)) {
            found.near_view += fabs(view);
            continue;
        }
        first_normal = found.count++ == 0 ? normal : first_normal;
        found.glowing += search->glows[i];
        found.view += fabs(view);
        found.signed_view += view;
        found.area += v3_length(face);
        found.flattest_area += abs_f(v3_dot(normal, first_normal)) > 0.9999f ? v3_length(face) : 0;
        if (chosen)
            chosen[search->large[i]] = 1;
    }
    return found;
}

/* A room also surrounds its furniture. The more like a room a shell is, the larger it must be. */
static bool is_sky(const shell *found, bounds box, bounds contents)
{
    v3 size = v3_sub(box.max, box.min);
    float side = bounds_longest_side(box), inner = bounds_longest_side(contents);
    bool round = found->count >= ROUND_TRIANGLES && found->flattest_area < 0.1 * found->area;
    bool tall = min_f(size.x, min_f(size.y, size.z)) > 0.3f * side;
    if (found->view < 0.15 || found->view > 1.05 || fabs(found->signed_view) < 0.9 * found->view)
        return false;
    if (found->view > 0.95) /* it passes under the contents too */
        return round || (side > 60 && side > 3 * inner);
    if (round)
        return found->glowing == found->count || (side > 60 && side > 4 * inner);
    return tall && found->near_view == 0 && found->view > 0.4 && side > 100 && side > 8 * inner;
}

static level_part as_backdrop(void *unused, level_part part)
{
    (void)unused;
    part.flags = PART_DRAWN | PART_BACKDROP;
    return part;
}

static bool mark_one_shell(sky_search *search, float model_side)
{
    for (uint32_t i = 0, tried = 0; i < search->pieces.count && tried < SHELLS_TRIED_MAX; i++) {
        const piece *candidate = &search->pieces.items[i];
        if (candidate->triangle_count < 8 ||
            bounds_longest_side(candidate->box) < LARGE_SHELL * model_side)
            continue;
        bounds contents = contents_of(search, i);
        if (contents.min.x > contents.max.x || !bounds_overlap(candidate->box, contents) ||
            bounds_longest_side(contents) > bounds_longest_side(candidate->box))
            continue;
        tried++;
        shell found = measure_shell(search, i, contents, NULL);
        if (!is_sky(&found, candidate->box, contents) || !is_convex(search, i))
            continue;
        uint8_t *chosen = memory_zeroed(search->target->triangle_count, 1);
        measure_shell(search, i, contents, chosen);
        parts_change_chosen(search->target, chosen, as_backdrop, NULL);
        free(chosen);
        return true;
    }
    return false;
}

static bool mark_outer_layer(sky_search *search)
{
    float side = bounds_longest_side(level_extent(search->target));
    if (!list_large_triangles(search, LARGE_TRIANGLE * side) &&
        !list_large_triangles(search, 8 * LARGE_TRIANGLE * side))
        return false;
    search->pieces = pieces_find(search->target, search->large, search->large_count);
    bool found = search->pieces.count < LARGE_TRIANGLES_MAX / 16 && mark_one_shell(search, side);
    pieces_destroy(&search->pieces);
    return found;
}

void backdrop_find(level *target)
{
    sky_search *search = memory_zeroed(1, sizeof *search);
    search->target = target;
    search->large = memory_zeroed(LARGE_TRIANGLES_MAX, sizeof *search->large);
    int layers = 0;
    while (layers < LAYERS_MAX && mark_outer_layer(search))
        layers++;
    free(search->large);
    free(search);
}

void backdrop_bring_within_reach(level *target)
{
    float reach = 0;
    for (triangle_cursor at = {target, PART_BACKDROP}; triangle_next(&at);) {
        bounds box = triangle_extent(&at.shape);
        reach =
            max_f(reach, bounds_longest_side((bounds){.max = v3_max(box.max, v3_negate(box.min))}));
    }
    if (reach <= LEVEL_REACH_M)
        return;
    bool *moved = memory_zeroed(target->vertex_count, sizeof *moved);
    for (triangle_cursor at = {target, PART_BACKDROP}; triangle_next(&at);)
        for (size_t side = 0; side < 3; side++) {
            uint32_t vertex = target->indices[3 * (size_t)at.number + side];
            if (!moved[vertex])
                target->positions[vertex] =
                    v3_scale(target->positions[vertex], 0.99f * LEVEL_REACH_M / reach);
            moved[vertex] = true;
        }
    free(moved);
}
