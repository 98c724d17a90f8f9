/* How a throw gets a seed that nobody could foresee or choose.
 *
 * Each seated client keeps a secret share, and gives the room its hash: the commitment. The room
 * sends the table a challenge, which fixes the throw, the room's own share and every witness's
 * commitment. Only then does each witness reveal its share, once, and commit to a new one. The seed
 * is the hash of the challenge and the shares. So when an honest witness reveals, nothing is left
 * for anyone else to choose, except to leave a share out: and that is counted. */
#pragma once

#include "common/model/event.h"

enum {
    SHARE_BYTES = 32,
    WITNESS_WAIT_TICKS = TICK_HZ / 2, /* a witness who is silent for this long is passed over */
    THROW_PROOF_BYTES_MAX = 96 + WITNESSES_MAX * (2 * SHARE_BYTES + 3), /* serialized */
};

typedef struct {
    uint8_t bytes[SHARE_BYTES];
} witness_share;

typedef struct {
    uint8_t bytes[SHARE_BYTES];
} witness_commitment;

typedef struct {
    uint16_t slot;
    bool committed; /* false for a sleeping phone or an old client: it has no part in this throw */
    witness_commitment commitment;
} witness_entry;

typedef struct {
    throw_announcement announcement;
    bool predictable; /* a seeded room: it has no witnesses, and its share is the seed */
    witness_share room_share;
    uint8_t witness_count;
    witness_entry witnesses[WITNESSES_MAX]; /* as witness_slots lists them */
} throw_challenge;

typedef struct {
    throw_challenge challenge;
    bool revealed[WITNESSES_MAX];
    witness_share shares[WITNESSES_MAX];
} throw_proof;

witness_share witness_share_random(void);
witness_commitment witness_commit(const witness_share *share);
bool witness_share_matches(const witness_share *share, const witness_commitment *commitment);

/* Who witnesses a throw: those seated at the table, in the order of seats from the thrower's, less
 * guests and the thrower's own device. `roster` is by slot. Returns how many. */
uint8_t witness_slots(const game_state *game, const roster_entry *roster, uint32_t slot_count,
                      const player_key *thrower, uint16_t slots[WITNESSES_MAX]);

bool throw_announcement_equal(const throw_announcement *a, const throw_announcement *b);
bool throw_challenge_equal(const throw_challenge *a, const throw_challenge *b);
/* Works out the seed, and who had a part in it. False if a share does not match its commitment. */
bool throw_proof_origin(const throw_proof *proof, throw_origin *origin);

/* Recordings keep these forms for ever, and seeds are hashes of them. */
bool throw_challenge_serialize(wire *w, throw_challenge *challenge);
bool throw_proof_serialize(wire *w, throw_proof *proof);
