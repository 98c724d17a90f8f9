#include "server/room/room_internal.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <assert.h>
#include <stdlib.h>

enum {
    SPECTATORS_DEFAULT = 64,
    AWAY_S_DEFAULT = 120,
    /* Left free in each frame for a level change, which parks everyone, and for the room's own. */
    COMMANDS_RESERVED = PLAYERS_MAX + 64,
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

/* Takes over a reference to the loaded level that the world now runs on. */
static void adopt_level(room *r, loaded_level *served)
{
    loaded_level_release(r->level);
    r->level = served;
    world_setup(r->world, &r->setup.view);
    r->setup.view.die_model = r->die_model ? r->die_model->hash : (level_hash){0};
    r->setup.triangles = served->contents.triangle_count;
    level_server_serve(r->level_server, served, r->die_model);
}

room *room_create(const room_config *config, error_info *error)
{
    room *r = memory_zeroed(1, sizeof *r);
    if (!gate_init(&r->gate, config->password, config->admin_token, error) ||
        !decisions_load(r, config, error)) {
        room_destroy(r);
        return NULL;
    }
    r->world = config->world;
    r->link = config->link;
    r->level_server = config->level_server;
    r->recorder = config->recorder;
    r->die_model = loaded_level_retain(config->die_model);
    r->throws = config->throws;
    const char *name = config->name ? config->name : "Moonroom";
    text_clean(r->name, sizeof r->name, name, strlen(name));
    r->players_max = (uint16_t)world_settings(r->world)->players_max;
    r->spectators_max = spectators_or_default(config->spectators_max);
    r->away_ticks = (config->away_s ? config->away_s : AWAY_S_DEFAULT) * TICK_HZ;

    r->members = memory_zeroed(link_capacity(r->link), sizeof(member *));
    r->avatars = memory_zeroed(r->players_max, sizeof *r->avatars);
    r->commands = memory_zeroed(FRAME_COMMANDS_MAX, sizeof *r->commands);
    r->inputs = memory_zeroed(r->players_max, sizeof *r->inputs);
    r->view = memory_zeroed(1, sizeof *r->view);
    r->hold.events = memory_zeroed(HELD_EVENTS_MAX, sizeof *r->hold.events);
    snapshot_history_init(&r->poses, r->players_max);

    r->announced_game = *world_game(r->world);
    adopt_level(r, loaded_level_retain(world_level(r->world)));
    roster_adopt_world(r);
    return r;
}

void room_destroy(room *r)
{
    if (!r)
        return;
    for (peer_id peer = 0; peer < r->peer_count; peer++)
        if (r->members[peer])
            roster_free_member(r, r->members[peer]);
    decisions_finish(r);
    loaded_level_release(r->level);
    loaded_level_release(r->die_model);
    sanctions_free(&r->bans);
    sanctions_free(&r->mutes);
    door_lock_free(&r->door);
    snapshot_history_free(&r->poses);
    bytes_free(&r->scratch);
    free(r->members);
    free(r->avatars);
    free(r->commands);
    free(r->inputs);
    free(r->view);
    free(r->hold.events);
    free(r);
}

void room_command(room *r, command next)
{
    assert(r->command_count < FRAME_COMMANDS_MAX);
    r->commands[r->command_count++] = next;
}

static void receive(room *r)
{
    link_event event;
    while (r->command_count < FRAME_COMMANDS_MAX - COMMANDS_RESERVED &&
           link_poll(r->link, r->now_ns, &event)) {
        member *m = r->members[event.peer];
        if (event.kind == LINK_OPENED)
            roster_open(r, event.peer, &event.key);
        else if (m && event.kind == LINK_MESSAGE)
            inbox_receive(r, m, &event);
        else if (m)
            roster_closed(r, m, event.reason);
    }
}

/* Everyone is out of the world until they have the new level. */
static void begin_level_change(room *r, loaded_level *next)
{
    for (uint16_t slot = 0; slot < r->players_max; slot++)
        if (r->avatars[slot].in_use)
            roster_set_parked(r, slot, true);
    room_command(r, (command){.kind = COMMAND_LEVEL, .slot = SLOT_NONE, .level = next});
    for (peer_id peer = 0; peer < r->peer_count; peer++)
        if (r->members[peer])
            r->members[peer]->watching = false;
}

/* Returns how many slots have an input. */
static uint32_t gather_inputs(room *r)
{
    uint32_t tick = world_tick(r->world) + 1, count = 0;
    for (uint32_t slot = 0; slot < r->players_max; slot++) {
        member *m = r->avatars[slot].member;
        r->inputs[slot] = (character_input){0};
        if (!m || !m->watching)
            continue;
        r->totals.inputs_late += input_buffer_starved(&m->inputs, tick);
        r->inputs[slot] = input_buffer_take(&m->inputs, tick);
        count = slot + 1;
    }
    return count;
}

static world_events step(room *r)
{
    frame next = {r->commands, r->command_count, r->inputs, gather_inputs(r)};
    world_events events = world_step(r->world, &next);
    if (r->recorder)
        recorder_tick(r->recorder, &next, r->world, events);
    r->command_count = 0;

    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == EVENT_THROW_WANTED)
            room_command(r, throw_source_command(&r->throws, world_tick(r->world) + 1,
                                                 events.items[i].slot, STRENGTH_FULL / 2));
    return events;
}

