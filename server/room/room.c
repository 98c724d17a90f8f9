#include "server/room/room.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "server/room/inbox.h"
#include "server/sim/table_placer.h"

#include <stdlib.h>

enum { SPECTATORS_DEFAULT = 64, AWAY_S_DEFAULT = 120 };

/* Each part uses only those above it. */
struct room {
    world *world;
    link_hub *link;
    level_server *level_server;
    recorder *recorder;
    loaded_level *level, *die_model;
    results *results, *own_results;
    uint64_t (*clock_ns)(void);

    auth auth;
    moderation *moderation;
    command_queue commands;
    input_table *inputs;
    broadcast *broadcast;
    announcer *announcer;
    send_schedule *schedule;
    roster *roster;
    admission *admission;
    seats *seats;
    witness_rounds *witnessing;
    room_facts *facts;
    orders *orders;
    exports *exports;
    requests *requests;
    inbox *inbox;

    disk_state disk;
    uint32_t settings_changes;
    uint64_t world_ns, tick_ns;
};

static uint32_t spectators_or_default(uint32_t spectators_max)
{
    return spectators_max ? spectators_max : SPECTATORS_DEFAULT;
}

uint32_t room_connections_needed(uint32_t players_max, uint32_t spectators_max)
{
    uint64_t needed = (uint64_t)players_max + spectators_or_default(spectators_max) + CONSOLES_MAX +
                      LINK_SPARE_PEERS;
    return (uint32_t)MIN(needed, TRANSPORT_PEERS_MAX);
}

/* Takes over a reference to the level that the world now runs on. */
static void adopt_level(room *r, loaded_level *served)
{
    loaded_level_release(r->level);
    r->level = served;
    level_server_serve(r->level_server, served, r->die_model);
}

static bool would_end_a_game(void *context, const loaded_level *next, error_info *harm)
{
    const room *r = context;
    const table_layout *layout = world_layout(r->world);
    uint32_t fitting = tables_fitting(next, world_settings(r->world));
    for (uint32_t table = fitting; table < layout->count; table++) {
        if (!game_in_progress(world_game(r->world, table)))
            continue;
        error_format(harm, "the level has room for %u of the %u tables, and table %u is in a game",
                     fitting, layout->count, table + 1);
        return true;
    }
    return false;
}

static void create_replication(room *r)
{
    r->inputs = input_table_create(r->world, link_capacity(r->link));
    r->broadcast = broadcast_create(r->link);
    r->announcer = announcer_create(r->world, r->broadcast, r->recorder);
    r->schedule =
        send_schedule_create(&(send_schedule_config){r->world, r->link, r->broadcast, r->inputs});
}

static void create_roster(room *r, const room_config *config)
{
    uint32_t away_ticks = (config->away_s ? config->away_s : AWAY_S_DEFAULT) * TICK_HZ;
    r->roster =
        roster_create(&(roster_config){r->world, r->link, r->level_server, &r->commands, r->inputs,
                                       r->broadcast, r->announcer, r->schedule, away_ticks});
    r->admission =
        admission_create(&(admission_config){r->world, r->roster, &r->auth, r->moderation,
                                             spectators_or_default(config->spectators_max)});
    r->seats = seats_create(
        &(seats_config){r->world, r->roster, r->admission, &r->auth, &r->commands, config->secret});
    r->witnessing = witness_rounds_create(
        &(witness_rounds_config){r->world, r->roster, r->announcer, r->broadcast, &r->commands,
                                 config->throws, config->predictable});
    r->facts = room_facts_create(
        &(room_facts_config){r->world, r->roster, r->announcer, r->broadcast, r->level_server,
                             r->die_model, config->name, .predictable = config->predictable,
                             .has_password = r->auth.password[0], .recorded = r->recorder != NULL});
}

