#include "server/room/members/gate.h"

#include <sodium.h>

#define GUESS_PER_S 0.1
#define GUESS_BURST 5
/* A host who mistypes is soon let in again. There is still a limit, since everyone who comes
 * through a tunnel seems to come from loopback. */
#define LOOPBACK_GUESS_PER_S 2
#define LOOPBACK_GUESS_BURST 20

static bool keep_secret(char kept[SECRET_BYTES], const char *secret, const char *what,
                        error_info *error)
{
    size_t length = secret ? strlen(secret) : 0;
    if (length >= SECRET_BYTES)
        return error_set(error, "the %s is longer than %d bytes", what, SECRET_BYTES - 1);
    if (secret)
        memcpy(kept, secret, length + 1);
    return true;
}

bool gate_init(gate *g, const char *password, const char *admin_token, error_info *error)
{
    if (sodium_init() < 0)
        return error_set(error, "the encryption library did not start");
    memset(g, 0, sizeof *g);
    randombytes_buf(g->hash_key, sizeof g->hash_key);
    return keep_secret(g->password, password, "password", error) &&
           keep_secret(g->admin_token, admin_token, "administrator token", error);
}

static rate_limit *limit_of(gate *g, net_host host)
{
    if (host_is_loopback(host))
        return &g->loopback_guesses;
    uint8_t hash[crypto_shorthash_BYTES];
    host = host_subscriber(host);
    crypto_shorthash(hash, (const uint8_t *)&host, sizeof host, g->hash_key);
    return &g->guesses[load_u32(hash) % GATE_GUESS_LIMITS];
}

static bool take_guess(rate_limit *limit, net_host host, uint64_t now_ns)
{
    return host_is_loopback(host)
               ? rate_limit_take(limit, LOOPBACK_GUESS_PER_S, LOOPBACK_GUESS_BURST, now_ns)
               : rate_limit_take(limit, GUESS_PER_S, GUESS_BURST, now_ns);
}

static bool same_secret(const char a[SECRET_BYTES], const char b[SECRET_BYTES])
{
    return sodium_memcmp(a, b, SECRET_BYTES) == 0;
}

gate_verdict gate_check(gate *g, const hello_message *hello, net_host host, bool known,
                        uint64_t now_ns)
{
    bool gave_token = hello->admin_token[0], gave_password = hello->password[0];
    bool passes = !g->password[0] || same_secret(hello->password, g->password);
    if (!gave_token && (!g->password[0] || !gave_password))
        return passes ? GATE_GUEST : GATE_WRONG_PASSWORD;

    /* Past the limit a right guess must fare like a wrong one, or guessing would go on. */
    rate_limit *limit = limit_of(g, host), after_a_miss = *limit;
    if (!take_guess(&after_a_miss, host, now_ns))
        return known && passes ? GATE_GUEST : GATE_TOO_MANY_GUESSES;
    if (gave_token && same_secret(hello->admin_token, g->admin_token))
        return GATE_ADMIN;
    if (!gave_token && passes)
        return GATE_GUEST;

    *limit = after_a_miss;
    /* A room that was resumed may have made a new token. Its holder still gets back to the game. */
    if (hello->returning && passes)
        return GATE_GUEST;
    return gave_token ? GATE_WRONG_TOKEN : GATE_WRONG_PASSWORD;
}
