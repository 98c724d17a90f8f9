/* One of each message, for pinning their bytes and for fuzzers to start from. */
#pragma once

#include "proto/messages/codec.h"
#include "proto/messages/message_input.h"
#include "proto/snapshot/snapshot.h"

client_message sample_client_message(client_message_kind kind);
void sample_room_message(uint32_t version, room_message_kind kind,
                         byte_buffer *packet); /* appends it */
input_packet sample_input_packet(void);
/* With `sequence` 1 it needs no baseline; later ones are told against the one before. */
void sample_snapshot(snapshot *packet, uint16_t sequence);
