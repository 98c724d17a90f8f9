/* The reliable messages that wait for one client. They leave together, a few packets' worth at a
 * time, so that a crowd arriving costs each client bytes but few packets. */
#pragma once

#include "proto/messages/message.h"
#include "proto/secure/link.h"

enum { OUTBOX_BYTES_MAX = 1 << 20 };

/* Zero is empty. */
typedef struct {
    byte_buffer messages;
    size_t sent;     /* of those bytes */
    bool urgent;     /* not all of them can wait */
    bool overflowed; /* something was lost, so the connection must end */
} outbox;

void outbox_free(outbox *box);
/* Whole messages, as room_message_append writes them. */
void outbox_add(outbox *box, const byte_buffer *messages, bool urgent);
/* Sends about `bytes_max`, unless the peer is behind with what it was sent before. Returns how much
 * went. */
size_t outbox_send(outbox *box, link_hub *link, peer_id peer, size_t bytes_max);
