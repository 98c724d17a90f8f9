#include "client/session/transfer/level_transfer.h"

#include "common/base/memory.h"

#include <stdlib.h>

level_transfer *level_transfer_create(level_cache *cache)
{
    level_transfer *self = memory_zeroed(1, sizeof *self);
    self->downloader = downloader_create(cache);
    self->uploader = uploader_create();
    return self;
}

void level_transfer_destroy(level_transfer *self)
{
    if (!self)
        return;
    downloader_destroy(self->downloader);
    uploader_destroy(self->uploader);
    free(self);
}

void level_transfer_attach(level_transfer *self, transfer_route room, uint32_t protocol)
{
    level_transfer_detach(self);
    self->room = room;
    self->protocol = protocol;
}

void level_transfer_detach(level_transfer *self)
{
    self->room.link = NULL;
    downloader_disconnect(self->downloader);
    uploader_disconnect(self->uploader);
}

bool level_transfer_receive(level_transfer *self, const uint8_t *data, size_t size, uint64_t now_ns)
{
    transfer_message message;
    if (!transfer_read(data, size, &message))
        return false;
    if (message.kind == TRANSFER_DATA || message.kind == TRANSFER_MISSING)
        return downloader_receive(self->downloader, &message, now_ns);
    return uploader_receive(self->uploader, &message, now_ns);
}

void level_transfer_step(level_transfer *self, uint64_t now_ns)
{
    downloader_step(self->downloader, self->room, now_ns);
    if (self->room.link)
        uploader_step(self->uploader, self->room, self->protocol, now_ns);
}
