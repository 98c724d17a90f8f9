#include "common/level/level_fit.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/level/level.h"

#include <assert.h>
#include <stdio.h>

#define ORIGIN_MAX 1e15

/* In the order of up_axis, from UP_Y. */
static const char *const axis_names[] = {"y", "z", "x", "-y", "-z", "-x", NULL};

const char *up_axis_name(uint32_t up)
{
    assert(up >= UP_Y && up <= UP_MINUS_X);
    return axis_names[up - UP_Y];
}

/* Returns how many numbers the list has, or 0 if it is not a list of at most four within `limit`.
 */
static size_t read_numbers(const char *list, double limit, double numbers[4])
{
    for (size_t count = 0; count < 4; count++) {
        char item[48];
        size_t length = strcspn(list, ",");
        if (length >= sizeof item)
            return 0;
        text_copy(item, length + 1, list);
        text_trim(item);
        if (!text_to_number(item, &numbers[count]) || fabs(numbers[count]) > limit)
            return 0;
        if (!list[length])
            return count + 1;
        list += length + 1;
    }
    return 0;
}

static bool set_scale(level_fit *fit, const char *value, error_info *error)
{
    double scale = 0;
    bool automatic = text_equal_nocase(value, "auto");
    if (!automatic &&
        !(text_to_number(value, &scale) && scale >= FIT_SCALE_MIN && scale <= FIT_SCALE_MAX))
        return error_set(error, "--scale takes auto or a number from %g to %g, not \"%s\"",
                         FIT_SCALE_MIN, FIT_SCALE_MAX, value);
    fit->automatic = automatic;
    fit->scale = scale;
    return true;
}

static bool set_up(level_fit *fit, const char *value, error_info *error)
{
    int index = text_choice(value, axis_names);
    if (index < 0)
        return error_set(error, "--up takes y, z, x, -y, -z or -x, not \"%s\"", value);
    fit->up = UP_Y + (uint32_t)index;
    return true;
}

static bool set_origin(level_fit *fit, const char *value, error_info *error)
{
    double numbers[4];
    if (read_numbers(value, ORIGIN_MAX, numbers) != 3)
        return error_set(error, "--origin takes X,Y,Z in the model's units, not \"%s\"", value);
    memcpy(fit->origin, numbers, sizeof fit->origin);
    fit->has_origin = true;
    return true;
}

