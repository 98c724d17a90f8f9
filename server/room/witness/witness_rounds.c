#include "server/room/witness/witness_rounds.h"

#include "common/base/memory.h"

#include <stdlib.h>

/* A challenge waits for its client's turn to be sent. */
enum { WAIT_TICKS = WITNESS_WAIT_TICKS + 3 };

typedef struct {
    uint64_t member_serial; /* 0 for none */
    witness_commitment commitment;
} held_commitment;

typedef struct {
    bool open;
    uint32_t deadline_tick;
    throw_proof proof; /* the frame that releases it borrows this */
} witness_round;

struct witness_rounds {
    witness_rounds_config uses;
    held_commitment *commitments; /* by slot */
    witness_round rounds[TABLES_MAX];
};

static void add_release(witness_rounds *self, uint32_t table, const throw_proof *proof)
{
    command_queue_add(self->uses.commands, (command){.kind = COMMAND_RELEASE,
                                                     .slot = SLOT_NONE,
                                                     .table = (uint8_t)table,
                                                     .proof = proof});
}

witness_rounds *witness_rounds_create(const witness_rounds_config *config)
{
    witness_rounds *self = memory_zeroed(1, sizeof *self);
    self->uses = *config;
    self->commitments = memory_zeroed(roster_slots_max(config->roster), sizeof *self->commitments);
    for (uint32_t table = 0; table < world_layout(config->world)->count; table++)
        if (world_announcement(config->world, table))
            add_release(self, table, NULL);
    return self;
}

void witness_rounds_destroy(witness_rounds *self)
{
    free(self->commitments);
    free(self);
}

void witness_rounds_commit(witness_rounds *self, const member *from,
                           const witness_commitment *commitment)
{
    assert(from->slot != SLOT_NONE);
    self->commitments[from->slot] = (held_commitment){from->serial, *commitment};
}

void witness_rounds_reveal(witness_rounds *self, const member *from, const reveal_message *reveal)
{
    witness_rounds_commit(self, from, &reveal->next);
    witness_round *round = &self->rounds[reveal->table];
    const throw_challenge *challenge = &round->proof.challenge;
    if (!round->open || challenge->announcement.serial != reveal->serial)
        return;
    for (uint8_t i = 0; i < challenge->witness_count; i++) {
        const witness_entry *entry = &challenge->witnesses[i];
        if (entry->slot == from->slot && entry->committed &&
            witness_share_matches(&reveal->share, &entry->commitment)) {
            round->proof.revealed[i] = true;
            round->proof.shares[i] = reveal->share;
        }
    }
}

static witness_entry take_commitment(witness_rounds *self, uint16_t slot)
{
    const avatar *a = roster_avatar(self->uses.roster, slot);
    held_commitment held = self->commitments[slot];
    self->commitments[slot] = (held_commitment){0};
    if (a && a->member && a->member->serial == held.member_serial)
        return (witness_entry){slot, true, held.commitment};
    return (witness_entry){.slot = slot};
}

static void open_round(witness_rounds *self, const throw_announcement *announced)
{
    const world *w = self->uses.world;
    witness_round *round = &self->rounds[announced->table];
    *round = (witness_round){.open = true, .deadline_tick = world_tick(w) + WAIT_TICKS};
    throw_challenge *challenge = &round->proof.challenge;
    challenge->announcement = *announced;
    challenge->predictable = self->uses.predictable;
    challenge->room_share = throw_source_share(&self->uses.throws, announced);

    uint16_t slots[WITNESSES_MAX] = {0};
    if (!challenge->predictable)
        challenge->witness_count = witness_slots(world_game(w, announced->table), world_roster(w),
                                                 world_slot_count(w), &announced->thrower, slots);
    for (uint8_t i = 0; i < challenge->witness_count; i++)
        challenge->witnesses[i] = take_commitment(self, slots[i]);
    broadcast_to_table(self->uses.broadcast, announced->table,
                       &(room_message){TELLS_CHALLENGE, .challenge = challenge});
}

void witness_rounds_challenge(witness_rounds *self)
{
    uint32_t table_count = world_layout(self->uses.world)->count;
    for (uint32_t table = 0; table < table_count; table++) {
        const throw_announcement *announced = world_announcement(self->uses.world, table);
        witness_round *round = &self->rounds[table];
        /* A change of level can void a throw in mid-round. */
        round->open = round->open && announced &&
                      throw_announcement_equal(announced, &round->proof.challenge.announcement);
        /* Clients work out the witnesses from the game, so they must have it first. */
        if (announced && !round->open && !announcer_is_holding(self->uses.announcer, table))
            open_round(self, announced);
    }
}

static bool is_complete(const throw_proof *proof)
{
    for (uint8_t i = 0; i < proof->challenge.witness_count; i++)
        if (proof->challenge.witnesses[i].committed && !proof->revealed[i])
            return false;
    return true;
}

void witness_rounds_release(witness_rounds *self)
{
    uint32_t tick = world_tick(self->uses.world);
    uint32_t table_count = world_layout(self->uses.world)->count;
    for (uint32_t table = 0; table < table_count; table++) {
        witness_round *round = &self->rounds[table];
        if (!round->open || (tick < round->deadline_tick && !is_complete(&round->proof)))
            continue;
        round->open = false;
        add_release(self, table, &round->proof);
        broadcast_to_table(self->uses.broadcast, table,
                           &(room_message){TELLS_PROOF, .proof = &round->proof});
    }
}
