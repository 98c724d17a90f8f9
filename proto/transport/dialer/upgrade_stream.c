#include "proto/transport/dialer/upgrade_stream.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <curl/curl.h>
#include <stdlib.h>

enum { RESPONSE_BYTES_MAX = 8 << 10, WRITE_BYTES_MAX = 16 << 10, LINE_BYTES = 128 };

typedef enum { CONNECTING, UPGRADING, OPEN, FAILED } upgrade_phase;

typedef struct {
    byte_stream base;
    upgrade_phase phase;
    CURLM *multi;
    CURL *easy;
    struct curl_slist *known_hosts;
    char place[INVITE_TEXT_BYTES], key[WEBSOCKET_KEY_BYTES], detail[CURL_ERROR_SIZE];
    byte_buffer response;
    /* TLS needs a write that would block to be repeated from the same memory. */
    uint8_t writing[WRITE_BYTES_MAX];
    size_t writing_size, written;
    error_info error;
} upgrade_stream;

static bool has_header(const char *head, const char *name, const char *value)
{
    for (const char *at = head; (at = strchr(at, '\n'));) {
        char line[LINE_BYTES];
        text_copy(line, sizeof line, ++at);
        line[strcspn(line, "\r\n")] = '\0';
        char *colon = strchr(line, ':');
        if (!colon)
            continue;
        *colon++ = '\0';
        text_trim(colon);
        if (text_equal_nocase(line, name))
            return strcmp(colon, value) == 0;
    }
    return false;
}

bool upgrade_check_response(const char *head, const char *key, error_info *error)
{
    char accept[WEBSOCKET_ACCEPT_BYTES];
    if (strncmp(head, "HTTP/1.1 101", strlen("HTTP/1.1 101")) != 0)
        return error_set(error,
                         "it is not a room, or takes no more connections: it answered \"%.*s\"",
                         (int)MIN(strcspn(head, "\r\n"), LINE_BYTES), head);
    return (websocket_accept_key(accept, key) &&
            has_header(head, "Sec-WebSocket-Accept", accept)) ||
           error_set(error, "its answer is not a WebSocket's");
}

static upgrade_phase fail(upgrade_stream *self)
{
    error_format_prefix(&self->error, "cannot connect to %s", self->place);
    self->base.failure = self->error.message;
    return FAILED;
}

static ssize_t receive_some(upgrade_stream *self, void *data, size_t capacity)
{
    size_t size = 0;
    CURLcode result = curl_easy_recv(self->easy, data, capacity, &size);
    return result == CURLE_AGAIN ? UV_EAGAIN : size == 0 ? UV_EOF : (ssize_t)size;
}

/* 0 once all has gone. */
static int finish_writing(upgrade_stream *self)
{
    while (self->written < self->writing_size) {
        size_t sent = 0;
        CURLcode result = curl_easy_send(self->easy, self->writing + self->written,
                                         self->writing_size - self->written, &sent);
        if (result != CURLE_OK)
            return result == CURLE_AGAIN ? UV_EAGAIN : UV_EPIPE;
        self->written += sent;
    }
    return 0;
}

static upgrade_phase continue_connecting(upgrade_stream *self)
{
    int count;
    curl_multi_perform(self->multi, &count);
    const CURLMsg *done = curl_multi_info_read(self->multi, &count);
    if (!done)
        return CONNECTING;
    if (done->data.result != CURLE_OK) {
        bool plain = done->data.result == CURLE_COULDNT_CONNECT || !self->detail[0];
        error_format(&self->error, "%s",
                     plain
                         ? "check the address, that the room is running, and that its port is open"
                         : self->detail);
        return fail(self);
    }
    const char *reached = NULL;
    if (curl_easy_getinfo(self->easy, CURLINFO_PRIMARY_IP, &reached) == CURLE_OK && reached)
        host_parse(reached, &self->base.address.host);
    return UPGRADING;
}

/* It reads a byte at a time, so as to take nothing of what follows the head. */
static upgrade_phase continue_upgrading(upgrade_stream *self)
{
    finish_writing(self);
    while (self->response.size < RESPONSE_BYTES_MAX) {
        uint8_t byte;
        ssize_t size = receive_some(self, &byte, 1);
        if (size == UV_EAGAIN)
            return UPGRADING;
        if (size < 0)
            break;
        bytes_append(&self->response, &byte, 1);
        const char *head = (const char *)self->response.data;
        if (byte == '\n' && text_ends_with_nocase(head, "\r\n\r\n"))
            return upgrade_check_response(head, self->key, &self->error) ? OPEN : fail(self);
    }
    error_format(&self->error, "it did not answer as a web server");
    return fail(self);
}

