#include "client/session/fairness/throw_checker.h"

#include "client/session/queue.h"
#include "common/base/memory.h"
#include "common/dice/dice.h"
#include "common/level/table_set.h"

#include <stdlib.h>

enum { CHECKS_KEPT = 64, ALARMS_KEPT = 16 };

/* A throw between its challenge and its result. */
typedef struct {
    throw_challenge challenge;
    witness_part part;
    bool owed_outcome; /* this device has revealed, and is still at the table */
    /* As they were before any share was known, so that the room cannot steer the dice with them. */
    dice_config dice;
    bowl_site bowl;
    loaded_level *arena; /* retained; NULL if it had not arrived */
    bool has_proof, alarmed;
    throw_origin origin;
    throw_check check;
} open_throw;

struct throw_checker {
    const replica *state;
    loaded_level *arena; /* borrowed */
    open_throw *open[TABLES_MAX];
    /* The table where this device has been seated since a moment between throws, or TABLE_NONE.
     * There alone it must be told everything: a watcher may come and go during a throw. */
    uint8_t seated_at;
    uint32_t last_serial; /* announced there since; 0 for none */
    queue checks, alarms;
    table_set *furniture; /* to simulate throws in; made when first needed */
    float furniture_die_size_m;
};

throw_checker *throw_checker_create(const replica *state)
{
    throw_checker *self = memory_zeroed(1, sizeof *self);
    self->state = state;
    self->seated_at = TABLE_NONE;
    self->checks = (queue){sizeof(throw_check), CHECKS_KEPT};
    self->alarms = (queue){sizeof(throw_check), ALARMS_KEPT};
    return self;
}

static void free_throw(open_throw *pending)
{
    if (pending)
        loaded_level_release(pending->arena);
    free(pending);
}

void throw_checker_destroy(throw_checker *self)
{
    if (!self)
        return;
    for (uint32_t table = 0; table < TABLES_MAX; table++)
        free_throw(self->open[table]);
    table_set_destroy(self->furniture);
    queue_free(&self->checks);
    queue_free(&self->alarms);
    free(self);
}

void throw_checker_set_level(throw_checker *self, loaded_level *arena)
{
    self->arena = arena;
}

static bool sees_all_of(const throw_checker *self, uint8_t table)
{
    return table == self->seated_at && table == replica_own_table(self->state);
}

/* The first fault stands, and outranks every other verdict. */
static void raise_alarm(throw_checker *self, open_throw *pending, check_verdict verdict,
                        check_fault fault)
{
    if (pending->check.verdict == CHECK_FAILED)
        return;
    pending->check.verdict = verdict;
    pending->check.fault = fault;
    pending->alarmed = true;
    queue_push(&self->alarms, &pending->check);
}

static void find_fault(throw_checker *self, open_throw *pending, check_fault fault)
{
    raise_alarm(self, pending, CHECK_FAILED, fault);
}

/* A witness that is moved from its table may hear no more of the throw that it gave a share for. */
static void note_departures(throw_checker *self, uint8_t own_table)
{
    for (uint32_t table = 0; table < TABLES_MAX; table++) {
        open_throw *pending = self->open[table];
        if (!pending || !pending->owed_outcome || table == own_table)
            continue;
        pending->owed_outcome = false;
        if (!pending->has_proof)
            raise_alarm(self, pending, CHECK_UNSEEN, FAULT_NONE);
    }
}

/* A game that does not list this device is left from an earlier visit to the table. */
void throw_checker_note_seat(throw_checker *self)
{
    uint8_t table = replica_own_table(self->state);
    note_departures(self, table);
    if (self->seated_at == table)
        return;
    const game_state *game = replica_latest_game(self->state, table);
    bool listed = false;
    for (uint32_t seat = 0; game && seat < game->seat_count; seat++)
        listed |= game->seats[seat].slot == replica_welcome(self->state)->slot;
    self->seated_at = listed && !game->rolling ? table : TABLE_NONE;
    self->last_serial = 0;
}

static void close_throw(throw_checker *self, uint8_t table)
{
    queue_push(&self->checks, &self->open[table]->check);
    free_throw(self->open[table]);
    self->open[table] = NULL;
}

static void name_thrower(const throw_checker *self, const player_key *key, char name[NAME_BYTES])
{
    uint32_t slot_count;
    const roster_entry *roster = replica_roster(self->state, &slot_count);
    for (uint32_t slot = 0; slot < slot_count; slot++)
        if (roster[slot].in_use && player_key_equal(&roster[slot].player.key, key))
            memcpy(name, roster[slot].player.name, NAME_BYTES);
}

