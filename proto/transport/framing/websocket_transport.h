/* The transport's channels inside WebSocket messages; docs/transport.md gives the bytes. The
 * server, the native client and the page share this, and each supplies its own sockets. */
#pragma once

#include "proto/transport/transport.h"

enum { WEBSOCKET_MESSAGE_BYTES_MAX = 1 + TRANSPORT_PACKET_BYTES_MAX };

typedef enum { WEBSOCKET_NOTHING, WEBSOCKET_MESSAGE, WEBSOCKET_CLOSED } websocket_result;

typedef struct websocket websocket;

/* One connection that carries binary messages. None of these blocks. */
typedef struct {
    /* The next message, which the caller may overwrite and which is valid until the next call.
     * WEBSOCKET_CLOSED comes after the last one, or when the socket could not be opened. */
    websocket_result (*receive)(websocket *self, uint8_t **data, size_t *size);
    /* Queues a copy, even while the socket is still being opened. */
    void (*send)(websocket *self, const uint8_t *data, size_t size);
    /* Hands over what it can of the queue, and returns how many bytes still wait. */
    size_t (*flush)(websocket *self);
    void (*destroy)(websocket *self); /* closes it */
} websocket_calls;

struct websocket {
    const websocket_calls *calls;
    net_address address; /* of the other end; zero when unknown */
    const char *failure; /* why it could not be opened, or NULL */
};

/* Where sockets come from. Give `open` for a client, or `accept` for a room. */
typedef struct {
    void *context;
    websocket *(*open)(void *context, net_address to); /* begins to connect; never NULL */
    websocket *(*accept)(void *context);               /* NULL when none is waiting */
} websocket_source;

/* A client's capacity is 1. Destroy it with transport_destroy. */
transport *websocket_transport_create(websocket_source source, uint32_t capacity);
