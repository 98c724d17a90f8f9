/* Things that happen once. The world and the room make them; clients and recordings get them. */
#pragma once

#include "common/model/game_state.h"

enum { EVENT_BYTES_MAX = 704 }; /* serialized */

/* Files hold these numbers, so both enums only grow. */
typedef enum {
    EVENT_JOINED,
    EVENT_LEFT,
    EVENT_CHAT,   /* text */
    EVENT_NOTICE, /* text from the room or an administrator */
    EVENT_LEVEL_CHANGED,
    EVENT_SAT,
    EVENT_STOOD,
    EVENT_GAME_STARTED,
    EVENT_GAME_PAUSED,
    EVENT_GAME_RESUMED,
    EVENT_GAME_ENDED, /* names the champion, if there is one */
    EVENT_TURN,
    EVENT_TURN_SKIPPED,
    EVENT_THROWN,
    EVENT_IMPACT, /* impact */
    EVENT_TAP,
    EVENT_RESULT,       /* result */
    EVENT_REFUSED,      /* refusal; for that player alone */
    EVENT_THROW_WANTED, /* the timer ran out: whoever makes frames answers with COMMAND_THROW */
    EVENT_KIND_COUNT,
} event_kind;

typedef enum {
    REFUSAL_NONE,
    REFUSAL_NO_BOWL,
    REFUSAL_TOO_FAR,
    REFUSAL_NOT_YOUR_TURN,
    REFUSAL_DICE_ROLLING,
    REFUSAL_PAUSED,
    REFUSAL_NOT_SEATED,
    REFUSAL_SEATS_FULL,
    REFUSAL_GAME_ON,
    REFUSAL_NO_GAME,
    REFUSAL_NOBODY_SEATED,
    REFUSAL_TOO_SOON,
    REFUSAL_COUNT,
} refusal;

typedef struct {
    uint8_t die;
    bool against_die; /* or else the bowl or the level */
    uint8_t strength; /* 255 is the hardest that a throw lands */
} dice_impact;

typedef struct {
    uint32_t tick;
    uint8_t kind;
    uint16_t slot;         /* whom it concerns, or SLOT_NONE */
    char name[NAME_BYTES]; /* theirs at the time, or empty */
    union {
        char text[CHAT_BYTES];
        dice_impact impact;
        throw_result result;
        uint8_t refusal;
    };
} room_event;

const char *refusal_text(refusal reason); /* in English */

/* Recordings keep this form for ever. */
bool room_event_serialize(wire *w, room_event *event);