static bool set_start(level_fit *fit, const char *value, error_info *error)
{
    double numbers[4] = {0};
    if (read_numbers(value, LEVEL_REACH_M, numbers) < 3)
        return error_set(error, "--start takes X,Y,Z or X,Y,Z,DEGREES within %.0f m, not \"%s\"",
                         LEVEL_REACH_M, value);
    fit->start = (v3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    fit->start_degrees = (float)numbers[3];
    fit->has_start = true;
    return true;
}

static bool set_table(level_fit *fit, const char *value, error_info *error)
{
    double numbers[4];
    if (read_numbers(value, LEVEL_REACH_M, numbers) != 3)
        return error_set(error, "--table takes X,Y,Z within %.0f m, not \"%s\"", LEVEL_REACH_M,
                         value);
    fit->table = (v3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
    fit->has_table = true;
    return true;
}

static bool set_collision(level_fit *fit, const char *value, error_info *error)
{
    int index = text_choice(value, (const char *const[]){"simplified", "exact", NULL});
    if (index < 0)
        return error_set(error, "--collision takes simplified or exact, not \"%s\"", value);
    fit->exact_collision = index == 1;
    return true;
}

bool level_fit_set(level_fit *fit, const char *name, const char *value, error_info *error)
{
    static const struct {
        const char *name;
        bool (*set)(level_fit *fit, const char *value, error_info *error);
    } choices[] = {{"scale", set_scale}, {"up", set_up},       {"origin", set_origin},
                   {"start", set_start}, {"table", set_table}, {"collision", set_collision}};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (strcmp(name, choices[i].name) == 0)
            return choices[i].set(fit, value, error);
    return error_set(error, "--%s is not a way to fit a level", name);
}

/* Appends " --name=" and the numbers, each with the fewest digits that bring it back exactly. */
static void append_numbers(byte_buffer *out, const char *name, const double *numbers, size_t count,
                           bool single)
{
    bytes_printf(out, " --%s=", name);
    for (size_t i = 0; i < count; i++) {
        char text[40];
        double back = 0;
        for (int digits = single ? 6 : 15; digits <= 17; digits++) {
            snprintf(text, sizeof text, "%.*g", digits, numbers[i]);
            text_to_number(text, &back);
            if (single ? (float)back == (float)numbers[i] : back == numbers[i])
                break;
        }
        bytes_printf(out, "%s%s", i > 0 ? "," : "", text);
    }
}

void level_fit_format(const level_fit *fit, char text[FIT_TEXT_BYTES])
{
    byte_buffer out = {0};
    if (fit->scale > 0)
        append_numbers(&out, "scale", &fit->scale, 1, false);
    else if (fit->automatic)
        bytes_printf(&out, " --scale=auto");
    if (fit->up != UP_UNSET)
        bytes_printf(&out, " --up=%s", up_axis_name(fit->up));
    if (fit->has_origin)
        append_numbers(&out, "origin", fit->origin, 3, false);
    v3 start = fit->start, table = fit->table;
    if (fit->has_start)
        append_numbers(&out, "start", (double[]){start.x, start.y, start.z, fit->start_degrees}, 4,
                       true);
    if (fit->has_table)
        append_numbers(&out, "table", (double[]){table.x, table.y, table.z}, 3, true);
    if (fit->exact_collision)
        bytes_printf(&out, " --collision=exact");
    assert(out.size <= FIT_TEXT_BYTES);
    text_copy(text, FIT_TEXT_BYTES, out.size > 0 ? (const char *)out.data + 1 : "");
    bytes_free(&out);
}

bool level_fit_parse(const char *text, level_fit *fit, error_info *error)
{
    *fit = (level_fit){0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        char flag[FIT_TEXT_BYTES];
        size_t length = strcspn(text, " ");
        text_copy(flag, MIN(length + 1, sizeof flag), text);
        text += length;
        char *equals = strchr(flag, '=');
        if (strncmp(flag, "--", 2) != 0 || !equals)
            return error_set(error, "\"%s\" is not of the form --name=value", flag);
        *equals = 0;
        if (!level_fit_set(fit, flag + 2, equals + 1, error))
            return false;
    }
    return true;
}

bool level_fit_changes_nothing(const level_fit *fit)
{
    bool moves = fit->has_origin && (fit->origin[0] || fit->origin[1] || fit->origin[2]);
    return (fit->scale == 0 || fit->scale == 1) && fit->up <= UP_Y && !moves && !fit->has_start &&
           !fit->has_table;
}

level_fit level_fit_scaled(level_fit fit, double factor)
{
    double before = fit.scale > 0 ? fit.scale : 1;
    fit.scale = MIN(MAX(before * factor, FIT_SCALE_MIN), FIT_SCALE_MAX);
    fit.start = v3_scale(fit.start, (float)(fit.scale / before));
    fit.table = v3_scale(fit.table, (float)(fit.scale / before));
    fit.has_start = fit.has_start && v3_within(fit.start, LEVEL_REACH_M);
    fit.has_table = fit.has_table && v3_within(fit.table, LEVEL_REACH_M);
    return fit;
}

level_fit level_fit_turned(level_fit fit)
{
    fit.up = fit.up == UP_MINUS_X ? UP_Y : MAX(fit.up, UP_Y) + 1;
    fit.has_start = fit.has_table = false;
    return fit;
}

bool level_fit_serialize(wire *w, level_fit *fit)
{
    char text[FIT_TEXT_BYTES] = "";
    error_info ignored;
    if (!wire_reading(w))
        level_fit_format(fit, text);
    wire_text(w, text, sizeof text);
    return wire_require(w, !wire_reading(w) || level_fit_parse(text, fit, &ignored));
}

bool fit_report_serialize(wire *w, fit_report *report)
{
    level_fit_serialize(w, &report->applied);
    wire_bool(w, &report->confident);
    wire_uint(w, &report->candidate_count, 0, FIT_CANDIDATES_MAX);
    for (uint32_t i = 0; i < report->candidate_count && wire_ok(w); i++) {
        fit_candidate *candidate = &report->candidates[i];
        wire_bytes(w, &candidate->scale, sizeof candidate->scale);
        wire_require(w, candidate->scale >= FIT_SCALE_MIN && candidate->scale <= FIT_SCALE_MAX);
        wire_uint(w, &candidate->up, UP_Y, UP_MINUS_X);
    }
    wire_text(w, report->reason, sizeof report->reason);
    wire_uint(w, &report->warning_count, 0, UINT16_MAX);
    for (uint32_t i = 0; i < MIN(report->warning_count, COUNT_OF(report->warnings)); i++)
        wire_text(w, report->warnings[i], sizeof report->warnings[i]);
    return wire_ok(w);
}
