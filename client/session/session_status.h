/* How a session is getting on, as plain data. */
#pragma once

#include "common/model/player.h"
#include "proto/transfer/transfer.h"

typedef enum {
    SESSION_CONNECTING,
    SESSION_DOWNLOADING, /* also after a level change */
    SESSION_LOADING,
    SESSION_LIVE,
    SESSION_RECONNECTING, /* the last picture stays available */
    SESSION_FAILED,       /* for good */
} session_state;

typedef enum {
    FAILURE_NONE,
    FAILURE_BAD_ADDRESS, /* malformed, or the name is unknown */
    FAILURE_UNREACHABLE,
    FAILURE_WRONG_KEY,   /* not the room that the invite names */
    FAILURE_KEY_CHANGED, /* since this address was first used */
    FAILURE_VERSION,
    FAILURE_FULL,
    FAILURE_PASSWORD_NEEDED,
    FAILURE_WRONG_PASSWORD,
    FAILURE_WRONG_TOKEN,
    FAILURE_TOO_MANY_GUESSES,
    FAILURE_LOCKED,
    FAILURE_BANNED,
    FAILURE_KICKED,
    FAILURE_REPLACED, /* the same key joined from elsewhere */
    FAILURE_CLOSED,
    FAILURE_LOST,     /* dropped, and the room did not come back */
    FAILURE_LEVEL,    /* could not be fetched or loaded */
    FAILURE_PROTOCOL, /* one end could not make sense of the other */
    FAILURE_LOCAL,    /* this machine's files or sockets */
    FAILURE_COUNT,
} session_failure;

typedef enum {
    LEVEL_ABSENT,
    LEVEL_DOWNLOADING,
    LEVEL_LOADING,
    LEVEL_READY,
    LEVEL_FAILED, /* a session that plays before its level goes on without it */
} level_phase;

typedef struct {
    level_phase phase;
    uint64_t bytes_done, bytes_total;
} level_progress;

typedef enum {
    UPLOAD_NONE,
    UPLOAD_SENDING,
    UPLOAD_BUILDING, /* being baked, here or in the room, or being checked there */
    UPLOAD_ASKING,   /* it would end a game: see session_confirm_upload */
    UPLOAD_DONE,
    UPLOAD_FAILED,
} upload_phase;

/* Corrections to how a model is fitted. "Here" is where the uploader's avatar stands. */
typedef enum {
    FIT_BIGGER,
    FIT_SMALLER,
    FIT_TURN_UPRIGHT,
    FIT_START_HERE,
    FIT_TABLE_HERE,
    FIT_AUTO, /* forgets every correction */
    FIT_UNDO,
} fit_step;

typedef struct {
    upload_phase phase;
    uint64_t bytes_done, bytes_total;
    uint32_t percent; /* of the bake */
    char name[UPLOAD_NAME_BYTES];
    level_hash hash;            /* of the file that is sent */
    char text[LINK_TEXT_BYTES]; /* in English: the question, why it failed, a warning, or empty */
    bool fitted;                /* `report` is of this model as the room last accepted it */
    bool kept_choices;          /* the fit began as the one kept from its last export */
    fit_report report;
} upload_status;

typedef struct {
    session_state state;
    session_failure failure;
    error_info error; /* the failure in English, with its remedy; or why LEVEL_FAILED */
    level_progress level;
    upload_status upload;
    uint64_t bytes_done, bytes_total; /* of the attachment, upload or level that is under way */

    /* Once admitted. */
    uint32_t protocol; /* 1 in a room of the first release, which has no tables or witnesses */
    char room_name[NAME_BYTES];
    char name[NAME_BYTES]; /* as the room shows it, which may differ from what was asked */
    player_key key, room_key;
    uint16_t slot;          /* SLOT_NONE without an avatar */
    uint8_t table, watched; /* where it is seated, and what it asked to watch; or TABLE_NONE */
    bool admin, locked;
    bool predictable_dice; /* the room runs on a seed */
    uint32_t players_max, level_triangles;
    uint32_t tick; /* the room's latest that is known here */
} session_status;

typedef struct {
    float round_trip_s;
    float loss;                          /* of snapshots lately, 0 to 1 */
    float down_bit_s, up_bit_s;          /* over the last second */
    float delay_s;                       /* how far behind the latest snapshot others are drawn */
    double input_tick, view_tick;        /* the room's ticks that are being sampled and drawn */
    uint64_t bytes_received, bytes_sent; /* with the headers of IP, and of UDP or TCP */
    uint64_t snapshots;
    uint64_t ticks_predicted;
    uint64_t corrections; /* of the player's own position, by more than 1 cm */
    uint32_t reconnections;
    bool websocket;
} session_stats;
