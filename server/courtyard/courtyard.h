/* The default level: a moonlit southern Fujian courtyard. Every machine builds the same one. */
#pragma once

#include "common/level/level.h"

level courtyard_build(void); /* the caller frees it */
