#include "client/session/session_internal.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/transport/enet/transport_enet.h"

#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

enum { FIRST_ATTEMPTS_MAX = 3, EVENTS_KEPT = 1024, LIGHT_EVENTS_KEPT = 32, ANSWERS_KEPT = 256 };

#define SILENCE_NS (4 * SECOND_NS)
#define GREETING_NS (20 * SECOND_NS)
#define REDIAL_NS (250 * MILLISECOND_NS)
#define RETURN_NS (180 * SECOND_NS)
#define CONSOLE_RETURN_NS (15 * SECOND_NS)

static session_state state_of(const session *s)
{
    if (s->phase == PHASE_FAILED)
        return SESSION_FAILED;
    if (s->phase == PHASE_LIVE)
        return SESSION_LIVE;
    if (s->lost_ns && (s->level || !session_admitted(s)))
        return SESSION_RECONNECTING;
    if (!session_admitted(s))
        return SESSION_CONNECTING;
    return level_transfer_download(s->level_transfer).phase == PARCEL_MOVING ? SESSION_DOWNLOADING
                                                                             : SESSION_LOADING;
}

void session_enter(session *s, session_phase phase)
{
    s->phase = phase;
    s->phase_ns = s->now_ns;
    if (phase == PHASE_LIVE) {
        s->stats.reconnections += s->lost_ns != 0;
        s->lost_ns = 0;
    }
    s->status.state = state_of(s);
}

/* The caller has put the words in status.error. */
static void fail(session *s, session_failure failure)
{
    if (s->link)
        link_close(s->link, s->peer, CLOSE_LEFT, NULL);
    level_transfer_detach(s->level_transfer);
    s->status.failure = failure;
    session_enter(s, PHASE_FAILED);
    orders_abandon(s, s->status.error.message);
}

static void dial(session *s)
{
    s->attempts++;
    s->peer = link_connect(s->link, s->target.address, s->target.has_key ? &s->target.key : NULL,
                           s->now_ns);
    session_enter(s, PHASE_DIALING);
}

static bool copy_secret(char out[SECRET_BYTES], const char *secret, const char *what,
                        error_info *error)
{
    size_t length = secret ? strlen(secret) : 0;
    if (length >= SECRET_BYTES)
        return error_set(error, "wrong %s: none is longer than %d bytes", what, SECRET_BYTES - 1);
    if (secret)
        memcpy(out, secret, length + 1);
    return true;
}

static session_failure open_link(session *s, const session_config *config)
{
    error_info *error = &s->status.error;
    if (!copy_secret(s->hello.password, config->password, "password", error))
        return FAILURE_WRONG_PASSWORD;
    if (!copy_secret(s->hello.admin_token, config->admin_token, "administrator token", error))
        return FAILURE_WRONG_TOKEN;
    if (config->target)
        s->target = *config->target;
    else if (!known_rooms_target(config->address, &s->target, error))
        return FAILURE_BAD_ADDRESS;

    link_config link = {.transport = config->transport};
    if (config->identity)
        link.keys = *config->identity;
    else if (config->role == ROLE_CONSOLE)
        link.keys = key_pair_generate();
    else if (!identity_claim(&link.keys, &s->identity_lock, error))
        return FAILURE_LOCAL;
    s->status.key = link.keys.public_key;

    if (!link.transport)
        link.transport = s->own_transport = transport_enet_dial(error);
    if (link.transport)
        s->link = link_create(&link);
    sodium_memzero(&link.keys, sizeof link.keys);
    return s->link ? FAILURE_NONE : FAILURE_LOCAL;
}

