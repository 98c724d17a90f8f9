#pragma once

#include "common/level/level.h"

/* A grey PNG of one pixel. */
extern const uint8_t sample_png[67];

/* A rolling square of `side` by `side` cells that uses every feature of the format. It is the same
 * on every machine, and tests/fixtures/format-1.mrl holds it with a side of 4. */
level sample_level(uint32_t side);

/* A texture of random bytes, which gives a level's file that size. The caller frees its data. */
level_texture sample_padding(uint64_t seed, size_t size);

/* Makes a .mrl's length and checksums right again after a change, as a forger would. */
void sample_level_reseal(uint8_t *file, size_t size);
