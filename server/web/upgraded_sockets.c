#include "server/web/upgraded_sockets.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/platform/thread.h"

#include <microhttpd.h>
#include <stdlib.h>

typedef struct upgraded_stream {
    byte_stream base;
    struct upgraded_stream *next;
    struct MHD_UpgradeResponseHandle *handle; /* the library still owns the socket */
    socket_handle socket;
    size_t early_at, early_size;
    uint8_t early[];
} upgraded_stream;

struct upgraded_sockets {
    thread_lock *lock;
    upgraded_stream *first, **end;
    uint32_t count;
};

static ssize_t read_stream(byte_stream *base, void *data, size_t capacity)
{
    upgraded_stream *self = (upgraded_stream *)base;
    size_t size = MIN(capacity, self->early_size - self->early_at);
    if (size == 0)
        return socket_read(self->socket, data, capacity);
    memcpy(data, self->early + self->early_at, size);
    self->early_at += size;
    return (ssize_t)size;
}

static ssize_t write_stream(byte_stream *base, const void *data, size_t size)
{
    return socket_write(((upgraded_stream *)base)->socket, data, size);
}

static void destroy_stream(byte_stream *base)
{
    MHD_upgrade_action(((upgraded_stream *)base)->handle, MHD_UPGRADE_ACTION_CLOSE);
    free(base);
}

upgraded_sockets *upgraded_sockets_create(void)
{
    upgraded_sockets *self = memory_zeroed(1, sizeof *self);
    self->lock = lock_create();
    self->end = &self->first;
    return self;
}

static upgraded_stream *take_first(upgraded_sockets *self)
{
    lock_acquire(self->lock);
    upgraded_stream *stream = self->first;
    if (stream) {
        self->first = stream->next;
        if (--self->count == 0)
            self->end = &self->first;
    }
    lock_release(self->lock);
    return stream;
}

void upgraded_sockets_destroy(upgraded_sockets *self)
{
    for (upgraded_stream *stream; (stream = take_first(self));)
        destroy_stream(&stream->base);
    lock_destroy(self->lock);
    free(self);
}

bool upgraded_sockets_full(upgraded_sockets *self)
{
    lock_acquire(self->lock);
    bool full = self->count >= UPGRADED_WAITING_MAX;
    lock_release(self->lock);
    return full;
}

void upgraded_sockets_add(upgraded_sockets *self, struct MHD_UpgradeResponseHandle *handle,
                          socket_handle socket, net_address from, const char *early, size_t size)
{
    socket_prepare_stream(socket);
    upgraded_stream *stream = memory_zeroed(1, sizeof *stream + size);
    stream->base = (byte_stream){read_stream, write_stream, destroy_stream, from};
    stream->handle = handle;
    stream->socket = socket;
    stream->early_size = size;
    if (size > 0)
        memcpy(stream->early, early, size);

    lock_acquire(self->lock);
    *self->end = stream;
    self->end = &stream->next;
    self->count++;
    lock_release(self->lock);
}

static websocket *accept_socket(void *context)
{
    upgraded_stream *stream = take_first(context);
    return stream ? websocket_over_stream(&stream->base, WEBSOCKET_SERVER) : NULL;
}

websocket_source upgraded_sockets_source(upgraded_sockets *self)
{
    return (websocket_source){.context = self, .accept = accept_socket};
}
