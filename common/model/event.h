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
    EVENT_THROW_WANTED, /* the timer ran out: whoever makes frames throws for the player */
    /* Version 1 has none of those below. */
    EVENT_THROW_ANNOUNCED, /* announcement. Whoever makes frames answers with COMMAND_RELEASE */
    EVENT_CHEER,           /* cheer */
    EVENT_SEAT_TAKEN_OVER, /* take_over: all that the one key had won is now the other's */
    EVENT_SETTINGS_CHANGED,
    EVENT_FINAL_SOON, /* final_tick: when it starts, or 0 if it is called off */
    EVENT_STAND_IN,   /* names the player who now goes to the final for the table */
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
    /* Version 1 has none of those below. */
    REFUSAL_NO_SUCH_TABLE,
    REFUSAL_FINAL_ON,
    REFUSAL_NO_CHAMPIONS,
    REFUSAL_HOST_ONLY,
    REFUSAL_SEAT_CLASH,
    REFUSAL_TABLE_IN_USE,
    REFUSAL_MUTED,
    REFUSAL_COUNT,
} refusal;

typedef struct {
    uint8_t die;
    bool against_die; /* or else the bowl or the level */
    uint8_t strength; /* 255 is the hardest that a throw lands */
} dice_impact;

typedef enum {
    CHEER_APPLAUSE,
    CHEER_GOOD_LUCK,
    CHEER_WOW,
    CHEER_LAUGH,
    CHEER_FIREWORKS,
    CHEER_COUNT,
} cheer_kind;

/* All that is fixed about a throw before any witness gives a share. */
typedef struct {
    uint8_t table;
    uint32_t serial; /* counts the table's announced throws, from 1 */
    uint32_t game;   /* its number; 0 for a throw for fun */
    player_key thrower;
    uint16_t strength;
} throw_announcement;

typedef struct {
    uint32_t tick;
    uint8_t kind;
    uint16_t slot;         /* whom it concerns, or SLOT_NONE */
    char name[NAME_BYTES]; /* theirs at the time, or empty */
    uint8_t table;         /* where it happened; 0 for an event of the whole room */
    union {
        char text[CHAT_BYTES];
        dice_impact impact;
        throw_result result;
        uint8_t refusal;
        throw_announcement announcement;
        uint8_t cheer;
        struct {
            player_key from, to;
        } take_over;
        uint32_t final_tick;
    };
} room_event;

const char *refusal_text(refusal reason); /* in English */

extern const char *const cheer_ids[]; /* NULL-terminated */

/* Whether `table` means anything in an event of this kind. */
bool event_is_at_table(event_kind kind);

/* Recordings keep these forms for ever. An event that version 1 knows keeps that form. */
bool throw_announcement_serialize(wire *w, throw_announcement *announcement);
bool room_event_serialize(wire *w, room_event *event);
/* Drops what version 1 cannot say. False if that is the whole event. */
bool room_event_to_version_1(room_event *event);
