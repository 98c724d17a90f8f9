/* A rate with a burst allowance, kept as one number (the generic cell rate algorithm). */
#pragma once

#include "proto/transport/transport.h"

/* Zero has the whole burst in hand. */
typedef struct {
    uint64_t paid_until_ns;
} rate_limit;

/* Spends one, if there is one to spend. */
static inline bool rate_limit_take(rate_limit *limit, double per_s, uint32_t burst, uint64_t now_ns)
{
    uint64_t cost_ns = (uint64_t)((double)SECOND_NS / per_s);
    uint64_t from_ns = limit->paid_until_ns > now_ns ? limit->paid_until_ns : now_ns;
    if (from_ns + cost_ns > now_ns + burst * cost_ns)
        return false;
    limit->paid_until_ns = from_ns + cost_ns;
    return true;
}