/* One that never got its result is void, if this device would have been told of a result. */
static open_throw *start_throw(throw_checker *self, const throw_announcement *announced)
{
    uint8_t table = announced->table;
    open_throw *before = self->open[table];
    if (before && (sees_all_of(self, table) || before->owed_outcome))
        raise_alarm(self, before, CHECK_VOIDED, FAULT_NONE);
    else if (before && !before->alarmed)
        before->check.verdict = CHECK_UNSEEN;
    if (before)
        close_throw(self, table);

    open_throw *pending = self->open[table] = memory_zeroed(1, sizeof *pending);
    pending->check =
        (throw_check){table, announced->serial, CHECK_UNSEEN, .strength = announced->strength};
    const table_layout *layout = replica_layout(self->state);
    pending->dice = layout->dice;
    pending->bowl = table < layout->count ? layout->bowls[table] : (bowl_site){.kind = BOWL_NONE};
    pending->arena = loaded_level_retain(self->arena);
    name_thrower(self, &announced->thrower, pending->check.thrower);
    if (sees_all_of(self, table)) {
        if (self->last_serial && announced->serial != self->last_serial + 1)
            find_fault(self, pending, FAULT_SERIAL);
        self->last_serial = announced->serial;
    }
    return pending;
}

static bool has_due_witnesses(const throw_checker *self, const throw_challenge *challenge)
{
    const game_state *game = replica_latest_game(self->state, challenge->announcement.table);
    if (challenge->predictable)
        return replica_info(self->state)->predictable;
    if (!game)
        return false;
    uint32_t slot_count;
    const roster_entry *roster = replica_roster(self->state, &slot_count);
    uint16_t due[WITNESSES_MAX];
    uint8_t count = witness_slots(game, roster, slot_count, &challenge->announcement.thrower, due);
    for (uint32_t i = 0; i < MIN(count, challenge->witness_count); i++)
        if (challenge->witnesses[i].slot != due[i])
            return false;
    return count == challenge->witness_count;
}

void throw_checker_challenge(throw_checker *self, const throw_challenge *challenge,
                             witness_part part)
{
    open_throw *pending = start_throw(self, &challenge->announcement);
    pending->challenge = *challenge;
    pending->part = part;
    pending->owed_outcome = part == WITNESS_REVEALED;
    if (!has_due_witnesses(self, challenge))
        find_fault(self, pending, FAULT_WITNESSES);
}

static void note_origin(const throw_checker *self, open_throw *pending, const throw_origin *origin)
{
    uint32_t slot_count;
    const roster_entry *roster = replica_roster(self->state, &slot_count);
    throw_check *check = &pending->check;
    pending->origin = *origin;
    memcpy(check->seed, origin->seed, THROW_SEED_BYTES);
    check->witness_count = origin->witness_count;
    check->passed_over = origin->passed_over_count;
    for (uint32_t i = 0; i < (uint32_t)origin->witness_count + origin->passed_over_count; i++)
        if (origin->witnesses[i] < slot_count)
            memcpy(check->witnesses[i], roster[origin->witnesses[i]].player.name, NAME_BYTES);
}

static void judge_own_share(throw_checker *self, open_throw *pending, const throw_proof *proof,
                            bool asleep)
{
    bool listed = false, used = false;
    for (uint32_t i = 0; i < proof->challenge.witness_count; i++) {
        const witness_entry *entry = &proof->challenge.witnesses[i];
        if (pending->part != WITNESS_ABSENT && entry->slot == replica_welcome(self->state)->slot) {
            listed = true;
            used |= entry->committed && proof->revealed[i];
        }
    }
    bool left_out = listed && !used && pending->part != WITNESS_UNREADY;
    if (used && pending->part != WITNESS_REVEALED)
        find_fault(self, pending, FAULT_FORGED_SHARE);
    else if (left_out && !asleep)
        raise_alarm(self, pending, CHECK_LEFT_OUT, FAULT_NONE);
    else if (!pending->alarmed)
        pending->check.verdict = left_out                            ? CHECK_LEFT_OUT
                                 : used                              ? CHECK_WITNESSED
                                 : pending->origin.witness_count > 0 ? CHECK_PASSED
                                                                     : CHECK_UNWITNESSED;
}

void throw_checker_proof(throw_checker *self, const throw_proof *proof, bool asleep)
{
    const throw_announcement *announced = &proof->challenge.announcement;
    open_throw *pending = self->open[announced->table];
    bool must_match = sees_all_of(self, announced->table) || (pending && pending->owed_outcome);
    if (!pending || (!must_match && pending->check.serial != announced->serial)) {
        pending = start_throw(self, announced);
        pending->challenge = proof->challenge;
        if (must_match)
            find_fault(self, pending, FAULT_CHALLENGE_CHANGED);
    }
    if (pending->has_proof || !throw_challenge_equal(&pending->challenge, &proof->challenge))
        find_fault(self, pending, FAULT_CHALLENGE_CHANGED);
    throw_origin origin;
    pending->has_proof = throw_proof_origin(proof, &origin);
    if (!pending->has_proof) {
        find_fault(self, pending, FAULT_WRONG_SHARE);
        return;
    }
    note_origin(self, pending, &origin);
    judge_own_share(self, pending, proof, asleep);
}

