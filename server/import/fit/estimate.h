/* Chooses a model's scale and up axis. Every pair is scored by how usual it is, by what the file
 * states, and by how lifelike it makes the model's doors, steps, rooms and furniture. */
#pragma once

#include "common/level/level.h"
#include "server/import/assembly/affine.h"
#include "server/import/fit/statement.h"

/* Fills the report's candidates (at least one), `confident` and `reason`. The level is in the
 * model's units, less `anchor`. With an `up` other than UP_UNSET, only the scale is in question. */
void estimate_fit(const level *source, d3 anchor, const file_statement *stated, uint32_t up,
                  fit_report *report);