static void create_handlers(room *r, const room_config *config)
{
    r->orders = orders_create(&(orders_config){r->world, r->roster, &r->commands,
                                               config->builtin_level, config->synchronous});
    r->exports =
        exports_create(&(exports_config){r->world, r->roster, r->announcer, r->results, r->recorder,
                                         r->level_server, config->synchronous});
    r->requests = requests_create(&(requests_config){
        r->world, r->link, r->roster, r->seats, &r->auth, r->moderation, r->orders, r->exports,
        r->announcer, r->broadcast, r->facts, config->data_dir, config->synchronous});
    r->inbox = inbox_create(&(inbox_config){
        r->world, r->link, r->level_server, &r->commands, r->inputs, r->schedule, r->announcer,
        r->roster, r->admission, r->seats, r->moderation, r->requests, r->facts, r->witnessing});
}

room *room_create(const room_config *config, error_info *error)
{
    room *r = memory_zeroed(1, sizeof *r);
    if (auth_init(&r->auth, config->password, config->admin_token, error))
        r->moderation = moderation_load(config->data_dir, config->room_id ? config->room_id : "-",
                                        config->resumed, error);
    if (!r->moderation) {
        free(r);
        return NULL;
    }
    r->world = config->world;
    r->link = config->link;
    r->level_server = config->level_server;
    r->recorder = config->recorder;
    r->die_model = loaded_level_retain(config->die_model);
    r->own_results = config->results ? NULL : results_create(world_tick(r->world));
    r->results = config->results ? config->results : r->own_results;
    r->clock_ns = config->clock_ns;
    adopt_level(r, loaded_level_retain(world_level(r->world)));
    level_server_set_harm_check(r->level_server, would_end_a_game, r);
    create_replication(r);
    create_roster(r, config);
    create_handlers(r, config);
    return r;
}

void room_destroy(room *r)
{
    if (!r)
        return;
    inbox_destroy(r->inbox);
    requests_destroy(r->requests);
    exports_destroy(r->exports);
    orders_destroy(r->orders);
    room_facts_destroy(r->facts);
    witness_rounds_destroy(r->witnessing);
    seats_destroy(r->seats);
    admission_destroy(r->admission);
    roster_destroy(r->roster);
    send_schedule_destroy(r->schedule);
    announcer_destroy(r->announcer);
    broadcast_destroy(r->broadcast);
    input_table_destroy(r->inputs);
    moderation_destroy(r->moderation);
    results_destroy(r->own_results);
    loaded_level_release(r->level);
    loaded_level_release(r->die_model);
    free(r);
}

static uint64_t read_clock_ns(const room *r)
{
    return r->clock_ns ? r->clock_ns() : 0;
}

/* Completes the frame's commands. Returns the level that they switch to, or NULL. */
static loaded_level *gather_commands(room *r)
{
    roster_expire(r->roster);
    witness_rounds_release(r->witnessing);
    loaded_level *next = orders_issue(r->orders);
    bool to_spawns = false;
    if (!next) {
        next = level_server_take_level(r->level_server);
        to_spawns = next && level_server_moves_players(r->level_server);
    }
    if (next) {
        roster_park_all(r->roster);
        command_queue_add(&r->commands, (command){COMMAND_LEVEL, SLOT_NONE, .to_spawns = to_spawns,
                                                  .level = next});
    }
    seats_note_frame(r->seats);
    return next;
}

static world_events step(room *r)
{
    frame next = {r->commands.items, r->commands.count};
    input_table_fill(r->inputs, &next);
    uint64_t start_ns = read_clock_ns(r);
    world_events events = world_step(r->world, &next);
    if (r->recorder)
        recorder_tick(r->recorder, &next, r->world, events);
    r->commands.count = 0;

    for (uint32_t i = 0; i < events.count; i++)
        results_note_event(r->results, &events.items[i]);
    for (uint32_t table = 0; table < world_layout(r->world)->count; table++)
        results_note_game(r->results, world_game(r->world, table), world_tick(r->world));
    r->world_ns += read_clock_ns(r) - start_ns;
    return events;
}

static void adopt_changes_of_setup(room *r, world_events events)
{
    for (uint32_t i = 0; i < events.count; i++) {
        if (events.items[i].kind != EVENT_SETTINGS_CHANGED)
            continue;
        r->settings_changes++;
        room_facts_adopt_settings(r->facts);
        log_info("the settings have changed");
    }
    view_setup setup;
    world_setup(r->world, &setup);
    if (setup.epoch == room_facts_setup(r->facts)->epoch)
        return;
    admission_dismiss_outdated(r->admission);
    roster_park_all(r->roster);
    room_facts_adopt_setup(r->facts);
}

