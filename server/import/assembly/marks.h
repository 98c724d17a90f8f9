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
    MARK_SKY = 256,
    MARK_HIDDEN = 512,    /* left out, unless another mark makes it solid and unseen */
    MARK_HULL = 1024,     /* solid and unseen, whatever it inherits */
    MARK_HAS_HULL = 2048, /* seen, but its hull collides in its place */
};

uint32_t marks_from_name(const char *name);
/* `extras` may be NULL or anything at all. */
uint32_t marks_from_extras(const cJSON *extras, warning_list *warnings);
/* The PART_ flags of triangles that have these marks, their own and those that they inherit. */
uint32_t marks_part_flags(uint32_t marks);
