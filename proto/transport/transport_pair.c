#include "common/base/memory.h"
#include "proto/transport/transport.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    transport base;
    transport *members[2];
    bool drained[2]; /* since poll last returned false */
    uint32_t turn;
} transport_pair;

/* Turns *peer into that member's own number for it. */
static transport *member_of(const transport *base, peer_id *peer)
{
    assert(*peer < base->capacity);
    transport *const *members = ((const transport_pair *)base)->members;
    if (*peer < members[0]->capacity)
        return members[0];
    *peer -= members[0]->capacity;
    return members[1];
}

static void send_packet(transport *base, peer_id peer, channel on, const uint8_t *data, size_t size)
{
    transport *member = member_of(base, &peer);
    member->calls->send(member, peer, on, data, size);
}

/* The members take turns, so that a flood on one cannot use up the caller's budget of events. */
static bool poll_event(transport *base, uint64_t now_ns, transport_event *event)
{
    transport_pair *self = (transport_pair *)base;
    while (!self->drained[0] || !self->drained[1]) {
        self->turn ^= 1;
        transport *member = self->members[self->turn];
        if (!self->drained[self->turn] && member->calls->poll(member, now_ns, event)) {
            event->peer += self->turn * self->members[0]->capacity;
            return true;
        }
        self->drained[self->turn] = true;
    }
    self->drained[0] = self->drained[1] = false;
    return false;
}

static void flush(transport *base)
{
    transport_pair *self = (transport_pair *)base;
    base->traffic = (transport_traffic){0};
    for (size_t i = 0; i < COUNT_OF(self->members); i++) {
        self->members[i]->calls->flush(self->members[i]);
        transport_traffic_add(&base->traffic, self->members[i]->traffic);
        self->drained[i] = false;
    }
}

static void disconnect(transport *base, peer_id peer, uint32_t code)
{
    transport *member = member_of(base, &peer);
    member->calls->disconnect(member, peer, code);
}

static void drop(transport *base, peer_id peer, uint32_t code)
{
    transport *member = member_of(base, &peer);
    member->calls->drop(member, peer, code);
}

static peer_stats stats(const transport *base, peer_id peer)
{
    const transport *member = member_of(base, &peer);
    return member->calls->stats(member, peer);
}

static void destroy(transport *base)
{
    free(base);
}

transport *transport_pair_create(transport *first, transport *second)
{
    static const transport_calls calls = {NULL,       send_packet, poll_event, flush,
                                          disconnect, drop,        stats,      destroy};
    transport_pair pair = {.base = {&calls, first->capacity + second->capacity, first->local},
                           .members = {first, second}};
    return memory_copy(&pair, sizeof pair);
}
