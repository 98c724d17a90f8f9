/* One level download over a fake line, with a snapshot sent beside it on every tick. */
#pragma once

#include "tests/support/fake_network.h"

enum { TRIAL_SNAPSHOT_BYTES = 120 }; /* on every tick */

typedef struct {
    double bytes_per_s;
    double late_ticks, late_ticks_most; /* of the snapshots that arrive, beyond the line's delay */
    double snapshot_loss;               /* 0 to 1 */
    double overhead;                    /* bytes that the room sent, over the level's size */
} download_figures;

download_figures download_trial(uint64_t seed, fake_line line, size_t level_bytes);
