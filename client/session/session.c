/* Joins the parts together: it hands each its messages, and moves the stay from one stage to the
 * next. Each part keeps its own state. */
#include "client/session/session.h"

#include "client/session/fairness/fairness.h"
#include "client/session/live/snapshot_stream.h"
#include "client/session/old_room.h"
#include "client/session/results_copy.h"
#include "client/session/transfer/level_transfer.h"
#include "client/session/transfer/upload_flow.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "proto/messages/codec.h"

#include <stdlib.h>

#define ASLEEP_NS (400 * MILLISECOND_NS) /* a gap between updates that makes a witness late */

struct session {
    session_config config; /* less its strings */
    level_cache *own_levels;
    connection *connection;
    replica *replica;
    level_transfer *transfer;
    request_queue *requests;
    upload_flow *uploads;
    results_copy results;
    fairness *fairness;
    picture_builder *pictures; /* NULL for a console or a light session */
    snapshot_stream *stream;

    uint64_t now_ns;
    bool attached;                   /* to the connection that is admitted now */
    loaded_level *level, *die_model; /* NULL until both have arrived */
    uint8_t seat_to_restore;         /* a table, or TABLE_NONE */
    uint32_t upload_request;         /* 0 for none */
    byte_buffer attachment;          /* of the answer last taken */
    session_status status;
};

static bool is_console(const session *s)
{
    return s->config.role == ROLE_CONSOLE;
}

static bool is_live(const session *s)
{
    return s->attached && (is_console(s) || snapshot_stream_live(s->stream));
}

static session_state state_of(const session *s)
{
    if (s->status.failure)
        return SESSION_FAILED;
    if (is_live(s))
        return SESSION_LIVE;
    if (connection_in_outage(s->connection) && (!s->attached || snapshot_stream_started(s->stream)))
        return SESSION_RECONNECTING;
    if (!s->attached)
        return SESSION_CONNECTING;
    return s->status.level.phase == LEVEL_DOWNLOADING ? SESSION_DOWNLOADING : SESSION_LOADING;
}

static void report_transfers(session *s)
{
    static const level_phase phases[] = {[PROGRESS_NONE] = LEVEL_ABSENT,
                                         [PROGRESS_MOVING] = LEVEL_DOWNLOADING,
                                         [PROGRESS_BUILDING] = LEVEL_LOADING,
                                         [PROGRESS_DONE] = LEVEL_READY,
                                         [PROGRESS_FAILED] = LEVEL_FAILED};
    session_status *status = &s->status;
    transfer_status shown = downloader_level_status(s->transfer->downloader);
    status->level = (level_progress){phases[shown.phase], shown.bytes_done, shown.bytes_total};
    transfer_status attached = downloader_attachment_status(s->transfer->downloader);
    if (attached.phase == PROGRESS_MOVING)
        shown = attached;
    status->bytes_done = s->upload_request ? status->upload.bytes_done : shown.bytes_done;
    status->bytes_total = s->upload_request ? status->upload.bytes_total : shown.bytes_total;
}

static void report_status(session *s)
{
    session_status *status = &s->status;
    const welcome_message *welcome = replica_welcome(s->replica);
    const setup_message *setup = replica_setup(s->replica);
    report_transfers(s);
    status->failure = connection_failure(s->connection, &status->error);
    status->state = state_of(s);
    status->protocol = connection_protocol(s->connection);
    memcpy(status->room_name, welcome->room_name, NAME_BYTES);
    memcpy(status->name, welcome->name, NAME_BYTES);
    status->slot = welcome->slot;
    status->table = replica_own_table(s->replica);
    status->watched = replica_watch(s->replica).table;
    status->admin = welcome->admin;
    status->locked = welcome->locked;
    status->players_max = welcome->players_max;
    status->level_triangles = setup ? setup->triangles : 0;
    status->tick = MAX(status->tick, MAX(welcome->tick, snapshot_stream_tick(s->stream)));
}

