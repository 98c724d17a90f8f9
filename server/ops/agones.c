#include "server/ops/agones.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "proto/secure/invite.h"
#include "server/ops/http_client.h"

#include <stdlib.h>

#define POLL_NS (250 * MILLISECOND_NS)
#define HEALTH_PERIOD_NS (2 * SECOND_NS)
/* Long enough to close a window and open it again. A dropped player counts as present. */
#define EMPTY_NS (5 * SECOND_NS)

struct agones {
    metrics_board *board;
    player_key key;
    uint16_t port;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t wake;
    bool stopping;
    atomic_bool finished;

    /* The thread's own. */
    bool labelled, ready, allocated, used, warned_of_sidecar, warned_of_counter;
    int64_t reported_players;
    uint64_t joins_seen, next_health_ns, occupied_ns;
};

static int call(const agones *sdk, const char *method, const char *path, const char *json,
                byte_buffer *reply)
{
    char url[128];
    snprintf(url, sizeof url, "http://localhost:%u%s", sdk->port, path);
    return http_request(method, url, json, reply);
}

static bool post(const agones *sdk, const char *path)
{
    return call(sdk, "POST", path, "{}", NULL) == 200;
}

static int put_metadata(const agones *sdk, const char *path, const char *key, const char *value)
{
    cJSON *pair = cJSON_CreateObject();
    cJSON_AddStringToObject(pair, "key", key);
    cJSON_AddStringToObject(pair, "value", value);
    char *json = cJSON_PrintUnformatted(pair);
    int status = json ? call(sdk, "PUT", path, json, NULL) : 0;
    cJSON_free(json);
    cJSON_Delete(pair);
    return status;
}

/* A convenience: an allocator can also join the address, the port and the label itself. */
static void publish_invite(const agones *sdk)
{
    byte_buffer reply = {0};
    call(sdk, "GET", "/gameserver", NULL, &reply);
    cJSON *server = cJSON_ParseWithLength((char *)reply.data, reply.size);
    const cJSON *status = json_member(server, "status");
    const char *host = cJSON_GetStringValue(json_member(status, "address"));
    const cJSON *port = json_member(cJSON_GetArrayItem(json_member(status, "ports"), 0), "port");
    if (host && *host && port && cJSON_IsNumber(port)) {
        invite outside = {.port = (uint16_t)port->valueint, .has_key = true, .key = sdk->key};
        char text[INVITE_TEXT_BYTES];
        text_clean(outside.host, sizeof outside.host, host, strlen(host));
        invite_format(text, &outside);
        put_metadata(sdk, "/metadata/annotation", "invite", text);
        log_info("Agones: the invite is %s", text);
    }
    cJSON_Delete(server);
    bytes_free(&reply);
}

/* The key goes first: a ready room may be handed out at once. */
static void become_ready(agones *sdk)
{
    char key[KEY_TEXT_BYTES];
    key_format(key, &sdk->key);
    if (!sdk->labelled && put_metadata(sdk, "/metadata/label", "room-key", key) == 200) {
        sdk->labelled = true;
        publish_invite(sdk);
    }
    sdk->ready = sdk->labelled && post(sdk, "/ready");
    if (sdk->ready)
        log_info("Agones: ready");
    else if (!sdk->warned_of_sidecar)
        log_warning("Agones: waiting for the sidecar on port %u", sdk->port);
    sdk->warned_of_sidecar = true;
}

static void report_players(agones *sdk, uint32_t players)
{
    if (sdk->reported_players == players)
        return;
    char json[32];
    snprintf(json, sizeof json, "{\"count\":\"%u\"}", players);
    int status = call(sdk, "PATCH", "/v1beta1/counters/players", json, NULL);
    /* 500 means that the manifest lacks the counter or its capacity: asking again will not help. */
    if (status == 0 || status > 500)
        return;
    sdk->reported_players = players;
    if (status != 200 && !sdk->warned_of_counter) {
        log_warning("Agones refused a player count of %u (HTTP %d): declare the counter "
                    "\"players\", with a capacity of --max-players",
                    players, status);
        sdk->warned_of_counter = true;
    }
}

static void follow_room(agones *sdk, const room_stats *now, uint64_t now_ns)
{
    report_players(sdk, now->players);
    /* A visit can begin and end between two polls. */
    bool visited = now->players > 0 || now->joins != sdk->joins_seen;
    sdk->joins_seen = now->joins;
    sdk->used |= visited;
    if (visited || now->players_away > 0)
        sdk->occupied_ns = now_ns;
    /* Whoever joins without an allocator must not be scaled away with the idle rooms. */
    if (sdk->used && !sdk->allocated)
        sdk->allocated = post(sdk, "/allocate");
    if (sdk->used && now_ns - sdk->occupied_ns >= EMPTY_NS && post(sdk, "/shutdown")) {
        log_info("Agones: the room has emptied, and shuts down");
        sdk->finished = true;
    }
}

static void poll_once(agones *sdk)
{
    metrics figures;
    metrics_read(sdk->board, &figures);
    uint64_t now_ns = uv_hrtime();
    if (!metrics_ticking(&figures, now_ns))
        return;
    if (now_ns >= sdk->next_health_ns && post(sdk, "/health"))
        sdk->next_health_ns = now_ns + HEALTH_PERIOD_NS - POLL_NS / 2;
    if (!sdk->ready)
        become_ready(sdk);
    if (sdk->ready)
        follow_room(sdk, &figures.room, now_ns);
}

static void run(void *context)
{
    agones *sdk = context;
    for (bool stopping = false; !stopping && !sdk->finished;) {
        poll_once(sdk);
        uv_mutex_lock(&sdk->lock);
        if (!sdk->stopping)
            uv_cond_timedwait(&sdk->wake, &sdk->lock, POLL_NS);
        stopping = sdk->stopping;
        uv_mutex_unlock(&sdk->lock);
    }
    if (sdk->ready && !sdk->finished)
        post(sdk, "/shutdown");
}

agones *agones_start(const player_key *room_key, metrics_board *board, error_info *error)
{
    const char *given = getenv("AGONES_SDK_HTTP_PORT");
    uint64_t port = 9358;
    if (given && *given && (!text_to_u64(given, &port) || port == 0 || port > UINT16_MAX)) {
        error_format(error, "AGONES_SDK_HTTP_PORT must be from 1 to 65535, not \"%s\"", given);
        return NULL;
    }
    agones *sdk = memory_zeroed(1, sizeof *sdk);
    sdk->board = board;
    sdk->key = *room_key;
    sdk->port = (uint16_t)port;
    sdk->reported_players = -1;
    if (uv_mutex_init(&sdk->lock) || uv_cond_init(&sdk->wake) ||
        uv_thread_create(&sdk->thread, run, sdk)) {
        error_format(error, "cannot start a thread for Agones");
        free(sdk);
        return NULL;
    }
    return sdk;
}

bool agones_finished(const agones *sdk)
{
    return sdk->finished;
}

void agones_stop(agones *sdk)
{
    if (!sdk)
        return;
    uv_mutex_lock(&sdk->lock);
    sdk->stopping = true;
    uv_cond_signal(&sdk->wake);
    uv_mutex_unlock(&sdk->lock);
    uv_thread_join(&sdk->thread);
    uv_cond_destroy(&sdk->wake);
    uv_mutex_destroy(&sdk->lock);
    free(sdk);
}
