/* Allows a burst, and then one thing in each interval. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t interval_ms, burst;
} rate;

/* Zero is rested. */
typedef struct {
    uint64_t rested_ns;
} rate_limit;

static inline bool rate_limit_allows(const rate_limit *limit, rate most, uint64_t now_ns)
{
    return limit->rested_ns <= now_ns + UINT64_C(1000000) * most.interval_ms * (most.burst - 1);
}

static inline bool rate_limit_take(rate_limit *limit, rate most, uint64_t now_ns)
{
    if (!rate_limit_allows(limit, most, now_ns))
        return false;
    uint64_t from_ns = limit->rested_ns > now_ns ? limit->rested_ns : now_ns;
    limit->rested_ns = from_ns + UINT64_C(1000000) * most.interval_ms;
    return true;
}
