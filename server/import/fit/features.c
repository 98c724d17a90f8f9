#include "server/import/fit/features.h"

#include "common/base/memory.h"
#include "common/math/trig.h"
#include "server/import/assembly/parts.h"

#include <stdlib.h>

enum { TRIANGLES_TRIED = 2000, CEILINGS_TRIED = 64, SIGHTINGS_MAX = 3 * TRIANGLES_TRIED };

#define LEVEL_NORMAL 0.995f
#define FAR (2 * SKETCH_SIDE)
#define NUDGE_LEAST 0.001f

typedef struct {
    float height, weight;
} sighting;

typedef struct {
    const sketch *model;
    v3 up;
    sketch_sample samples[TRIANGLES_TRIED];
    sighting seen[FEATURE_KINDS][SIGHTINGS_MAX];
    uint32_t counts[FEATURE_KINDS];
} feature_search;

/* A level edge of a triangle. */
typedef struct {
    v3 middle, along;
    float length;
    v3 to_third; /* from the middle to the other corner */
} level_edge;

static void note(feature_search *search, feature_kind kind, float height, float weight)
{
    if (search->counts[kind] < SIGHTINGS_MAX)
        search->seen[kind][search->counts[kind]++] = (sighting){height, weight};
}

static bool blocked(const feature_search *search, v3 from, v3 way, float distance)
{
    return isfinite(sketch_ray(search->model, from, way, distance, NULL));
}

static v3 lifted(const feature_search *search, v3 point, float by)
{
    return v3_add_scaled(point, search->up, by);
}

/* How far below `point` a level floor is, looking from `above` higher; else NAN. */
static float depth_under(const feature_search *search, v3 point, float above)
{
    v3 normal = {0};
    float distance = sketch_ray(search->model, lifted(search, point, above), v3_negate(search->up),
                                FAR, &normal);
    return v3_dot(normal, search->up) > 0.97f ? distance - above : NAN;
}

static bool edge_of(const feature_search *search, const triangle *shape, int side, level_edge *edge)
{
    const v3 corners[] = {shape->a, shape->b, shape->c};
    v3 from = corners[side], to = corners[(side + 1) % 3], middle = v3_lerp(from, to, 0.5f);
    *edge = (level_edge){middle, v3_unit_or(v3_sub(to, from), search->up), v3_distance(from, to),
                         v3_sub(corners[(side + 2) % 3], middle)};
    return abs_f(v3_dot(edge->along, search->up)) < 0.05f;
}

/* Whether two more equal drops follow the one at `nose`, on treads that a foot could use. */
static bool stairs_descend(const feature_search *search, v3 nose, v3 out, float rise)
{
    int steps_down = 1, on_tread = 0, rounded_edges = 0;
    for (int i = 1; steps_down < 3; i++) {
        float depth = depth_under(search, v3_add_scaled(nose, out, rise * (float)i / 4), rise);
        if (abs_f(depth / rise - (float)steps_down) < 0.12f) {
            if (++on_tread > 16)
                return false;
        } else if (abs_f(depth / rise - (float)steps_down - 1) < 0.15f && on_tread >= 3) {
            steps_down++;
            on_tread = 1;
        } else if (!isnan(depth) || ++rounded_edges > 3) {
            return false;
        }
    }
    return true;
}

static void examine_ledge(feature_search *search, const level_edge *edge)
{
    v3 out = v3_cross(edge->along, search->up);
    float width = -v3_dot(edge->to_third, out), nudge = max_f(edge->length / 100, NUDGE_LEAST);
    float height = depth_under(search, v3_add_scaled(edge->middle, out, nudge), nudge);
    if (isnan(height) && width > 0) { /* step over a rounded edge */
        nudge = max_f(nudge, min_f(width, edge->length) / 5);
        height = depth_under(search, v3_add_scaled(edge->middle, out, nudge), nudge);
    }
    if (!(height > nudge) || width <= 0)
        return;
    v3 top = lifted(search, v3_add_scaled(edge->middle, out, -min_f(width / 2, height / 4)), nudge);
    if (blocked(search, top, search->up, height / 2))
        return;
    if (edge->length > 1.5f * height && stairs_descend(search, edge->middle, out, height)) {
        note(search, FEATURE_STEP, height, 1);
    } else if (width < 0.2f * height) {
        if (edge->length > height)
            note(search, FEATURE_WALL, height, edge->length);
    } else if (edge->length > 0.5f * height && max_f(edge->length, width) < 5 * height &&
               width > 0.45f * height) {
        /* A moulding stands over another ledge, and furniture over open floor. */
        float further = depth_under(search, v3_add_scaled(edge->middle, out, height), nudge);
        if (!(abs_f(further - height) < 0.1f * height))
            return;
        v3 beside = lifted(search, v3_add_scaled(edge->middle, out, nudge), -height / 2);
        bool on_legs = !blocked(search, beside, v3_negate(out), 0.3f * height);
        bool indoors = blocked(search, top, search->up, 10 * height);
        note(search,
             on_legs   ? FEATURE_TABLE
             : indoors ? FEATURE_FURNITURE
                       : FEATURE_BLOCK,
             height, height);
    }
}

static bool passes_through(const feature_search *search, v3 point, v3 across, float depth)
{
    return !blocked(search, v3_add_scaled(point, across, -depth), across, 2 * depth);
}

