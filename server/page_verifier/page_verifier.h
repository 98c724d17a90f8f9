/* What the page calls in verifier.wasm, which holds the room's own simulation. */
#pragma once

#include "common/base/exported.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct verification verification;

/* Takes a recording's bytes, which come from malloc and have room for one more. */
EXPORTED verification *verification_start(uint8_t *bytes, size_t size);
/* Simulates up to `ticks` more, and returns the share that is done: 1 only at the end. */
EXPORTED double verification_run(verification *check, uint32_t ticks);
/* Frees `check`, and returns what `replay --json` prints, or {"error": ...}. The caller frees it.
 */
EXPORTED char *verification_finish(verification *check);
