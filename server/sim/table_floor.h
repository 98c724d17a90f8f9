/* Whether a level's floor suits the built-in table. */
#pragma once

#include "common/character/character_config.h"
#include "common/level/loaded_level.h"
#include "common/level/table.h"

/* Clear floor near the first spawn, with room to walk round the table if there is such a place. */
bool table_floor_near_spawn(const loaded_level *loaded, const character_config *body,
                            const table_prop *table, v3 *floor);
/* Even, clear of spawns, and with an aisle all round that is so many capsules wide. */
bool table_floor_is_clear(const loaded_level *loaded, const character_config *body,
                          const table_prop *table, float aisle_widths, v3 floor);
