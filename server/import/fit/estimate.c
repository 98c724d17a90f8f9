#include "server/import/fit/estimate.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/import/assembly/parts.h"
#include "server/import/fit/features.h"
#include "server/import/fit/upright.h"

#include <stdlib.h>

/* Scores are natural logarithms of odds. */
#define CONFIDENT_LEAD 1.0
#define CANDIDATE_LAG_MAX 5.0
#define AXIS_LAG_MAX 7.0 /* no features make up for more */
#define GAME_MAP_SIDE_LEAST 500
#define ODD_SCALE (-4.5)
#define ALIKE_RATIO 1.45 /* two scales nearer than this are one answer */

enum { AXES = UP_MINUS_X + 1, GUESSES_MAX = 1024 };

static const struct {
    double metres, score;
    double for_game_map; /* is added for a model from a map editor */
} units[] = {{1, 0},         {0.01, -1.1, -2},     {0.001, -1.4, -2}, {0.0254, -1.6, 1.5},
             {0.3048, -2.2}, {0.1, -2.8},          {100, -2.2},       {10, -3},
             {1000, -3},     {0.03125, -3.4, 6.5}, {0.125, -3.6, 5},  {0.0001, -3.5}};

/* A bell over the logarithm of a height. */
typedef struct {
    double metres, spread, peak;
} usual_height;

/* The first bell is the everyday size, and the others are for games, grand buildings and smaller
 * kinds. `uprightness` is how much finding the feature at all speaks for an axis. */
static const struct {
    const char *phrase;
    double weight, uprightness, least_m;
    usual_height usual[3];
} kinds[FEATURE_KINDS] = {
    [FEATURE_DOOR] = {"doors", 1.2, 1, 1.75, {{2.1, 0.1, 1}, {3.3, 0.55, 0.22}}},
    [FEATURE_STEP] = {"steps", 1.2, 1.1, 0, {{0.175, 0.13, 1}, {0.28, 0.38, 0.3}}},
    [FEATURE_ROOM] = {"ceilings", 1, 0.5, 1.9, {{2.7, 0.15, 0.7}, {4, 0.4, 0.35}, {8, 0.6, 0.15}}},
    [FEATURE_TABLE] =
        {"tables and seats", 0.9, 0.2, 0, {{0.75, 0.1, 1}, {0.45, 0.15, 0.7}, {2, 0.8, 0.06}}},
    [FEATURE_FURNITURE] = {"furniture", 0.7, 0, 0, {{0.7, 0.45, 1}, {2, 0.5, 0.3}}},
    [FEATURE_BLOCK] = {"objects", 0.6, 0, 0, {{0.9, 0.6, 1}, {5, 0.9, 0.7}}},
    [FEATURE_WALL] = {"walls", 0.6, 0.3, 0, {{2.7, 0.35, 1}, {1.1, 0.3, 0.5}, {5, 0.6, 0.2}}},
};

#define UNUSUAL 0.01 /* the chance that a feature is not what it seems */

#define TRIM_M 0.25 /* kerbs, plinths and mouldings are lower, and common */

typedef struct {
    fit_candidate fit;
    double score;
} guess;

typedef struct {
    const file_statement *stated;
    v3 size;
    bool is_game_map;
    feature features[AXES][FEATURE_KINDS];
    double most_lifelike[AXES];
    guess guesses[GUESSES_MAX];
    uint32_t count;
} estimation;

static double bell(double value, double middle, double spread)
{
    double distance = log(value / middle) / spread;
    return -distance * distance / 2;
}

static double likelihood(feature_kind kind, double metres)
{
    double sum = kind >= FEATURE_TABLE && metres < TRIM_M ? 5 * UNUSUAL : UNUSUAL;
    if (metres < kinds[kind].least_m)
        return sum;
    for (const usual_height *usual = kinds[kind].usual;
         usual < kinds[kind].usual + COUNT_OF(kinds[kind].usual) && usual->peak > 0; usual++)
        sum += usual->peak * exp(bell(metres, usual->metres, usual->spread));
    return sum;
}

static double score_features(const feature features[FEATURE_KINDS], double scale)
{
    double score = 0;
    for (int kind = 0; kind < FEATURE_KINDS; kind++) {
        const feature *seen = &features[kind];
        double mean = 0;
        for (int i = 0; i < FEATURE_HEIGHTS_KEPT && seen->found > 0; i++)
            mean += log(likelihood(kind, seen->heights[i] * scale)) / FEATURE_HEIGHTS_KEPT;
        score += kinds[kind].weight * seen->found / (seen->found + 0.7) * mean;
    }
    return score;
}

