#include "server/ops/agones.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/thread.h"
#include "proto/secure/invite.h"
#include "server/ops/http_client.h"

#include <stdatomic.h>
#include <stdlib.h>

#define POLL_NS (250 * MILLISECOND_NS)
#define HEALTH_PERIOD_NS (2 * SECOND_NS)
/* Long enough to close a window and open it again. A dropped player counts as present. */
#define EMPTY_NS (5 * SECOND_NS)

enum { UNUSED_S_DEFAULT = 300, PUBLISH_TRIES_BEFORE_READY = 8, SHUTDOWN_TRIES = 4 };

typedef struct {
    const char *name;
    int64_t reported;
    bool warned;
} sdk_counter;

struct agones {
    agones_config config;
    uint16_t port;
    os_thread *thread;
    thread_lock *lock;
    bool stopping;
    atomic_bool finished;

    /* The thread's own. */
    bool labelled, published, ready, allocated, used, warned_of_sidecar;
    uint32_t publish_tries;
    sdk_counter players, spectators;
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

static cJSON *get_game_server(const agones *sdk) /* NULL on failure */
{
    byte_buffer reply = {0};
    bool answered = call(sdk, "GET", "/gameserver", NULL, &reply) == 200;
    cJSON *server = answered ? cJSON_ParseWithLength((char *)reply.data, reply.size) : NULL;
    bytes_free(&reply);
    return server;
}

static bool annotate(const agones *sdk, const char *name, invite link, invite_scheme scheme)
{
    char text[INVITE_TEXT_BYTES];
    link.scheme = scheme;
    invite_format(text, &link);
    bool accepted = put_metadata(sdk, "/metadata/annotation", name, text) == 200;
    if (accepted)
        log_info("Agones: the %s annotation is %s", name, text);
    return accepted;
}

/* The fleet maps one port for both UDP and TCP. */
static bool publish_links(const agones *sdk)
{
    cJSON *server = get_game_server(sdk);
    const cJSON *status = json_member(server, "status");
    const char *host = cJSON_GetStringValue(json_member(status, "address"));
    const cJSON *port = json_member(cJSON_GetArrayItem(json_member(status, "ports"), 0), "port");
    bool published = false;
    if (host && *host && port && cJSON_IsNumber(port)) {
        invite outside = {
            .port = (uint16_t)port->valueint, .has_key = true, .key = sdk->config.key};
        text_clean(outside.host, sizeof outside.host, host, strlen(host));
        published = annotate(sdk, "invite", outside, SCHEME_MOONROOM) &&
                    (!sdk->config.has_page || annotate(sdk, "web", outside, SCHEME_HTTP));
    }
    cJSON_Delete(server);
    return published;
}

/* A ready room may be handed out at once, so its key and links go first. The links may follow
 * later, since an allocator can also put them together from the address, the port and the label. */
static void announce(agones *sdk)
{
    char key[KEY_TEXT_BYTES];
    key_format(key, &sdk->config.key);
    sdk->labelled = sdk->labelled || put_metadata(sdk, "/metadata/label", "room-key", key) == 200;
    if (!sdk->labelled) {
        if (!sdk->warned_of_sidecar)
            log_warning("Agones: waiting for the sidecar on port %u", sdk->port);
        sdk->warned_of_sidecar = true;
        return;
    }
    sdk->published = sdk->published || publish_links(sdk);
    if (sdk->ready || (!sdk->published && ++sdk->publish_tries < PUBLISH_TRIES_BEFORE_READY))
        return;
    sdk->ready = post(sdk, "/ready");
    if (sdk->ready)
        log_info("Agones: ready");
}

static void report_count(const agones *sdk, sdk_counter *counter, uint32_t count)
{
    if (counter->reported == count)
        return;
    char path[64], json[32];
    snprintf(path, sizeof path, "/v1beta1/counters/%s", counter->name);
    snprintf(json, sizeof json, "{\"count\":\"%u\"}", count);
    int status = call(sdk, "PATCH", path, json, NULL);
    /* 500 means that the manifest lacks the counter or its capacity: asking again will not help. */
    if (status == 0 || status > 500)
        return;
    counter->reported = count;
    if (status != 200 && !counter->warned) {
        log_warning("Agones refused a count of %u (HTTP %d): declare the counter \"%s\", with a "
                    "capacity of as many as the room admits",
                    count, status, counter->name);
        counter->warned = true;
    }
}

static void notice_allocation(agones *sdk, uint64_t now_ns)
{
    cJSON *server = get_game_server(sdk);
    const char *state = cJSON_GetStringValue(json_member(json_member(server, "status"), "state"));
    sdk->allocated = state && strcmp(state, "Allocated") == 0;
    if (!sdk->used)
        sdk->occupied_ns = now_ns;
    cJSON_Delete(server);
}

static void follow_room(agones *sdk, const room_stats *now, uint64_t now_ns)
{
    report_count(sdk, &sdk->players, now->players);
    report_count(sdk, &sdk->spectators, now->spectators);
    /* A visit can begin and end between two polls. */
    bool visited = now->players > 0 || now->spectators > 0 || now->joins != sdk->joins_seen;
    sdk->joins_seen = now->joins;
    sdk->used |= visited;
    if (visited || now->players_away > 0)
        sdk->occupied_ns = now_ns;
    /* Whoever joins without an allocator must not be scaled away with the idle rooms. */
    if (sdk->used && !sdk->allocated)
        sdk->allocated = post(sdk, "/allocate");
    uint64_t limit_ns = sdk->used ? EMPTY_NS : sdk->config.unused_s * SECOND_NS;
    if ((sdk->used || sdk->allocated) && now_ns - sdk->occupied_ns >= limit_ns) {
        log_info("Agones: %s, so it shuts down",
                 sdk->used ? "the room has emptied" : "nobody has joined the room");
        sdk->finished = true;
    }
}

static void poll_once(agones *sdk)
{
    metrics figures;
    metrics_read(sdk->config.board, &figures);
    uint64_t now_ns = clock_now_ns();
    if (!metrics_ticking(&figures, now_ns))
        return;
    if (now_ns >= sdk->next_health_ns && post(sdk, "/health")) {
        sdk->next_health_ns = now_ns + HEALTH_PERIOD_NS - POLL_NS / 2;
        if (sdk->ready && !sdk->allocated)
            notice_allocation(sdk, now_ns);
    }
    if (!sdk->ready || !sdk->published)
        announce(sdk);
    if (sdk->ready && !sdk->finished)
        follow_room(sdk, &figures.room, now_ns);
}

static void run(void *context)
{
    agones *sdk = context;
    for (bool stopping = false; !stopping;) {
        poll_once(sdk);
        lock_acquire(sdk->lock);
        if (!sdk->stopping)
            lock_wait_until(sdk->lock, clock_now_ns() + POLL_NS);
        stopping = sdk->stopping;
        lock_release(sdk->lock);
    }
    for (int tries = 0; sdk->ready && tries < SHUTDOWN_TRIES && !post(sdk, "/shutdown"); tries++)
        clock_sleep_ms(POLL_NS / MILLISECOND_NS);
}

agones *agones_start(const agones_config *config, error_info *error)
{
    const char *given = getenv("AGONES_SDK_HTTP_PORT");
    uint64_t port = 9358;
    if (given && *given && (!text_to_u64(given, &port) || port == 0 || port > UINT16_MAX)) {
        error_format(error, "AGONES_SDK_HTTP_PORT must be from 1 to 65535, not \"%s\"", given);
        return NULL;
    }
    agones *sdk = memory_zeroed(1, sizeof *sdk);
    sdk->config = *config;
    if (config->unused_s == 0)
        sdk->config.unused_s = UNUSED_S_DEFAULT;
    sdk->port = (uint16_t)port;
    /* The first count of players is always sent, so that a manifest without it is noticed. */
    sdk->players = (sdk_counter){"players", -1};
    sdk->spectators = (sdk_counter){"spectators", 0};
    sdk->lock = lock_create();
    sdk->thread = thread_start(run, sdk, error);
    if (sdk->thread)
        return sdk;
    lock_destroy(sdk->lock);
    free(sdk);
    return NULL;
}

bool agones_finished(const agones *sdk)
{
    return sdk->finished;
}

void agones_stop(agones *sdk)
{
    if (!sdk)
        return;
    lock_acquire(sdk->lock);
    sdk->stopping = true;
    lock_notify(sdk->lock);
    lock_release(sdk->lock);
    thread_join(sdk->thread);
    lock_destroy(sdk->lock);
    free(sdk);
}
