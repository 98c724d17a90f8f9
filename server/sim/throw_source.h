/* The keyed generator behind every throw. It lives outside the world, so that neither a client nor
 * a recording learns anything about the next throw from the earlier ones. */
#pragma once

#include "server/sim/frame.h"

typedef struct {
    uint8_t key[32];
} throw_source;

throw_source throw_source_from_system(void);
throw_source throw_source_from_seed(uint64_t seed);

/* `serial` must differ for each throw that is made: a room uses the tick. */
command throw_source_command(const throw_source *source, uint64_t serial, uint16_t slot,
                             uint16_t strength);
/* The room's share of an announced throw. In a seeded room it is the whole seed. */
witness_share throw_source_share(const throw_source *source, const throw_announcement *announced);
