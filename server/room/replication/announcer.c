#include "server/room/replication/announcer.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "server/room/replication/summaries.h"

#include <assert.h>
#include <stdlib.h>

/* A disk that is merely busy is worth waiting for. One that is known to fail is not. */
#define HOLD_NS (2 * SECOND_NS)
#define HOLD_WHILE_FAILING_NS (250 * MILLISECOND_NS)

enum { HELD_EVENTS_MAX = 256 }; /* at a table */

typedef struct {
    bool active;
    uint32_t first_tick, last_tick; /* of the results that wait */
    uint64_t since_ns;
    room_event *events;
    size_t count, capacity;
} hold;

struct announcer {
    const world *world;
    broadcast *broadcast;
    recorder *recorder;
    uint32_t table_count;
    game_state *games[TABLES_MAX]; /* as announced */
    hold holds[TABLES_MAX];
    summaries summaries;
    game_update update;
    announcer_stats stats;
    bool last_was_late;
};

static void send_game(announcer *self, uint32_t table, const game_state *known)
{
    const game_state *game = world_game(self->world, table);
    game_update_make(&self->update, known, game, world_tick(self->world));
    broadcast_to_table(self->broadcast, table, &(room_message){TELLS_GAME, .game = &self->update});
    *self->games[table] = *game;
    summaries_update(&self->summaries, game, self->broadcast, world_tick(self->world));
}

static void announce_game(announcer *self, uint32_t table)
{
    if (table < self->table_count &&
        world_game(self->world, table)->revision != self->games[table]->revision)
        send_game(self, table, self->games[table]);
}

static void adopt_table_count(announcer *self)
{
    uint32_t count = world_layout(self->world)->count;
    for (uint32_t table = self->table_count; table < count; table++) {
        if (!self->games[table])
            self->games[table] = memory_zeroed(1, sizeof(game_state));
        send_game(self, table, NULL);
    }
    self->table_count = count;
}

announcer *announcer_create(const world *w, broadcast *messages, recorder *recording)
{
    announcer *self = memory_zeroed(1, sizeof *self);
    self->world = w;
    self->broadcast = messages;
    self->recorder = recording;
    adopt_table_count(self);
    return self;
}

void announcer_destroy(announcer *self)
{
    for (uint32_t table = 0; table < TABLES_MAX; table++) {
        free(self->games[table]);
        free(self->holds[table].events);
    }
    free(self);
}

void announcer_follow(announcer *self, peer_id peer, const table_mask *tables)
{
    table_mask before = broadcast_follow(self->broadcast, peer, tables);
    for (uint32_t table = 0; table < self->table_count; table++) {
        if (!table_mask_has(tables, table) || table_mask_has(&before, table))
            continue;
        game_update_make(&self->update, NULL, self->games[table], world_tick(self->world));
        broadcast_to_peer(self->broadcast, peer,
                          &(room_message){TELLS_GAME, .game = &self->update});
    }
}

void announcer_send_summaries(announcer *self, peer_id peer)
{
    for (uint32_t table = 0; table < self->table_count; table++) {
        room_message message = summaries_message(&self->summaries, table, world_tick(self->world));
        broadcast_to_peer(self->broadcast, peer, &message);
    }
}

void announcer_say(announcer *self, const player_identity *speaker, uint16_t slot, const char *text)
{
    room_message message = {TELLS_EVENT, .event = {.tick = world_tick(self->world),
                                                   .kind = speaker ? EVENT_CHAT : EVENT_NOTICE,
                                                   .slot = slot}};
    text_clean(message.event.text, CHAT_BYTES, text, strlen(text));
    if (speaker)
        memcpy(message.event.name, speaker->name, NAME_BYTES);
    broadcast_to_all(self->broadcast, &message);
    if (self->recorder)
        recorder_event(self->recorder, &message.event);
}

static void log_event(const announcer *self, const room_event *event)
{
    bool is_final = event->table == 0 && self->games[0]->final;
    const char *game = is_final ? "the final" : "a game";
    uint32_t number = event->table + 1u;
    if (event->kind == EVENT_GAME_STARTED)
        log_info("table %u: %s has started", number, game);
    else if (event->kind == EVENT_GAME_ENDED && event->name[0])
        log_info("table %u: %s has ended, and its champion is %s", number, game, event->name);
    else if (event->kind == EVENT_GAME_ENDED)
        log_info("table %u: %s has ended with no champion", number, game);
    else if (event->kind == EVENT_RESULT && event->result.takes_title)
        log_info("table %u: %s takes the title with %s", number, event->result.player.name,
                 rank_ids[event->result.rank]);
}

