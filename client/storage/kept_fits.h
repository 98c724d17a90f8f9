/* The corrections that a host made to a model, kept for its next export. A file is known by its
 * path, or in a browser by its name; and since many downloads share a name, by its rough size. */
#pragma once

#include "client/storage/storage.h"
#include "common/level/level_fit.h"

/* `store` may be NULL, which keeps none. */
bool kept_fit_read(storage *store, const char *path, uint64_t size, level_fit *fit);
void kept_fit_write(storage *store, const char *path, uint64_t size,
                    const level_fit *fit); /* NULL forgets it */
