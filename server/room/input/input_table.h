/* Every client's input buffer, and which avatar each one steers. */
#pragma once

#include "proto/transport/transport.h"
#include "server/room/input/input_buffer.h"
#include "server/sim/world.h"

typedef struct input_table input_table;

input_table *input_table_create(const world *w, uint32_t peer_capacity); /* borrows the world */
void input_table_destroy(input_table *self);

/* Empties the peer's buffer. With a slot, its inputs steer that avatar until input_table_stop. */
void input_table_start(input_table *self, peer_id peer, uint16_t slot);
void input_table_stop(input_table *self, uint16_t slot);

void input_table_receive(input_table *self, peer_id peer, const input_packet *packet);
/* Sets the next frame's inputs, which are valid until the next call. */
void input_table_fill(input_table *self, frame *next);

const input_buffer *input_table_buffer(const input_table *self, peer_id peer);
/* How many ticks players have taken without the input that was meant for them. */
uint64_t input_table_late_count(const input_table *self);
