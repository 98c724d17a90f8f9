#include "client/web/entry/browser_transport.h"

#include "client/web/entry/browser.h"
#include "common/base/memory.h"
#include "proto/transport/framing/websocket_transport.h"

#include <stdlib.h>

typedef struct {
    websocket base;
    int number;
    uint8_t message[WEBSOCKET_MESSAGE_BYTES_MAX];
} browser_socket;

static websocket_result receive(websocket *self, uint8_t **data, size_t *size)
{
    browser_socket *socket = (browser_socket *)self;
    int received = browser_socket_receive(socket->number, socket->message, sizeof socket->message);
    if (received < 0)
        return received == BROWSER_CLOSED ? WEBSOCKET_CLOSED : WEBSOCKET_NOTHING;
    *data = socket->message;
    *size = (size_t)received;
    return WEBSOCKET_MESSAGE;
}

static void send_message(websocket *self, const uint8_t *data, size_t size)
{
    browser_socket_send(((browser_socket *)self)->number, data, size);
}

static size_t flush(websocket *self)
{
    return browser_socket_waiting(((browser_socket *)self)->number);
}

static void destroy(websocket *self)
{
    browser_socket_close(((browser_socket *)self)->number);
    free(self);
}

static websocket *open_socket(__attribute__((unused)) void *context,
                              __attribute__((unused)) net_address to)
{
    static const websocket_calls calls = {receive, send_message, flush, destroy};
    browser_socket *socket = memory_zeroed(1, sizeof *socket);
    socket->base.calls = &calls;
    socket->number = browser_socket_open();
    return &socket->base;
}

transport *browser_transport_create(void)
{
    return websocket_transport_create((websocket_source){.open = open_socket}, 1);
}
