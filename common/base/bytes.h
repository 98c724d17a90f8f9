/* A growable run of bytes, and little-endian and hex forms. */
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files and hashes are little-endian");

/* Zero is empty. Once it holds anything, a NUL follows the last byte, so it can serve as text. */
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} byte_buffer;

/* Lengthens the buffer and returns the new bytes, for the caller to fill. */
uint8_t *bytes_extend(byte_buffer *buffer, size_t size);
void bytes_append(byte_buffer *buffer, const void *data, size_t size);
void bytes_append_u32(byte_buffer *buffer, uint32_t value);
void bytes_append_u64(byte_buffer *buffer, uint64_t value);
void bytes_printf(byte_buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void bytes_truncate(byte_buffer *buffer, size_t size);
void bytes_free(byte_buffer *buffer); /* leaves it empty */

/* `text` needs 2 * size + 1 chars. */
void bytes_to_hex(char *text, const uint8_t *data, size_t size);
/* Accepts exactly 2 * size digits, in either case. */
bool bytes_from_hex(uint8_t *data, size_t size, const char *text);

static inline uint32_t load_u32(const void *from)
{
    uint32_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline uint64_t load_u64(const void *from)
{
    uint64_t value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void store_u32(void *to, uint32_t value)
{
    memcpy(to, &value, sizeof value);
}

static inline void store_u64(void *to, uint64_t value)
{
    memcpy(to, &value, sizeof value);
}
