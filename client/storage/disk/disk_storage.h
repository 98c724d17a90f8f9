/* A storage in folders. It has one file for each record and each level, so that programs running
 * at once never lose each other's. What cannot be written gets a warning. */
#pragma once

#include "client/storage/storage.h"

#define LEVEL_FOLDER_BYTES_DEFAULT (UINT64_C(2) << 30)

/* A NULL folder selects the user's own, which is made when it is first needed. */
typedef struct {
    const char *config_folder; /* keys and records */
    const char *level_folder;
    uint64_t level_bytes_max; /* of that folder; 0 selects the default */
} disk_storage_config;

storage *disk_storage_open(const disk_storage_config *config);
storage *disk_storage_open_user(void);
