/* A small seeded generator (xoshiro128**, Blackman and Vigna). It is not for secrets. */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t words[4];
} random_state;

random_state random_from_seed(uint64_t seed);
random_state random_from_bytes(const uint8_t bytes[16]);

uint32_t random_next(random_state *state);
uint32_t random_below(random_state *state, uint32_t limit); /* unbiased; limit is above 0 */
float random_unit(random_state *state);                     /* from 0 up to, not including, 1 */
float random_between(random_state *state, float low, float high);
