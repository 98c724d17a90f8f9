#include "server/room/levels/attachments.h"

#include "common/base/duration.h"
#include "proto/transfer/transfer.h"

#include <assert.h>

#define KEPT_NS (60 * SECOND_NS)

void attachments_free(attachments *self)
{
    for (uint32_t i = 0; i < ATTACHMENTS_MAX; i++)
        bytes_free(&self->entries[i].file);
}

const byte_buffer *attachments_find(attachments *self, const level_hash *hash, uint64_t now_ns)
{
    for (attachment *entry = self->entries; entry < self->entries + ATTACHMENTS_MAX; entry++) {
        if (entry->file.size > 0 && level_hash_equal(&entry->hash, hash)) {
            entry->used_ns = now_ns;
            return &entry->file;
        }
    }
    return NULL;
}

static attachment *entry_of(attachments *self, const byte_buffer *file)
{
    for (uint32_t i = 0; i < ATTACHMENTS_MAX; i++)
        if (&self->entries[i].file == file)
            return &self->entries[i];
    return NULL;
}

void attachments_touch(attachments *self, const byte_buffer *file, uint64_t now_ns)
{
    attachment *entry = entry_of(self, file);
    if (entry)
        entry->used_ns = now_ns;
}

const byte_buffer *attachments_expired(const attachments *self, size_t wanted_bytes,
                                       uint64_t now_ns)
{
    const attachment *oldest = NULL;
    size_t count = wanted_bytes > 0, bytes = wanted_bytes;
    for (const attachment *entry = self->entries; entry < self->entries + ATTACHMENTS_MAX;
         entry++) {
        if (entry->file.size == 0)
            continue;
        count++;
        bytes += entry->file.size;
        if (!oldest || entry->used_ns < oldest->used_ns)
            oldest = entry;
    }
    bool must_go = oldest && (count > ATTACHMENTS_MAX || bytes > ATTACHMENT_BYTES_MAX ||
                              now_ns - oldest->used_ns > KEPT_NS);
    return must_go ? &oldest->file : NULL;
}

void attachments_remove(attachments *self, const byte_buffer *file)
{
    bytes_free(&entry_of(self, file)->file);
}

void attachments_add(attachments *self, const level_hash *hash, byte_buffer *file, uint64_t now_ns)
{
    assert(file->size > 0);
    attachment *entry = self->entries;
    while (entry->file.size > 0) {
        entry++;
        assert(entry < self->entries + ATTACHMENTS_MAX);
    }
    *entry = (attachment){*hash, *file, now_ns};
    *file = (byte_buffer){0};
}
