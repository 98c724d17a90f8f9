/* One client's stay in a room: joining, the level, the clock, inputs, and what to draw. It comes
 * back by itself after a drop. It reads no clock: every `now_ns` is the caller's monotonic time.
 *
 *   each frame:  session_set_input(s, input);
 *                session_update(s, now_ns);
 *                while (session_next_event(s, &event)) ...
 *                if (session_picture(s, now_ns, &picture)) draw(&picture);
 */
#pragma once

#include "client/storage/known_rooms.h"
#include "client/storage/level_cache.h"
#include "common/character/character_input.h"
#include "common/model/event.h"
#include "common/model/picture.h"
#include "proto/messages/message_kinds.h"
#include "proto/secure/keys.h"
#include "proto/secure/link.h"

typedef struct session session;

/* Strings are copied. */
typedef struct {
    const char *address; /* an invite, or HOST[:PORT] */
    client_role role;
    const char *name;                   /* NULL or empty: the room picks one */
    const char *password, *admin_token; /* NULL for none */
    bool no_predict;
    /* For bots: it decodes and acknowledges like any other, but keeps no other player, blends
     * nothing and predicts nothing. */
    bool light;
    /* NULL selects the user's own key. Further windows of that user each get another lasting key,
     * and a console a passing one, so that none takes the place of the first. */
    const key_pair *identity;

    /* Borrowed, and all optional. */
    level_cache *levels;       /* to share downloads between sessions; NULL opens the user's */
    const room_target *target; /* in place of `address`: no name is looked up, no key is saved */
    transport *transport;      /* NULL selects ENet */
} session_config;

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

typedef struct {
    session_state state;
    session_failure failure;
    error_info error;                 /* the failure in English, with its remedy */
    uint64_t bytes_done, bytes_total; /* of the download or upload under way */

    /* Once admitted. */
    char room_name[NAME_BYTES];
    char name[NAME_BYTES]; /* as the room shows it, which may differ from what was asked */
    player_key key;
    uint16_t slot; /* SLOT_NONE without an avatar */
    bool admin, locked;
    uint32_t players_max, level_triangles;
    bool upload_building; /* the room has the whole upload, and is checking it */
    uint32_t tick;        /* the room's latest that is known here */
} session_status;

typedef struct {
    float round_trip_s;
    float loss;                          /* of snapshots lately, 0 to 1 */
    float down_bit_s, up_bit_s;          /* over the last second */
    float delay_s;                       /* how far behind the latest snapshot others are drawn */
    uint64_t bytes_received, bytes_sent; /* IP and UDP headers included */
    uint64_t snapshots;
    uint64_t ticks_predicted;
    uint64_t corrections; /* of the player's own position, by more than 1 cm */
    uint32_t reconnections;
} session_stats;

/* Never NULL: a failure, even an immediate one, shows in the status. Looking up a host name may
 * block; nothing afterwards does. */
session *session_create(const session_config *config, uint64_t now_ns);
/* Leaves the room, which frees the avatar at once. Accepts NULL. */
void session_destroy(session *s);

/* Receives, samples the input for each tick that has passed, and sends. Call it every frame, or
 * at least 20 times a second. */
void session_update(session *s, uint64_t now_ns);
const session_status *session_get_status(const session *s);
session_stats session_statistics(const session *s);

/* Holds until the next call. BUTTON_JUMP is a press: it waits for a tick, and acts on one only.
 * Before the first call the avatar stands, facing as it was. */
void session_set_input(session *s, character_input input);
/* For a spectator: players near this place are sent most often. It starts at the bowl. */
void session_set_viewpoint(session *s, v3 place);

/* False while there is nothing to draw, and always for a console or a light session. */
bool session_picture(session *s, uint64_t now_ns, room_picture *picture);
/* Events come when the picture reaches their tick. The newest 1,024 wait to be taken; a light
 * session keeps 32, and leaves out arrivals, departures and impacts. */
bool session_next_event(session *s, room_event *event);

/* These serve every kind of session. The first two are NULL until it has first been admitted. */
const view_setup *session_setup(const session *s);
const game_state *session_game(const session *s);
const loaded_level *session_level(const session *s); /* NULL until loaded, and for a console */
/* By slot. A light session keeps none. */
const roster_entry *session_roster(const session *s, uint32_t *slot_count);
/* Where the room last said that the avatar was. False without one in the world. */
bool session_own_pose(const session *s, player_pose *pose);

/* These reach the room once and in order, or return false when not connected. What the world
 * declines comes back as EVENT_REFUSED. */
bool session_chat(session *s, const char *text);
bool session_act(session *s, action_kind action);
bool session_throw(session *s, float strength); /* 0 to 1 */

/* Both return the number that the answer will carry. Every request is answered, if need be with
 * the news that the connection is gone. `text` may be NULL. */
uint32_t session_request(session *s, request_kind kind, const char *text);
/* Takes a baked level and leaves `file` empty. */
uint32_t session_upload(session *s, byte_buffer *file);
bool session_next_answer(session *s, request_answer *answer);
/* As of the last answer to REQUEST_MEMBERS. */
const member_info *session_members(const session *s, uint32_t *count);
