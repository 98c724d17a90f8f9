/* Where a level's game is played. */
#pragma once

#include "common/level/loaded_level.h"
#include "common/level/table.h"
#include "server/sim/world_config.h"

/* The level's own bowl; else the table on its marked spot; else, if the config allows, the table on
 * clear floor near the first spawn, with room to walk round it; else BOWL_NONE. */
bowl_site bowl_place(const loaded_level *loaded, const table_prop *table,
                     const world_config *config);
