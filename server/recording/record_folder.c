#include "server/recording/record_folder.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "proto/recording/reader.h"

#include <stdio.h>
#include <stdlib.h>

enum { NAME_BYTES_MAX = 48, NAMES_PER_SECOND_MAX = 1000 };

typedef struct {
    char name[NAME_BYTES_MAX];
    file_info info;
    uint64_t evening; /* 0 if it names none */
    bool in_use;      /* a room writes it, or has resumed it */
    bool unclosed;    /* and could be resumed */
} listed_recording;

typedef struct {
    const char *folder;
    listed_recording *items; /* oldest first */
    size_t count, capacity;
} recording_list;

void record_sync_folder_of(const char *path)
{
    char folder[PATH_BYTES];
    file_handle opened = path_beside(folder, path, ".") ? file_open(folder, FILE_OPEN_READ) : -1;
    if (opened >= 0)
        file_sync(opened);
    file_close(opened);
}

static file_handle create_locked(const char *path)
{
    file_handle file = file_open(path, FILE_OPEN_NEW);
    if (file >= 0) {
        file_lock(file, FILE_LOCK_EXCLUSIVE);
        record_sync_folder_of(path);
    }
    return file;
}

static file_handle described(file_handle file, const char *path, error_info *error)
{
    if (system_error_is_taken(file))
        error_format(error,
                     "%s: it exists, and a recording never overwrites a file; choose another name",
                     path);
    else if (file < 0)
        error_format(error, "%s: cannot create the recording: %s", path, system_error_text(file));
    return file;
}

file_handle record_file_create(const char *path, error_info *error)
{
    return described(create_locked(path), path, error);
}

file_handle record_folder_create(const char *folder, char path[PATH_BYTES], error_info *error)
{
    if (!folder_make(folder, error))
        return -1;
    record_sync_folder_of(folder);
    char stem[32], name[NAME_BYTES_MAX];
    clock_format_local(stem, sizeof stem, "room-%Y%m%d-%H%M%S", clock_unix_ns());
    for (uint32_t serial = 0;; serial++) {
        snprintf(name, sizeof name, serial ? "%s_%03u.mrec" : "%s.mrec", stem, serial);
        if (!path_join(path, folder, name)) {
            error_format(error, "%s: the path is too long", folder);
            return -1;
        }
        file_handle file = create_locked(path);
        if (!system_error_is_taken(file) || serial + 1 == NAMES_PER_SECOND_MAX)
            return described(file, path, error);
    }
}

void record_file_next_name(char path[PATH_BYTES], const char *wanted)
{
    const char *extension = strrchr(path_name(wanted), '.');
    int stem = (int)(extension ? (size_t)(extension - wanted) : strlen(wanted));
    text_copy(path, PATH_BYTES, wanted);
    for (uint32_t serial = 2; file_exists(path) && stem < PATH_BYTES - 16; serial++)
        snprintf(path, PATH_BYTES, "%.*s-%u%s", stem, wanted, serial, wanted + stem);
}

/* A 0 in the pattern stands for any digit. */
static bool matches(const char *name, const char *pattern)
{
    for (; *pattern; name++, pattern++)
        if (*pattern == '0' ? *name < '0' || *name > '9' : *name != *pattern)
            return false;
    return !*name;
}

/* A room locks its file before it writes the signature, so the lock is looked at last. */
static bool inspect(const char *path, listed_recording *found)
{
    error_info ignored;
    if (file_stat_link(path, &found->info) != 0 || found->info.kind != FILE_KIND_REGULAR)
        return false;
    mrec_reader *reader = mrec_open(file_source_open(path, &ignored), MREC_QUICKLY, &ignored);
    if (!reader)
        return false;
    found->evening = load_u64(reader->head.origin.evening);
    found->unclosed =
        reader->ending.kind != MREC_COMPLETE && mrec_checkpoint_before(reader, UINT32_MAX);
    mrec_close(reader);
    file_handle file = file_open(path, FILE_OPEN_READ);
    found->in_use = file < 0 || !file_try_lock(file, FILE_LOCK_EXCLUSIVE);
    file_close(file);
    return true;
}

static bool list_if_ours(void *context, const char *name)
{
    recording_list *list = context;
    char path[PATH_BYTES];
    listed_recording found = {0};
    bool ours = matches(name, "room-00000000-000000.mrec") ||
                matches(name, "room-00000000-000000_000.mrec");
    if (ours && path_join(path, list->folder, name) && inspect(path, &found)) {
        text_copy(found.name, sizeof found.name, name);
        list->items = memory_reserve(list->items, &list->capacity, list->count + 1, sizeof found);
        list->items[list->count++] = found;
    }
    return true;
}

static int oldest_first(const void *left, const void *right)
{
    const listed_recording *a = left, *b = right;
    if (a->info.modified_ns != b->info.modified_ns)
        return a->info.modified_ns < b->info.modified_ns ? -1 : 1;
    return strcmp(a->name, b->name);
}

static recording_list list_recordings(const char *folder)
{
    recording_list list = {folder};
    int status = folder_list(folder, list_if_ours, &list);
    if (status != 0 && !system_error_is_missing(status))
        log_warning("%s: cannot look for recordings: %s", folder, system_error_text(status));
    if (list.items)
        qsort(list.items, list.count, sizeof *list.items, oldest_first);
    return list;
}

bool record_folder_find_unclosed(const char *folder, char path[PATH_BYTES])
{
    recording_list list = list_recordings(folder);
    size_t count = list.count;
    while (count > 0 && list.items[count - 1].in_use)
        count--;
    bool found = count > 0 && list.items[count - 1].unclosed &&
                 path_join(path, folder, list.items[count - 1].name);
    free(list.items);
    return found;
}

/* The latest recording of an evening decides for all of them, since it is resumed from the one and
 * proved by the rest. */
static bool may_be_needed(const recording_list *list, size_t which)
{
    const listed_recording *own = &list->items[which], *latest = &list->items[list->count - 1];
    while (latest != own && (!own->evening || latest->evening != own->evening))
        latest--;
    return own->in_use || latest->in_use || latest->unclosed;
}

static bool delete_recording(const char *folder, const char *name)
{
    char path[PATH_BYTES];
    path_join(path, folder, name);
    int status = file_remove(path);
    if (status == 0)
        log_info("deleted the old recording %s", path);
    else if (!system_error_is_missing(status))
        log_warning("%s: cannot delete it: %s", path, system_error_text(status));
    return status == 0;
}

uint32_t record_folder_prune(const char *folder, uint64_t bytes_max)
{
    recording_list list = list_recordings(folder);
    uint64_t total = 0;
    for (size_t i = 0; i < list.count; i++)
        total += may_be_needed(&list, i) ? 0 : list.items[i].info.size;

    uint32_t deleted = 0;
    for (size_t i = 0; i < list.count && total > bytes_max; i++) {
        if (may_be_needed(&list, i))
            continue;
        /* One that will not go is no reason to delete a newer one in its place. */
        total -= list.items[i].info.size;
        deleted += delete_recording(folder, list.items[i].name);
    }
    free(list.items);
    return deleted;
}
