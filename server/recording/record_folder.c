#include "server/recording/record_folder.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "proto/recording/chunk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define TWO_DIGITS "[0-9][0-9]"
#define STEM_PATTERN \
    "room-" TWO_DIGITS TWO_DIGITS TWO_DIGITS TWO_DIGITS "-" TWO_DIGITS TWO_DIGITS TWO_DIGITS

enum { NAME_BYTES_MAX = 48, NAMES_PER_SECOND_MAX = 1000 };

typedef struct {
    char name[NAME_BYTES_MAX];
    uint64_t size;
    struct timespec modified;
} old_recording;

/* The lock lasts as long as the descriptor, however the process ends. */
static int create_locked(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0)
        flock(file, LOCK_EX);
    return file;
}

static void describe_failure(const char *path, error_info *error)
{
    if (errno == EEXIST)
        error_format(error,
                     "%s: it exists, and a recording never overwrites a file; choose "
                     "another name",
                     path);
    else
        error_format(error, "%s: cannot create the recording: %s", path, strerror(errno));
}

int record_file_create(const char *path, error_info *error)
{
    int file = create_locked(path);
    if (file < 0)
        describe_failure(path, error);
    return file;
}

int record_folder_create(const char *folder, char path[PATH_BYTES], error_info *error)
{
    if (!folder_make(folder, error))
        return -1;
    char stem[32], name[NAME_BYTES_MAX];
    time_t now = time(NULL);
    struct tm local;
    strftime(stem, sizeof stem, "room-%Y%m%d-%H%M%S", localtime_r(&now, &local));

    for (uint32_t serial = 0; serial < NAMES_PER_SECOND_MAX; serial++) {
        snprintf(name, sizeof name, serial ? "%s_%03u.mrec" : "%s.mrec", stem, serial);
        if (!path_join(path, folder, name)) {
            error_format(error, "%s: the path is too long", folder);
            return -1;
        }
        int file = create_locked(path);
        if (file >= 0)
            return file;
        if (errno != EEXIST)
            break;
    }
    describe_failure(path, error);
    return -1;
}

static bool has_our_name(const char *name)
{
    return fnmatch(STEM_PATTERN ".mrec", name, 0) == 0 ||
           fnmatch(STEM_PATTERN "_[0-9]" TWO_DIGITS ".mrec", name, 0) == 0;
}

/* A room locks its file before it writes the signature, so no live file passes both tests. */
static bool is_finished_recording(int folder, const char *name, struct stat *status)
{
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return false;
    char start[MREC_SIGNATURE_BYTES];
    bool finished = fstat(file, status) == 0 && S_ISREG(status->st_mode) &&
                    read(file, start, sizeof start) == sizeof start &&
                    memcmp(start, MREC_SIGNATURE, sizeof start) == 0 &&
                    flock(file, LOCK_SH | LOCK_NB) == 0;
    close(file);
    return finished;
}

static int oldest_first(const void *left, const void *right)
{
    const old_recording *a = left, *b = right;
    if (a->modified.tv_sec != b->modified.tv_sec)
        return a->modified.tv_sec < b->modified.tv_sec ? -1 : 1;
    return strcmp(a->name, b->name);
}

static old_recording *list_old(DIR *listing, size_t *count)
{
    old_recording *found = NULL;
    size_t capacity = 0;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        struct stat status;
        if (!has_our_name(entry->d_name) ||
            !is_finished_recording(dirfd(listing), entry->d_name, &status))
            continue;
        found = memory_reserve(found, &capacity, *count + 1, sizeof *found);
        old_recording *old = &found[(*count)++];
        *old = (old_recording){.size = (uint64_t)status.st_size, .modified = status.st_mtim};
        memcpy(old->name, entry->d_name, strlen(entry->d_name));
    }
    if (found)
        qsort(found, *count, sizeof *found, oldest_first);
    return found;
}

uint32_t record_folder_prune(const char *folder, uint64_t bytes_max)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        if (errno != ENOENT)
            log_warning("%s: cannot look for old recordings: %s", folder, strerror(errno));
        return 0;
    }
    size_t count = 0;
    old_recording *old = list_old(listing, &count);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += old[i].size;

    uint32_t deleted = 0;
    for (size_t i = 0; i < count && total > bytes_max; i++) {
        /* One that will not go is no reason to delete a newer one in its place. */
        total -= old[i].size;
        if (unlinkat(dirfd(listing), old[i].name, 0) == 0) {
            log_info("deleted the old recording %s/%s", folder, old[i].name);
            deleted++;
        } else if (errno != ENOENT) {
            log_warning("%s/%s: cannot delete it: %s", folder, old[i].name, strerror(errno));
        }
    }
    free(old);
    closedir(listing);
    return deleted;
}
