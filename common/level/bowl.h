/* Where the dice are thrown. Dice live in bowl-local coordinates: the world's axes, with the middle
 * of the rim as origin. */
#pragma once

#include "common/math/vector.h"

enum { TABLES_MAX = 200 };

/* Files hold these numbers. Protocol 1 knows those up to BOWL_LEVEL. */
typedef enum {
    BOWL_NONE,
    BOWL_TABLE,       /* the built-in bowl on the built-in table */
    BOWL_LEVEL,       /* a mesh of the level */
    BOWL_SMALL_TABLE, /* the built-in bowl on a table just wide enough, for a small room */
    BOWL_BARE,        /* the built-in bowl on the level's own furniture */
    BOWL_KIND_COUNT,
} bowl_kind;

/* 32-bit fields only: it is hashed, saved and sent as words. */
typedef struct {
    uint32_t kind;
    v3 origin;      /* the middle of the rim, in the world */
    float radius_m; /* of the rim */
    float depth_m;  /* from the rim down to the inside of the bottom */
} bowl_site;

/* Measures a mesh as a bowl of kind BOWL_LEVEL. False when it has no width. */
bool bowl_measure(const v3 *positions, const uint32_t *indices, uint32_t triangle_count,
                  bowl_site *site);
/* For a site that came from a file or a packet. */
bool bowl_site_valid(const bowl_site *site);
