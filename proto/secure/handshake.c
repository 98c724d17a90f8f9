#include "proto/secure/handshake.h"

#include <assert.h>
#include <stdio.h>

static void start(handshake *self, uint32_t version, handshake_step step)
{
    char prologue[32];
    int size = snprintf(prologue, sizeof prologue, "Moonroom %u", version);
    *self = (handshake){.step = step, .initiator = step == HANDSHAKE_AWAITS_SECOND};
    noise_start(&self->noise, prologue, (size_t)size);
}

handshake_message handshake_initiate(handshake *self, uint32_t version)
{
    handshake_message first = {NOISE_FIRST_BYTES};
    start(self, version, HANDSHAKE_AWAITS_SECOND);
    noise_write_first(&self->noise, first.bytes);
    return first;
}

void handshake_accept(handshake *self, uint32_t version)
{
    start(self, version, HANDSHAKE_AWAITS_FIRST);
}

static handshake_step take_second(handshake *self, const key_pair *own, const player_key *expected,
                                  const uint8_t *second, handshake_message *third)
{
    if (!noise_read_second(&self->noise, second))
        return HANDSHAKE_FORGED;
    if (expected && !player_key_equal(&self->noise.remote_static, expected))
        return HANDSHAKE_WRONG_KEY;
    if (!noise_write_third(&self->noise, own, third->bytes))
        return HANDSHAKE_FORGED;
    third->size = NOISE_THIRD_BYTES;
    return HANDSHAKE_DONE;
}

handshake_message handshake_receive(handshake *self, const key_pair *own,
                                    const player_key *expected, const uint8_t *data, size_t size)
{
    handshake_message reply = {0};
    if (self->step == HANDSHAKE_AWAITS_FIRST && size == NOISE_FIRST_BYTES) {
        noise_read_first(&self->noise, data);
        self->step = HANDSHAKE_OWES_SECOND;
    } else if (self->step == HANDSHAKE_AWAITS_SECOND && size == NOISE_SECOND_BYTES) {
        self->step = take_second(self, own, expected, data, &reply);
    } else if (self->step == HANDSHAKE_AWAITS_THIRD && size == NOISE_THIRD_BYTES) {
        self->step = noise_read_third(&self->noise, data) ? HANDSHAKE_DONE : HANDSHAKE_FORGED;
    } else {
        self->step = HANDSHAKE_FORGED;
    }
    return reply;
}

handshake_message handshake_answer(handshake *self, const key_pair *own)
{
    assert(self->step == HANDSHAKE_OWES_SECOND);
    handshake_message second = {0};
    bool written = noise_write_second(&self->noise, own, second.bytes);
    second.size = written ? NOISE_SECOND_BYTES : 0;
    self->step = written ? HANDSHAKE_AWAITS_THIRD : HANDSHAKE_FORGED;
    return second;
}

player_key handshake_remote_key(const handshake *self)
{
    return self->noise.remote_static;
}

void handshake_finish(handshake *self, link_seal *seal)
{
    assert(self->step == HANDSHAKE_DONE);
    *seal = (link_seal){0};
    if (self->initiator)
        noise_split(&self->noise, &seal->sending, &seal->receiving);
    else
        noise_split(&self->noise, &seal->receiving, &seal->sending);
}
