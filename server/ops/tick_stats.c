#include "server/ops/tick_stats.h"

#include "common/base/memory.h"

void tick_stats_add(tick_stats *stats, uint64_t took_ns)
{
    stats->ticks++;
    stats->total_ns += took_ns;
    stats->longest_ns = MAX(stats->longest_ns, took_ns);
    stats->buckets[MIN(took_ns / TICK_BUCKET_NS, TICK_BUCKETS - 1)]++;
}

uint64_t tick_stats_below(const tick_stats *stats, uint64_t ns)
{
    uint64_t count = 0;
    for (uint64_t i = 0; i < MIN(ns / TICK_BUCKET_NS, TICK_BUCKETS - 1); i++)
        count += stats->buckets[i];
    return count;
}

uint64_t tick_stats_percentile_ns(const tick_stats *stats, double fraction)
{
    uint64_t count = 0;
    for (uint64_t i = 0; i < TICK_BUCKETS - 1; i++) {
        count += stats->buckets[i];
        if ((double)count >= fraction * (double)stats->ticks)
            return MIN((i + 1) * TICK_BUCKET_NS, stats->longest_ns);
    }
    return stats->longest_ns;
}
