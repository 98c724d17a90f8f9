#include "server/import/fit/fitting.h"

#include "common/base/memory.h"
#include "server/import/assembly/parts.h"
#include "server/import/fit/backdrop.h"
#include "server/import/fit/upright.h"

#include <assert.h>

#define FAR_FROM_ORIGIN_M 1000.0 /* beyond it a float is coarser than a tenth of a millimetre */
#define SCALE_TOLERANCE 1.5

static affine model_to_world(const level_fit *fit)
{
    affine turn = upright_turn(MAX(fit->up, UP_Y));
    affine change = affine_scaled(&turn, fit->scale > 0 ? fit->scale : 1);
    if (fit->has_origin)
        change.origin =
            affine_direction(&change, (d3){-fit->origin[0], -fit->origin[1], -fit->origin[2]});
    return change;
}

static affine vertices_to_world(const builder *model, const level_fit *fit)
{
    affine change = model_to_world(fit);
    change.origin = affine_point(&change, model->anchor);
    return change;
}

static survey extent_in_world(const builder *model, const level_fit *fit)
{
    affine change = vertices_to_world(model, fit);
    survey extent = {.min = d3_from_v3(model->extent.min), .max = d3_from_v3(model->extent.max)};
    survey_transform(&extent, &change);
    return extent;
}

static double farthest(d3 low, d3 high)
{
    return fmax(fmax(fmax(-low.x, high.x), fmax(-low.y, high.y)), fmax(-low.z, high.z));
}

level_fit fitting_complete(const builder *model, level_fit wanted, const fit_report *report)
{
    assert(report->candidate_count > 0);
    if (wanted.scale == 0)
        wanted.scale = report->candidates[0].scale;
    if (wanted.up == UP_UNSET)
        wanted.up = report->candidates[0].up;
    survey extent = extent_in_world(model, &wanted);
    d3 middle = d3_scale(d3_add(extent.min, extent.max), 0.5);
    if (wanted.has_origin || farthest(middle, middle) < FAR_FROM_ORIGIN_M)
        return wanted;

    /* The middle of its underside, rounded so that the flag is short. */
    v3 up = upright_direction(wanted.up), size = v3_sub(model->extent.max, model->extent.min);
    v3 foot = v3_add_scaled(bounds_middle(model->extent), up, -abs_f(v3_dot(size, up)) / 2);
    d3 origin = d3_add(d3_from_v3(foot), model->anchor);
    double parts = pow(10, fmax(0, ceil(log10(wanted.scale)) + 1));
    const double exact[] = {origin.x, origin.y, origin.z};
    for (int i = 0; i < 3; i++)
        wanted.origin[i] = round(exact[i] * parts) / parts + 0.0;
    wanted.has_origin = farthest(origin, origin) < 1e15;
    return wanted;
}

bool fitting_is_within_reach(const builder *model, const level_fit *fit, error_info *error)
{
    survey extent = extent_in_world(model, fit);
    double reach_m = farthest(extent.min, extent.max);
    return (reach_m < 1e9 && (float)reach_m <= LEVEL_REACH_M) ||
           error_set(
               error,
               "the model goes %.7g m from the origin, and the limit is %.0f m; try --scale auto",
               reach_m, LEVEL_REACH_M);
}

bool fitting_can_trim(const builder *model, const level_fit *fit)
{
    survey extent = extent_in_world(model, fit);
    d3 middle = d3_scale(d3_add(extent.min, extent.max), 0.5);
    return fmax(-extent.min.y, extent.max.y) < LEVEL_REACH_M / 4 &&
           farthest(middle, middle) < LEVEL_REACH_M &&
           farthest(extent.min, extent.max) < 1000 * LEVEL_REACH_M;
}

static double within_float(double value)
{
    return fmin(fmax(value, -1e30), 1e30);
}

static void move_vertices(level *target, const affine *change, const affine *turn)
{
    for (uint32_t i = 0; i < target->vertex_count; i++) {
        d3 moved = affine_point(change, d3_from_v3(target->positions[i]));
        if (!d3_fits_float(moved))
            moved = (d3){within_float(moved.x), within_float(moved.y), within_float(moved.z)};
        target->positions[i] = v3_add(d3_to_v3(moved), (v3){0}); /* adding turns -0 into 0 */
    }
    for (uint32_t i = 0; i < target->vertex_count && target->normals && turn->y.y != 1; i++) {
        int8_t *normal = target->normals[i];
        d3 turned = affine_direction(turn, (d3){normal[0], normal[1], normal[2]});
        normal[0] = (int8_t)MIN(turned.x, INT8_MAX);
        normal[1] = (int8_t)MIN(turned.y, INT8_MAX);
        normal[2] = (int8_t)MIN(turned.z, INT8_MAX);
    }
}

void fitting_apply(builder *model, const level_fit *fit)
{
    affine change = model_to_world(fit), of_vertices = vertices_to_world(model, fit);
    affine turn = upright_turn(MAX(fit->up, UP_Y));
    bool moves = change.y.y != 1 || d3_length(of_vertices.origin) != 0 || turn.y.y != 1;
    if (moves)
        move_vertices(model->target, &of_vertices, &turn);
    markers_transform(&model->markers, &change);
    lights_transform(&model->lights, &change);
    survey_transform(model->measured, &change);
}

void fitting_trim(level *target)
{
    const v3 limit = {LEVEL_REACH_M, LEVEL_REACH_M, LEVEL_REACH_M};
    backdrop_bring_within_reach(target);
    for (uint32_t i = 0; i < target->vertex_count; i++)
        target->positions[i] = v3_max(v3_min(target->positions[i], limit), v3_negate(limit));
}

static void print_candidate(byte_buffer *text, fit_candidate candidate)
{
    bytes_printf(text, "--scale %g --up %s", candidate.scale, up_axis_name(candidate.up));
}

void fitting_explain(const fit_report *report, bool chosen, warning_list *warnings)
{
    const level_fit *applied = &report->applied;
    fit_candidate best = report->candidates[0];
    bool turned = best.up != applied->up;
    bool resized = fabs(log(best.scale / applied->scale)) > log(SCALE_TOLERANCE);
    byte_buffer text = {0};
    if (chosen && !report->confident) {
        bytes_printf(&text, "the fit is a guess; if it looks wrong, try ");
        for (uint32_t i = 1; i < report->candidate_count; i++) {
            bytes_printf(&text, "%s", i > 1 ? ", or " : "");
            print_candidate(&text, report->candidates[i]);
        }
        bytes_printf(&text, "%s", report->candidate_count > 1 ? "" : "another --scale");
    } else if (!chosen && (turned || resized)) {
        bytes_printf(&text, "this %s ", report->confident ? "looks" : "may be");
        if (turned)
            bytes_printf(&text, "%s%s", best.up == UP_Z ? "Z-up" : "turned over",
                         resized ? " and " : "");
        if (resized)
            bytes_printf(&text, "too %s", best.scale < applied->scale ? "large" : "small");
        bytes_printf(&text, "; try ");
        print_candidate(&text, best);
        bytes_printf(&text, " (%s)", report->reason);
    }
    if (text.size > 0)
        warning_add(warnings, "%s", (const char *)text.data);
    bytes_free(&text);
}
