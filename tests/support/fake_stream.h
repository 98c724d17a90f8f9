/* TCP connections in memory, for WebSocket transports on a fake clock. */
#pragma once

#include "common/base/bytes.h"
#include "proto/transport/websocket/websocket_stream.h"

enum { FAKE_CONNECTIONS_MAX = 8, FAKE_BUFFER_BYTES = 16 << 10 };

/* One direction. A write takes what fits in the buffer, and a read what the allowance lets by. */
typedef struct {
    byte_buffer waiting;
    size_t allowance; /* SIZE_MAX at first */
    size_t read_max;  /* of one read; 0 for no limit */
    bool closed;
} fake_pipe;

typedef struct {
    fake_pipe to_room, to_client;
} fake_connection;

/* Zero is empty. */
typedef struct {
    fake_connection connections[FAKE_CONNECTIONS_MAX];
    uint32_t opened, accepted;
} fake_listener;

transport *fake_listener_room(fake_listener *listener, uint32_t capacity);
transport *fake_listener_client(fake_listener *listener);
/* A connection whose client is the test itself. */
fake_connection *fake_listener_connect(fake_listener *listener);
void fake_listener_free(fake_listener *listener); /* after its transports */
