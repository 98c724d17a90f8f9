#include "server/room/roster/auth.h"

#include <sodium.h>

typedef struct {
    double per_s;
    uint32_t burst;
} guess_rate;

static bool keep_secret(char kept[SECRET_BYTES], const char *secret, const char *what,
                        error_info *error)
{
    size_t length = secret ? strlen(secret) : 0;
    if (length >= SECRET_BYTES)
        return error_set(error, "the %s is longer than %d bytes", what, SECRET_BYTES - 1);
    memset(kept, 0, SECRET_BYTES);
    if (secret)
        memcpy(kept, secret, length + 1);
    return true;
}

bool auth_init(auth *self, const char *password, const char *admin_token, error_info *error)
{
    if (sodium_init() < 0)
        return error_set(error, "the encryption library did not start");
    memset(self, 0, sizeof *self);
    randombytes_buf(self->hash_key, sizeof self->hash_key);
    return keep_secret(self->password, password, "password", error) &&
           keep_secret(self->admin_token, admin_token, "administrator token", error);
}

bool auth_set_password(auth *self, const char *password, error_info *error)
{
    if (!keep_secret(self->password, password, "password", error))
        return false;
    self->password_changed = true;
    return true;
}

static guess_limit *limit_of(auth *self, net_host host)
{
    if (host_is_loopback(host))
        return &self->loopback_guesses;
    net_host subscriber = host_subscriber(host);
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, subscriber.bytes, sizeof subscriber.bytes, self->hash_key);
    return &self->guesses[load_u32(hash) % AUTH_GUESS_LIMITS];
}

/* A host who mistypes is soon let in again. Loopback still has a limit, since everyone who comes
 * through a tunnel seems to come from there. */
static guess_rate rate_of(net_host host)
{
    return host_is_loopback(host) ? (guess_rate){2, 20} : (guess_rate){0.1, 5};
}

static bool take_guess(guess_limit *limit, guess_rate rate, bool is_private, uint64_t now_ns)
{
    return rate_limit_take(&limit->any_secret, rate.per_s, rate.burst, now_ns) &&
           (!is_private || rate_limit_take(&limit->private_secret, rate.per_s, rate.burst, now_ns));
}

static void forgive_guess(guess_limit *limit, guess_rate rate)
{
    uint64_t cost_ns = (uint64_t)((double)SECOND_NS / rate.per_s);
    uint64_t *paid_until_ns = &limit->any_secret.paid_until_ns;
    *paid_until_ns = *paid_until_ns > cost_ns ? *paid_until_ns - cost_ns : 0;
}

static bool same_secret(const char a[SECRET_BYTES], const char b[SECRET_BYTES])
{
    return sodium_memcmp(a, b, SECRET_BYTES) == 0;
}

auth_verdict auth_check(auth *self, const hello_message *hello, net_host host, bool known,
                        uint64_t now_ns)
{
    bool gave_token = hello->admin_token[0], gave_password = hello->password[0];
    bool passes = !self->password[0] || same_secret(hello->password, self->password) ||
                  (known && (self->password_changed || hello->returning));
    if (!gave_token && (!self->password[0] || !gave_password))
        return passes ? AUTH_ORDINARY : AUTH_WRONG_PASSWORD;

    /* Past the limit a right guess must fare like a wrong one, or guessing would go on. */
    guess_limit *limit = limit_of(self, host), after_a_miss = *limit;
    if (!take_guess(&after_a_miss, rate_of(host), gave_token, now_ns))
        return known && passes ? AUTH_ORDINARY : AUTH_TOO_MANY_GUESSES;
    if (gave_token && same_secret(hello->admin_token, self->admin_token))
        return AUTH_ADMIN;
    if (!gave_token && passes) {
        if (!known)
            forgive_guess(limit, rate_of(host));
        return AUTH_ORDINARY;
    }

    *limit = after_a_miss;
    /* A room that was resumed may have made a new token. Its holder still gets back to the game. */
    if (hello->returning && passes)
        return AUTH_ORDINARY;
    return gave_token ? AUTH_WRONG_TOKEN : AUTH_WRONG_PASSWORD;
}

bool auth_may_guess(auth *self, net_host host, uint64_t now_ns)
{
    guess_limit after_a_miss = *limit_of(self, host);
    return take_guess(&after_a_miss, rate_of(host), true, now_ns);
}

void auth_count_miss(auth *self, net_host host, uint64_t now_ns)
{
    take_guess(limit_of(self, host), rate_of(host), true, now_ns);
}
