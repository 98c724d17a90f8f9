/* Checks each throw of the tables that are followed, from its challenge through its proof to its
 * result. docs/security.md says what that shows. */
#pragma once

#include "client/session/fairness/throw_check.h"
#include "client/session/replica.h"

typedef struct throw_checker throw_checker;

/* This device's part in a challenge. */
typedef enum {
    WITNESS_ABSENT,  /* it came after the challenge, when its slot may have been another's */
    WITNESS_UNREADY, /* the room may not have had its commitment yet */
    WITNESS_READY,   /* but it was not asked for its share */
    WITNESS_REVEALED,
} witness_part;

throw_checker *throw_checker_create(const replica *state); /* borrows it */
void throw_checker_destroy(throw_checker *self);           /* accepts NULL */

/* Borrows it. Throws are simulated again only in a level that had arrived before them. */
void throw_checker_set_level(throw_checker *self, loaded_level *arena);
/* After each packet, when the roster and the games agree. */
void throw_checker_note_seat(throw_checker *self);
void throw_checker_challenge(throw_checker *self, const throw_challenge *challenge,
                             witness_part part);
/* A device that has been `asleep` expects to be passed over, and raises no alarm for it. */
void throw_checker_proof(throw_checker *self, const throw_proof *proof, bool asleep);
/* False if the throw has failed its check. */
bool throw_checker_result(throw_checker *self, const throw_result *result);
void throw_checker_disconnect(throw_checker *self, bool asleep);

/* Newest first; NULL past the end. */
const throw_check *throw_checker_at(const throw_checker *self, uint32_t index);
bool throw_checker_next_alarm(throw_checker *self, throw_check *check);
