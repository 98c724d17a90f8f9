/* Reliable messages on their way to clients. A message for many is encoded once for each version
 * of the protocol, and waits in each one's outbox for that client's turn. */
#pragma once

#include "proto/messages/codec.h"
#include "proto/secure/link.h"
#include "server/room/replication/table_mask.h"

typedef struct broadcast broadcast;

typedef struct {
    uint32_t version; /* of the protocol */
    bool admin;
    bool hears_chat;
} listener_config;

/* A message's bytes in each version that has needed them. Zero has none. */
typedef struct {
    byte_buffer encoded[PROTOCOL_CODECS];
    bool is_encoded[PROTOCOL_CODECS];
} kept_message;

void kept_message_forget(kept_message *kept); /* for when the message changes */
void kept_message_free(kept_message *kept);

broadcast *broadcast_create(link_hub *link); /* borrows the link */
void broadcast_destroy(broadcast *self);

/* A peer hears nothing before it is added. Removing one that was never added does nothing. */
void broadcast_add(broadcast *self, peer_id peer, listener_config config);
void broadcast_remove(broadcast *self, peer_id peer);
/* Sets the tables whose messages the peer gets, and returns those that it got until now. */
table_mask broadcast_follow(broadcast *self, peer_id peer, const table_mask *tables);

void broadcast_to_peer(broadcast *self, peer_id peer, const room_message *message);
/* The same, for a message that many will be sent in turn. It is encoded only if `kept` lacks it. */
void broadcast_kept_to_peer(broadcast *self, peer_id peer, const room_message *message,
                            kept_message *kept);
void broadcast_to_all(broadcast *self, const room_message *message);
void broadcast_to_table(broadcast *self, uint32_t table, const room_message *message);
void broadcast_to_admins(broadcast *self, const room_message *message);

/* Sends a few packets' worth of what waits for the peer, and returns the bytes. With `urgent_only`,
 * arrivals, departures and summaries alone go on waiting. */
size_t broadcast_send(broadcast *self, peer_id peer, bool urgent_only);
/* A peer whose outbox has overflowed, and who must be removed; or PEER_NONE. */
peer_id broadcast_find_stalled(broadcast *self);
