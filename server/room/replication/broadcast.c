#include "server/room/replication/broadcast.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "server/room/replication/outbox.h"

#include <assert.h>
#include <stdlib.h>

enum { BYTES_PER_TURN = 4096 };

_Static_assert((int)PROTOCOL_CODECS == (int)PROTOCOL_VERSION, "each version has a codec");

typedef struct {
    bool present;
    listener_config config;
    table_mask tables;
    outbox outbox;
} listener;

struct broadcast {
    link_hub *link;
    listener *listeners; /* by peer */
    uint32_t peer_end;   /* none from here on */
    bool any_stalled;

    const room_message *message; /* the one that is being delivered */
    kept_message own, *bytes;    /* where it is encoded */
};

void kept_message_forget(kept_message *kept)
{
    memset(kept->is_encoded, 0, sizeof kept->is_encoded);
}

void kept_message_free(kept_message *kept)
{
    for (int i = 0; i < PROTOCOL_CODECS; i++)
        bytes_free(&kept->encoded[i]);
}

broadcast *broadcast_create(link_hub *link)
{
    broadcast *self = memory_zeroed(1, sizeof *self);
    self->link = link;
    self->listeners = memory_zeroed(link_capacity(link), sizeof *self->listeners);
    return self;
}

void broadcast_destroy(broadcast *self)
{
    for (peer_id peer = 0; peer < self->peer_end; peer++)
        broadcast_remove(self, peer);
    kept_message_free(&self->own);
    free(self->listeners);
    free(self);
}

void broadcast_add(broadcast *self, peer_id peer, listener_config config)
{
    assert(!self->listeners[peer].present);
    self->listeners[peer] = (listener){.present = true, .config = config};
    self->peer_end = MAX(self->peer_end, peer + 1);
}

void broadcast_remove(broadcast *self, peer_id peer)
{
    outbox_free(&self->listeners[peer].outbox);
    self->listeners[peer] = (listener){0};
}

table_mask broadcast_follow(broadcast *self, peer_id peer, const table_mask *tables)
{
    listener *to = &self->listeners[peer];
    assert(to->present);
    table_mask before = to->tables;
    to->tables = *tables;
    return before;
}

static void begin(broadcast *self, const room_message *message)
{
    self->message = message;
    self->bytes = &self->own;
    kept_message_forget(&self->own);
}

static const byte_buffer *encoded_for(broadcast *self, uint32_t version)
{
    byte_buffer *encoded = &self->bytes->encoded[version - 1];
    if (self->bytes->is_encoded[version - 1])
        return encoded;
    self->bytes->is_encoded[version - 1] = true;
    bytes_truncate(encoded, 0);
    if (!protocol_codec_for(version)->room_message_append(encoded, self->message))
        log_error("a message of kind %d holds a value that cannot be sent", self->message->kind);
    return encoded;
}

static void deliver(broadcast *self, listener *to, bool urgent)
{
    const byte_buffer *encoded = encoded_for(self, to->config.version);
    if (encoded->size > 0)
        outbox_add(&to->outbox, encoded, urgent);
    self->any_stalled |= to->outbox.overflowed;
}

void broadcast_to_peer(broadcast *self, peer_id peer, const room_message *message)
{
    assert(self->listeners[peer].present);
    begin(self, message);
    deliver(self, &self->listeners[peer], true);
}

void broadcast_kept_to_peer(broadcast *self, peer_id peer, const room_message *message,
                            kept_message *kept)
{
    assert(self->listeners[peer].present);
    self->message = message;
    self->bytes = kept;
    deliver(self, &self->listeners[peer], true);
}

static bool is_event(const room_message *message, event_kind kind)
{
    return message->kind == TELLS_EVENT && message->event.kind == kind;
}

void broadcast_to_all(broadcast *self, const room_message *message)
{
    bool is_chat = is_event(message, EVENT_CHAT);
    bool urgent = message->kind != TELLS_ROSTER && message->kind != TELLS_SUMMARY &&
                  !is_event(message, EVENT_JOINED) && !is_event(message, EVENT_LEFT);
    begin(self, message);
    for (listener *to = self->listeners; to < self->listeners + self->peer_end; to++)
        if (to->present && (!is_chat || to->config.hears_chat))
            deliver(self, to, urgent);
}

void broadcast_to_table(broadcast *self, uint32_t table, const room_message *message)
{
    begin(self, message);
    for (listener *to = self->listeners; to < self->listeners + self->peer_end; to++)
        if (table_mask_has(&to->tables, table))
            deliver(self, to, true);
}

void broadcast_to_admins(broadcast *self, const room_message *message)
{
    begin(self, message);
    for (listener *to = self->listeners; to < self->listeners + self->peer_end; to++)
        if (to->config.admin)
            deliver(self, to, true);
}

size_t broadcast_send(broadcast *self, peer_id peer, bool urgent_only)
{
    outbox *box = &self->listeners[peer].outbox;
    return urgent_only && !box->urgent ? 0 : outbox_send(box, self->link, peer, BYTES_PER_TURN);
}

peer_id broadcast_find_stalled(broadcast *self)
{
    for (peer_id peer = 0; self->any_stalled && peer < self->peer_end; peer++)
        if (self->listeners[peer].outbox.overflowed)
            return peer;
    self->any_stalled = false;
    return PEER_NONE;
}
