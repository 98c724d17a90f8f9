#include "common/base/wire.h"

#include "common/base/text.h"

#include <math.h>

wire wire_writer(uint8_t *buffer, size_t capacity)
{
    return (wire){.out = buffer, .bit_limit = capacity * 8};
}

wire wire_reader(const uint8_t *bytes, size_t size)
{
    return (wire){.in = bytes, .bit_limit = size * 8};
}

bool wire_finish(wire *w)
{
    if (!wire_reading(w))
        return wire_ok(w);
    uint32_t padding = 0;
    wire_bits(w, &padding, (uint32_t)(-w->bit & 7));
    return wire_require(w, padding == 0 && w->bit == w->bit_limit);
}

void wire_bits_near_end(wire *w, uint32_t *value, uint32_t count)
{
    if (wire_reading(w))
        *value = 0;
    if (!wire_require(w, w->bit + count <= w->bit_limit && (uint64_t)*value >> count == 0) ||
        !count)
        return;
    uint32_t shift = w->bit & 7;
    size_t first = w->bit / 8, size = (shift + count + 7) / 8;
    uint64_t word = 0;
    if (wire_reading(w)) {
        for (size_t i = 0; i < size; i++)
            word |= (uint64_t)w->in[first + i] << 8 * i;
        *value = (uint32_t)((word >> shift) & ((UINT64_C(1) << count) - 1));
    } else {
        word = (shift ? w->out[first] & ((1u << shift) - 1) : 0) | (uint64_t)*value << shift;
        memcpy(w->out + first, &word, size);
    }
    w->bit += count;
}

static uint32_t bit_length(uint64_t value)
{
    return value ? 64 - (uint32_t)__builtin_clzll(value) : 0;
}

void wire_u64(wire *w, uint64_t *value)
{
    wire_bytes(w, value, sizeof *value);
}

static void write_varuint(wire *w, uint32_t value, uint32_t order)
{
    uint64_t shifted = value + (UINT64_C(1) << order);
    uint32_t below_top = bit_length(shifted >> 1), zero = 0, one = 1;
    uint32_t rest = (uint32_t)(shifted - (UINT64_C(1) << below_top));
    wire_bits(w, &zero, below_top - order);
    wire_bits(w, &one, 1);
    wire_bits(w, &rest, below_top);
}

static uint32_t read_varuint(wire *w, uint32_t order)
{
    uint32_t below_top = order, bit = 0, rest = 0;
    for (wire_bits(w, &bit, 1); !bit; wire_bits(w, &bit, 1))
        if (!wire_require(w, ++below_top <= 32))
            return 0;
    wire_bits(w, &rest, below_top);
    uint64_t value = (UINT64_C(1) << below_top) + rest - (UINT64_C(1) << order);
    return wire_require(w, value <= UINT32_MAX) ? (uint32_t)value : 0;
}

void wire_varuint_general(wire *w, uint32_t *value, uint32_t order)
{
    if (wire_reading(w))
        *value = read_varuint(w, order);
    else
        write_varuint(w, *value, order);
}

void wire_float(wire *w, float *value, float limit)
{
    wire_bytes(w, value, sizeof *value);
    if (!wire_require(w, fabsf(*value) <= limit) && wire_reading(w))
        *value = 0;
}

void wire_bytes(wire *w, void *bytes, size_t size)
{
    if (size == 0)
        return;
    uint8_t *at = bytes;
    if (!wire_require(w, w->bit <= w->bit_limit && size <= (w->bit_limit - w->bit) / 8)) {
        if (wire_reading(w))
            memset(at, 0, size);
        return;
    }
    if (w->bit % 8 == 0) {
        if (wire_reading(w))
            memcpy(at, w->in + w->bit / 8, size);
        else
            memcpy(w->out + w->bit / 8, at, size);
        w->bit += size * 8;
        return;
    }
    for (size_t done = 0; done < size; done += 4) {
        size_t count = size - done < 4 ? size - done : 4;
        uint32_t word = 0;
        if (!wire_reading(w))
            memcpy(&word, at + done, count);
        wire_bits(w, &word, (uint32_t)count * 8);
        if (wire_reading(w))
            memcpy(at + done, &word, count);
    }
}

void wire_text(wire *w, char *text, size_t capacity)
{
    uint32_t length = wire_reading(w) ? 0 : (uint32_t)strnlen(text, capacity);
    wire_uint(w, &length, 0, (uint32_t)capacity - 1);
    wire_bytes(w, text, length);
    bool clean = wire_ok(w) && wire_require(w, text_is_clean(text, length));
    size_t kept = clean ? length : 0;
    if (wire_reading(w))
        memset(text + kept, 0, capacity - kept);
}
