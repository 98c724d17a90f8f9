/* A list of people under a sanction, a ban or a mute, which outlasts their stay. */
#pragma once

#include "common/base/error.h"
#include "common/model/player.h"
#include "proto/transport/address.h"

#include <stddef.h>

enum { SANCTIONS_MAX = 4096 };

typedef struct {
    player_identity player;
    net_host host; /* an address that it also covers, or zero */
} sanction;

/* Zero is empty. */
typedef struct {
    sanction *items;
    size_t count, capacity;
    char *path; /* where it is kept; NULL for nowhere */
} sanctions;

sanctions sanctions_copy(const sanctions *list);
void sanctions_free(sanctions *list);
bool sanctions_add(sanctions *list, const sanction *item); /* false when the list is full */
void sanctions_remove(sanctions *list, const player_key *key);
bool sanctions_has_key(const sanctions *list, const player_key *key);
bool sanctions_has_host(const sanctions *list, net_host host);

/* A text file with a line for each: the key in hex, the address or "-", and the name. One that is
 * absent is empty. Saving writes the file that was loaded, if any. */
bool sanctions_load(sanctions *list, const char *path, error_info *error);
bool sanctions_save(const sanctions *list, error_info *error);
