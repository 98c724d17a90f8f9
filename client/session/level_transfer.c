#include "client/session/level_transfer.h"

#include "client/storage/level_cache_entry.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/transfer/transfer_sender.h"

#include <stdlib.h>

enum { WANTED_LEVEL, WANTED_DIE_MODEL, WANTED_COUNT };
enum { MISSES_MAX = 40 };

#define RETRY_NS (250 * MILLISECOND_NS)

typedef struct {
    parcel_phase phase;
    byte_buffer file;
    level_hash hash;
    uint32_t total;
    bool offered;
    uint64_t next_offer_ns;
    transfer_sender sender;
    char text[LINK_TEXT_BYTES];
} outgoing_level;

struct level_transfer {
    level_cache *cache;
    transfer_route room; /* no link while detached */

    cache_entry *wanted[WANTED_COUNT];
    cache_entry *fetching; /* one of those, claimed by this level transfer */
    uint32_t streams, misses;
    uint64_t next_ask_ns;

    outgoing_level upload;
};

level_transfer *level_transfer_create(level_cache *cache)
{
    level_transfer *self = memory_zeroed(1, sizeof *self);
    self->cache = cache;
    return self;
}

/* What has arrived stays in the entry, for whichever level transfer claims it next. */
static void stop_fetching(level_transfer *self)
{
    if (self->fetching)
        self->fetching->claimed = false;
    self->fetching = NULL;
}

void level_transfer_destroy(level_transfer *self)
{
    if (!self)
        return;
    stop_fetching(self);
    for (uint32_t i = 0; i < WANTED_COUNT; i++)
        level_cache_release(self->wanted[i]);
    bytes_free(&self->upload.file);
    free(self);
}

void level_transfer_attach(level_transfer *self, link_hub *link, peer_id peer)
{
    level_transfer_detach(self);
    self->room = (transfer_route){link, peer};
}

void level_transfer_detach(level_transfer *self)
{
    self->room.link = NULL;
    stop_fetching(self);
    self->upload.offered = false;
    self->upload.sender.file = NULL;
}

void level_transfer_want(level_transfer *self, const level_hash *level_file,
                         const level_hash *die_model)
{
    const level_hash none = {0}, *hashes[WANTED_COUNT] = {level_file, die_model};
    bool still_fetching = false;
    for (uint32_t i = 0; i < WANTED_COUNT; i++) {
        level_cache_release(self->wanted[i]);
        bool named = self->cache && hashes[i] && !level_hash_equal(hashes[i], &none);
        self->wanted[i] = named ? level_cache_acquire(self->cache, hashes[i]) : NULL;
        still_fetching |= self->wanted[i] == self->fetching;
    }
    if (!still_fetching)
        stop_fetching(self);
    self->misses = 0;
    self->next_ask_ns = 0;
}

static bool take_data(level_transfer *self, const transfer_message *data)
{
    cache_entry *entry = self->fetching;
    if (!entry || data->stream != entry->receiver.stream)
        return true;
    if (!transfer_receiver_take(&entry->receiver, data))
        return false;
    self->misses = 0;
    if (transfer_receiver_complete(&entry->receiver)) {
        stop_fetching(self);
        level_cache_build(entry);
    }
    return true;
}

/* Usually the level has just changed, and word of it is on its way on the control channel. */
static void take_miss(level_transfer *self, uint32_t stream, uint64_t now_ns)
{
    cache_entry *entry = self->fetching;
    if (!entry || stream != entry->receiver.stream)
        return;
    stop_fetching(self);
    self->next_ask_ns = now_ns + RETRY_NS;
    if (++self->misses == MISSES_MAX) {
        entry->phase = ENTRY_FAILED;
        error_format(&entry->problem, "the room does not have the level that it named");
    }
}

static void step_download(level_transfer *self, uint64_t now_ns)
{
    if (self->fetching) {
        transfer_receiver_confirm(&self->fetching->receiver, self->room, now_ns);
        return;
    }
    for (uint32_t i = 0; i < WANTED_COUNT && now_ns >= self->next_ask_ns; i++) {
        cache_entry *entry = self->wanted[i];
        if (entry && entry->phase == ENTRY_WANTED && !entry->claimed) {
            entry->claimed = true;
            self->fetching = entry;
            transfer_receiver_ask(&entry->receiver, self->room, ++self->streams, &entry->hash);
            return;
        }
    }
}

static void end_upload(outgoing_level *upload, parcel_phase phase, const char *text)
{
    upload->phase = phase;
    upload->sender.file = NULL;
    bytes_free(&upload->file);
    text_copy(upload->text, sizeof upload->text, text);
}

