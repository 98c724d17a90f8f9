/* Groups triangles into pieces that hang together, whatever their materials and normals. */
#pragma once

#include "common/level/level.h"

typedef struct {
    bounds box;
    uint32_t triangle_count;
} piece;

/* The first two arrays follow the list of triangles that was given. */
typedef struct {
    uint32_t (*points)[3]; /* corners at one position have one number */
    uint32_t *piece_of;
    piece *items;
    uint32_t count;
} piece_list;

piece_list pieces_find(const level *source, const uint32_t *triangles, uint32_t triangle_count);
void pieces_destroy(piece_list *pieces);
