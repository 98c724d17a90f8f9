/* Which way up a model is, from its shape alone. */
#pragma once

#include "server/import/assembly/affine.h"
#include "server/import/fit/sketch.h"

/* The turn that takes an up_axis to +Y. */
affine upright_turn(uint32_t up);
v3 upright_direction(uint32_t up); /* that axis, in the model */

/* The logarithm of the odds that this way is up, but for a constant. `zero` is the model's own
 * origin, among the coordinates that the sketch was made from. */
double upright_evidence(const sketch *model, v3 up, v3 zero);
