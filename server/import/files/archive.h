/* A zip archive and those opened inside it, as one list of files. Nothing is ever extracted to the
 * disk, so an entry's name is only a name. Hidden files are left off the list. */
#pragma once

#include "common/base/bytes.h"

enum { ARCHIVE_ENTRIES_MAX = 200000 };

typedef struct archive archive;

archive *archive_open(const char *path, error_info *error);
/* Lists the entry as if it were a folder. Takes `bytes`, its contents, even on failure. */
bool archive_open_inner(archive *zip, size_t entry, byte_buffer *bytes, error_info *error);
void archive_close(archive *zip); /* accepts NULL */

size_t archive_count(const archive *zip);
const char *archive_path(const archive *zip, size_t entry);
uint64_t archive_size(const archive *zip, size_t entry); /* as declared */
bool archive_is_opened(const archive *zip, size_t entry);

/* The entry at that path, or else the nearest one of that name. */
bool archive_find(const archive *zip, const char *beside, const char *reference,
                  int64_t *steps_left, size_t *entry);
/* Appends the entry, stopping at `size_max` bytes. */
bool archive_read(archive *zip, size_t entry, size_t size_max, byte_buffer *out, error_info *error);
