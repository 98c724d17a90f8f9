/* The folder in which a host keeps its key, token, set-up and recordings. Rooms may share one. */
#pragma once

#include "common/platform/file_handle.h"
#include "proto/messages/message_kinds.h"
#include "proto/secure/keys.h"

typedef enum {
    TOKEN_GIVEN, /* by the host, in the environment or the config */
    TOKEN_KEPT,
    TOKEN_NEW,
} token_origin;

typedef struct {
    char path[PATH_BYTES], recordings[PATH_BYTES], token_path[PATH_BYTES];
    key_pair keys;
    char admin_token[SECRET_BYTES];
    token_origin token_origin;
    file_handle presence; /* locked, shared, by every room that runs here */
} data_folder;

/* Makes `wanted`, or the user's data folder if that is empty. */
bool data_folder_make(char path[PATH_BYTES], const char *wanted, error_info *error);

/* Clears what rooms that were killed left half written, and loads the key and the token. Close it
 * whether or not this succeeds. */
bool data_folder_open(data_folder *folder, const char *wanted, const char *given_token,
                      error_info *error);
/* Keeps a new token, so that administrators can come back after a restart. Call it once the room
 * is sure to open, or the token would never have been shown. */
bool data_folder_keep_token(const data_folder *folder, error_info *error);
void data_folder_close(data_folder *folder);
