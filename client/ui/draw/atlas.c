#include "client/ui/draw/atlas.h"

#include "common/base/memory.h"

#include <string.h>

void atlas_reset(atlas *a)
{
    int used = MIN(a->shelf_y + a->shelf_height + 1, ATLAS_SIZE);
    memset(a->pixels, 0, (size_t)used * ATLAS_SIZE);
    memset(a->keys, 0, sizeof a->keys);
    a->changed_top = 0;
    a->changed_bottom = used;
    a->shelf_x = a->shelf_y = a->shelf_height = 0;
    a->count = 0;
    a->full = false;

    uint8_t solid[4 * 4];
    memset(solid, 255, sizeof solid);
    atlas_pack(a, solid, 4, 4, 4);
}

/* A clear pixel between sprites keeps filtering from reaching a neighbour. */
sprite atlas_pack(atlas *a, const uint8_t *coverage, int w, int h, int pitch)
{
    if (a->shelf_x + w >= ATLAS_SIZE) {
        a->shelf_y += a->shelf_height;
        a->shelf_x = a->shelf_height = 0;
    }
    if (w >= ATLAS_SIZE || a->shelf_y + h >= ATLAS_SIZE) {
        a->full = true;
        return (sprite){0};
    }
    sprite placed = {(int16_t)a->shelf_x, (int16_t)a->shelf_y, (int16_t)w, (int16_t)h};
    for (int row = 0; row < h; row++)
        memcpy(&a->pixels[placed.y + row][placed.x], coverage + row * pitch, (size_t)w);
    a->shelf_x += w + 1;
    a->shelf_height = MAX(a->shelf_height, h + 1);
    a->changed_top = MIN(a->changed_top, placed.y);
    a->changed_bottom = MAX(a->changed_bottom, placed.y + h + 1);
    return placed;
}

static uint32_t slot_of(const atlas *a, uint64_t key)
{
    uint32_t slot = (uint32_t)(key * 0x9e3779b97f4a7c15u >> 40) % ATLAS_SLOTS;
    while (a->keys[slot] != 0 && a->keys[slot] != key)
        slot = (slot + 1) % ATLAS_SLOTS;
    return slot;
}

const sprite *atlas_find(const atlas *a, uint64_t key)
{
    uint32_t slot = slot_of(a, key);
    return a->keys[slot] ? &a->sprites[slot] : NULL;
}

void atlas_remember(atlas *a, uint64_t key, sprite value)
{
    if (a->count >= ATLAS_SLOTS * 3 / 4) {
        a->full = true;
        return;
    }
    uint32_t slot = slot_of(a, key);
    a->keys[slot] = key;
    a->sprites[slot] = value;
    a->count++;
}
