/* What this folder's files share. A message is a body, and for some kinds a tail of further fields.
 * Protocol 1 has the bodies alone. */
#pragma once

#include "proto/messages/codec.h"

typedef enum { WITHOUT_TAIL, WITH_TAIL } message_form;

extern const protocol_codec protocol_1_codec;

size_t client_message_write_as(message_form form, const client_message *message, uint8_t *out);
bool client_message_read_as(message_form form, const uint8_t *data, size_t size,
                            client_message *message);
bool room_message_append_as(message_form form, byte_buffer *packet, const room_message *message);
bool room_message_next_as(message_form form, const uint8_t *data, size_t size, size_t *at,
                          room_message *message, room_message_storage *storage);

void game_update_serialize(wire *w, game_update *update);