void room_tick(room *r, uint64_t now_ns)
{
    r->now_ns = now_ns;
    receive(r);
    roster_expire(r);
    decisions_step(r);
    requests_issue_order(r);
    loaded_level *next_level = level_server_take_level(r->level_server);
    if (next_level)
        begin_level_change(r, next_level);

    world_events events = step(r);

    if (next_level) {
        adopt_level(r, next_level);
        news_tell_all(r, &(room_message){.kind = TELLS_SETUP, .setup = r->setup});
    }
    news_after_step(r, events);
    requests_answer_order(r, events);
    turns_send(r);
    level_server_step(r->level_server, now_ns);
    link_flush(r->link);
}

void room_close(room *r, uint64_t now_ns)
{
    r->now_ns = now_ns;
    news_release(r);
    for (peer_id peer = 0; peer < r->peer_count; peer++) {
        member *m = r->members[peer];
        if (!m)
            continue;
        outbox_send(&m->outbox, r->link, peer, NEWS_BYTES_PER_TURN);
        link_close(r->link, peer, CLOSE_SHUTDOWN, NULL);
        level_server_forget(r->level_server, peer);
        roster_free_member(r, m);
    }
    link_flush(r->link);
}

room_stats room_statistics(const room *r)
{
    room_stats stats = r->totals;
    stats.players = r->role_counts[ROLE_PLAYER];
    stats.players_max = r->players_max;
    stats.spectators = r->role_counts[ROLE_SPECTATOR];
    stats.consoles = r->role_counts[ROLE_CONSOLE];
    stats.locked = r->door.locked;
    transport_traffic traffic = link_traffic(r->link);
    stats.bytes_sent = traffic.bytes_sent;
    stats.bytes_received = traffic.bytes_received;
    for (uint32_t slot = 0; slot < r->players_max; slot++)
        stats.players_away += r->avatars[slot].in_use && !r->avatars[slot].member;

    float share = 1.0f / (float)MAX(stats.players + stats.spectators, 1);
    for (peer_id peer = 0; peer < r->peer_count; peer++) {
        const member *m = r->members[peer];
        if (!m || !m->snapshot_sender)
            continue;
        stats.loss += snapshot_sender_loss(m->snapshot_sender) * share;
        stats.round_trip_s += (float)link_peer_stats(r->link, peer).round_trip_ms / 1000 * share;
    }
    return stats;
}
