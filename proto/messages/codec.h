/* How to write to a peer, and read from it, in the version of the protocol that its link agreed.
 * Callers use today's structures either way. */
#pragma once

#include "proto/messages/message.h"
#include "proto/snapshot/snapshot.h"

/* Each is as the function of message.h or snapshot.h. Of what an old peer cannot be told, a room's
 * message is left out, and a client's is not written. */
typedef struct {
    size_t (*client_message_write)(const client_message *, uint8_t *out);
    bool (*client_message_read)(const uint8_t *data, size_t size, client_message *);
    bool (*room_message_append)(byte_buffer *packet, const room_message *);
    bool (*room_message_next)(const uint8_t *data, size_t size, size_t *at, room_message *,
                              room_message_storage *);
    snapshot_head_function *snapshot_head_serialize;
    /* Whether such a client can play in a room with these tables. */
    bool (*supports_layout)(const table_layout *);
} protocol_codec;

enum { PROTOCOL_CODECS = 2 };

/* `version` is from 1 to PROTOCOL_CODECS. */
const protocol_codec *protocol_codec_for(uint32_t version);