/* The overall size says little: a landscape may be any width. */
static double score_size(v3 size, uint32_t up, double scale)
{
    double height = abs_f(v3_dot(size, upright_direction(up))) * scale;
    double width = ((size.x + size.y + size.z) * scale - height) / 2 + 1e-9;
    return (width < 5     ? bell(width, 5, 0.45)
            : width > 150 ? bell(width, 150, 1.8)
                          : 0) +
           (height > 30 ? bell(height, 30, 0.9) : 0);
}

static double score_axis(const file_statement *stated, uint32_t up)
{
    static const double usual[AXES] = {[UP_Z] = -0.7,
                                       [UP_X] = -5.5,
                                       [UP_MINUS_Y] = -4.5,
                                       [UP_MINUS_Z] = -4.5,
                                       [UP_MINUS_X] = -5.5};
    return usual[up] + (stated->format_is_metres_y_up && up == UP_Y ? 2.5 : 0) +
           (stated->up == up ? 6 : 0);
}

static void add_guess(estimation *all, uint32_t up, double scale, double score)
{
    if (all->count == GUESSES_MAX || scale < FIT_SCALE_MIN || scale > FIT_SCALE_MAX)
        return;
    double lifelike = score_features(all->features[up], scale);
    all->most_lifelike[up] = fmax(all->most_lifelike[up], lifelike);
    all->guesses[all->count++] =
        (guess){{scale, up}, score + score_size(all->size, up, scale) + lifelike};
}

static void add_guesses(estimation *all, uint32_t up, double score)
{
    static const int round_numbers[] = {10, 12, 15, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80};
    const file_statement *stated = all->stated;
    all->most_lifelike[up] = -INFINITY;
    if (stated->metres_a_unit > 0)
        add_guess(all, up, stated->metres_a_unit, score + (stated->unit_is_customary ? 3.5 : 5));
    for (size_t i = 0; i < COUNT_OF(units); i++)
        add_guess(all, up, units[i].metres,
                  score + units[i].score + (all->is_game_map ? units[i].for_game_map : 0) +
                      (i == 0 && stated->format_is_metres_y_up ? 1.2 : 0));

    /* Model shops scale by any factor. These make it from 1 m to 10 km long at least. */
    int first = (int)floor(-log10((double)v3_length(all->size))) - 1;
    for (int power = first; power < first + 5; power++)
        for (size_t i = 0; i < COUNT_OF(round_numbers); i++)
            add_guess(all, up,
                      power < 0 ? round_numbers[i] / pow(10, -power)
                                : round_numbers[i] * pow(10, power),
                      score + ODD_SCALE);
}

static int compare_guesses(const void *left, const void *right)
{
    const guess *a = left, *b = right;
    if (a->score != b->score)
        return a->score < b->score ? 1 : -1;
    if (a->fit.up != b->fit.up)
        return a->fit.up > b->fit.up ? 1 : -1;
    return (a->fit.scale > b->fit.scale) - (a->fit.scale < b->fit.scale);
}

static void list_candidates(estimation *all, fit_report *report)
{
    /* Features choose among an axis's scales. Those that suit none say little against the axis. */
    for (guess *each = all->guesses; each < all->guesses + all->count; each++)
        each->score -= 0.9 * all->most_lifelike[each->fit.up];
    qsort(all->guesses, all->count, sizeof *all->guesses, compare_guesses);
    report->confident = true;
    for (uint32_t i = 0; i < all->count && report->candidate_count < FIT_CANDIDATES_MAX; i++) {
        fit_candidate next = all->guesses[i].fit;
        double lag = all->guesses[0].score - all->guesses[i].score;
        bool alike = false;
        for (const fit_candidate *listed = report->candidates;
             listed < report->candidates + report->candidate_count; listed++)
            alike |=
                listed->up == next.up && fabs(log(listed->scale / next.scale)) < log(ALIKE_RATIO);
        if (alike || lag > CANDIDATE_LAG_MAX)
            continue;
        report->confident &= i == 0 || lag >= CONFIDENT_LEAD;
        report->candidates[report->candidate_count++] = next;
    }
}

