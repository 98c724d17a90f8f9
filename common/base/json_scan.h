/* Checks JSON before cJSON sees it, because cJSON gives no cause for an error and lets several
 * through. Private to json.c. */
#pragma once

#include "common/base/bytes.h"

typedef struct {
    uint32_t *starts; /* where each value begins, or its key if it has one, in document order */
    size_t count, capacity;
    size_t error_at;
    const char *error; /* NULL when the text is sound */
} json_outline;

/* Makes `text` strict JSON by blanking comments and trailing commas, so that no offset moves.
 * The caller frees `starts`. */
json_outline json_scan(byte_buffer *text);
