/* People who are banned or muted, which outlasts their stay. */
#pragma once

#include "common/base/error.h"
#include "common/model/player.h"
#include "proto/transport/address.h"

#include <stddef.h>

enum { BAN_LIST_MAX = 4096 };

typedef struct {
    player_identity player;
    net_host host; /* a host_subscriber that it also covers, or zero */
} ban_entry;

/* Zero is empty. */
typedef struct {
    ban_entry *items;
    size_t count, capacity;
} ban_list;

void ban_list_free(ban_list *list);
/* Adds or replaces the entry, or with `listed` false removes its key. False if the list is full. */
bool ban_list_set(ban_list *list, const ban_entry *entry, bool listed);
bool ban_list_has_key(const ban_list *list, const player_key *key);
bool ban_list_has_host(const ban_list *list, net_host host);

/* A text file with a line for each: the key in hex, the address or "-", and the name. One that is
 * absent is empty. */
bool ban_list_load(ban_list *list, const char *path, error_info *error);
bool ban_list_save(const ban_list *list, const char *path, error_info *error);
