/* Moves a model that has been read into the world, as the host chose or as the importer judges. */
#pragma once

#include "server/import/assembly/builder.h"

/* Completes `wanted` with the report's best candidate, and with an origin if the model is far from
 * its own. */
level_fit fitting_complete(const builder *model, level_fit wanted, const fit_report *report);

/* Whether all but its backdrop would be within LEVEL_REACH_M. If not, `error` says how far it goes.
 * Here and below, what `fit` leaves unset stays as it is. */
bool fitting_is_within_reach(const builder *model, const level_fit *fit, error_info *error);

/* Whether only its outskirts would be out of reach, as those of a vast ground plane are. */
bool fitting_can_trim(const builder *model, const level_fit *fit);

/* Moves the vertices, the markers, the lights and the survey. Call it once. */
void fitting_apply(builder *model, const level_fit *fit);

/* Shrinks the backdrop, and cuts the outskirts back, to LEVEL_REACH_M. */
void fitting_trim(level *target);

/* Says what was chosen and why, or what would suit the model better than what was asked for. */
void fitting_explain(const fit_report *report, bool chosen, warning_list *warnings);
