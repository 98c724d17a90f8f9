#include "server/room/levels/level_server.h"

#include "common/base/memory.h"
#include "proto/transfer/transfer_sender.h"
#include "server/room/levels/level_upload.h"

#include <stdlib.h>

/* For all downloads together: 15 MB/s, and about 2 ms of a tick. */
enum { BYTES_PER_STEP = 256 << 10 };

struct level_server {
    link_hub *link;
    loaded_level *level, *die_model;
    transfer_sender *downloads; /* by peer */
    peer_id next_turn;
    bool any_download;
    level_upload upload;
};

level_server *level_server_create(const level_server_config *config)
{
    level_server *self = memory_zeroed(1, sizeof *self);
    self->link = config->link;
    self->downloads = memory_zeroed(link_capacity(self->link), sizeof *self->downloads);
    level_upload_configure(&self->upload, config);
    return self;
}

void level_server_destroy(level_server *self)
{
    if (!self)
        return;
    level_upload_discard(&self->upload);
    loaded_level_release(self->level);
    loaded_level_release(self->die_model);
    free(self->downloads);
    free(self);
}

static void say_missing(level_server *self, peer_id peer, uint32_t stream)
{
    transfer_send((transfer_route){self->link, peer},
                  &(transfer_message){.kind = TRANSFER_MISSING, .stream = stream});
    self->downloads[peer] = (transfer_sender){0};
}

static bool holds(const loaded_level *served, const byte_buffer *file)
{
    return served && file == &served->file;
}

void level_server_serve(level_server *self, loaded_level *served, loaded_level *die_model)
{
    for (peer_id peer = 0; peer < link_capacity(self->link); peer++) {
        transfer_sender *download = &self->downloads[peer];
        if (holds(served, download->file) || holds(die_model, download->file))
            continue;
        if (transfer_sender_busy(download))
            say_missing(self, peer, download->stream);
        download->file = NULL;
    }
    loaded_level_retain(served);
    loaded_level_retain(die_model);
    loaded_level_release(self->level);
    loaded_level_release(self->die_model);
    self->level = served;
    self->die_model = die_model;
}

static bool start_download(level_server *self, peer_id peer, const transfer_message *want)
{
    const loaded_level *served[] = {self->level, self->die_model};
    for (size_t i = 0; i < COUNT_OF(served); i++) {
        if (served[i] && level_hash_equal(&served[i]->hash, &want->hash)) {
            self->any_download = true;
            return transfer_sender_start(&self->downloads[peer], &served[i]->file, want,
                                         TRANSFER_DOWNLOAD_LEAD_BYTES);
        }
    }
    say_missing(self, peer, want->stream);
    return true;
}

bool level_server_receive(level_server *self, peer_id peer, bool administrator, const uint8_t *data,
                          size_t size, uint64_t now_ns)
{
    transfer_message message;
    if (!transfer_read(data, size, &message))
        return false;
    switch (message.kind) {
    case TRANSFER_WANT:
        return start_download(self, peer, &message);
    case TRANSFER_GOT:
        return transfer_sender_confirm(&self->downloads[peer], &message);
    case TRANSFER_OFFER:
        level_upload_offer(&self->upload, peer, administrator, &message, self->level, now_ns);
        return true;
    case TRANSFER_DATA:
        return administrator && level_upload_data(&self->upload, peer, &message, now_ns);
    default:
        return false;
    }
}

void level_server_forget(level_server *self, peer_id peer)
{
    self->downloads[peer] = (transfer_sender){0};
    if (self->upload.uploader.peer == peer)
        self->upload.uploader.peer = PEER_NONE;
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
    level_upload_step(&self->upload, self->level, now_ns);
    if (self->any_download)
        step_downloads(self, now_ns);
}

loaded_level *level_server_take_level(level_server *self)
{
    return level_upload_take(&self->upload);
}
