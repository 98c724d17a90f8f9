/* Tells a new export of a level, in which players stay where they stand, from another level. */
#pragma once

#include "proto/transfer/transfer.h"

/* A source has no name for a level that the room started with, or that protocol 1 sent. */
bool same_place(const loaded_level *before, const upload_source *before_source,
                const loaded_level *after, const upload_source *after_source);
