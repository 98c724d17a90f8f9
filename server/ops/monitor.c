#include "server/ops/monitor.h"

#include "common/base/memory.h"
#include "proto/transport/socket/address_text.h"
#include "proto/transport/socket/socket.h"

#include <microhttpd.h>
#include <stdlib.h>

enum { CONNECTIONS_MAX = 256, IDLE_S_MAX = 5 };

struct monitor {
    struct MHD_Daemon *daemon;
    uint16_t port;
};

static unsigned compose_answer(metrics_board *board, const char *method, const char *path,
                               byte_buffer *body)
{
    metrics figures;
    metrics_read(board, &figures);
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0) {
        bytes_printf(body, "only GET is served\n");
        return MHD_HTTP_METHOD_NOT_ALLOWED;
    }
    if (strcmp(path, "/metrics") == 0) {
        metrics_write(&figures, body);
        return MHD_HTTP_OK;
    }
    if (strcmp(path, "/healthz") != 0) {
        bytes_printf(body, "try /healthz or /metrics\n");
        return MHD_HTTP_NOT_FOUND;
    }
    if (!metrics_ticking(&figures, uv_hrtime())) {
        bytes_printf(body, "the room is not ticking\n");
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    }
    /* A restart would not help a room that is behind, so it still counts as healthy. */
    bool behind = figures.overload.cause != OVERLOAD_NONE;
    bytes_printf(body, "%s\n", behind ? figures.overload.text : "ok");
    return MHD_HTTP_OK;
}

static enum MHD_Result answer(void *board, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request)
{
    (void)version, (void)upload, (void)upload_size, (void)request;
    byte_buffer body = {0};
    unsigned status = compose_answer(board, method, path, &body);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, body.data, MHD_RESPMEM_MUST_COPY);
    bytes_free(&body);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4; charset=utf-8");
    enum MHD_Result queued = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return queued;
}

monitor *monitor_start(net_address local, metrics_board *board, error_info *error)
{
    char text[ADDRESS_TEXT_BYTES];
    address_format(text, local);
    socket_handle listener;
    int status = socket_listen(&local, false, &listener);
    if (status != 0) {
        error_format(error, "cannot serve HTTP on %s: %s; choose another --http-port", text,
                     status == UV_EADDRINUSE ? "it is in use" : uv_strerror(status));
        return NULL;
    }
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, answer, board,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTIONS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_S_MAX, MHD_OPTION_END);
    if (!daemon) {
        error_format(error, "cannot serve HTTP on %s: the HTTP library did not start", text);
        return NULL;
    }
    return memory_copy(&(monitor){daemon, local.port}, sizeof(monitor));
}

uint16_t monitor_port(const monitor *server)
{
    return server->port;
}

void monitor_stop(monitor *server)
{
    if (server)
        MHD_stop_daemon(server->daemon);
    free(server);
}
