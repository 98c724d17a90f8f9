#include "common/base/bytes.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

uint8_t *bytes_extend(byte_buffer *buffer, size_t size)
{
    size_t start = buffer->size;
    buffer->data = memory_reserve(buffer->data, &buffer->capacity, start + size + 1, 1);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + start;
}

void bytes_append(byte_buffer *buffer, const void *data, size_t size)
{
    uint8_t *end = bytes_extend(buffer, size);
    if (size)
        memcpy(end, data, size);
}

void bytes_append_u32(byte_buffer *buffer, uint32_t value)
{
    bytes_append(buffer, &value, sizeof value);
}

void bytes_append_u64(byte_buffer *buffer, uint64_t value)
{
    bytes_append(buffer, &value, sizeof value);
}

void bytes_printf(byte_buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    assert(size >= 0);
    va_start(values, format);
    vsnprintf((char *)bytes_extend(buffer, (size_t)size), (size_t)size + 1, format, values);
    va_end(values);
}

void bytes_truncate(byte_buffer *buffer, size_t size)
{
    assert(size <= buffer->size);
    buffer->size = size;
    if (buffer->data)
        buffer->data[size] = 0;
}

void bytes_free(byte_buffer *buffer)
{
    free(buffer->data);
    *buffer = (byte_buffer){0};
}

static const char hex_digits[] = "0123456789abcdef";

void bytes_to_hex(char *text, const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = hex_digits[data[i] >> 4];
        text[2 * i + 1] = hex_digits[data[i] & 15];
    }
    text[2 * size] = 0;
}

bool bytes_from_hex(uint8_t *data, size_t size, const char *text)
{
    if (strspn(text, "0123456789abcdefABCDEF") != 2 * size || text[2 * size])
        return false;
    for (size_t i = 0; i < size; i++) {
        ptrdiff_t high = strchr(hex_digits, text[2 * i] | 0x20) - hex_digits;
        ptrdiff_t low = strchr(hex_digits, text[2 * i + 1] | 0x20) - hex_digits;
        data[i] = (uint8_t)(high << 4 | low);
    }
    return true;
}
