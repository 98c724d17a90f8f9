/* Where recordings are kept: new files, fresh names, and a bound on the disk that old ones use. */
#pragma once

#include "common/platform/file_handle.h"

/* Both return a negative handle on failure, and never touch an existing file. The file is locked
 * while the handle is open, which tells any process that its room is running. */
file_handle record_file_create(const char *path, error_info *error);
file_handle record_folder_create(const char *folder, char path[PATH_BYTES], error_info *error);
/* `wanted` with -2, -3 or the like before its extension, so that no file has that name. */
void record_file_next_name(char path[PATH_BYTES], const char *wanted);
/* Makes the names in a folder outlast a power cut, on systems that need to be asked. */
void record_sync_folder_of(const char *path);

/* The folder's latest recording, if that was never closed and no room is writing it. */
bool record_folder_find_unclosed(const char *folder, char path[PATH_BYTES]);

/* Deletes the oldest recordings until the rest fit in `bytes_max`, logs each, and returns how many
 * went. It counts and deletes only recordings that record_folder_create named, and whose evening
 * has been closed. It waits for the disk, so keep it off the tick. */
uint32_t record_folder_prune(const char *folder, uint64_t bytes_max);
