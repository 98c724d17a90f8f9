/* One level of a level_cache, for whoever downloads it. */
#pragma once

#include "client/storage/level_cache.h"
#include "proto/transfer/transfer.h"

typedef struct cached_level cached_level;

cached_level *cached_level_acquire(level_cache *cache, const level_hash *hash);
void cached_level_release(cached_level *entry); /* accepts NULL */

transfer_status cached_level_status(const cached_level *entry);
loaded_level *cached_level_get(const cached_level *entry); /* borrowed; NULL until it is ready */

/* One connection at a time downloads a level. False if it needs no download, or another has it.
 * What has arrived stays, for whichever claims it next. */
bool cached_level_claim(cached_level *entry, transfer_route from, uint32_t stream);
void cached_level_unclaim(cached_level *entry);
/* The rest are for the claimant. */
transfer_receiver *cached_level_receiver(cached_level *entry);
/* Call after the receiver has taken data. False when that ends the claim. */
bool cached_level_took_data(cached_level *entry);
/* The room has no such file, or none longer than the stored part. It ends the claim. */
void cached_level_missed(cached_level *entry);
