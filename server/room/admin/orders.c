#include "server/room/admin/orders.h"

#include "common/base/memory.h"
#include "common/platform/background_job.h"

#include <stdlib.h>

enum { ORDERS_MAX = 64 };

typedef struct {
    command command;
    evening_settings settings;
    player_key player; /* who was in the command's slot */
    reply reply;
} order;

/* Finds out whether the room runs on the built-in level, by making that again. */
typedef struct {
    level_builder *build;
    level_hash current;
    uint32_t tables_now, tables_wanted;
    loaded_level *built; /* NULL if the level is to stay */
} level_job;

struct orders {
    orders_config uses;
    order ring[ORDERS_MAX];
    uint32_t first, count;
    enum { FIRST_WAITING, FIRST_NEEDS_LEVEL, FIRST_READY, FIRST_ISSUED } first_state;
    background_job building; /* it has `level` */
    level_job level;
};

orders *orders_create(const orders_config *config)
{
    orders *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    return self;
}

void orders_destroy(orders *self)
{
    background_job_wait(&self->building);
    loaded_level_release(self->level.built);
    free(self);
}

void orders_add(orders *self, command next, const reply *done)
{
    if (self->count == ORDERS_MAX) {
        reply refused = *done;
        reply_fail(&refused, ANSWER_TOO_SOON);
        reply_send(&refused, self->uses.roster);
        return;
    }
    order *added = &self->ring[(self->first + self->count++) % ORDERS_MAX];
    *added = (order){.command = next, .reply = *done};
    if (next.slot != SLOT_NONE)
        added->player = roster_avatar(self->uses.roster, next.slot)->entry.player.key;
    if (next.kind == COMMAND_CONFIGURE) {
        added->settings = *next.settings;
        added->command.settings = &added->settings;
    }
}

static void finish_first(orders *self)
{
    reply_send(&self->ring[self->first].reply, self->uses.roster);
    self->first = (self->first + 1) % ORDERS_MAX;
    self->count--;
    self->first_state = FIRST_WAITING;
}

static void build_level(void *context)
{
    level_job *job = context;
    loaded_level *usual = job->build(job->tables_now, LEVEL_SIMULATED);
    bool is_built_in = level_hash_equal(&usual->hash, &job->current);
    loaded_level_release(usual);
    job->built = is_built_in ? job->build(job->tables_wanted, LEVEL_SIMULATED) : NULL;
}

/* The world would refuse to remove such a table, and then the level must stay too. */
static bool removes_a_game(const world *w, uint32_t tables)
{
    for (uint32_t table = tables; table < world_layout(w)->count; table++)
        if (game_in_progress(world_game(w, table)))
            return true;
    return false;
}

static void prepare_first(orders *self, const order *first)
{
    const world *w = self->uses.world;
    uint32_t tables = world_layout(w)->count;
    self->first_state = FIRST_READY;
    if (first->command.kind != COMMAND_CONFIGURE || first->settings.tables == tables ||
        !self->uses.build_level || removes_a_game(w, first->settings.tables))
        return;
    self->first_state = FIRST_NEEDS_LEVEL;
    self->level =
        (level_job){self->uses.build_level, world_level(w)->hash, tables, first->settings.tables};
    background_job_start(&self->building, build_level, &self->level, self->uses.synchronous);
}

static loaded_level *take_level(orders *self)
{
    const world *w = self->uses.world;
    loaded_level *built = self->level.built;
    self->level.built = NULL;
    if (built && level_hash_equal(&self->level.current, &world_level(w)->hash) &&
        !level_hash_equal(&built->hash, &world_level(w)->hash) &&
        !removes_a_game(w, self->level.tables_wanted))
        return built;
    loaded_level_release(built);
    return NULL;
}

static bool has_command_for(const command_queue *queue, uint16_t slot)
{
    for (uint32_t i = 0; slot != SLOT_NONE && i < queue->count; i++)
        if (queue->items[i].slot == slot)
            return true;
    return false;
}

loaded_level *orders_issue(orders *self)
{
    if (self->count == 0)
        return NULL;
    order *first = &self->ring[self->first];
    if (self->first_state == FIRST_WAITING)
        prepare_first(self, first);
    if (self->first_state == FIRST_NEEDS_LEVEL && !background_job_collect(&self->building))
        return NULL;
    self->first_state = FIRST_READY;

    uint16_t slot = first->command.slot;
    if (slot != SLOT_NONE && roster_slot_of(self->uses.roster, &first->player) != slot) {
        reply_set(&first->reply, ANSWER_NOBODY, "that player has left");
        finish_first(self);
    } else if (!has_command_for(self->uses.commands, slot)) {
        command_queue_add(self->uses.commands, first->command);
        self->first_state = FIRST_ISSUED;
    }
    return take_level(self);
}

const room_event *orders_answer(orders *self, world_events events)
{
    if (self->first_state != FIRST_ISSUED)
        return NULL;
    order *first = &self->ring[self->first];
    const room_event *refused = NULL;
    for (const room_event *event = events.items; event < events.items + events.count; event++)
        if (event->kind == EVENT_REFUSED && event->slot == first->command.slot)
            refused = event;
    if (refused)
        reply_refuse(&first->reply, refused->refusal);
    finish_first(self);
    return refused;
}
