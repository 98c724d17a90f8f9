/* A room's password and administrator token. No option takes either, since others can see a
 * program's arguments. */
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

typedef enum { NEEDS_NO_TOKEN, NEEDS_TOKEN } secrets_need;

/* From the environment, or else from the config file, whose path may be NULL. The organiser's link,
 * as the address, holds the token too. */
bool secrets_load(const char *address, const char *config_path, secrets_need need,
                  room_secrets *out, error_info *error);
