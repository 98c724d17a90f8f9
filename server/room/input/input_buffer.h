/* One player's inputs, from their arrival to their tick. An input that comes too late is not waited
 * for: the one before it stands in, which is usually right. Only its press of jump still counts. */
#pragma once

#include "proto/messages/message_input.h"
#include "proto/snapshot/snapshot.h"
#include "proto/wire/jitter_gauge.h"

typedef struct {
    character_input ring[INPUT_RING_TICKS];
    character_input latest; /* without its press */
    uint32_t latest_tick;   /* 0 before the first */
    uint8_t jumps_seen, jumps_owed;

    jitter_gauge gauge;
    bool has_stamp;
    int64_t stamp_ms; /* the last packet's sent_ms, unwrapped */
    uint32_t stamp_tick;
    uint32_t fresh; /* inputs that have come since the gauge was last fed */
} input_buffer;

/* Until an input comes, the player stands facing this way. */
void input_buffer_reset(input_buffer *buffer, uint16_t facing);
/* In both, `tick` is the one that the next step will produce. */
void input_buffer_receive(input_buffer *buffer, const input_packet *packet, uint32_t tick);
character_input input_buffer_take(input_buffer *buffer, uint32_t tick);
/* True when inputs have begun, and that tick's is not here. */
bool input_buffer_starved(const input_buffer *buffer, uint32_t tick);
snapshot_echo input_buffer_echo(const input_buffer *buffer, uint32_t snapshot_tick);
void input_buffer_prefetch_echo(const input_buffer *buffer);
