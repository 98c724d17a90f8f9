#include "server/room/replication/outbox.h"

enum { IN_FLIGHT_BYTES_MAX = 32 << 10, KEPT_BYTES_MAX = 4 << 10 };

void outbox_free(outbox *box)
{
    bytes_free(&box->messages);
}

void outbox_add(outbox *box, const byte_buffer *messages, bool urgent)
{
    box->urgent |= urgent;
    box->overflowed |= box->messages.size - box->sent + messages->size > OUTBOX_BYTES_MAX;
    if (!box->overflowed)
        bytes_append(&box->messages, messages->data, messages->size);
}

static void discard_sent(outbox *box)
{
    byte_buffer *messages = &box->messages;
    size_t left = messages->size - box->sent;
    if (left > box->sent)
        return;
    memmove(messages->data, messages->data + box->sent, left);
    bytes_truncate(messages, left);
    box->sent = 0;
    if (left == 0 && messages->capacity > KEPT_BYTES_MAX)
        bytes_free(messages);
}

size_t outbox_send(outbox *box, link_hub *link, peer_id peer, size_t bytes_max)
{
    size_t waiting = box->messages.size - box->sent;
    if (waiting == 0 || link_peer_stats(link, peer).queued_bytes > IN_FLIGHT_BYTES_MAX)
        return 0;
    const uint8_t *first = box->messages.data + box->sent;
    size_t size = room_message_size(first);
    while (size < waiting && size + room_message_size(first + size) <= bytes_max)
        size += room_message_size(first + size);
    link_send(link, peer, CHANNEL_CONTROL, first, size);
    box->sent += size;
    box->urgent &= size < waiting;
    discard_sent(box);
    return size;
}