session *session_create(const session_config *config, uint64_t now_ns)
{
    session *s = memory_zeroed(1, sizeof *s);
    s->now_ns = s->metered_ns = now_ns;
    s->light = config->light;
    s->no_predict = config->no_predict;
    s->remembers_key = !config->target;
    s->identity_lock = -1;
    s->codec = protocol_codec_for(PROTOCOL_VERSION);
    s->peer = PEER_NONE;
    s->status.slot = SLOT_NONE;
    s->events = (queue){sizeof(room_event), s->light ? LIGHT_EVENTS_KEPT : EVENTS_KEPT};
    s->answers = (queue){sizeof(request_answer), ANSWERS_KEPT};
    s->requests_open = (queue){sizeof(open_request), ANSWERS_KEPT};
    s->hello.role = (uint8_t)config->role;
    if (config->name)
        text_clean(s->hello.name, NAME_BYTES, config->name, strlen(config->name));

    if (config->role != ROLE_CONSOLE && !config->levels)
        s->own_levels = level_cache_create_user(s->light ? LEVEL_SIMULATED : LEVEL_DRAWN);
    s->level_transfer = level_transfer_create(config->levels ? config->levels : s->own_levels);
    if (config->role != ROLE_CONSOLE && !s->light)
        s->display = memory_zeroed(1, sizeof *s->display);

    session_failure failure = open_link(s, config);
    if (failure) {
        fail(s, failure);
        return s;
    }
    randombytes_buf(&s->hello.visit, sizeof s->hello.visit);
    dial(s);
    return s;
}

void session_destroy(session *s)
{
    if (!s)
        return;
    level_transfer_destroy(s->level_transfer);
    link_destroy(s->link);
    transport_destroy(s->own_transport);
    display_destroy(s->display);
    loaded_level_release(s->level);
    loaded_level_release(s->die_model);
    level_cache_destroy(s->own_levels);
    if (s->identity_lock >= 0)
        close(s->identity_lock);
    baselines_free(&s->stream.baselines);
    queue_free(&s->events);
    queue_free(&s->answers);
    queue_free(&s->requests_open);
    free(s->members.items);
    free(s->members_arriving.items);
    free(s->roster);
    sodium_memzero(&s->hello, sizeof s->hello);
    free(s);
}

bool session_say(session *s, const client_message *message)
{
    uint8_t packet[CLIENT_MESSAGE_BYTES_MAX];
    size_t size = s->codec->client_message_write(message, packet);
    if (size > 0)
        link_send(s->link, s->peer, CHANNEL_CONTROL, packet, size);
    return size > 0;
}

static session_failure failure_of(const session *s, close_reason reason)
{
    static const session_failure failures[CLOSE_REASON_COUNT] = {
        [CLOSE_VERSION] = FAILURE_VERSION,
        [CLOSE_FULL] = FAILURE_FULL,
        [CLOSE_CROWDED_ADDRESS] = FAILURE_FULL,
        [CLOSE_PROTOCOL] = FAILURE_PROTOCOL,
        [CLOSE_FLOOD] = FAILURE_PROTOCOL,
        [CLOSE_WRONG_TOKEN] = FAILURE_WRONG_TOKEN,
        [CLOSE_TOO_MANY_GUESSES] = FAILURE_TOO_MANY_GUESSES,
        [CLOSE_LOCKED] = FAILURE_LOCKED,
        [CLOSE_KICKED] = FAILURE_KICKED,
        [CLOSE_BANNED] = FAILURE_BANNED,
        [CLOSE_REPLACED] = FAILURE_REPLACED,
        [CLOSE_SHUTDOWN] = FAILURE_CLOSED,
    };
    if (reason == CLOSE_WRONG_KEY)
        return s->target.named.has_key ? FAILURE_WRONG_KEY : FAILURE_KEY_CHANGED;
    if (reason == CLOSE_WRONG_PASSWORD)
        return s->hello.password[0] ? FAILURE_WRONG_PASSWORD : FAILURE_PASSWORD_NEEDED;
    if (failures[reason])
        return failures[reason];
    return s->hello.returning ? FAILURE_LOST : FAILURE_UNREACHABLE;
}

