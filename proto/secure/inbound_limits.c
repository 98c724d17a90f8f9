#include "proto/secure/inbound_limits.h"

#include "proto/secure/link.h"

enum { DROPS_PER_S = 240, DROPS_BURST = 1000 };

static const struct {
    uint32_t bytes_max, per_s, burst;
} limits[CHANNEL_COUNT] = {
    [CHANNEL_CONTROL] = {LINK_REQUEST_BYTES_MAX, 60, 240},
    [CHANNEL_STATE] = {LINK_STATE_BYTES_MAX, 120, 120},
    [CHANNEL_BULK] = {576, 240, 1000}, /* fits an offer with the longest name and fit */
};

inbound_verdict inbound_limits_check(inbound_limits *self, channel on, size_t size, uint64_t now_ns)
{
    if (on == CHANNEL_BULK && self->uploading)
        return INBOUND_ALLOWED;
    if (size > limits[on].bytes_max + LINK_SEAL_BYTES)
        return INBOUND_TOO_LARGE;
    return rate_limit_take(&self->rates[on], limits[on].per_s, limits[on].burst, now_ns)
               ? INBOUND_ALLOWED
               : INBOUND_TOO_FAST;
}

bool inbound_limits_tolerate_drop(inbound_limits *self, uint64_t now_ns)
{
    return rate_limit_take(&self->drops, DROPS_PER_S, DROPS_BURST, now_ns);
}
