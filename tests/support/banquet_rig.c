#include "tests/support/banquet_rig.h"

#include "common/base/memory.h"
#include "server/courtyard/courtyard.h"
#include "tests/support/test.h"

enum { PATIENCE_TICKS = 3600 * TICK_HZ };

player_identity banquet_person(uint32_t number)
{
    player_identity person = {{{(uint8_t)number, (uint8_t)(number >> 8), 7}}};
    snprintf(person.name, NAME_BYTES, "客人 %u", number);
    return person;
}

banquet *banquet_open(const world_config *config, uint32_t seated)
{
    uint32_t tables = config->evening.tables;
    banquet *b = memory_zeroed(1, sizeof *b);
    b->level = courtyard_load(tables, LEVEL_SIMULATED);
    b->world = world_create(config, b->level);
    b->source = throw_source_from_seed(15);
    for (uint32_t slot = 0; slot < seated * tables; slot++) {
        banquet_do(b, (command){COMMAND_JOIN, slot, .join.player = banquet_person(slot)});
        assert_int_equal(banquet_do(b, (command){COMMAND_SEAT, slot, slot % tables}), REFUSAL_NONE);
    }
    return b;
}

void banquet_close(banquet *b)
{
    world_destroy(b->world);
    loaded_level_release(b->level);
    free(b);
}

throw_proof banquet_prove(const banquet *b, const throw_announcement *announced)
{
    throw_proof proof = {{*announced, !b->witnessed, throw_source_share(&b->source, announced)}};
    if (!b->witnessed)
        return proof;
    uint16_t slots[WITNESSES_MAX];
    proof.challenge.witness_count =
        witness_slots(banquet_game(b, announced->table), world_roster(b->world),
                      world_slot_count(b->world), &announced->thrower, slots);
    for (uint8_t i = 0; i < proof.challenge.witness_count; i++) {
        throw_source device = throw_source_from_seed(1000 + slots[i]);
        proof.shares[i] = throw_source_share(&device, announced);
        proof.revealed[i] = true;
        proof.challenge.witnesses[i] =
            (witness_entry){slots[i], true, witness_commit(&proof.shares[i])};
    }
    if (b->tamper)
        b->tamper(&proof);
    return proof;
}

static void keep_results(banquet *b, world_events events)
{
    for (uint32_t i = 0; i < events.count; i++)
        results_note_event(b->results, &events.items[i]);
    for (uint32_t table = 0; table < world_layout(b->world)->count; table++)
        results_note_game(b->results, banquet_game(b, table), world_tick(b->world));
}

static void step(banquet *b, const command *order, bool play)
{
    static command commands[TABLES_MAX + 1];
    static throw_proof proofs[TABLES_MAX];
    uint32_t count = 0;
    if (order)
        commands[count++] = *order;
    for (uint32_t table = 0; table < world_layout(b->world)->count; table++) {
        const throw_announcement *announced = world_announcement(b->world, table);
        const game_state *game = banquet_game(b, table);
        if (announced && !b->holds_releases) {
            proofs[table] = banquet_prove(b, announced);
            commands[count++] =
                (command){COMMAND_RELEASE, SLOT_NONE, table, .proof = &proofs[table]};
        } else if (play && game->phase == GAME_PLAYING && !game->rolling && !game->throw_waiting &&
                   game->seats[game->turn].slot != SLOT_NONE) {
            commands[count++] =
                (command){COMMAND_ASK_THROW, game->seats[game->turn].slot, .throw.strength = 300};
        }
    }
    b->input = (frame){commands, count};
    world_events events = world_step(b->world, &b->input);
    if (b->recording)
        recorder_tick(b->recording, &b->input, b->world, events);
    if (b->results)
        keep_results(b, events);
    assert_true(events.count <= BANQUET_EVENTS_KEPT);
    memcpy(b->events, events.items, events.count * sizeof *events.items);
    b->event_count = events.count;
}

refusal banquet_do(banquet *b, command order)
{
    step(b, &order, false);
    const room_event *refused = banquet_event(b, EVENT_REFUSED);
    return refused ? refused->refusal : REFUSAL_NONE;
}

void banquet_wait(banquet *b, uint32_t ticks)
{
    while (ticks-- > 0)
        step(b, NULL, false);
}

void banquet_play(banquet *b, uint32_t ticks)
{
    while (ticks-- > 0)
        step(b, NULL, true);
}

const room_event *banquet_event(const banquet *b, event_kind kind)
{
    for (uint32_t i = 0; i < b->event_count; i++)
        if (b->events[i].kind == kind)
            return &b->events[i];
    return NULL;
}

const room_event *banquet_until(banquet *b, event_kind kind, bool play)
{
    for (uint32_t tick = 0; tick < PATIENCE_TICKS; tick++) {
        step(b, NULL, play);
        if (banquet_event(b, kind))
            return banquet_event(b, kind);
    }
    fail_msg("no event of kind %d came in an hour", kind);
    return NULL;
}

const game_state *banquet_game(const banquet *b, uint32_t table)
{
    return world_game(b->world, table);
}

void banquet_restore(banquet *b)
{
    byte_buffer state = {0};
    error_info error;
    world_save(b->world, &state);
    world *loaded =
        world_load(world_settings(b->world), world_level(b->world), state.data, state.size, &error);
    check(loaded, "tick %u: %s", world_tick(b->world), error.message);
    check(!world_describe_difference(b->world, loaded, &error), "%s", error.message);
    assert_memory_equal(world_roster(loaded), world_roster(b->world),
                        world_slot_count(loaded) * sizeof(roster_entry));
    world_destroy(b->world);
    b->world = loaded;
    bytes_free(&state);
}
