/* Where the dice are thrown. Dice live in bowl-local coordinates: the world's axes, with the middle
 * of the rim as origin. */
#pragma once

#include "common/math/vector.h"

typedef enum { BOWL_NONE, BOWL_TABLE, BOWL_LEVEL } bowl_kind;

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
