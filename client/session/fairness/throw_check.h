/* What a client found when it checked a throw, as plain data. */
#pragma once

#include "common/model/game_state.h"

typedef enum {
    CHECK_WITNESSED,   /* the proof holds, and this device's share is in it */
    CHECK_PASSED,      /* the proof holds, and the room says that other players witnessed it */
    CHECK_UNWITNESSED, /* the proof holds, but the room alone chose */
    CHECK_LEFT_OUT,    /* this device was due to witness it, and its share was not used */
    CHECK_VOIDED,      /* announced, and never played out or never counted */
    CHECK_FAILED,      /* the room broke the rules: see `fault` */
    CHECK_UNSEEN,      /* this device arrived or was cut off during the throw */
} check_verdict;

typedef enum {
    FAULT_NONE,
    FAULT_WITNESSES,         /* they are not those that the order of seats gives */
    FAULT_SERIAL,            /* a throw's number was used again, or one was hidden */
    FAULT_CHALLENGE_CHANGED, /* the proof is of another challenge than the witnesses answered */
    FAULT_WRONG_SHARE,       /* a share does not match its commitment */
    FAULT_FORGED_SHARE,      /* it names this device, which gave no share for this throw */
    FAULT_NO_PROOF,
    FAULT_RESULT, /* the result has another game, seed, strength or witnesses than the proof */
    FAULT_DICE,   /* the seed gives other dice */
    FAULT_COUNT,
} check_fault;

typedef struct {
    uint8_t table;
    uint32_t serial;
    check_verdict verdict;
    check_fault fault;
    char thrower[NAME_BYTES];
    uint8_t witness_count, passed_over;
    char witnesses[WITNESSES_MAX][NAME_BYTES]; /* then those who were passed over */
    uint8_t seed[THROW_SEED_BYTES];
    uint16_t strength;
    bool simulated; /* this device has rolled the seed, and got the same dice */
    bool has_result;
    throw_result result;
} throw_check;

const char *check_fault_text(check_fault fault); /* in English */
extern const char *const check_verdict_ids[];    /* for JSON; NULL-terminated */
