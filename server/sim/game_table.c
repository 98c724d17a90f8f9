#include "server/sim/game_table.h"

#include "common/base/memory.h"

#include <assert.h>

/* Only a room that was cut off between an announcement and its release takes this long. */
enum { RELEASE_WAIT_TICKS = 5 * TICK_HZ };

static void describe_announcement(game_table *table)
{
    table->announcement = (throw_announcement){.table = table->game.table,
                                               .serial = table->header.serial,
                                               .game = table->header.game,
                                               .thrower = table->game.throw.player.key,
                                               .strength = (uint16_t)table->header.strength};
}

bool game_table_restore(game_table *table)
{
    const table_header *header = &table->header;
    const game_state *game = &table->game;
    bool announced = header->announced_tick != 0, moving = dice_rolling(&table->dice);
    describe_announcement(table);
    return bowl_site_valid(&header->bowl) && dice_state_valid(&table->dice) && game_sound(game) &&
           header->slot < PLAYERS_MAX && header->strength <= STRENGTH_FULL &&
           (int)game->rolling == announced + moving && !(game->rolling && game->throw_waiting) &&
           (header->bowl.kind != BOWL_NONE || !(game->rolling || game->throw_waiting));
}

bool game_table_idle(const game_table *table)
{
    const game_state *game = &table->game;
    bool timed = game->turn_ends_tick || (game->game_ends_tick && game->lap != LAP_LAST);
    return !game->rolling && !(game->phase == GAME_PLAYING && timed) &&
           !(game->throw_waiting && game->phase != GAME_PAUSED);
}

static uint16_t thrower_slot(const game_table *table, const table_context *context)
{
    for (uint32_t slot = context->slot_count; slot-- > 0;)
        if (context->roster[slot].in_use &&
            player_key_equal(&context->roster[slot].player.key, &table->game.throw.player.key))
            return (uint16_t)slot;
    return SLOT_NONE;
}

static void finish(game_table *table, const dice_report *report, const table_context *context)
{
    table->header.announced_tick = 0;
    game_finish_throw(&table->game, report->outcome, report->faces, report->taps,
                      thrower_slot(table, context), context->log);
    if (context->pace)
        game_hold_result(&table->game, context->log);
}

static void void_throw(game_table *table, const table_context *context)
{
    finish(table, &(dice_report){.outcome = THROW_VOID}, context);
}

static void let_go(game_table *table, uint16_t slot, uint16_t strength, const uint8_t *seed,
                   const table_context *context)
{
    assert(table->header.bowl.kind != BOWL_NONE);
    event_log_add(context->log, EVENT_THROWN, slot, table->game.throw.player.name);
    dice_throw(table->solver, &table->dice, strength, seed);
    table->header.throws++;
    table->dice_changed = true;
}

refusal game_table_throw(game_table *table, uint16_t slot, uint16_t strength,
                         const uint8_t seed[THROW_SEED_BYTES], const table_context *context)
{
    refusal refused = game_check_throw(&table->game, slot);
    if (!refused) {
        game_begin_throw(&table->game, &context->roster[slot].player);
        let_go(table, slot, strength, seed, context);
    }
    return refused;
}

static uint32_t game_that_counts(const game_state *game)
{
    return game_in_progress(game) ? game->number : 0;
}

/* False once the turn has passed, or a game has begun or ended. */
static bool request_stands(const game_table *table)
{
    const game_state *game = &table->game;
    return game->throw_waiting && table->header.game == game_that_counts(game) &&
           (!game_in_progress(game) || game->seats[game->turn].slot == table->header.slot);
}

refusal game_table_ask_throw(game_table *table, uint16_t slot, uint16_t strength)
{
    refusal refused = game_check_throw(&table->game, slot);
    if (refused)
        return refused;
    if (request_stands(table))
        return table->header.slot == slot ? REFUSAL_NONE : REFUSAL_DICE_ROLLING;
    table->header.slot = slot;
    table->header.strength = MIN(strength, STRENGTH_FULL);
    table->header.game = game_that_counts(&table->game);
    table->game.throw_waiting = true;
    table->game.revision++;
    return REFUSAL_NONE;
}

void game_table_forget_request(game_table *table, uint16_t slot)
{
    if (table->game.throw_waiting && table->header.slot == slot) {
        table->game.throw_waiting = false;
        table->game.revision++;
    }
}

static void announce(game_table *table, const table_context *context)
{
    table_header *header = &table->header;
    const player_identity *thrower = &context->roster[header->slot].player;
    game_begin_throw(&table->game, thrower);
    header->announced_tick = MAX(context->log->tick, 1);
    table->game.throw.origin.serial = ++header->serial;
    table->game.throw.origin.strength = (uint16_t)header->strength;
    describe_announcement(table);
    event_log_add(context->log, EVENT_THROW_ANNOUNCED, (uint16_t)header->slot, thrower->name)
        ->announcement = table->announcement;
}

void game_table_release(game_table *table, const throw_proof *proof, const table_context *context)
{
    if (!table->header.announced_tick)
        return;
    throw_origin *origin = &table->game.throw.origin;
    if (!proof || !throw_announcement_equal(&proof->challenge.announcement, &table->announcement) ||
        !throw_proof_origin(proof, origin)) {
        void_throw(table, context);
        return;
    }
    table->header.announced_tick = 0;
    table->game.revision++;
    let_go(table, thrower_slot(table, context), origin->strength, origin->seed, context);
}

void game_table_clear_dice(game_table *table, const table_context *context)
{
    if (table->game.rolling)
        void_throw(table, context);
    game_table_forget_request(table, (uint16_t)table->header.slot);
    memset(&table->dice, 0, sizeof table->dice);
    table->dice_changed = true;
}

static void roll_dice(game_table *table, const table_context *context)
{
    dice_report report;
    dice_step(table->solver, &table->dice, &report);
    table->dice_changed = true;
    for (uint32_t i = 0; i < report.impact_count; i++)
        event_log_add(context->log, EVENT_IMPACT, SLOT_NONE, NULL)->impact = report.impacts[i];
    if (report.tapped)
        event_log_add(context->log, EVENT_TAP, SLOT_NONE, NULL);
    if (report.finished)
        finish(table, &report, context);
}

void game_table_step(game_table *table, const table_context *context)
{
    game_state *game = &table->game;
    uint32_t now = context->log->tick, announced = table->header.announced_tick;
    if (dice_rolling(&table->dice))
        roll_dice(table, context);
    else if (announced && now - announced > RELEASE_WAIT_TICKS)
        void_throw(table, context);
    else if (!request_stands(table))
        game_table_forget_request(table, (uint16_t)table->header.slot);
    else if (game->phase != GAME_PAUSED && now >= game->hold_ends_tick)
        announce(table, context);
    game_tick(game, context->log);
}
