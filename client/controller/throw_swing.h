/* The strength of a throw that is being held: it swings up and down until it is let go. */
#pragma once

#include "client/present/action.h"

/* Zero is not held. Only this module changes it. */
typedef struct {
    bool held;
    double started_s;
} throw_swing;

/* Returns the action to apply in place of `action`: letting go becomes a DO_THROW. */
ui_action throw_swing_apply(throw_swing *swing, ui_action action, double time_s);
float throw_swing_strength(const throw_swing *swing, double time_s); /* 0 unless it is held */
