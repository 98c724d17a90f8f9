/* Tells loss that a transfer causes from loss that the line has anyway. A radio link may lose a
 * fifth of all round trips however little is sent, and sending less would not help; a short queue
 * loses more only when it is overfilled. So what counts is loss above the usual. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float tries, resends; /* datagrams */
} loss_count;

/* Zero knows nothing yet. */
typedef struct {
    loss_count usual, sample;
    uint32_t rises;                /* in a row */
    uint32_t usual_tick_datagrams; /* that arrived, in the last round */
    float burst_share;             /* of recent ticks */
    uint32_t round_ticks, round_resends;
} loss_filter;

float loss_filter_usual(const loss_filter *self); /* 0 to 0.3 */
void loss_filter_tick(loss_filter *self, uint32_t resends);
/* Call once a round trip, with the datagrams that arrived in it. True when loss has risen by more
 * than chance explains. While the sender is `straining`, sending more without delivering more, no
 * higher loss is taken for the usual. */
bool loss_filter_end_round(loss_filter *self, uint32_t arrived, bool straining);
/* In its place, for a round whose resends are of what went before the sending slowed. */
void loss_filter_skip_round(loss_filter *self, uint32_t arrived);
