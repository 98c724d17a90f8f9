#include "tests/support/fake_stream.h"

#include "common/base/memory.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    byte_stream base;
    fake_pipe *in, *out;
} fake_stream;

static ssize_t read_stream(byte_stream *base, void *data, size_t capacity)
{
    fake_pipe *in = ((fake_stream *)base)->in;
    size_t size = MIN(MIN(capacity, in->waiting.size), in->allowance);
    if (size == 0)
        return in->closed && in->waiting.size == 0 ? UV_EOF : UV_EAGAIN;
    size = in->read_max ? MIN(size, in->read_max) : size;
    memcpy(data, in->waiting.data, size);
    memmove(in->waiting.data, in->waiting.data + size, in->waiting.size - size);
    bytes_truncate(&in->waiting, in->waiting.size - size);
    in->allowance -= size;
    return (ssize_t)size;
}

static ssize_t write_stream(byte_stream *base, const void *data, size_t size)
{
    fake_pipe *out = ((fake_stream *)base)->out;
    size = MIN(size, FAKE_BUFFER_BYTES - out->waiting.size);
    bytes_append(&out->waiting, data, size);
    return size > 0 ? (ssize_t)size : UV_EAGAIN;
}

static void destroy_stream(byte_stream *base)
{
    ((fake_stream *)base)->out->closed = true;
    free(base);
}

static websocket *wrap(fake_pipe *in, fake_pipe *out, websocket_role role)
{
    fake_stream stream = {{read_stream, write_stream, destroy_stream}, in, out};
    return websocket_over_stream(memory_copy(&stream, sizeof stream), role);
}

fake_connection *fake_listener_connect(fake_listener *listener)
{
    assert(listener->opened < FAKE_CONNECTIONS_MAX);
    fake_connection *made = &listener->connections[listener->opened++];
    made->to_room.allowance = made->to_client.allowance = SIZE_MAX;
    return made;
}

static websocket *open_socket(void *listener, net_address to)
{
    (void)to;
    fake_connection *made = fake_listener_connect(listener);
    return wrap(&made->to_client, &made->to_room, WEBSOCKET_CLIENT);
}

static websocket *accept_socket(void *context)
{
    fake_listener *listener = context;
    if (listener->accepted == listener->opened)
        return NULL;
    fake_connection *next = &listener->connections[listener->accepted++];
    return wrap(&next->to_room, &next->to_client, WEBSOCKET_SERVER);
}

transport *fake_listener_room(fake_listener *listener, uint32_t capacity)
{
    return websocket_transport_create((websocket_source){listener, .accept = accept_socket},
                                      capacity);
}

transport *fake_listener_client(fake_listener *listener)
{
    return websocket_transport_create((websocket_source){listener, .open = open_socket}, 1);
}

void fake_listener_free(fake_listener *listener)
{
    for (uint32_t i = 0; i < listener->opened; i++) {
        bytes_free(&listener->connections[i].to_room.waiting);
        bytes_free(&listener->connections[i].to_client.waiting);
    }
}
