/* Bytes that are read a piece at a time, from a file or from memory. */
#pragma once

#include "common/base/bytes.h"

typedef struct byte_source byte_source;

struct byte_source {
    const char *name; /* for messages */
    uint64_t size;
    /* The range lies within `size`. The error names the cause alone. */
    bool (*read)(byte_source *source, uint64_t offset, uint8_t *bytes, size_t size,
                 error_info *error);
    void (*close)(byte_source *source); /* frees it */
};

/* Takes `bytes` and leaves it empty. Copies `name`. */
byte_source *memory_source_create(const char *name, byte_buffer *bytes);