static void explain(const estimation *all, fit_report *report)
{
    fit_candidate best = report->candidates[0];
    byte_buffer text = {0};
    if (best.scale == all->stated->metres_a_unit)
        bytes_printf(&text, "%s; ", all->stated->source);
    else if (best.scale == 1 && all->stated->format_is_metres_y_up)
        bytes_printf(&text, "the format states its unit; ");
    else if (all->is_game_map && best.scale < 0.2)
        bytes_printf(&text, "it has the grid or the brushes of a game's map; ");
    if (best.up != UP_Y)
        bytes_printf(&text,
                     best.up == all->stated->up ? "the file says that %s is up; "
                                                : "its floors face %s; ",
                     up_axis_name(best.up));
    affine turn = upright_turn(best.up);
    d3 size = d3_scale(affine_direction(&turn, d3_from_v3(all->size)), best.scale);
    bytes_printf(&text, "it is then %.4g by %.4g m and %.3g m high", fabs(size.x), fabs(size.z),
                 fabs(size.y));
    for (int kind = 0, named = 0; kind < FEATURE_KINDS && named < 3; kind++) {
        const feature *seen = &all->features[best.up][kind];
        double metres = seen->heights[FEATURE_HEIGHTS_KEPT / 2] * best.scale;
        if (seen->found > 0 && likelihood(kind, metres) > 10 * UNUSUAL)
            bytes_printf(&text, ", %s%s of %.2g m", named++ == 0 ? "with " : "", kinds[kind].phrase,
                         metres);
    }
    text_copy(report->reason, sizeof report->reason, (const char *)text.data);
    bytes_free(&text);
}

static void guess_each_axis(estimation *all, const sketch *model, v3 zero, uint32_t only_up)
{
    double scores[AXES], best = -INFINITY;
    for (uint32_t up = UP_Y; up < AXES; up++) {
        scores[up] = only_up != UP_UNSET && up != only_up
                         ? -INFINITY
                         : score_axis(all->stated, up) +
                               upright_evidence(model, upright_direction(up), zero);
        best = fmax(best, scores[up]);
    }
    for (uint32_t up = UP_Y; up < AXES; up++)
        if (scores[up] > best - AXIS_LAG_MAX) {
            features_find(model, upright_direction(up), all->features[up]);
            for (int kind = 0; kind < FEATURE_KINDS; kind++)
                scores[up] += kinds[kind].uprightness * log(1 + all->features[up][kind].found);
            add_guesses(all, up, scores[up]);
        }
}

/* Editors of the Quake family snap to 8, 16 and 32 units, and drawings in millimetres to tens. */
static bool lies_on_binary_grid(const level *source, float model_side)
{
    enum { SAMPLED = 4096, COORDINATES_LEAST = 300 };
    uint32_t coordinates = 0, eights = 0, tens = 0;
    for (uint32_t i = 0; i < source->triangle_count; i += source->triangle_count / SAMPLED + 1) {
        triangle shape = level_triangle(source, i);
        if (bounds_longest_side(triangle_extent(&shape)) < model_side / 100)
            continue;
        const float values[] = {shape.a.x, shape.a.y, shape.a.z};
        for (size_t axis = 0; axis < COUNT_OF(values); axis++) {
            coordinates += values[axis] != 0;
            eights += values[axis] != 0 && fmodf(values[axis], 8) == 0;
            tens += values[axis] != 0 && fmodf(values[axis], 10) == 0;
        }
    }
    return coordinates >= COORDINATES_LEAST && eights > coordinates / 3 && eights > 2 * tens;
}

void estimate_fit(const level *source, d3 anchor, const file_statement *stated, uint32_t up,
                  fit_report *report)
{
    sketch model = sketch_create(source);
    estimation *all = memory_zeroed(1, sizeof *all);
    all->stated = stated;
    all->size = v3_sub(model.model_box.max, model.model_box.min);
    float side = bounds_longest_side(model.model_box);
    all->is_game_map = side > GAME_MAP_SIDE_LEAST &&
                       (stated->has_tool_brushes || lies_on_binary_grid(source, side));
    if (model.count > 0)
        guess_each_axis(all, &model, d3_to_v3(d3_scale(anchor, -1)), up);
    report->candidate_count = 0;
    if (all->count > 0) {
        list_candidates(all, report);
        explain(all, report);
    } else {
        report->confident = false;
        report->candidates[report->candidate_count++] = (fit_candidate){1, MAX(up, UP_Y)};
        text_copy(report->reason, sizeof report->reason, "it has nothing that can be measured");
    }
    free(all);
    sketch_destroy(&model);
}
