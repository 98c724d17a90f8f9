/* Where a level's games are played. */
#pragma once

#include "common/level/loaded_level.h"
#include "common/level/table_set.h"
#include "server/sim/world_config.h"

typedef struct table_placer table_placer; /* scratch memory */

table_placer *table_placer_create(void);
void table_placer_destroy(table_placer *placer);

/* Takes the level's own bowls, then its marked spots. If the config allows, it goes on to the
 * importer's spots, and to any clear floor that can be walked to from the first spawn. Does not
 * allocate. */
void table_placer_place(table_placer *placer, const loaded_level *loaded, const table_set *props,
                        const world_config *config, table_layout *layout);

/* How many of the config's tables would find a place. It allocates, and runs on any thread. */
uint32_t tables_fitting(const loaded_level *loaded, const world_config *config);
