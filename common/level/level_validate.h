#pragma once

#include "common/level/level.h"

/* The part of level_validate that looks at no array, for a reader that has yet to reserve them. */
bool level_validate_counts(const level *source, error_info *error);
