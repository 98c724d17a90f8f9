/* A set of slots as an array of words, with a bit for each. */
#pragma once

#include "common/model/player.h"

enum { SLOT_SET_WORDS_MAX = PLAYERS_MAX / 64 };

static inline uint32_t slot_set_words(uint32_t slots)
{
    return (slots + 63) / 64;
}

static inline uint32_t lowest_bit(uint64_t bits)
{
    return (uint32_t)__builtin_ctzll(bits);
}

static inline void slot_set_add(uint64_t *set, uint32_t slot)
{
    set[slot / 64] |= UINT64_C(1) << slot % 64;
}

static inline void slot_set_remove(uint64_t *set, uint32_t slot)
{
    set[slot / 64] &= ~(UINT64_C(1) << slot % 64);
}

static inline void slot_set_include(uint64_t *set, const uint64_t *more, uint32_t words)
{
    for (uint32_t word = 0; word < words; word++)
        set[word] |= more[word];
}

static inline uint32_t slot_set_count(const uint64_t *set, uint32_t words)
{
    /* Baseline x86-64 has no instruction for this, and the compiler's fallback is a call. */
    const uint64_t ones = UINT64_MAX / 255;
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t pairs = set[word] - (set[word] >> 1 & ones * 0x55);
        uint64_t nibbles = (pairs & ones * 0x33) + (pairs >> 2 & ones * 0x33);
        count += (uint32_t)(((nibbles + (nibbles >> 4)) & ones * 0x0f) * ones >> 56);
    }
    return count;
}
