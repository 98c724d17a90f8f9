#include "server/room/levels/level_server.h"

#include "common/base/memory.h"
#include "proto/transfer/transfer_sender.h"
#include "server/room/levels/attachments.h"
#include "server/room/levels/level_upload.h"
#include "server/room/levels/served_level.h"

#include <assert.h>
#include <stdlib.h>

/* For all downloads together: 15 MB/s, and about 2 ms of a tick. */
enum { BYTES_PER_STEP = 256 << 10 };

struct level_server {
    link_hub *link;
    bool synchronous;
    uint64_t now_ns;
    served_level *level, *die_model;
    served_level *retired; /* replaced while its rendition was being made */
    attachments attachments;
    transfer_sender *downloads; /* by peer */
    peer_id next_turn;
    bool any_download;
    level_upload *upload;
};

level_server *level_server_create(const level_server_config *config)
{
    level_server *self = memory_zeroed(1, sizeof *self);
    self->link = config->link;
    self->synchronous = config->synchronous;
    self->downloads = memory_zeroed(link_capacity(self->link), sizeof *self->downloads);
    self->upload = level_upload_create(config);
    return self;
}

void level_server_destroy(level_server *self)
{
    if (!self)
        return;
    level_upload_destroy(self->upload);
    served_level_destroy(self->level);
    served_level_destroy(self->die_model);
    served_level_destroy(self->retired);
    attachments_free(&self->attachments);
    free(self->downloads);
    free(self);
}

static void say_missing(level_server *self, peer_id peer, uint32_t stream)
{
    transfer_send((transfer_route){self->link, peer},
                  &(transfer_message){.kind = TRANSFER_MISSING, .stream = stream});
    self->downloads[peer] = (transfer_sender){0};
}

/* Of the files of `old_level`, or else of `old_file`. */
static void end_downloads(level_server *self, const served_level *old_level,
                          const byte_buffer *old_file)
{
    for (peer_id peer = 0; peer < link_capacity(self->link); peer++) {
        transfer_sender *download = &self->downloads[peer];
        if (download->file != old_file && !served_level_holds(old_level, download->file))
            continue;
        if (transfer_sender_busy(download))
            say_missing(self, peer, download->stream);
        download->file = NULL;
    }
}

static void replace(level_server *self, served_level **place, loaded_level *next)
{
    served_level *old = *place;
    if (served_level_source(old) == next)
        return;
    end_downloads(self, old, NULL);
    *place = next ? served_level_create(next, self->synchronous) : NULL;
    if (old && served_level_busy(old)) {
        served_level_destroy(self->retired);
        self->retired = old;
    } else {
        served_level_destroy(old);
    }
}

void level_server_serve(level_server *self, loaded_level *served, loaded_level *die_model)
{
    replace(self, &self->level, served);
    replace(self, &self->die_model, die_model);
}

bool level_server_format_1(level_server *self, level_hash *level_file, level_hash *die_model)
{
    assert(self->level);
    level_hash old_level, old_die_model = {0};
    if (!served_level_format_1(self->level, &old_level) ||
        (self->die_model && !served_level_format_1(self->die_model, &old_die_model)))
        return false;
    *level_file = old_level;
    *die_model = old_die_model;
    return true;
}

static void expire_attachments(level_server *self, size_t wanted_bytes)
{
    const byte_buffer *old;
    while ((old = attachments_expired(&self->attachments, wanted_bytes, self->now_ns))) {
        end_downloads(self, NULL, old);
        attachments_remove(&self->attachments, old);
    }
}

bool level_server_keep_attached(level_server *self, const level_hash *hash)
{
    return attachments_find(&self->attachments, hash, self->now_ns) != NULL;
}

void level_server_attach(level_server *self, const level_hash *hash, byte_buffer *file)
{
    if (level_server_keep_attached(self, hash)) {
        bytes_free(file);
        return;
    }
    expire_attachments(self, file->size);
    attachments_add(&self->attachments, hash, file, self->now_ns);
}

/* A client that asks from past the end holds a damaged part, which it drops when told this. */
static void start_download(level_server *self, peer_id peer, const transfer_message *want)
{
    const byte_buffer *file = served_level_file(self->level, &want->hash);
    if (!file)
        file = served_level_file(self->die_model, &want->hash);
    if (!file)
        file = attachments_find(&self->attachments, &want->hash, self->now_ns);
    if (!file || want->offset >= file->size) {
        say_missing(self, peer, want->stream);
        return;
    }
    self->any_download = true;
    transfer_sender_start(&self->downloads[peer], file, want, TRANSFER_DOWNLOAD_LEAD_BYTES);
}

bool level_server_receive(level_server *self, peer_id peer, bool administrator, const uint8_t *data,
                          size_t size, uint64_t now_ns)
{
    transfer_message message;
    if (!transfer_read(data, size, &message))
        return false;
    switch (message.kind) {
    case TRANSFER_WANT:
        start_download(self, peer, &message);
        return true;
    case TRANSFER_GOT:
        attachments_touch(&self->attachments, self->downloads[peer].file, self->now_ns);
        return transfer_sender_confirm(&self->downloads[peer], &message);
    case TRANSFER_OFFER:
    case TRANSFER_OFFER_NAMED:
        level_upload_offer(self->upload, peer, administrator, &message,
                           served_level_source(self->level), now_ns);
        return true;
    case TRANSFER_DATA:
        return administrator && level_upload_data(self->upload, peer, &message, now_ns);
    case TRANSFER_DECISION:
        level_upload_decision(self->upload, peer, &message);
        return administrator;
    default:
        return false;
    }
}

void level_server_forget(level_server *self, peer_id peer)
{
    self->downloads[peer] = (transfer_sender){0};
    level_upload_forget(self->upload, peer);
}

/* When the budget runs out, the next step begins with whoever went without. */
static void step_downloads(level_server *self, uint64_t now_ns)
{
    uint32_t capacity = link_capacity(self->link), budget = BYTES_PER_STEP;
    self->any_download = false;
    for (uint32_t turns = 0; turns < capacity && budget >= TRANSFER_CHUNK_BYTES_MAX; turns++) {
        peer_id peer = self->next_turn;
        self->next_turn = peer + 1 < capacity ? peer + 1 : 0;
        if (!transfer_sender_busy(&self->downloads[peer]))
            continue;
        self->any_download = true;
        budget -= transfer_sender_step(&self->downloads[peer], (transfer_route){self->link, peer},
                                       budget, now_ns);
    }
}

void level_server_step(level_server *self, uint64_t now_ns)
{
    self->now_ns = MAX(self->now_ns, now_ns);
    level_upload_step(self->upload, served_level_source(self->level), now_ns);
    expire_attachments(self, 0);
    if (self->retired && !served_level_busy(self->retired)) {
        served_level_destroy(self->retired);
        self->retired = NULL;
    }
    if (self->any_download)
        step_downloads(self, now_ns);
}

void level_server_set_harm_check(level_server *self, level_harm_check *check, void *context)
{
    level_upload_set_harm_check(self->upload, check, context);
}

loaded_level *level_server_take_level(level_server *self)
{
    return level_upload_take(self->upload);
}

bool level_server_moves_players(const level_server *self)
{
    return level_upload_moves_players(self->upload);
}