/* How far the opening goes along the wall, in eighths of its height, or 0 if no wall ends it. */
static int eighths_to_jamb(const feature_search *search, v3 middle, v3 along, v3 across,
                           float height)
{
    for (int i = 1; i <= 5; i++) {
        v3 point = v3_add_scaled(middle, along, height * (float)i / 8);
        if (!passes_through(search, point, across, height / 6))
            return passes_through(search, v3_add_scaled(point, along, height / 8), across,
                                  height / 6)
                       ? 0
                       : i;
    }
    return 0;
}

/* `edge` is the lower edge of a wall's triangle. */
static void examine_lintel(feature_search *search, const level_edge *edge, v3 across)
{
    float nudge = max_f(edge->length / 50, NUDGE_LEAST);
    float height = depth_under(search, v3_add_scaled(edge->middle, across, nudge), nudge);
    if (!(height > 0.8f * edge->length && height < 5 * edge->length))
        return;
    for (int i = 1; i < 8; i += 3)
        if (!passes_through(search, lifted(search, edge->middle, -height * (float)i / 8), across,
                            height / 3))
            return;
    v3 middle = lifted(search, edge->middle, -height / 2);
    int left = eighths_to_jamb(search, middle, edge->along, across, height);
    int right = eighths_to_jamb(search, middle, v3_negate(edge->along), across, height);
    if (left > 0 && right > 0 && left + right >= 3)
        note(search, FEATURE_DOOR, height, 1);
}

/* Of floors or of walls: all if they are few, and else the longer ones, since ornaments are short.
 */
static void examine_edges(feature_search *search, float least_normal, float most_normal)
{
    const sketch_sample *samples = search->samples;
    uint32_t count = sketch_pick(search->model, search->up, least_normal, most_normal, false,
                                 search->samples, TRIANGLES_TRIED);
    if (count == TRIANGLES_TRIED)
        count = sketch_pick(search->model, search->up, least_normal, most_normal, true,
                            search->samples, TRIANGLES_TRIED);
    for (uint32_t i = 0; i < 3 * count; i++) {
        const sketch_sample *sample = &samples[i / 3];
        level_edge edge;
        if ((i >= 3 && sample->shape == sample[-1].shape) ||
            !edge_of(search, sample->shape, (int)(i % 3), &edge))
            continue;
        if (least_normal > 0)
            examine_ledge(search, &edge);
        else if (v3_dot(edge.to_third, search->up) > 0)
            examine_lintel(search, &edge, sample->normal);
    }
}

static void examine_ceiling(feature_search *search, const sketch_sample *ceiling)
{
    float nudge = 10 * NUDGE_LEAST, height = depth_under(search, ceiling->point, -nudge);
    if (!(height > 2 * nudge) ||
        sketch_shows_back(search->model, lifted(search, ceiling->point, -height), search->up))
        return;
    v3 eye = lifted(search, ceiling->point, -height / 3);
    v3 side = {search->up.y, search->up.z, search->up.x}, front = v3_cross(side, search->up);
    int walls = 0, distant = 0;
    for (int i = 0; i < 8; i++) {
        sin_cos turn = trig_turns((float)i / 8);
        v3 way = v3_add_scaled(v3_scale(side, turn.sin), front, turn.cos);
        float distance = sketch_ray(search->model, eye, way, 12 * height, NULL);
        distant += distance > height / 2;
        /* The walls that one sees from under a table have no table over them. */
        walls += isfinite(distance) &&
                 blocked(search, v3_add_scaled(eye, way, 0.9f * distance), search->up, height);
    }
    if (walls >= 6 && distant >= 4)
        note(search, FEATURE_ROOM, height, sqrtf(ceiling->area));
}

static int compare_sightings(const void *left, const void *right)
{
    const sighting *a = left, *b = right;
    return (a->height > b->height) - (a->height < b->height);
}

static feature summarise(sighting *seen, uint32_t count, double model_units)
{
    feature summary = {count};
    qsort(seen, count, sizeof *seen, compare_sightings);
    double total = 0, passed = 0;
    for (uint32_t i = 0; i < count; i++)
        total += seen[i].weight;
    for (uint32_t i = 0, kept = 0; i < count; i++)
        for (passed += seen[i].weight;
             kept < FEATURE_HEIGHTS_KEPT && passed * FEATURE_HEIGHTS_KEPT >= total * (kept + 0.5);)
            summary.heights[kept++] = (float)(seen[i].height * model_units);
    return summary;
}

void features_find(const sketch *model, v3 up, feature features[FEATURE_KINDS])
{
    feature_search *search = memory_zeroed(1, sizeof *search);
    search->model = model;
    search->up = up;
    sketch_sample *samples = search->samples;
    examine_edges(search, LEVEL_NORMAL, 2);
    examine_edges(search, -0.05f, 0.05f);
    uint32_t count = sketch_pick(model, up, -2, -0.7f, true, samples, CEILINGS_TRIED);
    for (uint32_t i = 0; i < count; i++)
        examine_ceiling(search, &samples[i]);

    for (int kind = 0; kind < FEATURE_KINDS; kind++)
        features[kind] = summarise(search->seen[kind], search->counts[kind], model->model_units);
    free(search);
}
