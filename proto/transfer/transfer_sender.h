/* Sends a file no faster than the path can take it without a queue building up, since snapshots
 * would wait in that queue too. As in LEDBAT (RFC 6817), it yields when the round trip grows; and
 * when loss does, since a short queue overflows before it shows as delay. */
#pragma once

#include "proto/transfer/loss_filter.h"
#include "proto/transfer/transfer.h"

enum {
    /* How far a sender may be ahead of the last TRANSFER_GOT. */
    TRANSFER_DOWNLOAD_LEAD_BYTES = 7 << 19, /* a client lets 4 MiB wait behind a lost datagram */
    TRANSFER_UPLOAD_LEAD_BYTES = 512 << 10,
};

/* Zero is idle. */
typedef struct {
    const byte_buffer *file; /* borrowed */
    uint32_t stream, lead_bytes;
    uint32_t sent, confirmed;

    uint32_t window_bytes; /* that may be unacknowledged */
    uint32_t allowance_bytes;
    uint32_t quiet_round_trip_ms;
    bool has_yielded, filled_window;
    uint64_t stepped_ns, round_began_ns;
    int64_t arrived_before;  /* as the round began */
    uint64_t resends_before; /* as of the last step */
    uint64_t best_bytes_per_s;
    uint32_t backed_up_rounds; /* in a row */
    uint32_t calm_rounds;      /* since it last yielded */
    /* After the sending has slowed, resends of what went before would overstate the loss. */
    uint32_t unsure_rounds;
    loss_filter loss;
} transfer_sender;

/* Answers TRANSFER_WANT. False if its offset is past the end. */
bool transfer_sender_start(transfer_sender *self, const byte_buffer *file,
                           const transfer_message *want, uint32_t lead_bytes);
/* For any TRANSFER_GOT. False if it confirms what was never sent. */
bool transfer_sender_confirm(transfer_sender *self, const transfer_message *got);
/* Each tick. Returns how much of the file it sent, which is at most `budget_bytes`. */
uint32_t transfer_sender_step(transfer_sender *self, transfer_route to, uint32_t budget_bytes,
                              uint64_t now_ns);

static inline bool transfer_sender_busy(const transfer_sender *self)
{
    return self->file && self->sent < self->file->size;
}
