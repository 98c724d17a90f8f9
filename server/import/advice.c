#include "server/import/advice.h"

#include "common/level/level.h"

#include <stdio.h>

typedef struct {
    char text[64];
} distance_text;

/* "6,000" or "0.35". */
static distance_text metres(double distance)
{
    distance_text out;
    long whole = distance < 1e9 ? lround(distance) : 0;
    if (whole >= 1000000)
        snprintf(out.text, sizeof out.text, "%ld,%03ld,%03ld", whole / 1000000, whole / 1000 % 1000,
                 whole % 1000);
    else if (whole >= 1000)
        snprintf(out.text, sizeof out.text, "%ld,%03ld", whole / 1000, whole % 1000);
    else
        snprintf(out.text, sizeof out.text, "%.3g", distance);
    return out;
}

static void advise_on_units(d3 size, double scale, warning_list *warnings)
{
    double width = fmax(size.x, size.z), longest = fmax(width, size.y);
    /* A landscape is wide too, but a building in centimetres is also as tall as a mountain. */
    if (longest > 2500 || (width > 300 && size.y > fmax(200, width / 10)))
        warning_add(warnings, "this is %s m %s: %s? try --scale %g", metres(longest).text,
                    longest > width ? "tall" : "wide",
                    longest > 50000 ? "millimetres" : "centimetres",
                    scale * (longest > 50000 ? 0.001 : 0.01));
    else if (longest > 0 && longest < 1.8)
        warning_add(warnings, "this is %s m across, smaller than a player; try --scale %g",
                    metres(longest).text, scale * pow(10, ceil(log10(10 / longest))));
}

void advise_on_shape(const survey *measured, double scale, bool z_up, warning_list *warnings)
{
    d3 size = d3_sub(measured->max, measured->min), facing = measured->area_facing;
    advise_on_units(size, scale, warnings);
    /* Levels are wider than they are tall, and much of their area is floor. */
    bool on_its_side = size.y > 1.3 * size.z && size.x > 1.3 * size.z && facing.z > facing.y;
    if (on_its_side)
        warning_add(warnings, z_up ? "this looks as if it was Y-up already; try without --up z"
                                   : "this looks Z-up; try --up z");
}

bool advise_on_reach(bounds extent, double scale, error_info *error)
{
    v3 far = v3_max(v3_negate(extent.min), extent.max);
    double reach = max_f(far.x, max_f(far.y, far.z));
    if (reach <= LEVEL_REACH_M)
        return true;
    d3 size = d3_sub(d3_from_v3(extent.max), d3_from_v3(extent.min));
    double longest = fmax(size.x, fmax(size.y, size.z));
    double shrink = pow(10, -fmax(2, ceil(log10(reach / LEVEL_REACH_M))));
    return error_set(error,
                     "the model goes %s m from the origin, and the limit is %s m; %s --scale %g",
                     metres(reach).text, metres(LEVEL_REACH_M).text,
                     longest < reach / 4 ? "move it to the origin, or if its units are small, try"
                                         : "if its units are not metres, try",
                     scale * shrink);
}
