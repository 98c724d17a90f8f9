/* How a session is to join a room. */
#pragma once

#include "client/session/model_baker.h"
#include "client/storage/level_cache.h"
#include "proto/messages/message_kinds.h"
#include "proto/secure/link.h"

/* Strings are copied. */
typedef struct {
    const char *address; /* either form of link, or HOST[:PORT] */
    client_role role;
    const char *name;        /* NULL or empty: the room picks one */
    const char *password;    /* NULL for none */
    const char *admin_token; /* NULL for none. One in the address goes first */
    player_look look;        /* of a new avatar */
    const char *seat_code;   /* claims that seat on joining; NULL for none */
    bool no_predict;
    /* For bots: it decodes, acknowledges and witnesses like any other, but keeps no other player,
     * blends nothing and predicts nothing. */
    bool light;
    /* It goes live at once, and the picture has no level until that has arrived. */
    bool play_before_level;
    /* After FAILURE_CLOSED it keeps its last picture and dials on, in case the room reopens. */
    bool outlasts_closing;
    uint32_t level_bytes_max; /* a larger level is not downloaded; 0 for no limit of its own */
    /* NULL selects the storage's key. A console gets a passing one, so that it takes the place of
     * no player. */
    const key_pair *identity;
    uint32_t protocol; /* the newest to speak; 0 selects PROTOCOL_VERSION */

    transport *transport;     /* made for this room */
    net_address room_address; /* for a transport that is not */
    storage *storage;         /* NULL keeps nothing */
    model_baker *baker;       /* for session_upload_path; optional */
    bool takes_over;          /* the session destroys those three */
    level_cache *levels;      /* borrowed, to share downloads between sessions; optional */
} session_config;
