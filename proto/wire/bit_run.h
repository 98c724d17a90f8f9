/* A few bits of a wire, made ahead of time in a register, to be copied into many packets. */
#pragma once

#include <stdint.h>

enum { BIT_RUN_BITS_MAX = 56 };

/* The bits, over a low byte that counts them. */
typedef uint64_t bit_run;

static inline bit_run bit_run_of(uint64_t bits, uint32_t count)
{
    return bits << 8 | count;
}

static inline uint32_t bit_run_count(bit_run run)
{
    return (uint8_t)run;
}

/* Together they must fit. */
static inline bit_run bit_run_join(bit_run first, bit_run second)
{
    return first + ((second & ~UINT64_C(0xff)) << bit_run_count(first)) + bit_run_count(second);
}

/* What wire_varuint writes, for a value below 2^30. */
static inline bit_run bit_run_varuint(uint32_t value, uint32_t order)
{
    uint32_t shifted = value + (1u << order), below_top = 31 - (uint32_t)__builtin_clz(shifted);
    uint64_t bits = (uint64_t)((shifted ^ 1u << below_top) << 1 | 1) << (below_top - order);
    return bit_run_of(bits, 2 * below_top - order + 1);
}