void level_transfer_send_level(level_transfer *self, byte_buffer *file)
{
    outgoing_level *upload = &self->upload;
    bytes_free(&upload->file);
    *upload = (outgoing_level){.phase = PARCEL_MOVING, .file = *file};
    *file = (byte_buffer){0};
    if (upload->file.size == 0 || upload->file.size > LEVEL_BYTES_MAX) {
        end_upload(upload, PARCEL_FAILED, "a level must be from 1 byte to 1 GiB long");
        return;
    }
    upload->total = (uint32_t)upload->file.size;
    upload->hash = level_hash_of(upload->file.data, upload->file.size);
}

static bool take_upload_answer(outgoing_level *upload, const transfer_message *answer,
                               uint64_t now_ns)
{
    if (upload->phase != PARCEL_MOVING || !upload->offered ||
        !level_hash_equal(&answer->hash, &upload->hash))
        return true;
    if (answer->kind == TRANSFER_WANT)
        return transfer_sender_start(&upload->sender, &upload->file, answer,
                                     TRANSFER_UPLOAD_LEAD_BYTES);
    if (answer->kind == TRANSFER_BUSY) {
        upload->offered = false;
        upload->next_offer_ns = now_ns + RETRY_NS;
    } else {
        end_upload(upload, answer->kind == TRANSFER_ACCEPTED ? PARCEL_DONE : PARCEL_FAILED,
                   answer->text);
    }
    return true;
}

static void step_upload(outgoing_level *upload, transfer_route to, uint64_t now_ns)
{
    if (!upload->offered && now_ns >= upload->next_offer_ns) {
        upload->offered = true;
        transfer_send(to, &(transfer_message){.kind = TRANSFER_OFFER,
                                              .hash = upload->hash,
                                              .total = upload->total});
    }
    transfer_sender_step(&upload->sender, to, UINT32_MAX, now_ns);
}

bool level_transfer_receive(level_transfer *self, const uint8_t *data, size_t size, uint64_t now_ns)
{
    transfer_message message;
    if (!transfer_read(data, size, &message))
        return false;
    switch (message.kind) {
    case TRANSFER_DATA:
        return take_data(self, &message);
    case TRANSFER_MISSING:
        take_miss(self, message.stream, now_ns);
        return true;
    case TRANSFER_GOT:
        return transfer_sender_confirm(&self->upload.sender, &message);
    case TRANSFER_OFFER:
        return false;
    default:
        return take_upload_answer(&self->upload, &message, now_ns);
    }
}

void level_transfer_step(level_transfer *self, uint64_t now_ns)
{
    if (self->cache)
        level_cache_step(self->cache);
    if (!self->room.link)
        return;
    step_download(self, now_ns);
    if (self->upload.phase == PARCEL_MOVING)
        step_upload(&self->upload, self->room, now_ns);
}

parcel_status level_transfer_download(const level_transfer *self)
{
    parcel_status status = {.phase = PARCEL_NONE, .text = ""};
    for (uint32_t i = 0; i < WANTED_COUNT; i++) {
        const cache_entry *entry = self->wanted[i];
        if (!entry)
            continue;
        if (entry->phase == ENTRY_FAILED)
            return (parcel_status){.phase = PARCEL_FAILED, .text = entry->problem.message};
        parcel_phase phase = entry->phase == ENTRY_WANTED  ? PARCEL_MOVING
                             : entry->phase == ENTRY_READY ? PARCEL_DONE
                                                           : PARCEL_BUILDING;
        status.phase = status.phase == PARCEL_NONE ? phase : MIN(status.phase, phase);
        status.bytes_total += entry->receiver.total;
        status.bytes_done +=
            phase == PARCEL_MOVING ? entry->receiver.file.size : entry->receiver.total;
    }
    return status;
}

static loaded_level *loaded_level_if_ready(const cache_entry *entry)
{
    return entry && entry->phase == ENTRY_READY ? entry->built : NULL;
}

loaded_level *level_transfer_level(const level_transfer *self)
{
    return loaded_level_if_ready(self->wanted[WANTED_LEVEL]);
}

loaded_level *level_transfer_die_model(const level_transfer *self)
{
    return loaded_level_if_ready(self->wanted[WANTED_DIE_MODEL]);
}

parcel_status level_transfer_upload(const level_transfer *self)
{
    const outgoing_level *upload = &self->upload;
    uint32_t done = upload->phase == PARCEL_DONE ? upload->total : upload->sender.confirmed;
    bool building = upload->phase == PARCEL_MOVING && done == upload->total;
    return (parcel_status){building ? PARCEL_BUILDING : upload->phase, done, upload->total,
                           upload->text};
}
