#include "proto/transport/websocket/websocket_stream.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"

#include <sha1.h>
#include <sodium.h>
#include <stdlib.h>
#include <wslay/wslay.h>

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum {
    NONCE_BYTES = 16,
    /* Frames can be many and still end no message: pings, and empty fragments. */
    FRAMES_PER_RECEIVE = 64,
    UNSENT_BYTES_MAX = 4 << 20,
    KEPT_BYTES_MAX = 8 << 10, /* of an empty buffer */
};

typedef struct {
    websocket base;
    byte_stream *stream;
    wslay_event_context_ptr protocol;
    byte_buffer inbox; /* whole messages, each after its size */
    size_t inbox_at;
    byte_buffer outbox;
    uint32_t frames; /* in this call of receive */
    bool may_read;   /* once, in this call of wslay */
    bool drained;    /* the last read was short, so the next would find nothing */
    bool ended, unwritable;
} stream_websocket;

static ssize_t read_for_wslay(wslay_event_context_ptr protocol, uint8_t *data, size_t capacity,
                              int flags, void *context)
{
    (void)flags;
    stream_websocket *self = context;
    ssize_t size = UV_EAGAIN;
    if (self->may_read) {
        size = self->stream->read(self->stream, data, capacity);
        self->drained = size < (ssize_t)capacity;
    }
    self->may_read = false;
    if (size > 0)
        return size;
    self->ended |= size != UV_EAGAIN;
    wslay_event_set_error(protocol, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

/* Frames are gathered, so that a tick costs one write. */
static ssize_t write_for_wslay(wslay_event_context_ptr protocol, const uint8_t *data, size_t size,
                               int flags, void *context)
{
    (void)protocol, (void)flags;
    stream_websocket *self = context;
    self->ended |= self->outbox.size > UNSENT_BYTES_MAX;
    if (!self->ended)
        bytes_append(&self->outbox, data, size);
    return (ssize_t)size;
}

static int make_mask(wslay_event_context_ptr protocol, uint8_t *mask, size_t size, void *context)
{
    (void)protocol, (void)context;
    randombytes_buf(mask, size);
    return 0;
}

static void count_frame(wslay_event_context_ptr protocol,
                        const struct wslay_event_on_frame_recv_start_arg *frame, void *context)
{
    (void)protocol, (void)frame;
    ((stream_websocket *)context)->frames++;
}

static void keep_message(wslay_event_context_ptr protocol,
                         const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    stream_websocket *self = context;
    if (message->opcode == WSLAY_TEXT_FRAME) {
        wslay_event_queue_close(protocol, WSLAY_CODE_UNSUPPORTED_DATA, NULL, 0);
        wslay_event_shutdown_read(protocol);
    } else if (message->opcode == WSLAY_BINARY_FRAME) {
        bytes_append_u32(&self->inbox, (uint32_t)message->msg_length);
        bytes_append(&self->inbox, message->msg, message->msg_length);
    }
}

static void empty_buffer(byte_buffer *buffer)
{
    if (buffer->capacity > KEPT_BYTES_MAX)
        bytes_free(buffer);
    else if (buffer->size > 0)
        bytes_truncate(buffer, 0);
}

static void fill_inbox(stream_websocket *self)
{
    empty_buffer(&self->inbox);
    self->inbox_at = self->frames = 0;
    while (self->inbox.size == 0 && !self->ended && !self->drained &&
           self->frames < FRAMES_PER_RECEIVE) {
        self->may_read = true;
        bool failed =
            wslay_event_recv(self->protocol) != 0 || wslay_event_send(self->protocol) != 0;
        self->ended |= failed || !wslay_event_want_read(self->protocol);
    }
}

static websocket_result receive(websocket *base, uint8_t **data, size_t *size)
{
    stream_websocket *self = (stream_websocket *)base;
    if (self->inbox_at == self->inbox.size)
        fill_inbox(self);
    base->address = self->stream->address;
    base->failure = self->stream->failure;
    if (self->inbox.size == 0) {
        self->drained = false;
        return self->ended ? WEBSOCKET_CLOSED : WEBSOCKET_NOTHING;
    }
    *size = load_u32(self->inbox.data + self->inbox_at);
    *data = self->inbox.data + self->inbox_at + 4;
    self->inbox_at += 4 + *size;
    return WEBSOCKET_MESSAGE;
}

static void send_message(websocket *base, const uint8_t *data, size_t size)
{
    stream_websocket *self = (stream_websocket *)base;
    struct wslay_event_msg message = {WSLAY_BINARY_FRAME, data, size};
    if (wslay_event_queue_msg(self->protocol, &message) == 0)
        self->ended |= wslay_event_send(self->protocol) != 0;
}

static size_t flush(websocket *base)
{
    stream_websocket *self = (stream_websocket *)base;
    byte_buffer *outbox = &self->outbox;
    ssize_t sent = 0;
    if (outbox->size > 0 && !self->unwritable)
        sent = self->stream->write(self->stream, outbox->data, outbox->size);
    /* That does not end it: what the other end said last may still be there to read. */
    self->unwritable |= sent < 0 && sent != UV_EAGAIN;
    if (self->unwritable || sent == (ssize_t)outbox->size) {
        empty_buffer(outbox);
    } else if (sent > 0) {
        memmove(outbox->data, outbox->data + sent, outbox->size - (size_t)sent);
        bytes_truncate(outbox, outbox->size - (size_t)sent);
    }
    return outbox->size;
}

static void destroy(websocket *base)
{
    stream_websocket *self = (stream_websocket *)base;
    if (wslay_event_queue_close(self->protocol, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0) == 0)
        wslay_event_send(self->protocol);
    flush(base);
    wslay_event_context_free(self->protocol);
    self->stream->destroy(self->stream);
    bytes_free(&self->inbox);
    bytes_free(&self->outbox);
    free(self);
}

websocket *websocket_over_stream(byte_stream *stream, websocket_role role)
{
    static const websocket_calls calls = {receive, send_message, flush, destroy};
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = read_for_wslay,
        .send_callback = write_for_wslay,
        .genmask_callback = make_mask,
        .on_frame_recv_start_callback = count_frame,
        .on_msg_recv_callback = keep_message,
    };
    stream_websocket *self = memory_zeroed(1, sizeof *self);
    self->base = (websocket){&calls, stream->address};
    self->stream = stream;
    if ((role == WEBSOCKET_SERVER
             ? wslay_event_context_server_init
             : wslay_event_context_client_init)(&self->protocol, &callbacks, self) != 0)
        memory_exhausted();
    wslay_event_config_set_max_recv_msg_length(self->protocol, WEBSOCKET_MESSAGE_BYTES_MAX);
    return &self->base;
}

void websocket_make_key(char out[WEBSOCKET_KEY_BYTES])
{
    uint8_t nonce[NONCE_BYTES];
    randombytes_buf(nonce, sizeof nonce);
    sodium_bin2base64(out, WEBSOCKET_KEY_BYTES, nonce, sizeof nonce,
                      sodium_base64_VARIANT_ORIGINAL);
}

bool websocket_accept_key(char out[WEBSOCKET_ACCEPT_BYTES], const char *key)
{
    uint8_t nonce[NONCE_BYTES], digest[SHA1_DIGEST_LENGTH];
    size_t size;
    if (sodium_base642bin(nonce, sizeof nonce, key, strlen(key), NULL, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0 ||
        size != sizeof nonce)
        return false;
    SHA1_CTX sha;
    SHA1Init(&sha);
    SHA1Update(&sha, (const uint8_t *)key, strlen(key));
    SHA1Update(&sha, (const uint8_t *)KEY_SUFFIX, strlen(KEY_SUFFIX));
    SHA1Final(digest, &sha);
    sodium_bin2base64(out, WEBSOCKET_ACCEPT_BYTES, digest, sizeof digest,
                      sodium_base64_VARIANT_ORIGINAL);
    return true;
}
