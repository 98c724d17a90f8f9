/* The WebSocket protocol (RFC 6455) over a stream of bytes, on wslay. */
#pragma once

#include "proto/transport/framing/websocket_transport.h"
#include "proto/transport/socket/socket.h"

enum { WEBSOCKET_KEY_BYTES = 24 + 1, WEBSOCKET_ACCEPT_BYTES = 28 + 1 };

typedef struct byte_stream byte_stream;

/* What follows the HTTP upgrade. Reading and writing are as socket_read and socket_write. */
struct byte_stream {
    ssize_t (*read)(byte_stream *self, void *data, size_t capacity);
    ssize_t (*write)(byte_stream *self, const void *data, size_t size);
    void (*destroy)(byte_stream *self);
    net_address address;
    const char *failure; /* why it could not be opened, or NULL */
};

typedef enum { WEBSOCKET_SERVER, WEBSOCKET_CLIENT } websocket_role;

websocket *websocket_over_stream(byte_stream *stream, websocket_role role); /* takes `stream` */

void websocket_make_key(char out[WEBSOCKET_KEY_BYTES]);
/* The answer to a Sec-WebSocket-Key. False when that is malformed. */
bool websocket_accept_key(char out[WEBSOCKET_ACCEPT_BYTES], const char *key);