session *session_create(const session_config *config, uint64_t now_ns)
{
    session *s = memory_zeroed(1, sizeof *s);
    s->config = *config;
    s->now_ns = now_ns;
    s->seat_to_restore = TABLE_NONE;
    bool draws = !is_console(s) && !config->light;
    if (!is_console(s) && !config->levels)
        s->own_levels = level_cache_create(&(level_cache_config){
            config->storage, draws ? LEVEL_DRAWN : LEVEL_SIMULATED, config->level_bytes_max});

    s->connection = connection_create(config, now_ns);
    s->replica = replica_create(config->light ? REPLICA_LIGHT
                                : draws       ? REPLICA_DELAYED
                                              : REPLICA_FULL,
                                config->role);
    s->transfer = level_transfer_create(config->levels ? config->levels : s->own_levels);
    s->requests = request_queue_create(s->connection, s->transfer->downloader);
    s->uploads = upload_flow_create(s->transfer->uploader, config->storage, config->baker);
    s->fairness = fairness_create(s->connection, s->replica, !config->light);
    s->pictures = draws ? picture_builder_create(s->replica, !config->no_predict) : NULL;
    s->stream = snapshot_stream_create(s->connection, s->replica, s->pictures);
    s->status.key = *connection_own_key(s->connection);
    report_status(s);
    return s;
}

void session_destroy(session *s)
{
    if (!s)
        return;
    snapshot_stream_destroy(s->stream);
    picture_builder_destroy(s->pictures);
    fairness_destroy(s->fairness);
    results_copy_free(&s->results);
    upload_flow_destroy(s->uploads);
    request_queue_destroy(s->requests);
    level_transfer_destroy(s->transfer);
    replica_destroy(s->replica);
    connection_destroy(s->connection);
    loaded_level_release(s->level);
    loaded_level_release(s->die_model);
    level_cache_destroy(s->own_levels);
    bytes_free(&s->attachment);
    if (s->config.takes_over) {
        transport_destroy(s->config.transport);
        storage_destroy(s->config.storage);
        if (s->config.baker)
            s->config.baker->destroy(s->config.baker);
    }
    free(s);
}

static void hold_level(session *s, loaded_level *arena, loaded_level *die_model)
{
    loaded_level *old_level = s->level, *old_die_model = s->die_model;
    s->level = loaded_level_retain(arena);
    s->die_model = loaded_level_retain(die_model);
    fairness_set_level(s->fairness, arena);
    if (s->pictures)
        picture_builder_set_level(s->pictures, arena, die_model);
    loaded_level_release(old_level);
    loaded_level_release(old_die_model);
}

static void say_watch(session *s)
{
    if (s->attached)
        connection_say(s->connection,
                       &(client_message){SAYS_WATCH, .watch = replica_watch(s->replica)});
}

static void attach(session *s)
{
    s->attached = true;
    s->status.room_key = *connection_room_key(s->connection);
    connection_admit(s->connection);
    level_transfer_attach(s->transfer, connection_route(s->connection),
                          connection_protocol(s->connection));
    watch_message watch = replica_watch(s->replica);
    if (watch.table != TABLE_NONE || watch.all_tables)
        say_watch(s);
}

/* A setup ends the greeting, and starts each epoch. */
static void begin_epoch(session *s, const view_setup *setup)
{
    if (!s->attached)
        attach(s);
    if (is_console(s))
        return;
    snapshot_stream_stop(s->stream);
    downloader *files = s->transfer->downloader;
    downloader_want_level(files, &setup->level, &setup->die_model);
    bool ready = downloader_level_status(files).phase == PROGRESS_DONE;
    hold_level(s, ready ? downloader_level(files) : NULL,
               ready ? downloader_die_model(files) : NULL);
    if (s->pictures)
        picture_builder_restart(s->pictures, connection_in_outage(s->connection));
}

/* A room whose tick has gone back was restarted, and may not know of the seat. */
static void take_welcome(session *s, const welcome_message *welcome)
{
    if (welcome->tick < s->status.tick)
        s->seat_to_restore = s->status.table;
    s->status.tick = welcome->tick;
    s->status.predictable_dice = false;
}

static bool take_message(session *s, const room_message *message)
{
    if (message->kind == TELLS_WELCOME && s->attached)
        return false;
    if (message->kind == TELLS_WELCOME)
        take_welcome(s, &message->welcome);
    bool taken = connection_protocol(s->connection) == 1 ? old_room_take(s->replica, message)
                                                         : replica_take(s->replica, message);
    if (!taken || !request_queue_take(s->requests, message))
        return false;
    s->status.predictable_dice |= message->kind == TELLS_INFO && message->info->predictable;
    fairness_take(s->fairness, message, s->now_ns);
    if (message->kind == TELLS_SETUP)
        begin_epoch(s, &message->setup.view);
    return true;
}

