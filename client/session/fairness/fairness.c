#include "client/session/fairness/fairness.h"

#include "client/session/fairness/seen_games.h"
#include "client/session/fairness/share_keeper.h"
#include "client/session/fairness/throw_checker.h"
#include "common/base/memory.h"

#include <sodium.h>
#include <stdlib.h>

#define COMMITMENT_TRIP_NS (2 * SECOND_NS) /* after which the room is taken to have it */
#define WAKING_NS SECOND_NS                /* in which a device reads what it has missed */

struct fairness {
    connection *room;
    const replica *state;
    share_keeper shares;
    throw_checker *checker; /* both NULL unless it checks */
    seen_games *seen;
    uint64_t awake_by_ns;
};

fairness *fairness_create(connection *room, const replica *state, bool checks)
{
    fairness *self = memory_zeroed(1, sizeof *self);
    self->room = room;
    self->state = state;
    if (checks) {
        self->checker = throw_checker_create(state);
        self->seen = memory_zeroed(1, sizeof *self->seen);
    }
    return self;
}

void fairness_destroy(fairness *self)
{
    throw_checker_destroy(self->checker);
    free(self->seen);
    sodium_memzero(&self->shares, sizeof self->shares);
    free(self);
}

static void take_challenge(fairness *self, const throw_challenge *challenge, uint64_t now_ns)
{
    bool ready = self->shares.committed && now_ns - self->shares.committed_ns > COMMITMENT_TRIP_NS;
    witness_part part = ready ? WITNESS_READY : WITNESS_UNREADY;
    client_message reveal;
    if (share_keeper_reveal(&self->shares, challenge, replica_welcome(self->state)->slot, now_ns,
                            &reveal)) {
        connection_say(self->room, &reveal);
        part = WITNESS_REVEALED;
    }
    if (self->checker)
        throw_checker_challenge(self->checker, challenge, part);
}

/* Everyone is told of a throw that takes a title, but only its table gets the proof. */
static void check_result(fairness *self, const throw_result *result)
{
    if (!replica_follows(self->state, result->table))
        return;
    bool holds =
        connection_protocol(self->room) == 1 || throw_checker_result(self->checker, result);
    seen_games_note_result(self->seen, result, holds);
}

static void check_message(fairness *self, const room_message *message, uint64_t now_ns)
{
    if (message->kind == TELLS_PROOF) {
        throw_checker_proof(self->checker, message->proof, now_ns < self->awake_by_ns);
    } else if (message->kind == TELLS_EVENT && message->event.kind == EVENT_RESULT) {
        check_result(self, &message->event.result);
    } else if (message->kind == TELLS_GAME) {
        const game_state *game = replica_latest_game(self->state, message->game->rest.table);
        if (game)
            seen_games_note_game(self->seen, game);
    }
}

void fairness_take(fairness *self, const room_message *message, uint64_t now_ns)
{
    if (message->kind == TELLS_WELCOME && replica_welcome(self->state)->slot != SLOT_NONE) {
        client_message commit = share_keeper_commit(&self->shares, now_ns);
        connection_say(self->room, &commit);
    } else if (message->kind == TELLS_CHALLENGE) {
        take_challenge(self, message->challenge, now_ns);
    } else if (self->checker) {
        check_message(self, message, now_ns);
    }
}

void fairness_set_level(fairness *self, loaded_level *arena)
{
    if (self->checker)
        throw_checker_set_level(self->checker, arena);
}

void fairness_end_packet(fairness *self)
{
    if (self->checker)
        throw_checker_note_seat(self->checker);
}

void fairness_wake(fairness *self, uint64_t now_ns)
{
    self->awake_by_ns = now_ns + WAKING_NS;
}

void fairness_disconnect(fairness *self, uint64_t now_ns)
{
    sodium_memzero(&self->shares, sizeof self->shares);
    if (!self->checker)
        return;
    throw_checker_disconnect(self->checker, now_ns < self->awake_by_ns);
    seen_games_disconnect(self->seen);
}

const throw_check *fairness_check_at(const fairness *self, uint32_t index)
{
    return self->checker ? throw_checker_at(self->checker, index) : NULL;
}

bool fairness_next_alarm(fairness *self, throw_check *check)
{
    return self->checker && throw_checker_next_alarm(self->checker, check);
}

bool fairness_game_code(const fairness *self, uint8_t table, game_code *code)
{
    const game_state *game = replica_latest_game(self->state, table);
    return self->seen && game && seen_games_code(self->seen, game, code);
}
