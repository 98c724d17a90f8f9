/* A baked level as the importer's input. */
#pragma once

#include "server/import/assembly/markers.h"
#include "server/import/assembly/survey.h"

/* Scales and turns the level in place. Its spawns and table spot may no longer suit a player, so
 * they become markers, to be set down again. */
void rebake_transform(level *target, const affine *to_world, marker_list *markers,
                      warning_list *warnings);
void rebake_survey(const level *source, survey *measured);