static bool take_packet(session *s, const link_event *packet)
{
    if (packet->channel == CHANNEL_STATE)
        return snapshot_stream_take(s->stream, packet->data, packet->size, s->now_ns);
    if (packet->channel == CHANNEL_BULK)
        return level_transfer_receive(s->transfer, packet->data, packet->size, s->now_ns);
    const protocol_codec *codec = protocol_codec_for(connection_protocol(s->connection));
    room_message message;
    room_message_storage parts;
    for (size_t at = 0; at < packet->size;)
        if (!codec->room_message_next(packet->data, packet->size, &at, &message, &parts) ||
            !take_message(s, &message))
            return false;
    fairness_end_packet(s->fairness);
    return true;
}

/* An upload outlives a connection, unless that was the last. */
static void follow_connection(session *s)
{
    connection_phase phase = connection_get_phase(s->connection);
    error_info why = {"the connection was lost before the room answered"};
    if (phase == CONNECTION_ADMITTED)
        return;
    if (connection_failure(s->connection, &why))
        upload_flow_fail(s->uploads, why.message);
    if (!s->attached)
        return;
    s->attached = false;
    snapshot_stream_stop(s->stream);
    level_transfer_detach(s->transfer);
    request_queue_abandon(s->requests, why.message);
    fairness_disconnect(s->fairness, s->now_ns);
}

static void follow_level(session *s)
{
    downloader *files = s->transfer->downloader;
    transfer_status download = downloader_level_status(files);
    bool usable = download.phase == PROGRESS_DONE && downloader_level(files);
    if (usable && !s->level)
        hold_level(s, downloader_level(files), downloader_die_model(files));
    if (!usable && download.phase != PROGRESS_MOVING && download.phase != PROGRESS_BUILDING) {
        error_format(&s->status.error, "the room's level cannot be used: %s",
                     download.text[0] ? download.text : "the room named none");
        if (!s->config.play_before_level) {
            connection_fail(s->connection, FAILURE_LEVEL, &s->status.error);
            return;
        }
    }
    if (!snapshot_stream_started(s->stream) && (usable || s->config.play_before_level))
        snapshot_stream_start(s->stream);
}

static void follow_upload(session *s)
{
    if (!s->upload_request)
        return;
    bool ended = upload_flow_step(s->uploads);
    const upload_status *upload = upload_flow_status(s->uploads);
    s->status.upload = *upload;
    if (!ended)
        return;
    request_queue_answer_here(s->requests, s->upload_request, upload->phase == UPLOAD_DONE,
                              upload->text);
    s->upload_request = 0;
}

static void stay_live(session *s)
{
    connection_recover(s->connection);
    if (s->seat_to_restore != TABLE_NONE && replica_own_table(s->replica) == TABLE_NONE)
        session_send_action(s, &(action_message){ACTION_SEAT, .table = s->seat_to_restore});
    s->seat_to_restore = TABLE_NONE;
}

static void show_until(session *s, uint64_t now_ns)
{
    bool drawing = s->pictures && is_live(s);
    picture_time time = drawing ? snapshot_stream_time(s->stream, now_ns) : (picture_time){0};
    replica_show_until(s->replica, drawing, time.view_tick);
}

void session_update(session *s, uint64_t now_ns)
{
    if (now_ns > s->now_ns + TRANSPORT_TIMEOUT_MS * MILLISECOND_NS)
        session_wake(s, now_ns);
    else if (now_ns > s->now_ns + ASLEEP_NS)
        fairness_wake(s->fairness, now_ns);
    s->now_ns = now_ns = MAX(s->now_ns, now_ns);
    for (link_event packet; connection_poll(s->connection, now_ns, &packet);)
        if (!take_packet(s, &packet))
            connection_hang_up(s->connection, CLOSE_PROTOCOL);
    follow_connection(s);
    request_queue_step(s->requests);
    level_transfer_step(s->transfer, now_ns);
    if (s->attached && !is_console(s))
        follow_level(s);
    if (snapshot_stream_started(s->stream) && !snapshot_stream_update(s->stream, now_ns))
        connection_hang_up(s->connection, CLOSE_LOST);
    follow_connection(s);

    if (is_live(s))
        stay_live(s);
    if (s->attached && connection_protocol(s->connection) > 1)
        results_copy_step(&s->results, s->requests, replica_results_revision(s->replica), now_ns);
    follow_upload(s);
    show_until(s, now_ns);
    connection_flush(s->connection);
    report_status(s);
}

