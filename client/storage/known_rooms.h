/* Trust on first use: which key each address had, in the user's configuration folder. */
#pragma once

#include "proto/secure/invite.h"
#include "proto/transport/transport.h"

/* Where to connect, and whom to expect there. */
typedef struct {
    invite named; /* as the user gave it */
    net_address address;
    bool has_key; /* from the invite, or else remembered; pass `key` to link_connect if so */
    player_key key;
} room_target;

/* Parses an invite or HOST[:PORT], looks the name up (which blocks) and recalls its key. */
bool known_rooms_target(const char *text, room_target *out, error_info *error);
/* Call on LINK_OPENED. Pins the key in `target`, and saves it, with a warning if it cannot. */
void known_rooms_remember(room_target *target, const player_key *key);
/* For CLOSE_WRONG_KEY: says what happened, and how to accept the key that was `offered`. */
void known_rooms_explain(const room_target *target, const player_key *offered, error_info *error);
bool known_rooms_forget(const invite *named, error_info *error);
