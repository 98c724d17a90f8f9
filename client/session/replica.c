#include "client/session/replica.h"

#include "client/session/queue.h"
#include "common/base/memory.h"

#include <stdlib.h>

enum {
    EVENTS_KEPT = 1024,
    LIGHT_EVENTS_KEPT = 32,
    WAIT_TICKS_MAX = 2 * TICK_HZ, /* a tick further ahead is not one that is about to be drawn */
};

typedef struct {
    game_state *latest;
    game_state *shown; /* a copy that lags, or else the same */
    bool lags;
    uint32_t due_tick;
} table_game;

struct replica {
    replica_kind kind;
    client_role role;
    welcome_message welcome;
    bool has_setup;
    setup_message setup;
    room_info info;
    room_health health;
    table_layout layout;
    table_summary *summaries;
    size_t summary_count;
    uint32_t results_revision;

    roster_entry *roster;
    size_t roster_count, roster_capacity;
    roster_entry own;

    watch_message watch;
    table_game games[TABLES_MAX];
    uint32_t lagging_games;
    queue events;
    bool drawing;
    double drawn_tick;
};

replica *replica_create(replica_kind kind, client_role role)
{
    replica *self = memory_zeroed(1, sizeof *self);
    self->kind = kind;
    self->role = role;
    self->welcome.slot = SLOT_NONE;
    self->watch.table = TABLE_NONE;
    self->events =
        (queue){sizeof(room_event), kind == REPLICA_LIGHT ? LIGHT_EVENTS_KEPT : EVENTS_KEPT};
    return self;
}

void replica_destroy(replica *self)
{
    for (table_game *game = self->games; game < self->games + TABLES_MAX; game++) {
        if (game->shown != game->latest)
            free(game->shown);
        free(game->latest);
    }
    queue_free(&self->events);
    free(self->summaries);
    free(self->roster);
    free(self);
}

/* Or else a result would be announced over dice that still roll. */
static bool is_due(const replica *self, uint32_t tick)
{
    double ahead = tick - self->drawn_tick;
    return !self->drawing || ahead <= 0 || ahead > WAIT_TICKS_MAX;
}

void replica_show_until(replica *self, bool drawing, double tick)
{
    self->drawing = drawing;
    self->drawn_tick = tick;
    for (uint32_t table = 0; table < TABLES_MAX && self->lagging_games > 0; table++) {
        table_game *game = &self->games[table];
        if (game->lags && is_due(self, game->due_tick)) {
            *game->shown = *game->latest;
            game->lags = false;
            self->lagging_games--;
        }
    }
}

void replica_add_event(replica *self, const room_event *event)
{
    bool for_show = event->kind == EVENT_JOINED || event->kind == EVENT_LEFT ||
                    event->kind == EVENT_IMPACT || event->kind == EVENT_CHEER;
    if (self->kind != REPLICA_LIGHT || !for_show)
        queue_push(&self->events, event);
}

bool replica_next_event(replica *self, room_event *event)
{
    return self->events.count > 0 &&
           is_due(self, ((const room_event *)queue_at(&self->events, 0))->tick) &&
           queue_pop(&self->events, event);
}

static bool take_game(replica *self, const game_update *update)
{
    table_game *game = &self->games[update->rest.table];
    bool first = !game->latest;
    if (first)
        game->shown = game->latest = memory_zeroed(1, sizeof *game->latest);
    if (!game_update_apply(update, game->latest))
        return false;
    if (self->kind != REPLICA_DELAYED)
        return true;
    if (first) {
        game->shown = memory_copy(game->latest, sizeof *game->latest);
    } else if (!game->lags) {
        game->lags = true;
        game->due_tick = update->tick;
        self->lagging_games++;
    }
    return true;
}

static void take_welcome(replica *self, const welcome_message *welcome)
{
    self->welcome = *welcome;
    if (self->role != ROLE_PLAYER)
        self->welcome.slot = SLOT_NONE;
    self->own.in_use = false;
    self->health = (room_health){0};
    self->results_revision++;
    for (size_t slot = 0; slot < self->roster_count; slot++)
        self->roster[slot].in_use = false;
}

static void take_roster(replica *self, const roster_message *change)
{
    size_t count = change->slot + 1u;
    if (change->slot == self->welcome.slot && change->entry.in_use) {
        self->own = change->entry;
        memcpy(self->welcome.name, change->entry.player.name, NAME_BYTES);
    }
    if (self->kind == REPLICA_LIGHT)
        return;
    if (count > self->roster_count) {
        self->roster =
            memory_reserve(self->roster, &self->roster_capacity, count, sizeof *self->roster);
        memset(self->roster + self->roster_count, 0,
               (count - self->roster_count) * sizeof *self->roster);
        self->roster_count = count;
    }
    self->roster[change->slot] = change->entry;
}

