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
    uint32_t rises; /* in a row */
} loss_filter;

/* Call once a round trip. True when loss has risen by more than chance explains. While the sender
 * is `straining`, sending more without delivering more, no higher loss is taken for the usual. */
bool loss_filter_add(loss_filter *self, uint32_t arrived, uint32_t resends, bool straining);
