#include "server/room/admin/moderation.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "server/room/admin/lock_file.h"

#include <stdlib.h>

#define LOCK_FILE_NAME "locked.txt"

static const char *const list_file_names[LIST_COUNT] = {"bans.txt", "mutes.txt"};

typedef struct {
    char room_id[ROOM_ID_BYTES];
    bool locked;
} lock_state;

typedef struct {
    moderation_list_kind kind;
    ban_entry entry;
    bool listed;
} list_change;

struct moderation {
    ban_list lists[LIST_COUNT];
    lock_state lock;
};

static bool find_file(char path[PATH_BYTES], const char *folder, const char *name,
                      error_info *error)
{
    return path_join(path, folder, name) || error_set(error, "%s: the path is too long", folder);
}

static bool load_lock(lock_state *lock, const char *folder, bool resumed, error_info *error)
{
    char path[PATH_BYTES];
    bool listed;
    if (!find_file(path, folder, LOCK_FILE_NAME, error) ||
        !lock_file_read(path, lock->room_id, &listed, error))
        return false;
    lock->locked = listed && resumed;
    if (lock->locked)
        log_warning("the room is still locked: to admit new players, run moonroom-ctl unlock");
    return !listed || lock_file_write(path, lock->room_id, lock->locked, error);
}

moderation *moderation_load(const char *folder, const char *room_id, bool resumed,
                            error_info *error)
{
    moderation *self = memory_zeroed(1, sizeof *self);
    text_clean(self->lock.room_id, ROOM_ID_BYTES, room_id, strlen(room_id));
    bool ok = !folder || load_lock(&self->lock, folder, resumed, error);
    char path[PATH_BYTES];
    for (int kind = 0; ok && folder && kind < LIST_COUNT; kind++)
        ok = find_file(path, folder, list_file_names[kind], error) &&
             ban_list_load(&self->lists[kind], path, error);
    if (ok)
        return self;
    moderation_destroy(self);
    return NULL;
}

void moderation_destroy(moderation *self)
{
    for (int kind = 0; kind < LIST_COUNT; kind++)
        ban_list_free(&self->lists[kind]);
    free(self);
}

const ban_list *moderation_list(const moderation *self, moderation_list_kind kind)
{
    return &self->lists[kind];
}

bool moderation_is_locked(const moderation *self)
{
    return self->lock.locked;
}

/* The file is read again, since another room may have changed it. */
static bool save_list_change(const char *folder, const void *context, error_info *error)
{
    const list_change *change = context;
    char path[PATH_BYTES];
    if (!find_file(path, folder, list_file_names[change->kind], error))
        return false;
    file_info info;
    file_stat(path, &info);
    ban_list list = {0};
    bool ok = (info.kind != FILE_KIND_REGULAR || ban_list_load(&list, path, error)) &&
              (ban_list_set(&list, &change->entry, change->listed) ||
               error_set(error, "%s: the list is full", path)) &&
              ban_list_save(&list, path, error);
    ban_list_free(&list);
    return ok;
}

bool moderation_set_listed(moderation *self, moderation_list_kind kind, const ban_entry *entry,
                           bool listed, save_queue *saves)
{
    list_change change = {kind, *entry, listed};
    if (!ban_list_set(&self->lists[kind], &change.entry, listed))
        return false;
    save_queue_add(saves, save_list_change, &change, sizeof change);
    return true;
}

static bool save_lock(const char *folder, const void *context, error_info *error)
{
    const lock_state *lock = context;
    char path[PATH_BYTES];
    return find_file(path, folder, LOCK_FILE_NAME, error) &&
           lock_file_write(path, lock->room_id, lock->locked, error);
}

void moderation_set_locked(moderation *self, bool locked, save_queue *saves)
{
    self->lock.locked = locked;
    save_queue_add(saves, save_lock, &self->lock, sizeof self->lock);
}
