/* Which room may be told MOONROOM_PASSWORD and MOONROOM_ADMIN_TOKEN. */
#pragma once

#include "proto/messages/message_kinds.h"

/* Empty for none. */
typedef struct {
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
} room_secrets;

/* The environment's secrets are for the room that the command line `named`, which may be NULL: the
 * same host, port and key. Any other would learn them. A `typed` password goes first. */
room_secrets secrets_for_room(const char *address, const char *named, const char *typed);
const char *secrets_password_to_host(const char *typed);
