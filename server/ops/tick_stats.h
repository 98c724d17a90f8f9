/* How long ticks take. */
#pragma once

#include <stdint.h>

enum { TICK_BUCKET_NS = 25000, TICK_BUCKETS = 2048 };

typedef struct {
    uint64_t ticks;
    uint64_t late;    /* began a whole tick or more after they were due */
    uint64_t skipped; /* given up on, after a stall too long to catch up with */
    uint64_t total_ns, longest_ns;
    uint64_t buckets[TICK_BUCKETS]; /* the last holds everything longer */
} tick_stats;

void tick_stats_add(tick_stats *stats, uint64_t took_ns);
/* How many took less than `ns`, a multiple of TICK_BUCKET_NS. */
uint64_t tick_stats_below(const tick_stats *stats, uint64_t ns);
/* The time that `fraction` of the ticks stayed under, rounded up. */
uint64_t tick_stats_percentile_ns(const tick_stats *stats, double fraction);
