/* A bit stream that knows its direction, so that one function describes each format. It checks
 * ranges both ways, and stays failed after its first error; a failed read gives the least legal
 * value. Bits fill each byte from its lowest. Decode into a zeroed temporary, and apply it only if
 * wire_finish succeeds. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint8_t *out; /* NULL when reading */
    const uint8_t *in;
    size_t bit, bit_limit;
    bool failed;
} wire;

wire wire_writer(uint8_t *buffer, size_t capacity);
wire wire_reader(const uint8_t *bytes, size_t size);

static inline bool wire_reading(const wire *w)
{
    return w->out == NULL;
}

static inline bool wire_ok(const wire *w)
{
    return !w->failed;
}

/* Fails the stream unless `condition` holds. Returns wire_ok. */
static inline bool wire_require(wire *w, bool condition)
{
    w->failed |= !condition;
    return !w->failed;
}

/* Bytes so far, the last one perhaps part full. */
static inline size_t wire_size(const wire *w)
{
    return (w->bit + 7) / 8;
}

/* wire_ok; and when reading, that nothing but zero padding is left. */
bool wire_finish(wire *w);

/* The slow and failing cases of wire_bits. */
void wire_bits_near_end(wire *w, uint32_t *value, uint32_t count);

/* `count` is 0 to 32. Writing may zero the seven bytes after the stream's end, within capacity. */
static inline void wire_bits(wire *w, uint32_t *value, uint32_t count)
{
    if (w->failed || w->bit + 64 > w->bit_limit) {
        wire_bits_near_end(w, value, count);
        return;
    }
    uint32_t shift = w->bit & 7;
    uint64_t word;
    if (wire_reading(w)) {
        memcpy(&word, w->in + w->bit / 8, sizeof word);
        *value = (uint32_t)((word >> shift) & ((UINT64_C(1) << count) - 1));
    } else {
        w->failed = (uint64_t)*value >> count != 0;
        word = (w->out[w->bit / 8] & ((1u << shift) - 1)) | (uint64_t)*value << shift;
        memcpy(w->out + w->bit / 8, &word, sizeof word);
    }
    w->bit += count;
}

static inline void wire_bool(wire *w, bool *value)
{
    uint32_t bit = !wire_reading(w) && *value;
    wire_bits(w, &bit, 1);
    if (wire_reading(w))
        *value = bit;
}

/* These take the fewest bits that hold max - min. */
static inline void wire_uint(wire *w, uint32_t *value, uint32_t min, uint32_t max)
{
    uint32_t offset = wire_reading(w) ? 0 : *value - min;
    wire_bits(w, &offset, max == min ? 0 : 32 - (uint32_t)__builtin_clz(max - min));
    wire_require(w, offset <= max - min);
    if (wire_reading(w))
        *value = wire_ok(w) ? min + offset : min;
}

static inline void wire_u16(wire *w, uint16_t *value, uint16_t min, uint16_t max)
{
    uint32_t wide = wire_reading(w) ? 0 : *value;
    wire_uint(w, &wide, min, max);
    if (wire_reading(w))
        *value = (uint16_t)wide;
}

static inline void wire_u8(wire *w, uint8_t *value, uint8_t min, uint8_t max)
{
    uint32_t wide = wire_reading(w) ? 0 : *value;
    wire_uint(w, &wide, min, max);
    if (wire_reading(w))
        *value = (uint8_t)wide;
}

void wire_u64(wire *w, uint64_t *value);

/* The long and failing cases of wire_varuint. */
void wire_varuint_general(wire *w, uint32_t *value, uint32_t order);

/* Exponential-Golomb: with n = value + 2^order, as many 0 bits as n has bits past order + 1, a 1,
 * and then n without its top bit. Values below 2^order take order + 1 bits. */
static inline void wire_varuint(wire *w, uint32_t *value, uint32_t order)
{
    if (!wire_reading(w) && *value < 1u << 15 && order < 15) {
        uint32_t shifted = *value + (1u << order),
                 below_top = 31 - (uint32_t)__builtin_clz(shifted);
        uint32_t code = ((shifted ^ 1u << below_top) << 1 | 1) << (below_top - order);
        wire_bits(w, &code, 2 * below_top - order + 1);
        return;
    }
    if (wire_reading(w) && !w->failed && w->bit + 64 <= w->bit_limit) {
        uint64_t word;
        memcpy(&word, w->in + w->bit / 8, sizeof word);
        word >>= w->bit & 7;
        uint32_t zeros = (uint32_t)__builtin_ctzll(word | UINT64_C(1) << 32);
        if (zeros + order <= 28) {
            uint32_t top = 1u << (zeros + order);
            w->bit += 2 * zeros + order + 1;
            *value = top + ((uint32_t)(word >> (zeros + 1)) & (top - 1)) - (1u << order);
            return;
        }
    }
    wire_varuint_general(w, value, order);
}

/* The same for 0, -1, 1, -2, ... */
static inline void wire_varint(wire *w, int32_t *value, uint32_t order)
{
    uint32_t folded = wire_reading(w) ? 0 : (uint32_t)*value << 1 ^ (*value < 0 ? UINT32_MAX : 0);
    wire_varuint(w, &folded, order);
    if (wire_reading(w))
        *value = (int32_t)(folded >> 1 ^ (0u - (folded & 1)));
}

/* Exact, and within `limit` of zero. */
void wire_float(wire *w, float *value, float limit);
/* Also serves for a struct of 32-bit fields, which the caller then validates. */
void wire_bytes(wire *w, void *bytes, size_t size);
/* A length from 0 to capacity - 1, then the bytes. Fails unless text_is_clean. */
void wire_text(wire *w, char *text, size_t capacity);
