/* The default level: a moonlit southern Fujian courtyard, with a banquet garden beyond its gate
 * when there is more than one table. Every machine builds the same one, on any thread. */
#pragma once

#include "common/level/loaded_level.h"

/* The caller frees or releases each. */
level courtyard_build(uint32_t tables);
loaded_level *courtyard_load(uint32_t tables, level_use use);
