/* A room's password and administrator token. Neither is ever an argument, which others can see. */
#pragma once

#include "common/base/error.h"
#include "proto/messages/message_kinds.h"

/* An entry for a table of options. */
/* clang-format off */
#define SECRETS_OPTION(path)                                                                      \
    {"--config", "FILE", "take the password and the token from the room's config file",           \
     .text = &(path)}
/* clang-format on */

/* Empty for none. */
typedef struct {
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
} room_secrets;

/* From the environment, or else from the config file, whose path may be NULL. */
bool secrets_load(const char *config_path, room_secrets *out, error_info *error);
/* The same, but it fails when there is no token. */
bool secrets_load_admin(const char *config_path, room_secrets *out, error_info *error);