static bool follows_from_proof(const open_throw *pending, const throw_result *result)
{
    const throw_origin *proved = &pending->origin, *told = &result->origin;
    size_t listed = (size_t)proved->witness_count + proved->passed_over_count;
    return told->serial == proved->serial && told->strength == proved->strength &&
           told->predictable == proved->predictable &&
           memcmp(told->seed, proved->seed, THROW_SEED_BYTES) == 0 &&
           told->witness_count == proved->witness_count &&
           told->passed_over_count == proved->passed_over_count &&
           memcmp(told->witnesses, proved->witnesses, listed * sizeof *told->witnesses) == 0 &&
           result->game == pending->challenge.announcement.game &&
           player_key_equal(&result->player.key, &pending->challenge.announcement.thrower);
}

static bool rolls_the_same(throw_checker *self, const open_throw *pending,
                           const throw_result *result)
{
    if (pending->bowl.kind == BOWL_NONE)
        return false;
    if (self->furniture_die_size_m != pending->dice.size_m) {
        table_set_destroy(self->furniture);
        self->furniture = table_set_create(pending->dice.size_m);
        self->furniture_die_size_m = pending->dice.size_m;
    }
    dice_report rolled =
        dice_simulate(&pending->dice, &pending->bowl, pending->arena->solid,
                      table_set_prop(self->furniture, pending->bowl.kind), &result->origin);
    return rolled.outcome == result->outcome &&
           (rolled.outcome != THROW_SCORED || memcmp(rolled.faces, result->faces, DICE_COUNT) == 0);
}

static void judge_result(throw_checker *self, open_throw *pending, bool was_owed_proof)
{
    const throw_result *result = &pending->check.result;
    /* A throw counts for nothing if its game is stopped while it rolls. */
    bool discarded = result->game == 0 && pending->challenge.announcement.game != 0;
    if (result->outcome == THROW_VOID || discarded) {
        raise_alarm(self, pending, CHECK_VOIDED, FAULT_NONE);
    } else if (!pending->has_proof) {
        if (was_owed_proof)
            find_fault(self, pending, FAULT_NO_PROOF);
    } else if (!follows_from_proof(pending, result)) {
        find_fault(self, pending, FAULT_RESULT);
    } else if (pending->arena) {
        pending->check.simulated = rolls_the_same(self, pending, result);
        if (!pending->check.simulated)
            find_fault(self, pending, FAULT_DICE);
    }
}

bool throw_checker_result(throw_checker *self, const throw_result *result)
{
    const throw_origin *told = &result->origin;
    open_throw *pending = self->open[result->table];
    bool must_match = sees_all_of(self, result->table) || (pending && pending->owed_outcome);
    if (!pending || (!must_match && pending->check.serial != told->serial)) {
        pending = start_throw(self, &(throw_announcement){result->table, told->serial, result->game,
                                                          result->player.key, told->strength});
        note_origin(self, pending, told);
    }
    memcpy(pending->check.thrower, result->player.name, NAME_BYTES);
    pending->check.has_result = true;
    pending->check.result = *result;
    judge_result(self, pending, must_match);
    bool holds = pending->check.verdict != CHECK_FAILED;
    close_throw(self, result->table);
    return holds;
}

/* A room that has learnt a share could cut its witness off, to throw again unseen. */
void throw_checker_disconnect(throw_checker *self, bool asleep)
{
    self->seated_at = TABLE_NONE;
    for (uint32_t table = 0; table < TABLES_MAX; table++) {
        open_throw *pending = self->open[table];
        if (!pending)
            continue;
        if (!pending->alarmed && pending->owed_outcome && !asleep)
            raise_alarm(self, pending, CHECK_UNSEEN, FAULT_NONE);
        else if (!pending->alarmed)
            pending->check.verdict = CHECK_UNSEEN;
        close_throw(self, (uint8_t)table);
    }
}

const throw_check *throw_checker_at(const throw_checker *self, uint32_t index)
{
    return index < self->checks.count ? queue_at(&self->checks, self->checks.count - 1 - index)
                                      : NULL;
}

bool throw_checker_next_alarm(throw_checker *self, throw_check *check)
{
    return queue_pop(&self->alarms, check);
}
