/* What a client keeps between runs. client/storage/disk keeps it in the user's folders, and the
 * page in localStorage and IndexedDB. Nothing that is kept is needed, so a call may lose it. */
#pragma once

#include "common/level/loaded_level.h"
#include "proto/secure/keys.h"

enum { RECORD_BYTES_MAX = 4096, RECORD_NAME_BYTES = 320 };

typedef enum {
    STORED_NOTHING,
    STORED_PART, /* the start of a level whose download was cut off */
    STORED_WHOLE,
    STORED_PENDING, /* not known yet: ask again later */
} stored_level;

typedef struct storage storage;
typedef struct storage_job storage_job;

typedef struct {
    /* The user's lasting key, which is this storage's until it is destroyed. */
    bool (*claim_key)(storage *self, key_pair *out, error_info *error);

    /* Records are small texts, with names such as "known_rooms/10.0.0.2_7815". Reading fills the
     * empty `out`, and is false when there is none. Writing NULL deletes. */
    bool (*read_record)(storage *self, const char *name, byte_buffer *out);
    void (*write_record)(storage *self, const char *name, const char *text);

    /* Levels, by hash. These are called from jobs, and nothing that they return is trusted. */
    stored_level (*read_level)(storage *self, const level_hash *hash, byte_buffer *out);
    /* Replaces any part of it, and makes room by deleting the levels used longest ago. */
    void (*write_level)(storage *self, const level_hash *hash, const byte_buffer *file);
    void (*delete_level)(storage *self, const level_hash *hash);
    /* Optional. `offset` is the size of the part so far. */
    void (*append_part)(storage *self, const level_hash *hash, size_t offset, const uint8_t *data,
                        size_t size);

    /* Optional: runs slow work on another thread. Finishing returns true, and frees the job, once
     * the work has ended. Without these, the work is done at once. */
    storage_job *(*start_job)(void (*work)(void *context), void *context);
    bool (*finish_job)(storage_job *job, bool wait);

    void (*destroy)(storage *self);
} storage_calls;

struct storage {
    const storage_calls *calls;
};

static inline void storage_destroy(storage *self)
{
    if (self)
        self->calls->destroy(self);
}
