/* The vocabulary that both ends share with their callers. The wire holds these numbers. */
#pragma once

#include "common/math/vector.h"
#include "common/model/player.h"

enum { SECRET_BYTES = 256 }; /* a password or token, with the NUL */

typedef enum {
    ROLE_PLAYER,
    ROLE_SPECTATOR,
    ROLE_CONSOLE, /* status and administration: no avatar, no download, and never "full" */
    ROLE_COUNT,
} client_role;

/* What a player may ask of the world. */
typedef enum {
    ACTION_SIT,
    ACTION_STAND,
    ACTION_THROW,
    ACTION_RESPAWN,
    ACTION_GAME_START,
    ACTION_GAME_PAUSE,
    ACTION_GAME_RESUME,
    ACTION_GAME_STOP,
    ACTION_COUNT,
} action_kind;

/* Each request gets one answer. All but the first are for administrators. Where the text names
 * someone, it is their name, "#SLOT", or at least 8 hex digits from the start of their key. */
typedef enum {
    REQUEST_MEMBERS,
    REQUEST_KICK,
    REQUEST_BAN,
    REQUEST_UNBAN,
    REQUEST_MUTE,
    REQUEST_UNMUTE,
    REQUEST_LOCK,
    REQUEST_UNLOCK,
    REQUEST_SAY,
    REQUEST_GAME_START,
    REQUEST_GAME_PAUSE,
    REQUEST_GAME_RESUME,
    REQUEST_GAME_STOP,
    REQUEST_UPLOAD, /* made by session_upload; answered once the room runs on the level */
    REQUEST_COUNT,
} request_kind;

typedef struct {
    uint32_t request; /* the number that it answers */
    bool ok;
    char text[CHAT_BYTES]; /* in English: what was done, or why not */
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
} member_info;

/* Names for JSON, NULL-terminated and in enum order. */
extern const char *const member_standing_ids[];
