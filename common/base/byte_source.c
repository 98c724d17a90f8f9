#include "common/base/byte_source.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    byte_source source;
    char *name;
    byte_buffer bytes;
} memory_source;

static bool read_memory(byte_source *source, uint64_t offset, uint8_t *bytes, size_t size,
                        error_info *error)
{
    (void)error;
    assert(offset <= source->size && size <= source->size - offset);
    if (size > 0)
        memcpy(bytes, ((memory_source *)source)->bytes.data + offset, size);
    return true;
}

static void close_memory(byte_source *source)
{
    memory_source *memory = (memory_source *)source;
    bytes_free(&memory->bytes);
    free(memory->name);
    free(memory);
}

byte_source *memory_source_create(const char *name, byte_buffer *bytes)
{
    memory_source *memory = memory_zeroed(1, sizeof *memory);
    memory->name = memory_copy_text(name);
    memory->bytes = *bytes;
    memory->source = (byte_source){memory->name, bytes->size, read_memory, close_memory};
    *bytes = (byte_buffer){0};
    return &memory->source;
}
