/* The room's password and token, and a limit on how fast an address may guess them. */
#pragma once

#include "proto/messages/message.h"
#include "proto/transport/rate_limit.h"

/* Addresses share these by a keyed hash, so no number of them can make the room forget a guess. */
enum { GATE_GUESS_LIMITS = 1024 };

typedef struct {
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
    uint8_t hash_key[16];
    rate_limit guesses[GATE_GUESS_LIMITS], loopback_guesses;
} gate;

typedef enum {
    GATE_GUEST,
    GATE_ADMIN,
    GATE_WRONG_PASSWORD,
    GATE_WRONG_TOKEN,
    GATE_TOO_MANY_GUESSES,
} gate_verdict;

/* Either secret may be NULL. Fails if one is too long. */
bool gate_init(gate *g, const char *password, const char *admin_token, error_info *error);
/* `known` is for a key that already has a place in the room: others' guesses do not shut it out. */
gate_verdict gate_check(gate *g, const hello_message *hello, net_host host, bool known,
                        uint64_t now_ns);