void session_wake(session *s, uint64_t now_ns)
{
    s->now_ns = MAX(s->now_ns, now_ns);
    fairness_wake(s->fairness, s->now_ns);
    snapshot_stream_wake(s->stream, s->now_ns);
    connection_hurry(s->connection, s->now_ns);
}

const session_status *session_get_status(const session *s)
{
    return &s->status;
}

session_stats session_statistics(const session *s)
{
    session_stats stats = {0};
    connection_statistics(s->connection, &stats);
    snapshot_stream_statistics(s->stream, &stats);
    if (is_console(s))
        stats.round_trip_s = (float)connection_path(s->connection).round_trip_ms / 1000;
    return stats;
}

void session_set_input(session *s, character_input input)
{
    snapshot_stream_set_input(s->stream, input);
}

void session_set_viewpoint(session *s, v3 place)
{
    snapshot_stream_set_viewpoint(s->stream, place);
}

static void set_watch(session *s, watch_message watch)
{
    watch_message before = replica_watch(s->replica);
    if (watch.table == before.table && watch.all_tables == before.all_tables)
        return;
    replica_set_watch(s->replica, watch);
    s->status.watched = watch.table;
    say_watch(s);
}

void session_watch_table(session *s, uint8_t table)
{
    set_watch(s, (watch_message){table < TABLES_MAX ? table : TABLE_NONE,
                                 replica_watch(s->replica).all_tables});
}

void session_watch_all(session *s, bool all)
{
    set_watch(s, (watch_message){replica_watch(s->replica).table, all});
}

bool session_picture(session *s, uint64_t now_ns, room_picture *picture)
{
    if (!s->pictures || (!s->level && !s->config.play_before_level))
        return false;
    if (is_live(s)) {
        picture_time time = snapshot_stream_time(s->stream, MAX(now_ns, s->now_ns));
        replica_show_until(s->replica, true, time.view_tick);
        picture_builder_advance(s->pictures, time);
    } else if (s->status.state != SESSION_RECONNECTING &&
               !(s->status.failure == FAILURE_CLOSED && s->config.outlasts_closing)) {
        return false;
    }
    return picture_builder_get(s->pictures, picture);
}

bool session_next_event(session *s, room_event *event)
{
    return replica_next_event(s->replica, event);
}

const view_setup *session_setup(const session *s)
{
    return replica_setup(s->replica) ? &replica_setup(s->replica)->view : NULL;
}

const room_info *session_info(const session *s)
{
    return session_setup(s) ? replica_info(s->replica) : NULL;
}

const evening_settings *session_settings(const session *s)
{
    return session_setup(s) ? &replica_info(s->replica)->settings : NULL;
}

const room_health *session_health(const session *s)
{
    return session_setup(s) ? replica_health(s->replica) : NULL;
}

const table_layout *session_layout(const session *s)
{
    return session_setup(s) ? replica_layout(s->replica) : NULL;
}

const table_summary *session_tables(const session *s, uint32_t *count)
{
    *count = replica_layout(s->replica)->count;
    return replica_summaries(s->replica);
}

const game_state *session_game(const session *s)
{
    return replica_shown_game(s->replica, replica_viewed_table(s->replica));
}

const game_state *session_table_game(const session *s, uint8_t table)
{
    return replica_follows(s->replica, table) ? replica_shown_game(s->replica, table) : NULL;
}

const loaded_level *session_level(const session *s)
{
    return s->level;
}

bool session_own_pose(const session *s, player_pose *pose)
{
    return snapshot_stream_own_pose(s->stream, pose);
}

bool session_chat(session *s, const char *text)
{
    client_message message = {.kind = SAYS_CHAT};
    text_clean(message.chat, sizeof message.chat, text, strlen(text));
    text_trim(message.chat);
    return s->attached && !is_console(s) && connection_say(s->connection, &message);
}

