/* Where recordings are kept: new files, fresh names, and a bound on the disk that old ones use. */
#pragma once

#include "common/platform/file.h"

/* Both return a descriptor, or -1. They never touch an existing file. While the descriptor is
 * open, record_folder_prune spares the file, in this process or any other. */
int record_file_create(const char *path, error_info *error);
int record_folder_create(const char *folder, char path[PATH_BYTES], error_info *error);

/* Deletes the oldest recordings until the rest fit in `bytes_max`, logs each, and returns how many
 * went. It counts and deletes only recordings that record_folder_create named and that no room is
 * writing. It waits for the disk, so keep it off the tick. */
uint32_t record_folder_prune(const char *folder, uint64_t bytes_max);
