/* The player's inputs by tick, kept to be sent again until the room has them, and to be stepped
 * again when a prediction was wrong. */
#pragma once

#include "proto/messages/message_input.h"

/* Zero is empty. */
typedef struct {
    character_input ring[INPUT_RING_TICKS];
    uint32_t oldest_tick, newest_tick; /* 0 while empty */
    uint32_t acked_tick;
    uint8_t jumps;
} input_log;

/* `tick` is past the newest. If it is not the very next, those before it are given up. */
void input_log_add(input_log *log, uint32_t tick, character_input input);
bool input_log_get(const input_log *log, uint32_t tick, character_input *input);
void input_log_acknowledge(input_log *log, uint32_t tick);

/* Completes `packet` with the inputs that the room may lack, and returns its size. When they do not
 * all fit the upstream budget, the oldest are left out: they would come too late anyway. */
size_t input_log_write(const input_log *log, input_packet *packet,
                       uint8_t out[INPUT_PACKET_BYTES_MAX]);
