/* A baked level as the importer's input. */
#pragma once

#include "server/import/assembly/builder.h"

void rebake_survey(const level *source, survey *measured);

/* Readies the builder's level to be fitted anew. Its spawns and marked tables may then no longer
 * suit a player, so they become markers, to be set down again. */
void rebake_reopen(builder *model, const level_fit *fit);
