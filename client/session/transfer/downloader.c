#include "client/session/transfer/downloader.h"

#include "client/storage/cached_level.h"
#include "common/base/memory.h"

#include <stdlib.h>

enum { WANTED_LEVEL, WANTED_DIE_MODEL, WANTED_COUNT };

#define RETRY_NS (250 * MILLISECOND_NS)

typedef struct {
    transfer_phase phase;
    level_hash hash;
    bool asked;
    transfer_receiver receiver;
    const char *problem;
} attachment;

struct downloader {
    level_cache *cache;
    cached_level *wanted[WANTED_COUNT];
    cached_level *claimed; /* one of those, or NULL */
    attachment attachment;
    uint32_t stream; /* the newest: the room sends a client only that one */
    bool must_stop;  /* it is of a file that is no longer wanted */
    uint64_t next_ask_ns;
};

downloader *downloader_create(level_cache *cache)
{
    downloader *self = memory_zeroed(1, sizeof *self);
    self->cache = cache;
    return self;
}

static void unclaim(downloader *self)
{
    if (self->claimed)
        cached_level_unclaim(self->claimed);
    self->claimed = NULL;
}

void downloader_destroy(downloader *self)
{
    unclaim(self);
    for (uint32_t i = 0; i < WANTED_COUNT; i++)
        cached_level_release(self->wanted[i]);
    bytes_free(&self->attachment.receiver.file);
    free(self);
}

void downloader_disconnect(downloader *self)
{
    unclaim(self);
    self->attachment.asked = false;
}

void downloader_want_level(downloader *self, const level_hash *level_file,
                           const level_hash *die_model)
{
    const level_hash none = {0}, *hashes[WANTED_COUNT] = {level_file, die_model};
    bool still_wanted = false;
    for (uint32_t i = 0; i < WANTED_COUNT; i++) {
        cached_level_release(self->wanted[i]);
        bool named = self->cache && !level_hash_equal(hashes[i], &none);
        self->wanted[i] = named ? cached_level_acquire(self->cache, hashes[i]) : NULL;
        still_wanted |= self->wanted[i] == self->claimed;
    }
    if (!still_wanted)
        unclaim(self);
    self->next_ask_ns = 0;
}

static void end_attachment(attachment *file, const char *problem)
{
    file->phase = problem ? PROGRESS_FAILED : PROGRESS_DONE;
    file->problem = problem;
    file->asked = false;
}

static bool receive_attachment(attachment *file, const transfer_message *message)
{
    if (message->kind == TRANSFER_MISSING) {
        end_attachment(file, "the room no longer has the file: ask again");
        return true;
    }
    if (!transfer_receiver_take(&file->receiver, message))
        return false;
    if (transfer_receiver_too_large(&file->receiver)) {
        end_attachment(file, "the file is larger than the limit of 256 MiB");
    } else if (transfer_receiver_complete(&file->receiver)) {
        level_hash actual = level_hash_of(file->receiver.file.data, file->receiver.file.size);
        bool intact = level_hash_equal(&actual, &file->hash);
        end_attachment(file, intact ? NULL : "the file that arrived does not match its hash");
    }
    return true;
}

static bool receive_level(downloader *self, const transfer_message *message, uint64_t now_ns)
{
    /* Usually the level has just changed, and the new setup is on its way. */
    if (message->kind == TRANSFER_MISSING) {
        cached_level_missed(self->claimed);
        self->claimed = NULL;
        self->next_ask_ns = now_ns + RETRY_NS;
        return true;
    }
    if (!transfer_receiver_take(cached_level_receiver(self->claimed), message))
        return false;
    if (cached_level_took_data(self->claimed))
        return true;
    self->must_stop = cached_level_status(self->claimed).phase == PROGRESS_FAILED;
    self->claimed = NULL;
    return true;
}

bool downloader_receive(downloader *self, const transfer_message *message, uint64_t now_ns)
{
    if (message->stream != self->stream)
        return true;
    if (self->attachment.asked)
        return receive_attachment(&self->attachment, message);
    return !self->claimed || receive_level(self, message, now_ns);
}

static void step_attachment(downloader *self, transfer_route room, uint64_t now_ns)
{
    attachment *file = &self->attachment;
    if (!file->asked) {
        unclaim(self);
        file->asked = true;
        transfer_receiver_ask(&file->receiver, room, ++self->stream, &file->hash);
    }
    transfer_receiver_confirm(&file->receiver, room, now_ns);
}

static void step_level(downloader *self, transfer_route room, uint64_t now_ns)
{
    for (uint32_t i = 0; i < WANTED_COUNT && !self->claimed && now_ns >= self->next_ask_ns; i++) {
        if (self->wanted[i] && cached_level_claim(self->wanted[i], room, self->stream + 1)) {
            self->claimed = self->wanted[i];
            self->stream++;
        }
    }
    if (self->claimed)
        transfer_receiver_confirm(cached_level_receiver(self->claimed), room, now_ns);
}

void downloader_step(downloader *self, transfer_route room, uint64_t now_ns)
{
    if (self->cache)
        level_cache_step(self->cache);
    /* Wanting a file that the room lacks ends the stream before. */
    if (room.link && self->must_stop)
        transfer_send(room, &(transfer_message){.kind = TRANSFER_WANT, .stream = ++self->stream});
    self->must_stop = false;
    if (room.link && self->attachment.phase == PROGRESS_MOVING)
        step_attachment(self, room, now_ns);
    else if (room.link)
        step_level(self, room, now_ns);
}

transfer_status downloader_level_status(const downloader *self)
{
    transfer_status sum = {.phase = PROGRESS_NONE, .text = ""};
    for (uint32_t i = 0; i < WANTED_COUNT; i++) {
        if (!self->wanted[i])
            continue;
        transfer_status one = cached_level_status(self->wanted[i]);
        if (one.phase == PROGRESS_FAILED)
            return one;
        sum.phase = sum.phase == PROGRESS_NONE ? one.phase : MIN(sum.phase, one.phase);
        sum.bytes_done += one.bytes_done;
        sum.bytes_total += one.bytes_total;
    }
    return sum;
}

loaded_level *downloader_level(const downloader *self)
{
    return self->wanted[WANTED_LEVEL] ? cached_level_get(self->wanted[WANTED_LEVEL]) : NULL;
}

loaded_level *downloader_die_model(const downloader *self)
{
    return self->wanted[WANTED_DIE_MODEL] ? cached_level_get(self->wanted[WANTED_DIE_MODEL]) : NULL;
}

void downloader_want_attachment(downloader *self, const level_hash *hash)
{
    bytes_free(&self->attachment.receiver.file);
    self->attachment =
        (attachment){PROGRESS_MOVING, *hash, .receiver.bytes_max = ATTACHMENT_BYTES_MAX};
}

transfer_status downloader_attachment_status(const downloader *self)
{
    const attachment *file = &self->attachment;
    return (transfer_status){file->phase, file->receiver.file.size, file->receiver.total,
                             file->problem ? file->problem : ""};
}

void downloader_take_attachment(downloader *self, byte_buffer *out)
{
    attachment *file = &self->attachment;
    if (file->phase == PROGRESS_DONE)
        *out = file->receiver.file;
    else
        bytes_free(&file->receiver.file);
    *file = (attachment){0};
}