static void reserve_summaries(replica *self, size_t count)
{
    if (count <= self->summary_count)
        return;
    self->summaries = memory_resize(self->summaries, count, sizeof *self->summaries);
    for (; self->summary_count < count; self->summary_count++)
        self->summaries[self->summary_count] =
            (table_summary){.turn_slot = SLOT_NONE, .champion_rank = RANK_NONE};
}

static void take_summary(replica *self, const summary_message *change)
{
    reserve_summaries(self, change->table + 1u);
    table_summary *known = &self->summaries[change->table];
    const table_summary *now = &change->summary;
    self->results_revision +=
        known->throws != now->throws || known->phase != now->phase || known->number != now->number;
    *known = *now;
}

static void take_event(replica *self, const room_event *event)
{
    if (self->role == ROLE_CONSOLE)
        self->welcome.tick = MAX(self->welcome.tick, event->tick);
    self->results_revision += event->kind == EVENT_SEAT_TAKEN_OVER;
    replica_add_event(self, event);
}

bool replica_take(replica *self, const room_message *message)
{
    switch (message->kind) {
    case TELLS_WELCOME:
        take_welcome(self, &message->welcome);
        break;
    case TELLS_SETUP:
        self->setup = message->setup;
        self->has_setup = self->layout.count > 0;
        return self->has_setup;
    case TELLS_ROSTER:
        take_roster(self, &message->roster);
        break;
    case TELLS_GAME:
        return take_game(self, message->game);
    case TELLS_EVENT:
        take_event(self, &message->event);
        break;
    case TELLS_LOCK:
        self->welcome.locked = message->locked;
        break;
    case TELLS_INFO:
        self->info = *message->info;
        if (self->info.settings.name[0])
            memcpy(self->welcome.room_name, self->info.settings.name, NAME_BYTES);
        break;
    case TELLS_LAYOUT:
        self->layout = *message->layout;
        reserve_summaries(self, self->layout.count);
        break;
    case TELLS_SUMMARY:
        take_summary(self, &message->summary);
        break;
    case TELLS_HEALTH:
        self->health = message->health;
        break;
    default:
        break;
    }
    return true;
}

void replica_set_watch(replica *self, watch_message watch)
{
    self->watch = watch;
}

const welcome_message *replica_welcome(const replica *self)
{
    return &self->welcome;
}

const setup_message *replica_setup(const replica *self)
{
    return self->has_setup ? &self->setup : NULL;
}

const room_info *replica_info(const replica *self)
{
    return &self->info;
}

const room_health *replica_health(const replica *self)
{
    return &self->health;
}

const table_layout *replica_layout(const replica *self)
{
    return &self->layout;
}

const table_summary *replica_summaries(const replica *self)
{
    return self->summaries;
}

uint32_t replica_results_revision(const replica *self)
{
    return self->results_revision;
}

const roster_entry *replica_roster(const replica *self, uint32_t *slot_count)
{
    *slot_count = (uint32_t)self->roster_count;
    return self->roster;
}

watch_message replica_watch(const replica *self)
{
    return self->watch;
}

uint8_t replica_own_table(const replica *self)
{
    return self->own.in_use && self->own.table < self->layout.count ? self->own.table : TABLE_NONE;
}

uint8_t replica_viewed_table(const replica *self)
{
    uint8_t watched = self->watch.table, own = replica_own_table(self);
    if (replica_latest_game(self, watched))
        return watched;
    return replica_latest_game(self, own) ? own : 0;
}

static bool has_guest_at(const replica *self, uint8_t table)
{
    for (size_t slot = 0; self->own.in_use && slot < self->roster_count; slot++) {
        const roster_entry *other = &self->roster[slot];
        if (other->in_use && other->guest && other->table == table &&
            player_key_equal(&other->owner, &self->own.player.key))
            return true;
    }
    return false;
}

bool replica_follows(const replica *self, uint8_t table)
{
    return self->watch.all_tables || table == replica_viewed_table(self) ||
           table == replica_own_table(self) || has_guest_at(self, table);
}

const game_state *replica_latest_game(const replica *self, uint8_t table)
{
    return table < self->layout.count ? self->games[table].latest : NULL;
}

const game_state *replica_shown_game(const replica *self, uint8_t table)
{
    return table < self->layout.count ? self->games[table].shown : NULL;
}
