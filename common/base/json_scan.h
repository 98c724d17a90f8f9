/* Checks JSON before cJSON sees it, because cJSON gives no cause for an error and lets several
 * through. Private to json.c. */
#pragma once

#include "common/base/bytes.h"

typedef struct {
    const char *cause; /* NULL when the text is sound */
    size_t at;
} json_fault;

/* Makes `text` strict JSON by blanking comments and trailing commas, so that no offset moves. */
json_fault json_scan(byte_buffer *text);

/* These walk text that json_scan found sound. */

/* Where the next key, value or closing bracket starts. */
size_t json_skip_separators(const char *text, size_t at);
/* The end of the key or value that starts at `at`. Sets *commas to how many it holds. */
size_t json_skip_value(const char *text, size_t at, size_t *commas);
