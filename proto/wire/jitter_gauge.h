/* Measures a stream of packets, to say how much to buffer so that it almost never runs dry. The
 * room keeps one for each player's inputs, and a client one for its snapshots. All in ticks. */
#pragma once

#include <stdint.h>

enum { JITTER_MARGIN_TICKS_MAX = 20 };

/* Zero is a gauge that has seen nothing. */
typedef struct {
    double transit; /* the mean; it includes whatever separates the two clocks */
    float margin;   /* how far past the mean to wait */
    uint32_t samples, strays;
} jitter_gauge;

/* `transit` is the packet's arrival on one clock less its departure on the other. `span` is how
 * long before its departure the oldest thing that it brought was due to leave. */
void jitter_gauge_add(jitter_gauge *gauge, double transit, float span);
