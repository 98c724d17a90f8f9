/* An open file, for what is too large or too long in coming to handle whole. A negative result is a
 * status for system_error_text. */
#pragma once

#include "common/platform/file.h"
#include "common/platform/system.h"

typedef int file_handle;

typedef enum {
    FILE_OPEN_READ,   /* never waits, even on a pipe with no writer */
    FILE_OPEN_NEW,    /* to write; the name must not be taken */
    FILE_OPEN_APPEND, /* to write at the end; made if it is missing */
} file_open_mode;

file_handle file_open(const char *path, file_open_mode mode);
void file_close(file_handle file); /* accepts a negative one */
int file_handle_stat(file_handle file, file_info *info);

/* Returns `size`, or less only at the end of the file. */
int64_t file_read_at(file_handle file, uint64_t offset, void *out, size_t size);
/* Returns how many bytes were taken, which may be fewer than `size`. */
int64_t file_write_some(file_handle file, const void *bytes, size_t size);
int file_write_all(file_handle file, const void *bytes, size_t size);
/* Returns once what was written would outlast a power cut. */
int file_sync(file_handle file);

typedef enum { FILE_LOCK_SHARED, FILE_LOCK_EXCLUSIVE } file_lock_kind;

/* A lock lasts until the handle is closed, however the process ends. It stops other locks, never a
 * read or a write. Where the file system has no locks, every lock is granted. */
void file_lock(file_handle file, file_lock_kind kind);
/* False at once if another handle, in this process or another, is in the way. */
bool file_try_lock(file_handle file, file_lock_kind kind);
