/* How people name a room: moonroom://HOST:PORT#KEY, the page's link http://HOST:PORT/#KEY, or just
 * HOST[:PORT]. */
#pragma once

#include "proto/secure/keys.h"

enum {
    DEFAULT_PORT = 7815,
    HOST_NAME_BYTES = 254,
    INVITE_PATH_BYTES = 96,
    INVITE_TOKEN_BYTES = 256,
    INVITE_TEXT_BYTES = 448, /* with no options */
    INVITE_LINK_BYTES = INVITE_TEXT_BYTES + 3 * INVITE_TOKEN_BYTES + 48,
};

typedef enum { SCHEME_MOONROOM, SCHEME_HTTP, SCHEME_HTTPS } invite_scheme;

typedef struct {
    char host[HOST_NAME_BYTES]; /* lower case; an IPv6 address has no brackets */
    uint16_t port;
    bool has_port; /* false when the text named none, and `port` is the scheme's usual one */
    bool has_key;
    player_key key;
    invite_scheme scheme;
    char path[INVITE_PATH_BYTES]; /* of a page behind a proxy, such as "rooms/2/"; or empty */
} invite;

/* What may follow the key: &table=3, &view=projector, &admin=TOKEN. */
typedef struct {
    uint32_t table; /* from 1; 0 for none */
    bool projector;
    char admin_token[INVITE_TOKEN_BYTES];
} invite_options;

/* Both forgive what pasting adds: spaces, quotes, angle brackets, a slash or a full stop at the
 * end. Options that they do not know are ignored. */
bool invite_parse(const char *text, invite *out, error_info *error);
bool invite_parse_options(const char *text, invite *out, invite_options *options,
                          error_info *error);

/* In its own scheme. */
void invite_format(char out[INVITE_TEXT_BYTES], const invite *source);
void invite_format_options(char out[INVITE_LINK_BYTES], const invite *source,
                           const invite_options *options);
/* HOST:PORT, with an IPv6 address in brackets. */
void invite_format_place(char out[INVITE_TEXT_BYTES], const invite *source);
/* Whether the text is an address with that room's host and port. */
bool invite_names_place(const char *text, const invite *room);
