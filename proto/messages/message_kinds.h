/* The vocabulary that both ends share with their callers. The wire holds these numbers. */
#pragma once

#include "common/level/loaded_level.h"
#include "common/model/evening.h"

/* Texts are counted with their NUL. */
enum {
    SECRET_BYTES = 256, /* a password or token */
    LINK_ADDRESS_BYTES = 512,
    SEAT_CODE_BYTES = 32, /* as typed: eight digits, shown as 1234-5678 */
    GUESTS_PER_DEVICE_MAX = 16,
};

typedef enum {
    ROLE_PLAYER,
    ROLE_SPECTATOR,
    ROLE_CONSOLE, /* status and administration: no avatar, no download, and never "full" */
    ROLE_COUNT,
} client_role;

/* What a player may ask of the world. One that is declined comes back as an EVENT_REFUSED. Each has
 * a row in server/room/inbox.c. */
typedef enum {
    ACTION_SIT, /* at the bowl within reach */
    ACTION_STAND,
    ACTION_THROW, /* strength */
    ACTION_RESPAWN,
    ACTION_GAME_START,
    ACTION_GAME_PAUSE,
    ACTION_GAME_RESUME,
    ACTION_GAME_STOP,
    /* Protocol 1 has none of those below. */
    ACTION_SEAT,  /* at `table`, or the emptiest for TABLE_NONE, from anywhere. Guests follow */
    ACTION_LOOK,  /* look */
    ACTION_CHEER, /* cheer, at `table` */
    ACTION_COUNT,
} action_kind;

typedef struct {
    uint8_t kind;
    uint16_t strength; /* up to STRENGTH_FULL */
    uint8_t table;
    player_look look;
    uint8_t cheer;
    bool for_guest; /* it is done by the sender's guest in `guest_slot` */
    uint16_t guest_slot;
} action_message;

/* Each request gets one answer. They need the token, but for those marked "anyone". Where the text
 * names someone, it is their name, "#SLOT", or at least 8 hex digits from the start of their key.
 * Each has a row in server/room/admin/requests.c. */
typedef enum {
    REQUEST_MEMBERS, /* anyone */
    REQUEST_KICK,
    REQUEST_BAN, /* an address that others share is covered only with `ban_shared_address` */
    REQUEST_UNBAN,
    REQUEST_MUTE,
    REQUEST_UNMUTE,
    REQUEST_LOCK,
    REQUEST_UNLOCK,
    REQUEST_SAY,
    REQUEST_GAME_START, /* these four are for `table`, or for TABLE_ALL that have players */
    REQUEST_GAME_PAUSE,
    REQUEST_GAME_RESUME,
    REQUEST_GAME_STOP,
    REQUEST_UPLOAD, /* made by session_upload; answered once the room runs on the level */
    /* Protocol 1 has none of those below. */
    REQUEST_FINAL,
    REQUEST_MOVE,         /* someone to `table`, or to the emptiest for TABLE_NONE. Guests follow */
    REQUEST_UNSEAT,       /* someone */
    REQUEST_STAND_IN,     /* someone goes to the final for `table` */
    REQUEST_GIVE_SEAT,    /* someone takes the seat, prizes and name of whom `seat_holder` names */
    REQUEST_CONFIGURE,    /* settings */
    REQUEST_PASSWORD,     /* the text is the new one, or empty for none. Those inside may return */
    REQUEST_CLOSE,        /* the room */
    REQUEST_RESULTS,      /* anyone. The answer's attachment is what results_decode reads */
    REQUEST_RECORDING,    /* anyone, if it is shared. The attachment is the recording so far */
    REQUEST_ADD_GUEST,    /* any player. The text is a name; look. They sit at the sender's table */
    REQUEST_REMOVE_GUEST, /* any player, for one of their own guests */
    REQUEST_SEAT_CODE,    /* any player, for their seat, or for the guest's that the text names */
    REQUEST_CLAIM_SEAT,   /* any player. The text is a seat code */
    REQUEST_COUNT,
} request_kind;

typedef struct {
    uint32_t number;
    uint8_t kind;
    char text[CHAT_BYTES];
    uint8_t table;
    bool ban_shared_address;
    bool with_throws; /* the results list every throw, and not only standings, prizes and codes */
    player_look look;
    char seat_holder[NAME_BYTES];
    evening_settings settings;
} request_message;

/* How a request ended, so that a client can say it in its own language. */
typedef enum {
    ANSWER_DONE,
    ANSWER_FAILED, /* only the text says why */
    ANSWER_NOT_ADMIN,
    ANSWER_TOO_SOON,
    ANSWER_REFUSED, /* refusal */
    ANSWER_NOBODY,
    ANSWER_AMBIGUOUS,
    ANSWER_LIST_FULL,
    ANSWER_NOT_SAVED, /* done, but only until a restart */
    ANSWER_ROOM_FULL,
    ANSWER_ROOM_LOCKED,
    ANSWER_TOO_MANY_GUESTS,
    ANSWER_WRONG_CODE,
    ANSWER_TOO_MANY_GUESSES,
    ANSWER_NOT_SHARED,
    ANSWER_NO_RECORDING,
    ANSWER_TOO_LARGE,
    ANSWER_CODE_COUNT,
} answer_code;

typedef struct {
    uint32_t request; /* the number that it answers */
    bool ok;
    char text[CHAT_BYTES]; /* in English: what was done, or why not. Or the seat code, alone */
    uint8_t code;
    uint8_t refusal;
    level_hash attachment; /* fetched on the bulk channel, if its size is not 0 */
    uint32_t attachment_size;
} request_answer;

typedef enum {
    MEMBER_PLAYING,
    MEMBER_LOADING,
    MEMBER_AWAY,
    MEMBER_SPECTATING,
    MEMBER_BANNED, /* listed for administrators only */
    MEMBER_STANDING_COUNT,
} member_standing;

typedef struct {
    player_identity player;
    uint16_t slot; /* SLOT_NONE without an avatar */
    uint8_t standing;
    bool admin, muted;
    uint16_t round_trip_ms;
    v3 feet;
    uint8_t table; /* where they are seated, or TABLE_NONE */
    bool guest;
} member_info;

/* What the room says of itself, in its greeting and whenever it changes. */
typedef struct {
    evening_settings settings;
    bool predictable; /* it was started with a seed */
    bool has_password, recorded;
    char link[LINK_ADDRESS_BYTES];   /* of the page, for guests; empty if there is none */
    char invite[LINK_ADDRESS_BYTES]; /* moonroom://...; may be empty */
} room_info;

typedef enum { DISK_SOUND, DISK_SLOW, DISK_FAILING, DISK_STATE_COUNT } disk_state;

/* Why the room is falling behind its 60 ticks a second. */
typedef enum {
    OVERLOAD_NONE,
    OVERLOAD_WORLD,   /* the level or the bowl is slow to simulate */
    OVERLOAD_NETWORK, /* there are too many clients for the machine */
    OVERLOAD_MACHINE, /* other programs take the processor */
    OVERLOAD_COUNT,
} overload_cause;

/* For administrators, whenever it changes. */
typedef struct {
    uint8_t disk, overload;
    char text[CHAT_BYTES]; /* the change, in English */
} room_health;

/* Names for JSON, NULL-terminated and in enum order. */
extern const char *const member_standing_ids[];
