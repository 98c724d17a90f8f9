#include "proto/secure/link_seal.h"

#include "proto/secure/link.h"

enum { COUNTER_SPAN = 1 << 15, CLOSE_BIT = COUNTER_SPAN, REPLAY_WINDOW = 64 };

_Static_assert(SEAL_HEADER_BYTES + NOISE_TAG_BYTES == LINK_SEAL_BYTES, "a header and a tag");

static uint64_t nonce_of(uint32_t lane, uint64_t counter)
{
    return (uint64_t)lane << 56 | counter;
}

size_t link_seal_wrap(link_seal *seal, uint32_t lane, const uint8_t *message, size_t size,
                      uint8_t *frame)
{
    uint64_t counter = seal->sent[lane]++;
    uint32_t header = counter % COUNTER_SPAN | (lane == LANE_CLOSE ? CLOSE_BIT : 0);
    frame[0] = (uint8_t)header;
    frame[1] = (uint8_t)(header >> 8);
    noise_encrypt(&seal->sending, nonce_of(lane, counter), message, size,
                  frame + SEAL_HEADER_BYTES);
    return size + LINK_SEAL_BYTES;
}

/* The counter nearest to `expected` that ends in these bits. */
static uint64_t widen(uint32_t low_bits, uint64_t expected)
{
    uint64_t counter = expected + (low_bits - expected) % COUNTER_SPAN;
    bool behind = counter - expected >= COUNTER_SPAN / 2 && counter >= COUNTER_SPAN;
    return behind ? counter - COUNTER_SPAN : counter;
}

static bool is_fresh(const link_seal *seal, uint32_t lane, uint64_t counter)
{
    uint64_t expected = seal->expected[lane];
    if (lane != CHANNEL_STATE)
        return counter == expected;
    if (counter >= expected)
        return true;
    uint64_t age = expected - 1 - counter;
    return age < REPLAY_WINDOW && !(seal->state_seen >> age & 1);
}

static void mark_seen(link_seal *seal, uint32_t lane, uint64_t counter)
{
    uint64_t expected = seal->expected[lane];
    if (counter < expected) {
        seal->state_seen |= UINT64_C(1) << (expected - 1 - counter);
        return;
    }
    seal->expected[lane] = counter + 1;
    if (lane == CHANNEL_STATE) {
        uint64_t advance = counter + 1 - expected;
        seal->state_seen = (advance < REPLAY_WINDOW ? seal->state_seen << advance : 0) | 1;
    }
}

bool link_seal_unwrap(link_seal *seal, channel on, uint8_t *frame, size_t size, uint32_t *lane)
{
    if (size <= LINK_SEAL_BYTES)
        return false;
    uint32_t header = frame[0] | (uint32_t)frame[1] << 8;
    if (header & CLOSE_BIT && on != CHANNEL_CONTROL)
        return false;
    *lane = header & CLOSE_BIT ? (uint32_t)LANE_CLOSE : on;

    uint64_t counter = widen(header % COUNTER_SPAN, seal->expected[*lane]);
    if (!is_fresh(seal, *lane, counter) ||
        !noise_decrypt(&seal->receiving, nonce_of(*lane, counter), frame + SEAL_HEADER_BYTES,
                       size - SEAL_HEADER_BYTES))
        return false;
    mark_seen(seal, *lane, counter);
    return true;
}
