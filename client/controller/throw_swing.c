#include "client/controller/throw_swing.h"

#include <math.h>

#define RISE_S 1.3

ui_action throw_swing_apply(throw_swing *swing, ui_action action, double time_s)
{
    if (action.kind == DO_RELEASE && swing->held)
        action = (ui_action){DO_THROW, .number = throw_swing_strength(swing, time_s)};
    if (action.kind == DO_WIND_UP || action.kind == DO_THROW)
        *swing = (throw_swing){action.kind == DO_WIND_UP && action.number != 0, time_s};
    return action;
}

float throw_swing_strength(const throw_swing *swing, double time_s)
{
    return swing->held ? (float)(1 - fabs(1 - fmod((time_s - swing->started_s) / RISE_S, 2))) : 0;
}
