#include "common/math/random.h"

#include <string.h>

/* SplitMix64, so that neighbouring seeds give unrelated states. */
static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

random_state random_from_seed(uint64_t seed)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t halves[2] = {mix(seed + golden), mix(seed + 2 * golden)};
    return random_from_bytes((const uint8_t *)halves);
}

random_state random_from_bytes(const uint8_t bytes[16])
{
    random_state state;
    memcpy(state.words, bytes, sizeof state.words);
    /* All zeros is the one state that the generator never leaves. */
    if (!(state.words[0] | state.words[1] | state.words[2] | state.words[3]))
        state.words[0] = 0x9e3779b9;
    return state;
}

static uint32_t rotate_left(uint32_t value, int count)
{
    return value << count | value >> (32 - count);
}

uint32_t random_next(random_state *state)
{
    uint32_t *s = state->words;
    uint32_t result = rotate_left(s[1] * 5, 7) * 9, shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotate_left(s[3], 11);
    return result;
}

/* Multiplies into range, and draws again on the few products that would favour some results. */
uint32_t random_below(random_state *state, uint32_t limit)
{
    uint32_t unfair_below = (0u - limit) % limit;
    uint64_t product = (uint64_t)random_next(state) * limit;
    /* The count only ends the loop for an all-zero state, which a damaged file could hold. */
    for (int draws = 0; (uint32_t)product < unfair_below && draws < 64; draws++)
        product = (uint64_t)random_next(state) * limit;
    return (uint32_t)(product >> 32);
}

float random_unit(random_state *state)
{
    return (float)(random_next(state) >> 8) * 0x1p-24f;
}

float random_between(random_state *state, float low, float high)
{
    return low + (high - low) * random_unit(state);
}