static bool worth_another_try(const session *s, close_reason reason)
{
    if (!close_reason_is_passing(reason))
        return false;
    /* Whatever could not be understood would only be sent again. */
    if (!s->hello.returning || reason == CLOSE_PROTOCOL)
        return reason != CLOSE_UNREACHABLE && s->attempts < FIRST_ATTEMPTS_MAX;
    uint64_t patience_ns = s->hello.role == ROLE_CONSOLE ? CONSOLE_RETURN_NS : RETURN_NS;
    return s->now_ns - s->lost_ns < patience_ns;
}

/* Time spent fetching a level does not count as time spent trying to get back. */
static void note_outage(session *s)
{
    if (!s->lost_ns)
        s->attempts = 0;
    if (!s->lost_ns || s->phase == PHASE_FETCHING)
        s->lost_ns = s->now_ns;
}

static void take_closing(session *s, const link_event *event)
{
    if (s->hello.returning)
        note_outage(s);
    if (worth_another_try(s, event->reason)) {
        level_transfer_detach(s->level_transfer);
        session_enter(s, PHASE_WAITING);
        orders_abandon(s, "the connection was lost before the room answered");
        return;
    }
    const invite *named = &s->target.named;
    error_info *error = &s->status.error;
    session_failure failure = failure_of(s, event->reason);
    if (event->reason == CLOSE_WRONG_KEY)
        known_rooms_explain(&s->target, &event->key, error);
    else if (failure == FAILURE_PASSWORD_NEEDED)
        error_format(error, "%s:%u: the room needs a password: set MOONROOM_PASSWORD", named->host,
                     named->port);
    else
        error_format(error, "%s:%u: %s%s", named->host, named->port,
                     failure == FAILURE_LOST ? "could not get back into the room: " : "",
                     event->text);
    fail(s, failure);
}

static void hang_up(session *s, close_reason reason)
{
    link_close(s->link, s->peer, reason, NULL);
    take_closing(s, &(link_event){.reason = reason, .text = close_reason_text(reason)});
}

static void take_opening(session *s, const link_event *opened)
{
    const player_key *room_key = &opened->key;
    s->codec = protocol_codec_for(opened->version);
    if (s->remembers_key)
        known_rooms_remember(&s->target, room_key);
    s->target.has_key = true;
    s->target.key = *room_key;
    session_say(s, &(client_message){.kind = SAYS_HELLO, .hello = s->hello});
    session_enter(s, PHASE_GREETING);
}

static bool take_message(session *s, const link_event *event)
{
    if (event->channel == CHANNEL_CONTROL)
        return session_take_news(s, event->data, event->size);
    if (event->channel == CHANNEL_BULK)
        return level_transfer_receive(s->level_transfer, event->data, event->size, s->now_ns);
    return s->phase < PHASE_TUNING || stream_take_snapshot(s, event->data, event->size);
}

static void hold_stages(session *s, loaded_level *served, loaded_level *die_model)
{
    loaded_level *old_level = s->level, *old_die_model = s->die_model;
    s->level = loaded_level_retain(served);
    s->die_model = loaded_level_retain(die_model);
    loaded_level_release(old_level);
    loaded_level_release(old_die_model);
}

void session_take_setup(session *s, const setup_message *setup)
{
    if (s->phase == PHASE_GREETING)
        level_transfer_attach(s->level_transfer, s->link, s->peer);
    if (!level_hash_equal(&s->setup.level, &setup->view.level))
        hold_stages(s, NULL, NULL);
    s->hello.returning = s->has_setup = true;
    s->setup = setup->view;
    s->status.level_triangles = setup->triangles;
    if (s->hello.role != ROLE_CONSOLE)
        level_transfer_want(s->level_transfer, &s->setup.level, &s->setup.die_model);
    session_enter(s, s->hello.role == ROLE_CONSOLE ? PHASE_LIVE : PHASE_FETCHING);
}