bool session_send_action(session *s, const action_message *action)
{
    bool is_old = connection_protocol(s->connection) == 1;
    client_message message = {SAYS_ACTION, .action = is_old ? old_room_action(*action) : *action};
    return is_live(s) && s->config.role == ROLE_PLAYER && connection_say(s->connection, &message);
}

bool session_act(session *s, action_kind action)
{
    return session_send_action(
        s, &(action_message){(uint8_t)action, STRENGTH_FULL / 2, .table = TABLE_NONE});
}

bool session_throw(session *s, float strength)
{
    uint16_t steps = (uint16_t)round_to_int(clamp_f(strength, 0, 1) * STRENGTH_FULL);
    return session_send_action(s, &(action_message){ACTION_THROW, steps, .table = TABLE_NONE});
}

uint32_t session_send_request(session *s, const request_message *request)
{
    return request_queue_send(s->requests, request, ASKED_BY_USER);
}

uint32_t session_request(session *s, request_kind kind, const char *text)
{
    request_message request = {.kind = (uint8_t)kind, .table = TABLE_ALL};
    if (text)
        text_clean(request.text, sizeof request.text, text, strlen(text));
    return session_send_request(s, &request);
}

bool session_next_answer(session *s, request_answer *answer)
{
    bytes_free(&s->attachment);
    return request_queue_next_answer(s->requests, ASKED_BY_USER, answer, &s->attachment);
}

bool session_take_attachment(session *s, byte_buffer *out)
{
    *out = s->attachment;
    s->attachment = (byte_buffer){0};
    return out->size > 0;
}

const member_info *session_members(const session *s, uint32_t *count)
{
    return request_queue_members(s->requests, count);
}

const results *session_results(session *s)
{
    return results_copy_look(&s->results);
}

/* Call once the flow has started it. */
static uint32_t number_upload(session *s)
{
    if (s->upload_request)
        request_queue_answer_here(s->requests, s->upload_request, false,
                                  "another upload took its place");
    s->status.upload = *upload_flow_status(s->uploads);
    return s->upload_request = request_queue_next_number(s->requests);
}

uint32_t session_upload_baked(session *s, byte_buffer *file, const upload_source *source)
{
    upload_flow_level(s->uploads, file, source);
    return number_upload(s);
}

uint32_t session_upload_model(session *s, const char *name, byte_buffer *file, const level_fit *fit)
{
    upload_flow_model(s->uploads, name, file, fit);
    return number_upload(s);
}

uint32_t session_upload_path(session *s, const char *path, const level_fit *fit)
{
    upload_flow_path(s->uploads, path, fit);
    return number_upload(s);
}

bool session_can_refit(const session *s, fit_step step)
{
    player_pose here;
    bool needs_avatar = step == FIT_START_HERE || step == FIT_TABLE_HERE;
    return upload_flow_can_refit(s->uploads, step) && (!needs_avatar || session_own_pose(s, &here));
}

static uint32_t refuse_refit(session *s)
{
    uint32_t number = request_queue_next_number(s->requests);
    request_queue_answer_here(s->requests, number, false,
                              "there is no upload to correct in that way");
    return number;
}

uint32_t session_refit(session *s, fit_step step)
{
    if (!session_can_refit(s, step))
        return refuse_refit(s);
    player_pose here;
    session_own_pose(s, &here);
    upload_flow_refit(s->uploads, step, &here);
    return number_upload(s);
}

uint32_t session_refit_to(session *s, const level_fit *fit)
{
    if (!session_can_refit(s, FIT_AUTO))
        return refuse_refit(s);
    upload_flow_refit_to(s->uploads, fit);
    return number_upload(s);
}

void session_confirm_upload(session *s, bool go_on)
{
    uploader_decide(s->transfer->uploader, go_on);
}

const throw_check *session_throw_check(const session *s, uint32_t index)
{
    return fairness_check_at(s->fairness, index);
}

bool session_next_alarm(session *s, throw_check *check)
{
    return fairness_next_alarm(s->fairness, check);
}

bool session_game_code(const session *s, uint8_t table, game_code *code)
{
    return fairness_game_code(s->fairness, table, code);
}