/* 0 once it is open. */
static int continue_opening(upgrade_stream *self)
{
    if (self->phase == CONNECTING)
        self->phase = continue_connecting(self);
    if (self->phase == UPGRADING)
        self->phase = continue_upgrading(self);
    return self->phase == OPEN ? 0 : self->phase == FAILED ? UV_ECONNREFUSED : UV_EAGAIN;
}

static ssize_t read_stream(byte_stream *base, void *data, size_t capacity)
{
    upgrade_stream *self = (upgrade_stream *)base;
    int status = continue_opening(self);
    if (status != 0)
        return status;
    finish_writing(self);
    return receive_some(self, data, capacity);
}

static ssize_t write_stream(byte_stream *base, const void *data, size_t size)
{
    upgrade_stream *self = (upgrade_stream *)base;
    int status = continue_opening(self);
    if (status != 0 || (status = finish_writing(self)) != 0)
        return status;
    self->writing_size = MIN(size, sizeof self->writing);
    self->written = 0;
    memcpy(self->writing, data, self->writing_size);
    finish_writing(self);
    return (ssize_t)self->writing_size;
}

static void destroy(byte_stream *base)
{
    upgrade_stream *self = (upgrade_stream *)base;
    curl_multi_remove_handle(self->multi, self->easy);
    curl_easy_cleanup(self->easy);
    curl_multi_cleanup(self->multi);
    curl_slist_free_all(self->known_hosts);
    bytes_free(&self->response);
    free(self);
}

/* The name is still needed, for the certificate, but curl must not look it up again. */
static struct curl_slist *pin_hosts(const invite *room, const host_list *hosts)
{
    net_host numeric;
    if (host_parse(room->host, &numeric))
        return NULL;
    byte_buffer entry = {0};
    bytes_printf(&entry, "%s:%u", room->host, room->port);
    for (uint32_t i = 0; i < hosts->count; i++) {
        char text[ADDRESS_TEXT_BYTES];
        host_format(text, hosts->hosts[i]);
        bytes_printf(&entry, host_is_ipv6(hosts->hosts[i]) ? "%c[%s]" : "%c%s", i ? ',' : ':',
                     text);
    }
    struct curl_slist *list = curl_slist_append(NULL, (const char *)entry.data);
    bytes_free(&entry);
    return list;
}

static void start_connecting(upgrade_stream *self, bool with_tls)
{
    char url[INVITE_TEXT_BYTES + 16];
    snprintf(url, sizeof url, "%s://%s/", with_tls ? "https" : "http", self->place);
    self->easy = curl_easy_init();
    self->multi = curl_multi_init();
    if (!self->easy || !self->multi)
        memory_exhausted();
    curl_easy_setopt(self->easy, CURLOPT_URL, url);
    curl_easy_setopt(self->easy, CURLOPT_RESOLVE, self->known_hosts);
    curl_easy_setopt(self->easy, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(self->easy, CURLOPT_SSL_ENABLE_ALPN, 0L);
    curl_easy_setopt(self->easy, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(self->easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(self->easy, CURLOPT_ERRORBUFFER, self->detail);
    const char *authorities = getenv("SSL_CERT_FILE");
    if (authorities)
        curl_easy_setopt(self->easy, CURLOPT_CAINFO, authorities);
    curl_multi_add_handle(self->multi, self->easy);
}

byte_stream *upgrade_stream_open(const invite *room, const host_list *hosts)
{
    upgrade_stream *self = memory_zeroed(1, sizeof *self);
    self->base = (byte_stream){read_stream, write_stream, destroy, {hosts->hosts[0], room->port}};
    self->known_hosts = pin_hosts(room, hosts);
    invite_format_place(self->place, room);
    websocket_make_key(self->key);
    self->writing_size = (size_t)snprintf((char *)self->writing, sizeof self->writing,
                                          "GET /%sws HTTP/1.1\r\nHost: %s\r\n"
                                          "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                                          "Sec-WebSocket-Key: %s\r\n"
                                          "Sec-WebSocket-Version: 13\r\n\r\n",
                                          room->path, self->place, self->key);
    start_connecting(self, room->scheme == SCHEME_HTTPS);
    return &self->base;
}