static bool concerns_everyone(const room_event *event)
{
    return !event_is_at_table(event->kind) || event->kind == EVENT_GAME_ENDED ||
           event->kind == EVENT_STAND_IN ||
           (event->kind == EVENT_RESULT && event->result.takes_title);
}

static void announce_event(announcer *self, const room_event *event)
{
    room_message message = {TELLS_EVENT, .event = *event};
    if (concerns_everyone(event))
        broadcast_to_all(self->broadcast, &message);
    else
        broadcast_to_table(self->broadcast, event->table, &message);
    log_event(self, event);
}

/* The game goes before the events, so that a client can look up what an event speaks of. */
static void release(announcer *self, uint32_t table)
{
    hold *held = &self->holds[table];
    announce_game(self, table);
    for (size_t i = 0; i < held->count; i++)
        announce_event(self, &held->events[i]);
    held->count = 0;
    held->active = false;
}

static void release_early(announcer *self, uint32_t table)
{
    self->stats.results_unrecorded++;
    self->last_was_late = true;
    release(self, table);
}

void announcer_release_all(announcer *self)
{
    for (uint32_t table = 0; table < TABLES_MAX; table++)
        release(self, table);
}

static void route_event(announcer *self, const room_event *event)
{
    if (event->kind == EVENT_THROW_WANTED || event->kind == EVENT_IMPACT ||
        event->kind == EVENT_REFUSED)
        return;
    assert(event->table < TABLES_MAX);
    hold *held = &self->holds[event->table];
    if (held->count == HELD_EVENTS_MAX)
        release_early(self, event->table);
    /* A cheer gives no result away, and a crowd of them would overflow the hold. */
    if (!held->active || !event_is_at_table(event->kind) || event->kind == EVENT_CHEER) {
        announce_event(self, event);
        return;
    }
    held->events = memory_reserve(held->events, &held->capacity, held->count + 1, sizeof *event);
    held->events[held->count++] = *event;
}

static void note_result(announcer *self, const room_event *event, uint64_t now_ns)
{
    if (event->kind == EVENT_RESULT)
        self->stats.throws[event->result.outcome]++;
    hold *held = &self->holds[event->table];
    held->last_tick = world_tick(self->world);
    if (held->active || !self->recorder)
        return;
    held->active = true;
    held->first_tick = held->last_tick;
    held->since_ns = now_ns;
}

static void release_due(announcer *self, uint64_t now_ns)
{
    recorder_status status = recorder_get_status(self->recorder);
    uint64_t limit_ns = status.failing ? HOLD_WHILE_FAILING_NS : HOLD_NS;
    for (uint32_t table = 0; table < TABLES_MAX; table++) {
        const hold *held = &self->holds[table];
        if (held->active && status.synced_tick >= held->last_tick) {
            self->last_was_late = false;
            release(self, table);
        } else if (held->active && now_ns - held->since_ns >= limit_ns) {
            release_early(self, table);
        }
    }
    bool slow = status.in_trouble || self->last_was_late;
    self->stats.disk = status.failing ? DISK_FAILING : slow ? DISK_SLOW : DISK_SOUND;
}

void announcer_step(announcer *self, world_events events, uint64_t now_ns)
{
    adopt_table_count(self);
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == EVENT_RESULT || events.items[i].kind == EVENT_GAME_ENDED)
            note_result(self, &events.items[i], now_ns);
    for (uint32_t table = 0; table < self->table_count; table++)
        if (!self->holds[table].active)
            announce_game(self, table);
    for (uint32_t i = 0; i < events.count; i++)
        route_event(self, &events.items[i]);
    if (self->recorder)
        release_due(self, now_ns);
    summaries_step(&self->summaries, self->table_count, self->broadcast, world_tick(self->world));
}

bool announcer_is_holding(const announcer *self, uint32_t table)
{
    return self->holds[table].active;
}

bool announcer_has_passed(const announcer *self, uint32_t tick)
{
    for (uint32_t table = 0; table < TABLES_MAX; table++)
        if (self->holds[table].active && self->holds[table].first_tick <= tick)
            return false;
    return true;
}

announcer_stats announcer_statistics(const announcer *self)
{
    return self->stats;
}
