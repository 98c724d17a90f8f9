/* How large and how frequent a client's messages may be. */
#pragma once

#include "proto/transport/rate_limit.h"

typedef enum { INBOUND_ALLOWED, INBOUND_TOO_LARGE, INBOUND_TOO_FAST } inbound_verdict;

/* Zero is a new client's. */
typedef struct {
    bool uploading; /* the bulk channel has no limit of its own */
    rate_limit rates[CHANNEL_COUNT];
    rate_limit drops;
} inbound_limits;

/* `size` is the sealed frame's. */
inbound_verdict inbound_limits_check(inbound_limits *self, channel on, size_t size,
                                     uint64_t now_ns);
/* Counts a state packet that was dropped. False once they amount to a flood. */
bool inbound_limits_tolerate_drop(inbound_limits *self, uint64_t now_ns);
