/* A folder of bounded size that holds levels as HASH.mrl, and unfinished downloads as HASH.part.
 * Any number of threads and programs may use it at once. */
#pragma once

#include "client/storage/storage.h"
#include "common/platform/file.h"

typedef struct {
    char path[PATH_BYTES];
    uint64_t bytes_max;
} level_folder;

/* These do as storage_calls describes. */
stored_level level_folder_read(const level_folder *self, const level_hash *hash, byte_buffer *out);
bool level_folder_write(const level_folder *self, const level_hash *hash, const byte_buffer *file,
                        error_info *error);
void level_folder_delete(const level_folder *self, const level_hash *hash);
void level_folder_append(const level_folder *self, const level_hash *hash, size_t offset,
                         const uint8_t *data, size_t size);