static void report_outcomes(room *r, world_events events)
{
    const room_event *answered = orders_answer(r->orders, events);
    for (const room_event *event = events.items; event < events.items + events.count; event++)
        if (event->kind == EVENT_REFUSED && event != answered)
            inbox_report_refusal(r->inbox, event);
    requests_step(r->requests);
    exports_step(r->exports);
}

static void report_disk(room *r)
{
    disk_state disk = announcer_statistics(r->announcer).disk;
    if (disk == r->disk)
        return;
    r->disk = disk;
    recorder_status status = recorder_get_status(r->recorder);
    const char *const texts[DISK_STATE_COUNT] = {
        [DISK_SOUND] = "Recording is back to normal.",
        [DISK_SLOW] = "The disk is slow, and a power cut could lose the latest throws.",
        [DISK_FAILING] = status.trouble};
    if (disk == DISK_SLOW && !status.in_trouble) /* or else the recorder says so */
        log_warning("%s", texts[disk]);
    room_facts_set_disk(r->facts, disk, texts[disk]);
}

void room_tick(room *r, uint64_t now_ns)
{
    uint64_t start_ns = read_clock_ns(r);
    inbox_receive(r->inbox, now_ns);
    loaded_level *next_level = gather_commands(r);
    world_events events = step(r);
    if (next_level)
        adopt_level(r, next_level);

    roster_adopt_step(r->roster);
    adopt_changes_of_setup(r, events);
    announcer_step(r->announcer, events, now_ns);
    witness_rounds_challenge(r->witnessing);
    report_outcomes(r, events);
    report_disk(r);
    seats_step(r->seats, events);
    room_facts_step(r->facts);

    send_schedule_step(r->schedule, room_facts_setup(r->facts), events);
    level_server_step(r->level_server, now_ns);
    link_flush(r->link);
    r->tick_ns += read_clock_ns(r) - start_ns;
}

void room_close(room *r)
{
    announcer_release_all(r->announcer);
    roster_shut_down(r->roster);
    link_flush(r->link);
}

void room_set_links(room *r, const char *link, const char *invite)
{
    room_facts_set_links(r->facts, link, invite);
}

void room_set_overload(room *r, overload_cause cause, const char *text)
{
    room_facts_set_overload(r->facts, cause, text);
}

room_stats room_statistics(const room *r)
{
    roster_counts people = roster_count(r->roster);
    send_stats sent = send_schedule_statistics(r->schedule);
    announcer_stats announced = announcer_statistics(r->announcer);
    transport_traffic traffic = link_traffic(r->link);
    room_stats stats = {.players = people.by_role[ROLE_PLAYER],
                        .players_away = people.away,
                        .guests = people.guests,
                        .seated = people.seated,
                        .tables = world_layout(r->world)->count,
                        .players_max = roster_slots_max(r->roster),
                        .spectators = people.by_role[ROLE_SPECTATOR],
                        .consoles = people.by_role[ROLE_CONSOLE],
                        .locked = moderation_is_locked(r->moderation),
                        .joins = people.joins,
                        .bytes_sent = traffic.bytes_sent,
                        .bytes_received = traffic.bytes_received,
                        .snapshots_sent = sent.snapshots_sent,
                        .inputs_late = input_table_late_count(r->inputs),
                        .messages_dropped = inbox_dropped_count(r->inbox),
                        .loss = sent.loss,
                        .round_trip_s = sent.round_trip_s,
                        .results_unrecorded = announced.results_unrecorded,
                        .world_ns = r->world_ns,
                        .network_ns = r->tick_ns - r->world_ns};
    memcpy(stats.dismissals, people.dismissals, sizeof stats.dismissals);
    memcpy(stats.throws, announced.throws, sizeof stats.throws);
    return stats;
}

uint32_t room_setup_changes(const room *r)
{
    return r->settings_changes + requests_get_outcome(r->requests).password_changes;
}

const char *room_password(const room *r)
{
    return r->auth.password;
}

bool room_close_requested(const room *r)
{
    return requests_get_outcome(r->requests).close_wanted;
}
