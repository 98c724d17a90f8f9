/* Trust on first use: which key each address had. `store` may be NULL, which knows none. */
#pragma once

#include "client/storage/storage.h"
#include "proto/secure/invite.h"

/* Gives an invite that has no key the one that is remembered, if any. False if that is damaged. */
bool known_rooms_recall(storage *store, invite *room, error_info *error);
void known_rooms_remember(storage *store, const invite *room); /* which has its key */
bool known_rooms_forget(storage *store, const invite *room, error_info *error);

/* Says that the room at `named` proved another key, and how to accept the one `offered`. */
void known_rooms_explain(const invite *named, const player_key *offered, error_info *error);
