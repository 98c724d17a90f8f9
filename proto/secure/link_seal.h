/* The frame round every message after the handshake: a short counter, the ciphertext and a tag. */
#pragma once

#include "proto/secure/noise.h"
#include "proto/transport/transport.h"

enum { SEAL_HEADER_BYTES = 2 };

/* Each lane counts its own nonces. The channels are the first three. */
enum { LANE_CLOSE = CHANNEL_COUNT, LANE_COUNT };

typedef struct {
    noise_key sending, receiving;
    uint64_t sent[LANE_COUNT];
    uint64_t expected[LANE_COUNT]; /* one past the highest counter received */
    uint64_t state_seen;           /* bit n: the counter n + 1 below the expected one */
} link_seal;

/* Returns the frame's size, LINK_SEAL_BYTES more than the message's. */
size_t link_seal_wrap(link_seal *seal, uint32_t lane, const uint8_t *message, size_t size,
                      uint8_t *frame);
/* Decrypts in place, leaving the message after the header. False for a frame that is forged,
 * replayed or too old, which changes nothing in `seal`. */
bool link_seal_unwrap(link_seal *seal, channel on, uint8_t *frame, size_t size, uint32_t *lane);
