/* What a designer says about an object, by its name or its glTF extras. */
#pragma once

#include "server/import/warnings.h"

#include <cjson/cJSON.h>

enum {
    MARK_SPAWN = 1,
    MARK_BOWL = 2,
    MARK_TABLE = 4,
    MARK_NO_COLLISION = 8,
    MARK_COLLISION_ONLY = 16,
    MARK_NO_CAMERA = 32,
    MARK_NO_IMPORT = 64,
    MARK_PLAIN_BOWL = 128, /* named like a bowl, which may well be crockery: it earns a hint */
};

uint32_t marks_from_name(const char *name);
/* `extras` may be NULL or anything at all. */
uint32_t marks_from_extras(const cJSON *extras, warning_list *warnings);
/* The PART_ flags that are left of `flags`. */
uint32_t marks_filter_part_flags(uint32_t marks, uint32_t flags);
