/* The room's password and token, and limits on how fast an address may guess a secret. */
#pragma once

#include "proto/messages/message.h"
#include "proto/transport/rate_limit.h"

/* Addresses share these by a keyed hash, so no number of them can make the room forget a guess. */
enum { AUTH_GUESS_LIMITS = 1024 };

/* A right password forgives a wrong one, so that typing errors do not shut out a venue that has one
 * address. Everyone knows the password, so it must not buy guesses at the other secrets. */
typedef struct {
    rate_limit any_secret, private_secret;
} guess_limit;

typedef struct {
    char password[SECRET_BYTES], admin_token[SECRET_BYTES];
    bool password_changed;
    uint8_t hash_key[16];
    guess_limit guesses[AUTH_GUESS_LIMITS], loopback_guesses;
} auth;

typedef enum {
    AUTH_ORDINARY,
    AUTH_ADMIN,
    AUTH_WRONG_PASSWORD,
    AUTH_WRONG_TOKEN,
    AUTH_TOO_MANY_GUESSES,
} auth_verdict;

/* Either secret may be NULL. Fails if one is too long. */
bool auth_init(auth *self, const char *password, const char *admin_token, error_info *error);
/* Keys that have a place in the room do not need the new one. Fails if it is too long. */
bool auth_set_password(auth *self, const char *password, error_info *error);
/* `known` is for a key that already has a place in the room: others' guesses do not shut it out. */
auth_verdict auth_check(auth *self, const hello_message *hello, net_host host, bool known,
                        uint64_t now_ns);
/* For a secret that the caller checks. Ask first, and then report a miss. */
bool auth_may_guess(auth *self, net_host host, uint64_t now_ns);
void auth_count_miss(auth *self, net_host host, uint64_t now_ns);
