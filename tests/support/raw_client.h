/* A peer of a room_rig that has no session, and sends whatever bytes a test gives it. */
#pragma once

#include "proto/messages/message.h"
#include "tests/support/room_rig.h"

typedef struct {
    transport *transport;
    link_hub *link;
    peer_id peer;
} raw_client;

/* Shakes hands. With a hello it also joins, and says that it is ready for snapshots. */
raw_client raw_client_join(room_rig *rig, const hello_message *hello);
void raw_client_send(raw_client *c, channel on, const void *data, size_t size);
void raw_client_free(raw_client *c); /* before the rig */
