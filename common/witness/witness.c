#include "common/witness/witness.h"

#include <assert.h>
#include <sodium.h>

/* Keys that keep each use of the hash apart from the others. */
static const uint8_t commitment_key[] = "moonroom commitment 1";
static const uint8_t seed_key[] = "moonroom throw seed 1";

witness_share witness_share_random(void)
{
    witness_share share;
    randombytes_buf(share.bytes, SHARE_BYTES);
    return share;
}

witness_commitment witness_commit(const witness_share *share)
{
    witness_commitment commitment;
    crypto_generichash(commitment.bytes, SHARE_BYTES, share->bytes, SHARE_BYTES, commitment_key,
                       sizeof commitment_key - 1);
    return commitment;
}

bool witness_share_matches(const witness_share *share, const witness_commitment *commitment)
{
    witness_commitment expected = witness_commit(share);
    return memcmp(expected.bytes, commitment->bytes, SHARE_BYTES) == 0;
}

/* A guest's device is its owner's. */
static const player_key *device_of(const roster_entry *roster, uint32_t slot_count,
                                   const player_key *player)
{
    for (const roster_entry *entry = roster; entry < roster + slot_count; entry++)
        if (entry->in_use && entry->guest && player_key_equal(&entry->player.key, player))
            return &entry->owner;
    return player;
}

uint8_t witness_slots(const game_state *game, const roster_entry *roster, uint32_t slot_count,
                      const player_key *thrower, uint16_t slots[WITNESSES_MAX])
{
    const player_key *device = device_of(roster, slot_count, thrower);
    uint8_t own_seat = game_seat_of(game, thrower), count = 0;
    uint32_t first = own_seat == SEAT_NONE ? 0 : own_seat + 1u;
    for (uint32_t i = 0; i < game->seat_count && count < WITNESSES_MAX; i++) {
        const game_seat *seat = &game->seats[(first + i) % game->seat_count];
        if (seat->slot < slot_count && !roster[seat->slot].guest &&
            !player_key_equal(&seat->player.key, device))
            slots[count++] = seat->slot;
    }
    return count;
}

bool throw_challenge_serialize(wire *w, throw_challenge *challenge)
{
    throw_announcement_serialize(w, &challenge->announcement);
    wire_bool(w, &challenge->predictable);
    wire_bytes(w, challenge->room_share.bytes, SHARE_BYTES);
    if (!challenge->predictable)
        wire_u8(w, &challenge->witness_count, 0, WITNESSES_MAX);
    wire_require(w, !challenge->predictable || challenge->witness_count == 0);
    for (int i = 0; wire_ok(w) && i < challenge->witness_count; i++) {
        witness_entry *witness = &challenge->witnesses[i];
        wire_u16(w, &witness->slot, 0, PLAYERS_MAX - 1);
        wire_bool(w, &witness->committed);
        if (witness->committed)
            wire_bytes(w, witness->commitment.bytes, SHARE_BYTES);
    }
    return wire_ok(w);
}

bool throw_proof_serialize(wire *w, throw_proof *proof)
{
    throw_challenge_serialize(w, &proof->challenge);
    for (int i = 0; wire_ok(w) && i < proof->challenge.witness_count; i++) {
        if (!proof->challenge.witnesses[i].committed)
            continue;
        wire_bool(w, &proof->revealed[i]);
        if (proof->revealed[i])
            wire_bytes(w, proof->shares[i].bytes, SHARE_BYTES);
    }
    return wire_ok(w);
}

bool throw_announcement_equal(const throw_announcement *a, const throw_announcement *b)
{
    return a->table == b->table && a->serial == b->serial && a->game == b->game &&
           a->strength == b->strength && player_key_equal(&a->thrower, &b->thrower);
}

bool throw_challenge_equal(const throw_challenge *a, const throw_challenge *b)
{
    uint8_t a_bytes[THROW_PROOF_BYTES_MAX], b_bytes[THROW_PROOF_BYTES_MAX];
    wire a_out = wire_writer(a_bytes, sizeof a_bytes), b_out = wire_writer(b_bytes, sizeof b_bytes);
    return throw_challenge_serialize(&a_out, (throw_challenge *)a) &&
           throw_challenge_serialize(&b_out, (throw_challenge *)b) && a_out.bit == b_out.bit &&
           memcmp(a_bytes, b_bytes, wire_size(&a_out)) == 0;
}

static uint8_t list_witnesses(const throw_proof *proof, bool revealed, uint16_t *slots)
{
    uint8_t count = 0;
    for (int i = 0; i < proof->challenge.witness_count; i++)
        if (proof->challenge.witnesses[i].committed && proof->revealed[i] == revealed)
            slots[count++] = proof->challenge.witnesses[i].slot;
    return count;
}

bool throw_proof_origin(const throw_proof *proof, throw_origin *origin)
{
    const throw_challenge *challenge = &proof->challenge;
    uint8_t bytes[THROW_PROOF_BYTES_MAX];
    wire out = wire_writer(bytes, sizeof bytes);
    if (!throw_proof_serialize(&out, (throw_proof *)proof))
        return false;
    for (int i = 0; i < challenge->witness_count; i++)
        if (challenge->witnesses[i].committed && proof->revealed[i] &&
            !witness_share_matches(&proof->shares[i], &challenge->witnesses[i].commitment))
            return false;

    memset(origin, 0, sizeof *origin);
    origin->serial = challenge->announcement.serial;
    origin->strength = challenge->announcement.strength;
    origin->predictable = challenge->predictable;
    origin->witness_count = list_witnesses(proof, true, origin->witnesses);
    origin->passed_over_count =
        list_witnesses(proof, false, origin->witnesses + origin->witness_count);
    assert(origin->witness_count + origin->passed_over_count <= WITNESSES_MAX);
    if (challenge->predictable)
        memcpy(origin->seed, challenge->room_share.bytes, THROW_SEED_BYTES);
    else
        crypto_generichash(origin->seed, THROW_SEED_BYTES, bytes, wire_size(&out), seed_key,
                           sizeof seed_key - 1);
    return true;
}
