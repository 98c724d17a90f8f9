/* The room's bans, mutes and lock. A change holds at once, and is added to a queue to be saved. */
#pragma once

#include "server/room/admin/ban_list.h"
#include "server/room/admin/save_queue.h"

typedef struct moderation moderation;

typedef enum { LIST_BANS, LIST_MUTES, LIST_COUNT } moderation_list_kind;

/* `folder` may be NULL. Only a resumed room keeps its lock: a new one has nobody inside to lock it
 * for. NULL if a file cannot be read. */
moderation *moderation_load(const char *folder, const char *room_id, bool resumed,
                            error_info *error);
void moderation_destroy(moderation *self);

const ban_list *moderation_list(const moderation *self, moderation_list_kind kind);
bool moderation_is_locked(const moderation *self);

/* As ban_list_set. Nothing is queued if the list is full. */
bool moderation_set_listed(moderation *self, moderation_list_kind kind, const ban_entry *entry,
                           bool listed, save_queue *saves);
void moderation_set_locked(moderation *self, bool locked, save_queue *saves);
