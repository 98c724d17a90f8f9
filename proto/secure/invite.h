/* How people name a room: moonroom://HOST:PORT#KEY, or just HOST[:PORT]. */
#pragma once

#include "proto/secure/keys.h"

enum { DEFAULT_PORT = 7815, HOST_NAME_BYTES = 254, INVITE_TEXT_BYTES = 352 };

typedef struct {
    char host[HOST_NAME_BYTES]; /* lower case */
    uint16_t port;
    bool has_port; /* false when the text named none, and `port` is DEFAULT_PORT */
    bool has_key;
    player_key key;
} invite;

/* Forgives what pasting adds: spaces, quotes, angle brackets, a slash or a full stop at the end. */
bool invite_parse(const char *text, invite *out, error_info *error);
void invite_format(char out[INVITE_TEXT_BYTES], const invite *source);
/* Whether the text is an address with that room's host and port. */
bool invite_names_place(const char *text, const invite *room);
