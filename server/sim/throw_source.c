#include "server/sim/throw_source.h"

#include <sodium.h>
#include <stdlib.h>

static void start_sodium(void)
{
    if (sodium_init() < 0)
        abort();
}

throw_source throw_source_from_system(void)
{
    throw_source source;
    start_sodium();
    randombytes_buf(source.key, sizeof source.key);
    return source;
}

throw_source throw_source_from_seed(uint64_t seed)
{
    throw_source source;
    start_sodium();
    crypto_generichash(source.key, sizeof source.key, (const uint8_t *)&seed, sizeof seed, NULL, 0);
    return source;
}

command throw_source_command(const throw_source *source, uint64_t serial, uint16_t slot,
                             uint16_t strength)
{
    command throw = {.kind = COMMAND_THROW, .slot = slot, .throw.strength = strength};
    crypto_stream_chacha20(throw.throw.seed, THROW_SEED_BYTES, (const uint8_t *)&serial,
                           source->key);
    return throw;
}

witness_share throw_source_share(const throw_source *source, const throw_announcement *announced)
{
    /* Above any tick, so that no serial of throw_source_command gives the same stream. */
    uint64_t nonce = (uint64_t)(announced->table + 1u) << 32 | announced->serial;
    witness_share share;
    crypto_stream_chacha20(share.bytes, SHARE_BYTES, (const uint8_t *)&nonce, source->key);
    return share;
}