static void follow_download(session *s)
{
    parcel_status download = level_transfer_download(s->level_transfer);
    s->status.bytes_done = download.bytes_done;
    s->status.bytes_total = download.bytes_total;
    s->status.state = state_of(s);
    if (download.phase == PARCEL_MOVING || download.phase == PARCEL_BUILDING)
        return;
    if (download.phase == PARCEL_FAILED || !level_transfer_level(s->level_transfer)) {
        error_format(&s->status.error, "the room's level cannot be used: %s",
                     download.text[0] ? download.text : "the room named none");
        fail(s, FAILURE_LEVEL);
        return;
    }
    hold_stages(s, level_transfer_level(s->level_transfer),
                level_transfer_die_model(s->level_transfer));
    stream_begin(s);
    session_say(s, &(client_message){.kind = SAYS_READY, .epoch = s->setup.epoch});
    session_enter(s, PHASE_TUNING);
}

static void advance_phase(session *s)
{
    uint64_t waited_ns = s->now_ns - s->phase_ns;
    if (s->phase == PHASE_WAITING) {
        if (waited_ns >= REDIAL_NS * MIN(s->attempts, 4))
            dial(s);
    } else if (s->phase == PHASE_GREETING) {
        if (waited_ns > GREETING_NS)
            hang_up(s, CLOSE_SLOW_HANDSHAKE);
    } else if (s->phase == PHASE_FETCHING) {
        follow_download(s);
    } else if (s->phase >= PHASE_TUNING && session_admitted(s) && s->hello.role != ROLE_CONSOLE) {
        /* Sooner than the transport would notice, as when this machine's address has changed. */
        if (s->now_ns - s->stream.heard_ns > (s->phase == PHASE_LIVE ? SILENCE_NS : GREETING_NS))
            hang_up(s, CLOSE_LOST);
        else
            stream_update(s);
    }
}

static void meter_traffic(session *s)
{
    if (s->now_ns - s->metered_ns < SECOND_NS)
        return;
    transport_traffic total = link_traffic(s->link);
    float bits_per_byte_s = 8 * (float)SECOND_NS / (float)(s->now_ns - s->metered_ns);
    s->stats.down_bit_s =
        (float)(total.bytes_received - s->metered.bytes_received) * bits_per_byte_s;
    s->stats.up_bit_s = (float)(total.bytes_sent - s->metered.bytes_sent) * bits_per_byte_s;
    s->metered = total;
    s->metered_ns = s->now_ns;
}

void session_update(session *s, uint64_t now_ns)
{
    if (!s->link)
        return;
    s->now_ns = MAX(s->now_ns, now_ns);
    link_event event;
    while (link_poll(s->link, s->now_ns, &event)) {
        if (event.kind == LINK_OPENED)
            take_opening(s, &event);
        else if (event.kind == LINK_CLOSED)
            take_closing(s, &event);
        else if (!take_message(s, &event))
            hang_up(s, CLOSE_PROTOCOL);
    }
    level_transfer_step(s->level_transfer, s->now_ns);
    advance_phase(s);
    orders_follow_upload(s);
    session_show_due_game(s);
    link_flush(s->link);
    meter_traffic(s);
}

const session_status *session_get_status(const session *s)
{
    return &s->status;
}

session_stats session_statistics(const session *s)
{
    session_stats stats = s->stats;
    transport_traffic total = s->link ? link_traffic(s->link) : (transport_traffic){0};
    stats.bytes_received = total.bytes_received;
    stats.bytes_sent = total.bytes_sent;
    stats.delay_s = s->stream.down.margin * TICK_S;
    if (s->hello.role == ROLE_CONSOLE && session_admitted(s))
        stats.round_trip_s = (float)link_peer_stats(s->link, s->peer).round_trip_ms / 1000;
    return stats;
}

const view_setup *session_setup(const session *s)
{
    return s->has_setup ? &s->setup : NULL;
}

const loaded_level *session_level(const session *s)
{
    return s->level;
}
