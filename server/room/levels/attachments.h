/* Files that the room serves for a while, by hash: results and recordings. */
#pragma once

#include "common/level/loaded_level.h"

enum { ATTACHMENTS_MAX = 64 };

typedef struct {
    level_hash hash;
    byte_buffer file; /* empty for an unused entry */
    uint64_t used_ns;
} attachment;

/* Zero is empty. Files stay where they are until they are removed. */
typedef struct {
    attachment entries[ATTACHMENTS_MAX];
} attachments;

void attachments_free(attachments *self);
/* Counts as a use. NULL if there is none. */
const byte_buffer *attachments_find(attachments *self, const level_hash *hash, uint64_t now_ns);
void attachments_touch(attachments *self, const byte_buffer *file, uint64_t now_ns);

/* The next file that has to go, because of its age or for `wanted_bytes` more to fit; or NULL. */
const byte_buffer *attachments_expired(const attachments *self, size_t wanted_bytes,
                                       uint64_t now_ns);
void attachments_remove(attachments *self, const byte_buffer *file);
/* Takes `file`. Remove what has expired first. */
void attachments_add(attachments *self, const level_hash *hash, byte_buffer *file, uint64_t now_ns);
