#include "server/web/web_server.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/thread.h"
#include "server/web/deadlines.h"
#include "server/web/upgraded_sockets.h"

#include <microhttpd.h>
#include <stdatomic.h>
#include <stdlib.h>

#define REQUEST_NS (5 * SECOND_NS)
#define RESPONSE_NS (120 * SECOND_NS)

enum {
    HTTP_CONNECTIONS_MAX = 1024,
    CONNECTIONS_CLOSING_MAX = 64,
    CONNECTION_BYTES = 16 << 10, /* a request's head must fit */
    SILENCE_S = 20,
    WAIT_MS = 100,
};

typedef struct MHD_Connection connection;
typedef struct MHD_Response response;

struct web_server {
    web_server_config config;
    struct MHD_Daemon *daemon;
    os_thread *thread;
    atomic_bool stopping;
    deadline_list deadlines;
    upgraded_sockets *upgraded;
    transport *transport;
};

static const char *header(connection *c, const char *name)
{
    return MHD_lookup_connection_value(c, MHD_HEADER_KIND, name);
}

static net_address peer_of(connection *c)
{
    return address_from_system(
        MHD_get_connection_info(c, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

static connection_deadline *deadline_of(connection *c)
{
    return MHD_get_connection_info(c, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static response *checked(response *made)
{
    if (!made)
        memory_exhausted();
    return made;
}

static enum MHD_Result send_response(connection *c, unsigned status, response *answer)
{
    enum MHD_Result queued = MHD_queue_response(c, status, answer);
    MHD_destroy_response(answer);
    return queued;
}

/* `data` must outlast the server. */
static response *content_response(connection *c, const void *data, size_t size, const char *type)
{
    response *answer =
        checked(MHD_create_response_from_buffer(size, (void *)data, MHD_RESPMEM_PERSISTENT));
    byte_buffer policy = {0};
    header_write_policy(header(c, "Host"), &policy);
    MHD_add_response_header(answer, "Content-Security-Policy", (const char *)policy.data);
    bytes_free(&policy);
    MHD_add_response_header(answer, "Content-Type", type);
    MHD_add_response_header(answer, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(answer, "Referrer-Policy", "no-referrer");
    /* A browser may keep a file, but must ask: the next room at this address may be newer. */
    MHD_add_response_header(answer, "Cache-Control", "no-cache");
    return answer;
}

static enum MHD_Result refuse(connection *c, unsigned status, const char *text)
{
    response *answer = content_response(c, text, strlen(text), "text/plain; charset=utf-8");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(answer, "Allow", "GET, HEAD");
    if (status == MHD_HTTP_UPGRADE_REQUIRED)
        MHD_add_response_header(answer, "Sec-WebSocket-Version", "13");
    return send_response(c, status, answer);
}

static enum MHD_Result serve_file(web_server *self, connection *c, const char *path)
{
    if (!page_exists(self->config.page))
        return refuse(c, MHD_HTTP_NOT_FOUND,
                      "This server was built without its page. Join with moonroom-client.\n"
                      "此服务器构建时未包含网页，请使用 moonroom-client 加入。\n");
    page_response file;
    if (!page_find(self->config.page, path, header_has_token(header(c, "Accept-Encoding"), "gzip"),
                   &file))
        return refuse(c, MHD_HTTP_NOT_FOUND, "There is no such file.\n");
    response *answer = content_response(c, file.data, file.size, file.content_type);
    MHD_add_response_header(answer, "ETag", file.etag);
    MHD_add_response_header(answer, "Vary", "Accept-Encoding");
    if (file.gzipped)
        MHD_add_response_header(answer, "Content-Encoding", "gzip");
    const char *cached = header(c, "If-None-Match");
    bool unchanged = cached && strstr(cached, file.etag);
    return send_response(c, unchanged ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, answer);
}

/* A proxy may add a line of its own after one that the client invented. */
static enum MHD_Result join_forwarded_for(void *context, enum MHD_ValueKind kind, const char *name,
                                          const char *value)
{
    (void)kind;
    byte_buffer *list = context;
    if (value && text_equal_nocase(name, "X-Forwarded-For"))
        bytes_printf(list, "%s%s", list->size ? "," : "", value);
    return MHD_YES;
}

static void on_upgraded(void *context, connection *c, void *request, const char *early, size_t size,
                        MHD_socket socket, struct MHD_UpgradeResponseHandle *handle)
{
    (void)request;
    web_server *self = context;
    byte_buffer forwarded = {0};
    MHD_get_connection_values(c, MHD_HEADER_KIND, join_forwarded_for, &forwarded);
    net_address from = peer_of(c);
    from.host =
        header_forwarded_client((const char *)forwarded.data, from.host, &self->config.proxies);
    bytes_free(&forwarded);
    deadlines_release(&self->deadlines, deadline_of(c));
    upgraded_sockets_add(self->upgraded, handle, socket, from, early, size);
}

static enum MHD_Result serve_socket(web_server *self, connection *c)
{
    const char *key = header(c, "Sec-WebSocket-Key");
    char accept[WEBSOCKET_ACCEPT_BYTES];
    if (!header_has_token(header(c, "Upgrade"), "websocket") ||
        !header_has_token(header(c, "Connection"), "upgrade") ||
        !header_has_token(header(c, "Sec-WebSocket-Version"), "13"))
        return refuse(c, MHD_HTTP_UPGRADE_REQUIRED, "This is a WebSocket, of version 13.\n");
    if (!key || !websocket_accept_key(accept, key))
        return refuse(c, MHD_HTTP_BAD_REQUEST, "Sec-WebSocket-Key is malformed.\n");
    if (!header_origin_allowed(header(c, "Origin"), header(c, "Host"), self->config.public_link))
        return refuse(c, MHD_HTTP_FORBIDDEN, "Only the room's own page may connect.\n");
    if (upgraded_sockets_full(self->upgraded))
        return refuse(c, MHD_HTTP_SERVICE_UNAVAILABLE, "Too many are connecting. Try again.\n");
    response *answer = checked(MHD_create_response_for_upgrade(on_upgraded, self));
    MHD_add_response_header(answer, "Upgrade", "websocket");
    MHD_add_response_header(answer, "Sec-WebSocket-Accept", accept);
    return send_response(c, MHD_HTTP_SWITCHING_PROTOCOLS, answer);
}

/* This is called once the head is in, and again at the end of the request. An answer to the first
 * call closes the connection. */
static enum MHD_Result on_request(void *context, connection *c, const char *path,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **request)
{
    (void)version, (void)upload, (void)upload_size;
    web_server *self = context;
    bool is_get = strcmp(method, "GET") == 0;
    if (!*request) {
        const char *length = header(c, "Content-Length");
        *request = self;
        if (!is_get && strcmp(method, "HEAD") != 0)
            return refuse(c, MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
        if ((length && strcmp(length, "0") != 0) || header(c, "Transfer-Encoding"))
            return refuse(c, MHD_HTTP_BAD_REQUEST, "A request may have no body.\n");
        return MHD_YES;
    }
    deadlines_move(deadline_of(c), clock_now_ns() + RESPONSE_NS);
    return is_get && strcmp(path, "/ws") == 0 ? serve_socket(self, c) : serve_file(self, c, path);
}

static void on_request_done(void *context, connection *c, void **request,
                            enum MHD_RequestTerminationCode cause)
{
    (void)context, (void)request, (void)cause;
    deadlines_move(deadline_of(c), clock_now_ns() + REQUEST_NS);
}

static void on_connection(void *context, connection *c, void **deadline,
                          enum MHD_ConnectionNotificationCode change)
{
    web_server *self = context;
    if (change == MHD_CONNECTION_NOTIFY_CLOSED) {
        deadlines_remove(&self->deadlines, *deadline);
        return;
    }
    MHD_socket socket = MHD_get_connection_info(c, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *deadline =
        deadlines_add(&self->deadlines, socket, peer_of(c).host, clock_now_ns() + REQUEST_NS);
}

static void serve(void *context)
{
    web_server *self = context;
    while (!self->stopping) {
        if (MHD_run_wait(self->daemon, WAIT_MS) != MHD_YES)
            clock_sleep_ms(WAIT_MS);
        deadlines_enforce(&self->deadlines, clock_now_ns());
    }
}

/* Sockets must never use up the descriptors that the recording needs. */
static uint32_t share_descriptors(web_server *self)
{
    uint32_t spare = UPGRADED_WAITING_MAX + CONNECTIONS_CLOSING_MAX;
    uint32_t wanted = self->config.peers_max + HTTP_CONNECTIONS_MAX + spare;
    uint32_t allowed = sockets_allow(wanted);
    uint32_t usable = allowed - MIN(spare, allowed / 4);
    uint32_t peers = MIN(self->config.peers_max, usable - MIN(usable / 4, HTTP_CONNECTIONS_MAX));
    if (peers < self->config.peers_max)
        log_warning("the limit on open files leaves space for only %u browsers: raise it to %u "
                    "(ulimit -n)",
                    peers, 2 * wanted);
    self->config.peers_max = peers;
    self->deadlines.count_max = MIN(usable - peers, HTTP_CONNECTIONS_MAX);
    return allowed;
}

web_server *web_server_start(const web_server_config *config, error_info *error)
{
    web_server *self = memory_zeroed(1, sizeof *self);
    self->config = *config;
    unsigned connections_max = share_descriptors(self);
    self->upgraded = upgraded_sockets_create();
    self->transport =
        websocket_transport_create(upgraded_sockets_source(self->upgraded), self->config.peers_max);
    /* clang-format off */
    self->daemon = MHD_start_daemon(
        MHD_USE_AUTO | MHD_ALLOW_UPGRADE, 0, NULL, NULL, on_request, self,
        MHD_OPTION_LISTEN_SOCKET, config->listener,
        MHD_OPTION_CONNECTION_LIMIT, connections_max,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENCE_S,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, self,
        MHD_OPTION_NOTIFY_COMPLETED, on_request_done, self,
        MHD_OPTION_END);
    /* clang-format on */
    if (self->daemon)
        self->thread = thread_start(serve, self, error);
    else
        error_format(error, "the HTTP library did not start");
    if (self->thread)
        return self;
    web_server_stop(self);
    return NULL;
}

transport *web_server_transport(web_server *self)
{
    return self->transport;
}

void web_server_stop(web_server *self)
{
    if (!self)
        return;
    self->stopping = true;
    if (self->thread)
        thread_join(self->thread);
    transport_destroy(self->transport);
    upgraded_sockets_destroy(self->upgraded);
    if (self->daemon)
        MHD_stop_daemon(self->daemon);
    free(self);
}
